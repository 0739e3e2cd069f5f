// Ranks that are threads of one process, so that a test needs no MPI.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "enumerate/core/peers.h"

namespace pegs::test {

class ThreadedPeers : public Peers {
 public:
  // Calls `work` on each rank at once.
  static void on_ranks(int size, const std::function<void(Peers&)>& work) {
    Post post;
    std::vector<std::jthread> threads;
    threads.reserve(size);
    for (int rank = 0; rank < size; ++rank) {
      threads.emplace_back([&, rank] {
        ThreadedPeers peers(post, rank, size);
        work(peers);
      });
    }
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  void exchange(std::span<const Send> sends, std::span<const Receive> receives) override {
    std::unique_lock lock(post_.mutex);
    for (const auto& [peer, bytes] : sends)
      post_.queues[{rank_, peer}].emplace_back(bytes.begin(), bytes.end());
    post_.arrived.notify_all();
    for (const Receive& receive : receives) {
      auto& queue = post_.queues[{receive.peer, rank_}];
      post_.arrived.wait(lock, [&] { return !queue.empty(); });
      if (queue.front().size() != receive.bytes.size()) throw std::logic_error("the messages do not match");
      std::ranges::copy(queue.front(), receive.bytes.begin());
      queue.pop_front();
    }
  }

 private:
  struct Post {
    std::mutex mutex;
    std::condition_variable arrived;
    std::map<std::pair<int, int>, std::deque<std::vector<u8>>> queues;  // By sender and receiver.
  };

  ThreadedPeers(Post& post, int rank, int size) : post_(post), rank_(rank), size_(size) {}

  Post& post_;
  int rank_;
  int size_;
};

}  // namespace pegs::test
