#include "enumerate/sweep/blocks/split.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "engine/invariants.h"

namespace pegs::blocks {
namespace {

constexpr int kMostOuterHoles = 28;  // An OuterSet has a bit for each possible outer pattern.
constexpr int kMostJumps = 254;      // A position's legal jumps must fit a signed byte.
constexpr int kMostLaneSets = 256;

struct Candidate {
  u64 holes = 0;
  double cost = 0;
};

using Cost = std::function<double(u64)>;

// Swaps one piece for another for as long as that helps.
Candidate improved(Candidate best, const std::vector<u64>& pieces, int most, const Cost& cost) {
  for (u64 before = 0; before != best.holes;) {
    before = best.holes;
    for (const u64 out : pieces) {
      if ((before & out) != out) continue;
      for (const u64 in : pieces) {
        const u64 holes = (before & ~out) | in;
        if (count_bits(holes) > most || count_bits(holes) < count_bits(before)) continue;
        best = std::ranges::min(best, Candidate{holes, cost(holes)}, {}, &Candidate::cost);
      }
    }
  }
  return best;
}

// The cheapest union of pieces with at most `most` holes, by a beam search over sizes. An infinite cost
// rules a set out.
Candidate cheapest_union(const std::vector<u64>& pieces, int most, size_t beam_width, const Cost& cost) {
  std::vector<std::vector<Candidate>> by_size(most + 1);
  Candidate best{0, cost(0)};
  by_size[0] = {best};
  for (auto& beam : by_size) {
    std::ranges::stable_sort(beam, {}, &Candidate::cost);
    for (const Candidate& grown : std::span(beam).first(std::min(beam.size(), beam_width))) {
      if (grown.cost < best.cost) best = grown;
      for (const u64 piece : pieces) {
        const u64 holes = grown.holes | piece;
        if (holes == grown.holes || count_bits(holes) > most) continue;
        auto& larger = by_size[count_bits(holes)];
        if (std::ranges::count(larger, holes, &Candidate::holes) == 0) larger.push_back({holes, cost(holes)});
      }
    }
  }
  return beam_width > 1 ? improved(best, pieces, most, cost) : best;
}

// The orbits of each line of three holes, together. A whole line in the lanes is cheap, but growing a set
// one hole at a time would not find that out.
std::vector<u64> line_orbits(const std::vector<u64>& orbits, const Board& board) {
  std::vector<u64> pieces;
  for (const Jump& jump : board.jumps()) {
    u64 holes = 0;
    for (const u64 orbit : orbits) holes |= (orbit & jump.flips().bits()) != 0 ? orbit : 0;
    if (std::ranges::count(pieces, holes) == 0) pieces.push_back(holes);
  }
  return pieces;
}

// A rough estimate of processor cycles. It only has to rank the choices, and the best few are close.
class CostModel {
 public:
  CostModel(const Board& board, const Group& group, const Tuning& tuning)
      : board_(board), group_(group), tuning_(tuning), classes_(board) {
    for (const Jump& jump : board.jumps()) jumps_.push_back(static_cast<u64>(jump.flips().bits()));
    for (const Hole hole : board.holes()) hole_classes_.push_back(classes_.of(Position(hole)));
  }

  int jumps_touching(u64 holes) const {
    return static_cast<int>(std::ranges::count_if(jumps_, [&](u64 flips) { return (flips & holes) != 0; }));
  }

  // More lane holes fill the rows better. But every jump that touches one is tried on more rows, and
  // patterns that overflow a row spread each jump over several.
  double of_lanes(u64 holes) const {
    const int touching = jumps_touching(holes);
    if (touching > 128 || std::ssize(jumps_) - touching > 128) return INFINITY;
    double plain = 0;
    double shuffled = 0;
    for (const u64 flips : jumps_) {
      const int outside = count_bits(flips & ~holes);
      (outside == 3 ? plain : shuffled) += outside == 0 ? 0.4 : 1.0 / (1 << outside);
    }
    const double spread = group_.size() > 2 ? 0.55 : 0.35;
    double cycles = 0;
    int lane_sets = 0;
    for (const int patterns : patterns_by_pegs_and_class(holes)) {
      const int siblings = static_cast<int>(divide_up(patterns, tuning_.lanes_per_row));
      if (siblings > kMostSiblings) return INFINITY;
      lane_sets += siblings;
      cycles += siblings * (150 + 25 * (plain + shuffled * (1 + spread * (siblings - 1))));
    }
    if (lane_sets > kMostLaneSets) return INFINITY;
    const auto symmetries = static_cast<double>(group_.size());
    const double sweep =
        std::ldexp(cycles, board_.size() - count_bits(holes)) / classes_.count() / symmetries;
    return sweep + std::ldexp(10 * symmetries * touching, count_bits(holes));
  }

  // A jump that touches an outer hole reads another block, a symmetric outer pattern stores its images twice,
  // and finding the sources of a small block takes longer than adding them.
  double of_middle(u64 lanes, u64 middle) const {
    const u64 outer = static_cast<u64>(board_.full().bits()) & ~lanes & ~middle;
    double stored = 0;
    for (const Symmetry& symmetry : group_)
      stored += std::ldexp(1, cycles(symmetry, outer) - count_bits(outer));
    const double too_many = count_bits(outer) > kMostOuterHoles ? 1000 : 0;
    return stored * (1 + 0.004 * jumps_touching(outer) + std::ldexp(16, -count_bits(middle))) + too_many;
  }

