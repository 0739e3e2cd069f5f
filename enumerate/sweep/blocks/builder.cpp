#include "enumerate/sweep/blocks/builder.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/errors.h"

namespace pegs::blocks {

Builder::Builder(const Plan& plan, Kernel kernel, Router& router, MemoryBudget& budget)
    : plan_(plan),
      kernel_(kernel),
      router_(router),
      rows_(static_cast<size_t>(plan.lanes().most_parts()) << plan.split().middle.size()),
      digits_(BudgetAllocator<u8>(budget)) {}

size_t Builder::working_bytes(const Plan& plan) {
  constexpr size_t kDigitBytes = size_t{2} * 16 * kLanes;  // For each row, while the buffer doubles.
  constexpr size_t kFlowBytes = 24;  // For each row and jump; about a quarter of them apply.
  const size_t rows = static_cast<size_t>(plan.lanes().most_parts()) << plan.split().middle.size();
  return rows * (kDigitBytes + kFlowBytes * plan.board().jumps().size());
}

BlockContents Builder::build(u32 outer, const Recipe& recipe) {
  // With counts, even a block that is pruned whole is added up, or the books could not balance.
  const bool marks = recipe.cells == Cells::kMarks;
  if (marks && recipe.within != nullptr && recipe.within->rows.empty()) return {outer};
  std::span<Target> targets = router_.route(outer, recipe.changes, recipe.sources);
  if (targets.empty()) return {outer};
  if (recipe.sieve != nullptr) recipe.sieve->narrow(outer, targets);
  if (recipe.within != nullptr) {
    for (RowCursor rows(recipe.within->rows); Target & target : targets) {
      const Row* row = rows.seek(target.middle, target.kind);
      target.keep &= row == nullptr ? 0 : row->lanes;
    }
  }
  if (marks && (recipe.sieve != nullptr || recipe.within != nullptr))
    targets = {targets.begin(), std::ranges::remove(targets, u64{0}, &Target::keep).begin()};
  return fill(outer, targets, recipe.cells);
}

BlockContents Builder::build_seeds(u32 outer, std::span<const Position> positions, Cells cells) {
  // Each seed is fed from the same source: a row whose only lane has a count of one.
  struct {
    Row row{.lanes = 1, .offset = sizeof(Row), .middle = 0, .kind = 0, .width = 1};
    std::array<u8, kBlockPadding> digits{1};
  } const one;
  std::map<std::pair<u16, u8>, LaneMap> maps;
  for (const Position position : positions) {
    const LaneLayout::Place place = plan_.lanes().place_of(plan_.split().lane.pattern_of(position));
    const auto [entry, added] = maps.try_emplace({plan_.split().middle.pattern_of(position), place.kind});
    if (added) entry->second.at.fill(kNoLane);
    entry->second.at[place.lane] = 0;
  }
  std::vector<Inflow> inflows;
  inflows.reserve(maps.size() + kInflowsAhead);
  std::vector<Target> targets;
  targets.reserve(maps.size());
  for (const auto& [row, map] : maps) {
    targets.push_back(
        {&inflows.emplace_back(Inflow{&one.row, &map}), 1, row.first, row.second, 1, kLanes, ~u64{0}});
  }
  inflows.insert(inflows.end(), kInflowsAhead, inflows.back());
  return fill(outer, targets, cells);
}

BlockContents Builder::fill(u32 outer, std::span<const Target> targets, Cells cells) {
  BlockWork work;
  work.targets = targets;
  work.rows = rows_.data();
  int width = 0;
  if (cells == Cells::kCounts) {
    // Fewer than 256 jumps lead to a position, so a sum outgrows its terms by at most eight bits.
    width = std::ranges::max(targets, {}, &Target::width).width +
            static_cast<int>(divide_up(8, plan_.digit_bits()));
    if (width > kMostDigits) throw LimitReached("a count has outgrown the block sweep's widest row");
    const size_t room = (targets.size() * width + 1) * kLanes;
    if (digits_.size() < room) digits_.resize(room);
    work.legal_jumps = &plan_.legal_jumps();
    work.allowed_by_outer = plan_.legal_jumps().allowed_by_outer(outer);
    work.digit_bits = plan_.digit_bits();
    work.digits = digits_.data();
    work.sums = block_sums_.data();
    kernel_.count_rows(work);
  } else {
    kernel_.mark_rows(work);
  }
  book(outer, work, width);
  return {outer, {work.rows, work.row_count}, {work.digits, work.digit_count}};
}

void Builder::book(u32 outer, const BlockWork& work, int width) {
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
  for (const SymmetryTables& symmetry : plan_.symmetries().subspan(1)) {
    if (symmetry.image_of_outer(outer) != outer) continue;
    for (const Row& row : std::span(work.rows, work.row_count)) {
      if (symmetry.middle_to_stored[row.middle] != row.middle) continue;
      sums_.fixed += images * count_bits(row.lanes & symmetry.fixed_lanes[row.kind]);
    }
  }
}

LevelSums Builder::take_sums() {
  for (int digit = 0; digit < kMostDigits; ++digit) {
    const Totals totals = std::exchange(totals_[digit], {});
    if (totals.arrived == 0) continue;
    const int shift = digit * plan_.digit_bits();
    sums_.sequences += Count(totals.arrived) << shift;
    sums_.onward += Count(totals.onward) << shift;
    sums_.games_ended += Count(totals.ended) << shift;
  }
  return std::exchange(sums_, {});
}

}  // namespace pegs::blocks
