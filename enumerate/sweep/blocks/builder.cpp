#include "enumerate/sweep/blocks/builder.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/errors.h"
#include "enumerate/sweep/blocks/row_loop.h"

namespace pegs::blocks {
namespace {

void require_room_for(int digits) {
  if (digits > kMostDigits)
    throw LimitReached(LimitKind::kSize, "a count has outgrown the block sweep's widest row");
}

// The source of a seed's count: a row of one lane.
struct SeedRow {
  Row row{.lanes = 1, .offset = sizeof(Row), .middle = 0, .kind = 0, .width = 0};
  std::array<u8, kBlockPadding> digits{};
};

}  // namespace

Builder::Builder(const Plan& plan, const StartLayout* start_layout, Kernel kernel, Router& router,
                 MemoryBudget& budget)
    : plan_(plan),
      start_layout_(start_layout),
      kernel_(kernel),
      router_(router),
      rows_(static_cast<size_t>(plan.lanes().most_slices()) << plan.split().middle.size()),
      lanes_by_start_(start_layout == nullptr ? 0 : rows_.size()),
      digits_(BudgetAllocator<u8>(budget)) {
  if (start_layout != nullptr) sums_.by_start.resize(start_layout->size());
}

size_t Builder::working_bytes(const Plan& plan) {
  constexpr size_t kDigitBytes = size_t{2} * 16 * kLanes;  // For each row, while the buffer doubles.
  constexpr size_t kFlowBytes = 24;  // For each row and jump; about a quarter of them apply.
  const size_t rows = static_cast<size_t>(plan.lanes().most_slices()) << plan.split().middle.size();
  return rows * (kDigitBytes + kFlowBytes * plan.board().jumps().size());
}

BlockContents Builder::build(u32 outer, const Recipe& recipe) {
  // With counts, even a block that is pruned whole is added up, since the balance check needs all that
  // arrived.
  const bool marks = recipe.value_kind == ValueKind::kMarks;
  if (marks && recipe.within != nullptr && recipe.within->rows.empty()) return {outer};
  std::span<TargetRow> targets = router_.route(outer, recipe.changes, recipe.sources);
  if (targets.empty()) return {outer};
  if (recipe.pruner != nullptr) recipe.pruner->narrow(outer, targets);
  if (recipe.within != nullptr) {
    for (RowCursor rows(recipe.within->rows); TargetRow & target : targets) {
      const Row* row = rows.seek(target.middle, target.kind);
      target.keep &= row == nullptr ? 0 : row->lanes;
    }
  }
  if (marks && (recipe.pruner != nullptr || recipe.within != nullptr))
    targets = {targets.begin(), std::ranges::remove(targets, u64{0}, &TargetRow::keep).begin()};
  return fill(outer, targets, recipe.value_kind);
}

BlockContents Builder::build_seeds(u32 outer, std::span<const Seed> seeds, ValueKind value_kind, int bits) {
  const int below = bits / plan_.digit_bits() * start_count();
  const int width = below + start_count();
  require_room_for(width);
  std::vector<SeedRow> sources(start_count());
  for (int start_index = 0; SeedRow & source : sources) {
    source.row.width = width;
    source.digits[below + start_index++] = 1 << bits % plan_.digit_bits();
  }
  std::map<std::pair<u16, u8>, std::map<int, LaneMap>> maps;  // By row, and then by start.
  for (const auto& [position, start_index] : seeds) {
    const LaneLayout::Place place = plan_.lanes().place_of(plan_.split().lane.pattern_of(position));
    const auto [entry, added] =
        maps[{plan_.split().middle.pattern_of(position), place.kind}].try_emplace(start_index);
    if (added) entry->second.at.fill(kNoLane);
    entry->second.at[place.lane] = 0;
  }
  std::vector<Inflow> inflows;
  inflows.reserve(seeds.size() + kInflowsAhead);
  std::vector<TargetRow> targets;
  targets.reserve(maps.size());
  for (const auto& [row, by_start] : maps) {
    targets.push_back({inflows.data() + inflows.size(), static_cast<u16>(by_start.size()), row.first,
                       row.second, static_cast<u8>(width), kLanes, ~u64{0}});
    for (const auto& [start_index, map] : by_start)
      inflows.push_back({&sources[start_index].row, map.at.data()});
  }
  inflows.insert(inflows.end(), kInflowsAhead, inflows.back());
  return fill(outer, targets, value_kind);
}

BlockContents Builder::fill(u32 outer, std::span<const TargetRow> targets, ValueKind value_kind) {
  BlockWork work;
  work.targets = targets;
  work.rows = rows_.data();
  int width = 0;
  if (value_kind != ValueKind::kMarks) {
    width = std::ranges::max(targets, {}, &TargetRow::width).width +
            carry_digits(plan_.digit_bits()) * start_count();
    require_room_for(width);
    const size_t room = (targets.size() * width + 1) * kLanes;
    if (digits_.size() < room) digits_.resize(room);
    work.legal_jumps = &plan_.legal_jumps();
    work.allowed_by_outer = plan_.legal_jumps().allowed_by_outer(outer);
    work.digit_bits = plan_.digit_bits();
    work.probabilities = value_kind == ValueKind::kProbabilities;
    work.start_layout = start_layout_;
    work.lanes_by_start = lanes_by_start_.data();
    work.digits = digits_.data();
    work.sums = block_sums_.data();
    kernel_.count_rows(work);
  } else {
    kernel_.mark_rows(work);
  }
  add_sums(outer, work, width);
  if (start_layout_ != nullptr) add_sums_by_start(outer, work);
  return {outer, {work.rows, work.row_count}, {work.digits, work.digit_count}};
}

template <class Visit>
void Builder::for_each_fixed(u32 outer, const BlockWork& work, Visit visit) const {
  for (size_t g = 1; g < plan_.symmetries().size(); ++g) {
    const SymmetryTables& symmetry = plan_.symmetries()[g];
    if (symmetry.image_of_outer(outer) != outer) continue;
    for (size_t index = 0; index < work.row_count; ++index) {
      const Row& row = work.rows[index];
      if (symmetry.middle_to_stored[row.middle] == row.middle)
        visit(g, index, row.lanes & symmetry.fixed_lanes[row.kind]);
    }
  }
}

void Builder::add_sums(u32 outer, const BlockWork& work, int width) {
  const u64 images = plan_.images_of(outer);
  sums_.positions += images * work.positions;
  sums_.end_positions += images * work.end_positions;
  for (int digit = 0; digit < width; ++digit) {
    const DigitSums sums = std::exchange(block_sums_[digit], {});
    totals_[digit].arrived += images * std::accumulate(sums.arrived.begin(), sums.arrived.end(), u64{0});
    totals_[digit].onward += images * std::accumulate(sums.onward.begin(), sums.onward.end(), u64{0});
    totals_[digit].ended += images * sums.ended;
  }
  sums_.fixed += images * work.positions;
  for_each_fixed(outer, work, [&](size_t, size_t, u64 lanes) { sums_.fixed += images * count_bits(lanes); });
}

void Builder::add_sums_by_start(u32 outer, const BlockWork& work) {
  const u64 images = plan_.images_of(outer);
  for (int start_index = 0; LevelSums & sums : sums_.by_start) {
    for (const LanesByStart& row : std::span(work.lanes_by_start, work.row_count)) {
      sums.positions += images * count_bits(row.reached[start_index]);
      sums.fixed += images * count_bits(row.reached[start_index]);
      sums.end_positions += images * count_bits(row.reached[start_index] & ~row.live);
    }
    for_each_fixed(outer, work, [&](size_t g, size_t row, u64 lanes) {
      if (start_layout_->order(g)[start_index] == start_index)
        sums.fixed += images * count_bits(lanes & work.lanes_by_start[row].reached[start_index]);
    });
    ++start_index;
  }
}

LevelSums Builder::take_sums() {
  for (int digit = 0; digit < kMostDigits; ++digit) {
    const Totals totals = std::exchange(totals_[digit], {});
    if (totals.arrived == 0 && totals.onward == 0) continue;
    const int shift = digit / start_count() * plan_.digit_bits();
    const LevelSums part{.sequences = Count(totals.arrived) << shift,
                         .games_ended = Count(totals.ended) << shift,
                         .onward = Count(totals.onward) << shift};
    sums_ += part;
    if (start_layout_ != nullptr) sums_.by_start[digit % start_count()] += part;
  }
  return std::exchange(sums_, {.by_start = std::vector<LevelSums>(sums_.by_start.size())});
}

}  // namespace pegs::blocks
