// pegs-mpi: what `pegs` becomes under mpirun. Every rank runs the same count, and the first prints it.
#include <mpi.h>

#include <climits>
#include <thread>

#include "app/commands.h"
#include "app/count/report.h"
#include "engine/errors.h"
#include "enumerate/core/machine.h"

namespace pegs::app {
namespace {

// MPI's own error handler ends the job if a call fails. Only the main thread calls it.
class MpiPeers : public Peers {
 public:
  MpiPeers() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours_);
    MPI_Comm_free(&machine);
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  int ranks_on_this_machine() const { return neighbours_; }
  RankCosts costs() const { return {peak_memory(), bytes_sent_, waiting_seconds_}; }

  void exchange(std::span<const Send> sends, std::span<const Receive> receives) override {
    const double began = MPI_Wtime();
    std::vector<MPI_Request> requests;
    requests.reserve(sends.size() + receives.size());
    for (const auto& [peer, bytes] : receives) {
      MPI_Irecv(bytes.data(), as_count(bytes.size()), MPI_BYTE, peer, 0, MPI_COMM_WORLD,
                &requests.emplace_back());
    }
    for (const auto& [peer, bytes] : sends) {
      MPI_Isend(bytes.data(), as_count(bytes.size()), MPI_BYTE, peer, 0, MPI_COMM_WORLD,
                &requests.emplace_back());
      bytes_sent_ += bytes.size();
    }
    MPI_Waitall(as_count(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
    waiting_seconds_ += MPI_Wtime() - began;
  }

 private:
  static int as_count(size_t count) {
    if (count > INT_MAX) throw LimitReached("a message has outgrown MPI's limit of 2 GiB");
    return static_cast<int>(count);
  }

  int rank_ = 0;
  int size_ = 1;
  int neighbours_ = 1;
  u64 bytes_sent_ = 0;
  double waiting_seconds_ = 0;
};

// Unless the user has chosen, the ranks on one machine share its cores and its memory.
Resources share_of(Resources resources, int ranks) {
  const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()) / ranks);
  if (!resources.threads) resources.threads = std::min(cores, Run(resources).threads());
  if (!resources.memory) resources.memory = Run().budget().limit() / ranks;
  return resources;
}

Exit count_together(const std::vector<std::string>& words, MpiPeers& peers) {
  const Arguments arguments = parse_command_line(words);
  if (arguments.command != Command::kCount) throw InputError("only 'pegs count' can run under mpirun");
  if (arguments.board.board == "-")
    throw InputError("under mpirun only one rank has standard input; put the board in a file");
  Terminal terminal(arguments, peers.rank() == 0);
  Run run(share_of(terminal.resources(), peers.ranks_on_this_machine()));
  CountReport report = count_job(
      load_job(arguments.board), arguments.count, run,
      [&](std::string task) { terminal.begin(std::move(task)); }, &peers);
  terminal.clear();
  for (const std::string& costs : peers.gather(as_message(std::vector{peers.costs()})))
    report.ranks.push_back(records_in<RankCosts>(costs).front());
  if (peers.rank() == 0) print(count_output(report, arguments));
  return Exit::kDone;
}

}  // namespace
}  // namespace pegs::app

int main(int argc, char** argv) {
  using pegs::app::Exit;
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  pegs::app::catch_interrupts();
  pegs::app::MpiPeers peers;
  const Exit exit = pegs::app::guarded([&] {
    try {
      return pegs::app::count_together({argv + 1, argv + argc}, peers);
    } catch (...) {
      // Most errors strike every rank alike. The first rank gets time to report them, once.
      if (peers.rank() != 0) std::this_thread::sleep_for(std::chrono::milliseconds(500));
      throw;
    }
  });
  if (exit != Exit::kDone) MPI_Abort(MPI_COMM_WORLD, static_cast<int>(exit));
  MPI_Finalize();
  return 0;
}
