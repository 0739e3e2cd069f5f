// A stored table, kept in memory to be asked again and again. The request "table build" makes the file.
#pragma once

#include <pegs/request.h>

#pragma GCC visibility push(default)

namespace pegs::v1 {

// Copies are cheap, and threads may share one. Everything here throws Error.
class StoredTable {
 public:
  explicit StoredTable(const std::string& path, const Client& client = {});

  // Their names, in reading order.
  std::vector<std::string> holes() const;

  // The board as a game ID, full of pegs, and its lattice.
  std::string board() const;
  std::string lattice() const;

  // A position is a byte for each hole, which is not zero for a peg. Gives decimal counts.
  std::vector<std::string> solutions(const std::uint8_t* positions, std::size_t count,
                                     const Client& client = {}) const;
  std::vector<std::string> winning_jumps(const std::uint8_t* position) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace pegs::v1

#pragma GCC visibility pop
