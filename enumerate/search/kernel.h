// The counting search's innermost work, once for each instruction set. Each function is a few short passes
// over flat lists, in which no branch depends on a position.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "enumerate/search/buckets.h"
#include "enumerate/search/line_tables.h"

namespace pegs::search {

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
