// A client's ranks as the sweep's peers, with what their messages cost.
#pragma once

#include <chrono>
#include <thread>

#include "enumerate/core/machine.h"
#include "enumerate/core/peers.h"
#include "library/count/report.h"

namespace pegs::library {

class RankPeers : public Peers {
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
    const auto began = std::chrono::steady_clock::now();
    ranks_.exchange(out, in);
    costs_.waiting_seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  }

  // Unless the user has chosen, the ranks on one machine share its cores and its memory.
  Resources share_of(Resources resources) const {
    const int neighbours = ranks_.on_this_machine();
    const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()) / neighbours);
    if (!resources.threads) resources.threads = std::min(cores, Run(resources).threads());
    if (!resources.memory) resources.memory = Run().budget().limit() / neighbours;
    return resources;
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

}  // namespace pegs::library
