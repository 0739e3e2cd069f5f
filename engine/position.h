// Holes, positions and jumps. A position is one bit a hole, numbered as board.h shows.
#pragma once

#include <compare>
#include <vector>

#include "engine/bits.h"

namespace pegs {

inline constexpr int kMostHoles = 128;

struct Hole {
  int index = 0;

  constexpr auto operator<=>(const Hole&) const = default;
};

// An arrangement of pegs; also any other set of holes.
class Position {
 public:
  constexpr Position() = default;
  constexpr explicit Position(u128 bits) : bits_(bits) {}
  constexpr explicit Position(Hole hole) : bits_(bit<u128>(hole.index)) {}

  constexpr u128 bits() const { return bits_; }
  constexpr int size() const { return count_bits(bits_); }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool has(Hole hole) const { return (bits_ >> hole.index & 1) != 0; }
  constexpr Hole first() const { return {lowest_bit(bits_)}; }

  std::vector<Hole> holes() const {
    std::vector<Hole> all;
    for (const int index : SetBits(bits_)) all.push_back({index});
    return all;
  }

  constexpr void add(Hole hole) { bits_ |= bit<u128>(hole.index); }
  constexpr Position operator^(Position other) const { return Position(bits_ ^ other.bits_); }
  constexpr Position operator&(Position other) const { return Position(bits_ & other.bits_); }
  constexpr Position operator|(Position other) const { return Position(bits_ | other.bits_); }
  constexpr auto operator<=>(const Position&) const = default;

 private:
  u128 bits_ = 0;
};

struct Jump {
  Hole from, over, to;

  constexpr Position needs() const { return Position(from) | Position(over); }
  constexpr Position flips() const { return needs() | Position(to); }
  constexpr bool legal_in(Position position) const { return (position & flips()) == needs(); }
  constexpr Position played_on(Position position) const { return position ^ flips(); }
  constexpr bool operator==(const Jump&) const = default;
};

}  // namespace pegs
