// The sweep's innermost work, once for each instruction set: add up the source rows of each row of a
// block, add to the level's sums, and pack the result.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/symmetry.h"
#include "enumerate/sweep/blocks/block.h"
#include "enumerate/sweep/blocks/lanes.h"

namespace pegs::blocks {

inline constexpr int kMostStarts = 8;

// Several starts in one sweep. Each value then holds a count for each of them, and this class says where
// those lie.
//
// The single vacancies of one position class reach nearly the same positions, so they can share the finding
// of addends. They can also use every symmetry that keeps the class, where each alone has only those that fix
// it: a symmetry moves a position and permutes its counts. A row interleaves their digits,
//
//   digit 0 of start 0, digit 0 of start 1, ..., digit 1 of start 0, ...
//
// and a kernel reads those of a source row in the order that the addend's symmetry gives.
class StartLayout {
 public:
  // The starts include each other's images under the group.
  StartLayout(const std::vector<Position>& starts, const Group& group)
      : size_(static_cast<int>(starts.size())) {
    for (size_t g = 0; g < group.size(); ++g) {
      for (int digit = 0; digit < kMostDigits / size_ * size_; ++digit) {
        const auto image = std::ranges::find(starts, group[g](starts[digit % size_])) - starts.begin();
        orders_[g][digit] = static_cast<u8>(digit / size_ * size_ + image);
      }
    }
  }

  int size() const { return size_; }

  // For each digit of a position, where its image under the symmetry has it.
  const u8* order(size_t symmetry) const { return orders_[symmetry].data(); }

 private:
  int size_;
  std::array<std::array<u8, kMostDigits>, kMostSymmetries> orders_{};
};

// One term of the sum that makes a row: a row of the level before, with its lanes moved.
struct Addend {
  const Row* row;
  const u8* map;  // A LaneMap. With several starts, the addend's symmetry number is added to its address.
};

// Kernels prefetch, so this many valid addends must follow a target's last.
inline constexpr size_t kAddendsAhead = 24;

// A row that is about to be built.
struct TargetRow {
  const Addend* first_addend;
  u16 addend_count;
  u16 middle;
  u8 lane_set;
  u8 width;  // At least that of its widest addend.
  u8 lane_count;
  u64 keep;  // The lanes that pruning keeps.

  std::span<const Addend> addends() const { return {first_addend, addend_count}; }
};

// The sums of one digit over a block's counts, each spread over the words of a vector.
struct alignas(kLanes) DigitSums {
  std::array<u32, 16> arrived;  // Over every lane, pruned or not.
  std::array<u32, 16> onward;   // Over the lanes kept, times their legal jumps.
  u64 ended;                    // Over the lanes kept that have no legal jump.
};

// Which of a row's lanes each start has reached, and which have a legal jump.
struct LanesByStart {
  std::array<u64, kMostStarts> reached;
  u64 live;
};

// What a kernel is given for one block, and what it gives back.
struct BlockWork {
  std::span<const TargetRow> targets;
  const LegalJumps* legal_jumps = nullptr;
  JumpSet allowed_by_outer;
  int digit_bits = 8;
  bool probabilities = false;                 // Whether the values are ValueKind::kProbabilities.
  const StartLayout* start_layout = nullptr;  // Null for one count in a value.

  Row* rows = nullptr;                     // Room for every target. Offsets come back relative to `digits`.
  u8* digits = nullptr;                    // Room for every lane of every target, and a vector more.
  DigitSums* sums = nullptr;               // One for each digit, added to.
  LanesByStart* lanes_by_start = nullptr;  // With several starts: room for every target.
  size_t row_count = 0;
  size_t digit_count = 0;
  u64 positions = 0;
  u64 end_positions = 0;
};

struct Kernel {
  std::string_view name;
  void (*count_rows)(BlockWork& work);
  void (*mark_rows)(BlockWork& work);  // Only finds which lanes are reached.
};

// Each is empty if this processor lacks its instructions.
std::optional<Kernel> avx512_kernel();
std::optional<Kernel> avx2_kernel();
std::optional<Kernel> simd128_kernel();
Kernel portable_kernel();

// The kernels that this processor can run, fastest first.
std::vector<Kernel> available_kernels();

// The fastest, unless one is named. Throws InputError if that one cannot run here.
Kernel choose_kernel(const std::optional<std::string>& name);

}  // namespace pegs::blocks
