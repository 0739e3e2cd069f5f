#include "enumerate/sweep/blocks/builder.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/errors.h"
#include "enumerate/sweep/blocks/row_loop.h"

namespace pegs::blocks {
namespace {

void require_width(int digits) {
  if (digits > kMostDigits)
    throw LimitReached(LimitKind::kSize, "a count has outgrown the block sweep's widest row");
}

// The source of a root's count: a row of one lane.
struct RootRow {
  Row row{.lanes = 1, .offset = sizeof(Row), .middle = 0, .lane_set = 0, .width = 0};
  std::array<u8, kBlockPadding> digits{};
};

}  // namespace

PagodaPruner::PagodaPruner(const BoardTables& tables, const std::vector<PagodaBound>& bounds,
                           MemoryBudget& budget)
    : tables_(tables), charge_(budget) {
  const size_t lane_sets = tables.lanes().lane_sets();
  for (const PagodaBound& given : bounds) {
    const auto weights_of = [&](const HoleGroup& holes) {
      return holes.tabulate<std::int16_t>([&](Position peg) { return given.pagoda.of(peg); }, std::plus());
    };
    Bound& bound = bounds_.emplace_back(Bound{given, weights_of(tables.split().middle)});
    bound.lightest_middle = std::ranges::min(bound.middle_weights);
    const auto lane_weights = weights_of(tables.split().lane);
    bound.lightest_lanes = std::ranges::min(lane_weights);
    bound.lane_weight_range = std::ranges::max(lane_weights) - bound.lightest_lanes + 1;
    charge_.add((bound.lane_weight_range + 1) * lane_sets * sizeof(u64));
    bound.heavy_lanes.resize((bound.lane_weight_range + 1) * lane_sets);
    for (u32 pattern = 0; pattern < lane_weights.size(); ++pattern) {
      const LaneLayout::Place place = tables.lanes().place_of(pattern);
      bound.heavy_lanes[(lane_weights[pattern] - bound.lightest_lanes) * lane_sets + place.lane_set] |=
          bit<u64>(place.lane);
    }
    for (size_t index = bound.lane_weight_range * lane_sets; index-- > 0;)
      bound.heavy_lanes[index] |= bound.heavy_lanes[index + lane_sets];
  }
}

void PagodaPruner::narrow(u32 outer, std::span<TargetRow> targets) const {
  const Position pegs = tables_.split().outer.position_of(outer);
  const size_t lane_sets = tables_.lanes().lane_sets();
  for (const Bound& bound : bounds_) {
    const int wanted = bound.bound.least - bound.bound.pagoda.of(pegs) - bound.lightest_lanes;
    if (wanted <= bound.lightest_middle) continue;
    for (TargetRow& target : targets) {
      const int excess =
          std::min(std::max(wanted - bound.middle_weights[target.middle], 0), bound.lane_weight_range);
      target.keep &= bound.heavy_lanes[excess * lane_sets + target.lane_set];
    }
  }
}

Builder::Builder(const BoardTables& tables, const StartLayout* start_layout, Kernel kernel,
                 AddendFinder& finder, MemoryBudget& budget)
    : tables_(tables),
      start_layout_(start_layout),
      kernel_(kernel),
      finder_(finder),
      rows_(static_cast<size_t>(tables.lanes().most_siblings()) << tables.split().middle.size()),
      lanes_by_start_(start_layout == nullptr ? 0 : rows_.size()),
      digits_(budget) {
  if (start_layout != nullptr) sums_.by_start.resize(start_layout->size());
}

size_t Builder::working_bytes(const BoardTables& tables) {
  constexpr size_t kDigitBytes = size_t{2} * 16 * kLanes;  // For each row, while the buffer doubles.
  constexpr size_t kAddendBytes = 24;  // For each row and jump; about a quarter of them apply.
  const size_t rows = static_cast<size_t>(tables.lanes().most_siblings()) << tables.split().middle.size();
  return rows * (kDigitBytes + kAddendBytes * tables.board().jumps().size());
}

BlockContents Builder::build(u32 outer, const Sources& sources, ValueKind value_kind,
                             const PagodaPruner* pruner, const BlockContents* within) {
  // With counts, even a block that is pruned whole is added up, since the balance check needs all that
  // arrived.
  const bool marks = value_kind == ValueKind::kMarks;
  if (marks && within != nullptr && within->rows.empty()) return {outer};
  std::span<TargetRow> targets = finder_.find(outer, sources);
  if (targets.empty()) return {outer};
  if (pruner != nullptr) pruner->narrow(outer, targets);
  if (within != nullptr) {
    for (RowCursor rows(within->rows); TargetRow & target : targets) {
      const Row* row = rows.seek(target.middle, target.lane_set);
      target.keep &= row == nullptr ? 0 : row->lanes;
    }
  }
  if (marks && (pruner != nullptr || within != nullptr))
    targets = {targets.begin(), std::ranges::remove(targets, u64{0}, &TargetRow::keep).begin()};
  return fill(outer, targets, value_kind);
}

BlockContents Builder::build_roots(u32 outer, std::span<const Root> roots, ValueKind value_kind, int bits) {
  const int below = bits / tables_.digit_bits() * start_count();
  const int width = below + start_count();
  require_width(width);
  std::vector<RootRow> sources(start_count());
  for (int start_index = 0; RootRow & source : sources) {
    source.row.width = width;
    source.digits[below + start_index++] = 1 << bits % tables_.digit_bits();
  }
  std::vector<LaneMap> maps(roots.size());
  std::map<std::pair<u16, u8>, std::vector<Addend>> by_row;
  for (size_t index = 0; const auto& [position, start_index] : roots) {
    const LaneLayout::Place place = tables_.lanes().place_of(tables_.split().lane.pattern_of(position));
    LaneMap& map = maps[index++];
    map.at.fill(kNoLane);
    map.at[place.lane] = 0;
    by_row[{tables_.split().middle.pattern_of(position), place.lane_set}].push_back(
        {&sources[start_index].row, map.at.data()});
  }
  std::vector<TargetRow> targets;
  for (auto& [row, addends] : by_row) {
    const auto count = static_cast<u16>(addends.size());
    addends.resize(count + kAddendsAhead, addends.back());
    targets.push_back(
        {addends.data(), count, row.first, row.second, static_cast<u8>(width), kLanes, ~u64{0}});
  }
  return fill(outer, targets, value_kind);
}

BlockContents Builder::fill(u32 outer, std::span<const TargetRow> targets, ValueKind value_kind) {
  BlockWork work;
  work.targets = targets;
  work.rows = rows_.data();
  int width = 0;
  if (value_kind != ValueKind::kMarks) {
    width = std::ranges::max(targets, {}, &TargetRow::width).width +
            carry_digits(tables_.digit_bits()) * start_count();
    require_width(width);
    const size_t needed = (targets.size() * width + 1) * kLanes;
    if (digits_.size() < needed) digits_.resize(needed);
    work.legal_jumps = &tables_.legal_jumps();
    work.allowed_by_outer = tables_.legal_jumps().allowed_by_outer(outer);
    work.digit_bits = tables_.digit_bits();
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
  for (size_t g = 1; g < tables_.symmetries().size(); ++g) {
    const SymmetryTables& symmetry = tables_.symmetries()[g];
    if (symmetry.image_of_outer(outer) != outer) continue;
    for (size_t index = 0; index < work.row_count; ++index) {
      const Row& row = work.rows[index];
      if (symmetry.middle_to_stored[row.middle] == row.middle)
        visit(g, index, row.lanes & symmetry.fixed_lanes[row.lane_set]);
    }
  }
}

void Builder::add_sums(u32 outer, const BlockWork& work, int width) {
  const u64 images = tables_.images_of(outer);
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
  const u64 images = tables_.images_of(outer);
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
    const int shift = digit / start_count() * tables_.digit_bits();
    const LevelSums part{.sequences = Count(totals.arrived) << shift,
                         .games_ended = Count(totals.ended) << shift,
                         .onward = Count(totals.onward) << shift};
    sums_ += part;
    if (start_layout_ != nullptr) sums_.by_start[digit % start_count()] += part;
  }
  return std::exchange(sums_, {.by_start = std::vector<LevelSums>(sums_.by_start.size())});
}

}  // namespace pegs::blocks
