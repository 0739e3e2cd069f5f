// The processes that share one sweep. Every call is collective: all of them make it, in the same order.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/bits.h"

namespace pegs {

class Communicator {
 public:
  struct Send {
    int rank;
    std::span<const u8> bytes;
  };
  struct Receive {
    int rank;
    std::span<u8> bytes;
  };

  virtual ~Communicator() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;

  // The messages from one process to another are matched in order, and each is under 2 GiB.
  virtual void exchange(std::span<const Send> sends, std::span<const Receive> receives) = 0;

  // Gives `messages[rank]` to each rank, this one included, and returns what each gave in return.
  std::vector<std::string> trade(const std::vector<std::string_view>& messages);

  // Every process's message, by rank. It also serves as a barrier.
  std::vector<std::string> gather(std::string_view message) { return trade(std::vector(size(), message)); }

  u64 least(u64 own);
};

class OneProcess : public Communicator {
 public:
  int rank() const override { return 0; }
  int size() const override { return 1; }
  void exchange(std::span<const Send> /*sends*/, std::span<const Receive> /*receives*/) override {}
};

// Plain records as a message between copies of this program, and back.
template <class Records>
std::string_view as_message(const Records& records) {
  return {reinterpret_cast<const char*>(records.data()), std::span(records).size_bytes()};
}

template <class Record>
std::vector<Record> records_in(std::string_view message) {
  std::vector<Record> records(message.size() / sizeof(Record));
  message.copy(reinterpret_cast<char*>(records.data()), records.size() * sizeof(Record));
  return records;
}

}  // namespace pegs
