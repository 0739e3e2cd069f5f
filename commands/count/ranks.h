// A client's ranks as the sweep's communicator, with what their messages cost.
#pragma once

#include "commands/count/reports.h"
#include "enumerate/core/communicator.h"
#include "enumerate/core/machine.h"

namespace pegs::command {

class RankPeers : public Communicator {
 public:
  explicit RankPeers(Ranks& ranks) : ranks_(ranks) {}

  int rank() const override { return ranks_.rank(); }
  int size() const override { return ranks_.size(); }

  void exchange(std::span<const Send> sends, std::span<const Receive> receives) override {
    std::vector<Ranks::Send> out;
    std::vector<Ranks::Receive> in;
    for (const auto& [peer, bytes] : sends) {
      out.push_back({peer, bytes.data(), bytes.size()});
      costs_.bytes_sent += bytes.size();
    }
    for (const auto& [peer, bytes] : receives) in.push_back({peer, bytes.data(), bytes.size()});
    const double began = steady_seconds();
    ranks_.exchange(out, in);
    costs_.waiting_seconds += steady_seconds() - began;
  }

  // Collective. Unless the user has chosen, the ranks on one machine share its cores and its memory. A
  // launcher may have given each rank cores of its own, or all of them the same.
  Resources for_this_rank(Resources resources) {
    const int neighbours = ranks_.on_this_machine();
    const auto sharers = static_cast<int>(std::ranges::count(gather(host_and_cores()), host_and_cores()));
    const int cores =
        std::min(Scheduler::cores() / sharers, core_quota().value_or(kMostThreads) / neighbours);
    if (!resources.memory) resources.memory = usable_memory() / neighbours;
    if (!resources.threads) resources.threads = std::clamp(cores, 1, threads_that_fit(resources));
    return resources;
  }

  // Collective. Ranks that were given different jobs would mix their levels.
  void require_same(const std::string& job) {
    if (std::ranges::count(gather(job), job) != size())
      throw InputError("the ranks were given different jobs; set PEGS_ALONE=1 for each to count its own");
  }

  // Collective.
  std::vector<RankCosts> costs_of_all() {
    costs_.peak_bytes = peak_memory();
    std::vector<RankCosts> all;
    for (const std::string& one : gather(as_message(std::vector{costs_})))
      all.push_back(records_in<RankCosts>(one).front());
    return all;
  }

 private:
  Ranks& ranks_;
  RankCosts costs_;
};

}  // namespace pegs::command
