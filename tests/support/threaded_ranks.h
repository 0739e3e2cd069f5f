// Ranks that are threads of one process, so that a test needs no MPI.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "enumerate/core/communicator.h"

namespace pegs::test {

class ThreadedRanks : public Communicator {
 public:
  // Calls `work` on each rank at once.
  static void on_ranks(int size, const std::function<void(Communicator&)>& work) {
    Post post;
    std::vector<std::jthread> threads;
    threads.reserve(size);
    for (int rank = 0; rank < size; ++rank) {
      threads.emplace_back([&, rank] {
        ThreadedRanks ranks(post, rank, size);
        work(ranks);
      });
    }
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  void exchange(std::span<const Send> sends, std::span<const Receive> receives) override {
    std::unique_lock lock(post_.mutex);
    for (const auto& [other, bytes] : sends)
      post_.queues[{rank_, other}].emplace_back(bytes.begin(), bytes.end());
    post_.arrived.notify_all();
    for (const Receive& receive : receives) {
      auto& queue = post_.queues[{receive.rank, rank_}];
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

  ThreadedRanks(Post& post, int rank, int size) : post_(post), rank_(rank), size_(size) {}

  Post& post_;
  int rank_;
  int size_;
};

}  // namespace pegs::test
