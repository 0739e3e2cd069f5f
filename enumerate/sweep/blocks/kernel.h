// The sweep's innermost work, once for each instruction set: add up the source rows of each row of a
// block, add to the level's sums, and pack the result.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "enumerate/sweep/blocks/legal_jumps.h"
#include "enumerate/sweep/blocks/start_layout.h"

namespace pegs::blocks {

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
