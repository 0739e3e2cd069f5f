// The rules of a board as tables for the counting search's kernels.
//
// A line of three holes allows a jump if its middle has a peg and its two ends differ. That is never more
// than one jump, and either way it flips the same three holes. So the kernels work with lines, of which a
// board has half as many as jumps.
//
// Everything here is linear over XOR. A position's images, middles and ends are the XOR of one entry for each
// of its bytes, and a child's images are its parent's XOR the line's.
#pragma once

#include <vector>

#include "engine/rules.h"

namespace pegs::search {

// Set in every word of which a kernel takes the least. If the rest of the word is below bit 61, such words
// are normal doubles in the same order, and every instruction set has a minimum for doubles.
inline constexpr u64 kOrdered = u64{1} << 62;
inline constexpr int kOrderedBits = 61;

// Words that start at a cache line, so that no vector of them lies in two.
class AlignedWords {
 public:
  void resize(size_t words) { lines_.resize(divide_up(words, 8)); }
  size_t size() const { return 8 * lines_.size(); }
  u64* data() { return reinterpret_cast<u64*>(lines_.data()); }
  const u64* data() const { return reinterpret_cast<const u64*>(lines_.data()); }

 private:
  struct alignas(64) CacheLine {
    std::array<u64, 8> words;
  };
  std::vector<CacheLine> lines_;
};

// A bit for each of 64 lines.
struct LineBits {
  u64 middle_has_peg = 0;
  u64 ends_differ = 0;
};

struct LineTables {
  static bool suit(const PegRules<u64>& rules) { return rules.index_bits() <= kOrderedBits; }
  explicit LineTables(const PegRules<u64>& rules);

  size_t key_bytes;
  size_t width;  // The images that are kept: 1, 2, 4, 6, 8 or 12. A group of three repeats one.
  size_t lines = 0;
  AlignedWords byte_images;          // [byte of the key][its value][image], with kOrdered in the first byte
  AlignedWords line_images;          // [line][image]
  std::vector<LineBits> byte_lines;  // [each 64 lines][byte of the key][its value]
};

}  // namespace pegs::search
