// The counting search's innermost work, once for each instruction set. Each function is a few short passes
// over flat lists, in which no branch depends on a position.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules.h"
#include "enumerate/search/buckets.h"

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

// The rules of a board as tables for the counting search's kernels.
//
// A line of three holes allows a jump if its middle has a peg and its two ends differ. That is never more
// than one jump, and either way it flips the same three holes. So the kernels work with lines, of which a
// board has half as many as jumps.
//
// Everything here is linear over XOR. A position's images, middles and ends are the XOR of one entry for each
// of its bytes, and a child's images are its parent's XOR the line's.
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

// Kernels write whole vectors, so a list needs room for this many items past its last.
inline constexpr size_t kSpare = 16;

// Where a child comes from: its parent's place in the batch, and for a kernel the line that was flipped.
struct Origin {
  u16 line;
  u16 parent;
};
inline constexpr size_t kMostParents = size_t{1} << 16;

// The children of a batch, those of each parent together. The vectors only grow, and `count` are in use.
template <class Key>
struct Children {
  size_t count = 0;
  std::vector<Key> keys;  // Canonical.
  std::vector<Origin> origins;
  std::vector<u32> ends;  // For each parent, the place after its last child.

  AlignedWords parent_images;
  std::vector<u64> legal_lines;

  void reserve(size_t children) {
    if (keys.size() >= children + kSpare) return;
    keys.resize(2 * children + kSpare);
    origins.resize(keys.size());
  }
};

// What a table of buckets says of some keys. A value is plain if its top bit is clear.
struct Probes {
  u64* values;   // For each key; zero if it is unknown.
  u32* unknown;  // The places of the keys that have no value,
  u32* special;  // and of those whose value is not plain.
  size_t unknown_count = 0;
  size_t special_count = 0;
};

inline constexpr size_t kMostInserted = 512;

// The entries that did not take an empty slot.
struct Inserted {
  u64 repeats = 0;  // The key was there already.
  u64 evictions = 0;
};

struct Kernel {
  std::string_view name;
  void (*make_children)(const LineTables& tables, std::span<const u64> parents, Children<u64>& children);
  void (*probe)(const Buckets& table, std::span<const u64> keys, bool prefetch, Probes& probes);

  // Of up to kMostInserted keys.
  Inserted (*insert)(const Buckets& table, std::span<const u64> keys, const u64* values, bool prefetch);

  // Replaces each number with the sum of it and those before it, modulo 2^64.
  void (*running_sum)(u64* numbers, size_t count);
};

// The one for the instruction set that the sweep would take. Throws InputError if a named one cannot run
// here.
Kernel choose_kernel(const std::optional<std::string>& name);

}  // namespace pegs::search
