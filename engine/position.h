// Holes, positions and jumps. A position is one bit a hole, numbered in reading order:
//
//          0  1  2                 x x x                  x x x
//          3  4  5                 x x x      d2-d4       x . x
//    6  7  8  9 10 11 12       x x x x x x x          x x x . x x x
//   13 14 15 16 17 18 19       x x x . x x x    ->    x x x x x x x
//   20 21 22 23 24 25 26       x x x x x x x          x x x x x x x
//         27 28 29                 x x x                  x x x
//         30 31 32                 x x x                  x x x
//
// The jump needs bits 4 and 9 set and bit 16 clear, and flips all three. A padded grid would allow
// shifts, but a 45-hole cross spans 81 cells and would no longer fit one machine word.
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
