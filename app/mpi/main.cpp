// pegs-mpi: what `pegs` becomes under a launcher. Every rank runs the same count, and the first prints it.
#include <mpi.h>

#include <array>
#include <climits>
#include <thread>

#include "app/helpers.h"
#include "app/program.h"

namespace pegs::app {
namespace {

// MPI's own error handler ends the job if a call fails. Only the main thread calls it.
class MpiRanks : public Ranks {
 public:
  MpiRanks() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours_);
    MPI_Comm_free(&machine);
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  int on_this_machine() const override { return neighbours_; }

  void exchange(const std::vector<Send>& sends, const std::vector<Receive>& receives) override {
    std::vector<MPI_Request> requests;
    requests.reserve(sends.size() + receives.size());
    for (const auto& [peer, data, bytes] : receives) {
      MPI_Irecv(data, as_count(bytes), MPI_BYTE, peer, 0, MPI_COMM_WORLD, &requests.emplace_back());
    }
    for (const auto& [peer, data, bytes] : sends) {
      MPI_Isend(data, as_count(bytes), MPI_BYTE, peer, 0, MPI_COMM_WORLD, &requests.emplace_back());
    }
    MPI_Waitall(as_count(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  }

 private:
  static int as_count(size_t count) {
    if (count > INT_MAX) throw Error(Error::Kind::kLimit, "a message has outgrown MPI's limit of 2 GiB");
    return static_cast<int>(count);
  }

  int rank_ = 0;
  int size_ = 1;
  int neighbours_ = 1;
};

// MPI_Init may change the environment.
const std::uint64_t kLeastLaunched =
    ranks_launched().value_or(number_in_environment("PMIX_RANK").value_or(0) + 1);

// An MPI that does not know the launcher makes each process a job of its own.
void require_joined(const MpiRanks& ranks) {
  if (ranks.size() > 1 || kLeastLaunched == 1) return;
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> version{};
  int length = 0;
  MPI_Get_library_version(version.data(), &length);
  const std::string library(version.data());
  throw Error(Error::Kind::kBadInput,
              "several ranks were started, but Pegs was built with " +
                  library.substr(0, library.find_first_of(",\n")) +
                  ", which cannot join this launcher's job; use that MPI's own mpirun, build Pegs with the "
                  "launcher's MPI, or set PEGS_ALONE=1 for each rank to count alone");
}

Exit count_together(const std::vector<std::string>& words, MpiRanks& ranks) {
  require_joined(ranks);
  const Invocation invocation = parse_command_line(words);
  if (invocation.request.command != "count")
    throw Error(Error::Kind::kBadInput, "only 'pegs count' can run under mpirun");
  return run_invocation(invocation, &ranks);
}

}  // namespace
}  // namespace pegs::app

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  pegs::app::MpiRanks ranks;
  // The other ranks are not told of --json, so that they print no error as JSON.
  const int exit = pegs::app::run_main(ranks.rank() == 0 ? argc : 1, argv, [&](const auto& /*words*/) {
    try {
      return pegs::app::count_together({argv + 1, argv + argc}, ranks);
    } catch (...) {
      // Most errors happen on every rank alike. The first rank gets time to report them, once.
      if (ranks.rank() != 0) std::this_thread::sleep_for(std::chrono::milliseconds(500));
      throw;
    }
  });
  if (exit != 0) MPI_Abort(MPI_COMM_WORLD, exit);
  MPI_Finalize();
  return 0;
}