 private:
  // How many patterns of the holes there are with each peg count and class.
  std::vector<int> patterns_by_pegs_and_class(u64 holes) const {
    const int classes = classes_.count();
    std::vector<int> sizes(static_cast<size_t>(count_bits(holes) + 1) * classes);
    sizes[0] = 1;
    int used = 0;
    for (const int hole : SetBits(holes)) {
      for (int index = ++used * classes - 1; index >= 0; --index) {
        sizes[(index ^ hole_classes_[hole]) + classes] += sizes[index];
      }
    }
    return sizes;
  }

  static int cycles(const Symmetry& symmetry, u64 holes) {
    int count = 0;
    for (; holes != 0; ++count) {
      for (Hole hole{lowest_bit(holes)}; (holes >> hole.index & 1) != 0; hole = symmetry(hole)) {
        holes ^= bit<u64>(hole.index);
      }
    }
    return count;
  }

  const Board& board_;
  const Group& group_;
  const Tuning& tuning_;
  PositionClasses classes_;
  std::vector<u64> jumps_;
  std::vector<int> hole_classes_;
};

// Orders a group's holes so that its high bits are the ones that the fewest jumps touch. Blocks are built in
// order of their patterns, so most of a block's sources are then shared with its neighbours.
HoleGroup ordered(u64 holes, std::vector<u64> orbits, const CostModel& model) {
  std::erase_if(orbits, [&](u64 orbit) { return (orbit & holes) == 0; });
  std::vector<Hole> order;
  for (u64 placed = 0; placed != holes;) {
    const auto next = std::ranges::min_element(orbits, {}, [&](u64 orbit) {
      return 1.0 * (model.jumps_touching(placed | orbit) - model.jumps_touching(placed)) / count_bits(orbit);
    });
    for (const int index : SetBits(*next)) order.push_back({index});
    placed |= *next;
    orbits.erase(next);
  }
  std::ranges::reverse(order);
  return HoleGroup(std::move(order));
}

}  // namespace

u32 HoleGroup::pattern_of(Position position) const {
  u32 pattern = 0;
  for (int index = 0; index < size(); ++index)
    pattern |= static_cast<u32>(position.has(holes_[index])) << index;
  return pattern;
}

Position HoleGroup::position_of(u32 pattern) const {
  Position position;
  for (const int index : SetBits(pattern)) position.add(holes_[index]);
  return position;
}

PatternChange HoleGroup::change_of(const Jump& jump) const {
  const u32 flips = pattern_of(jump.flips());
  return {.tests = flips, .needs = pattern_of(jump.needs()), .flips = flips};
}

std::vector<u32> HoleGroup::images(const Symmetry& symmetry, int first, int count) const {
  const HoleGroup some(
      {holes_.begin() + std::min(first, size()), holes_.begin() + std::min(first + count, size())});
  return some.tabulate<u32>([&](Position peg) { return pattern_of(symmetry(peg)); }, std::bit_or());
}

std::vector<Hole> Split::holes() const {
  std::vector<Hole> all;
  for (const HoleGroup* some : {&lane, &middle, &outer})
    all.insert(all.end(), some->holes().begin(), some->holes().end());
  return all;
}

bool suits(const Split& split, const Board& board, const Group& group, const Tuning& tuning) {
  if (!std::ranges::is_permutation(split.holes(), board.holes())) return false;
  const auto is_closed = [&](const HoleGroup& some) {
    return orbit(group, some.position_of(some.all())).size() == 1;
  };
  const auto lanes = static_cast<u64>(split.lane.position_of(split.lane.all()).bits());
  return is_closed(split.lane) && is_closed(split.middle) &&
         std::isfinite(CostModel(board, group, tuning).of_lanes(lanes));
}

bool may_fit_blocks(const Board& board, const Tuning& tuning) {
  return board.size() <= kMostOuterHoles + tuning.most_middle_holes + tuning.most_lane_holes &&
         board.jumps().size() <= kMostJumps;
}

std::optional<Split> choose_split(const Board& board, const Group& group, const Tuning& tuning) {
  if (!may_fit_blocks(board, tuning)) return std::nullopt;
  const CostModel model(board, group, tuning);
  std::vector<u64> orbits;
  for (const Position orbit : hole_orbits(board, group)) orbits.push_back(static_cast<u64>(orbit.bits()));

  const size_t beam_width = board.size() < 25 ? 1 : 8;  // A small job is faster without a search.
  const auto best_lanes = [&](const Cost& cost) {
    return std::ranges::min(
        cheapest_union(orbits, tuning.most_lane_holes, beam_width, cost),
        cheapest_union(line_orbits(orbits, board), tuning.most_lane_holes, beam_width, cost), {},
        &Candidate::cost);
  };
  Candidate lanes = best_lanes([&](u64 holes) { return model.of_lanes(holes); });
  if (tuning.second_best && lanes.holes != 0) {
    lanes = best_lanes(
        [&, best = lanes.holes](u64 holes) { return holes == best ? INFINITY : model.of_lanes(holes); });
  }
  std::vector<u64> others = orbits;
  std::erase_if(others, [&](u64 orbit) { return (orbit & lanes.holes) != 0; });
  const Candidate middle = cheapest_union(others, tuning.most_middle_holes, beam_width,
                                          [&](u64 holes) { return model.of_middle(lanes.holes, holes); });
  const u64 outer = static_cast<u64>(board.full().bits()) & ~lanes.holes & ~middle.holes;
  if (std::isinf(lanes.cost) || count_bits(outer) > kMostOuterHoles) return std::nullopt;
  return Split{ordered(lanes.holes, orbits, model), ordered(middle.holes, orbits, model),
               ordered(outer, orbits, model)};
}

}  // namespace pegs::blocks
