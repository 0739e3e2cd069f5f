// A meet-in-the-middle search: two sweeps, one from the start and one from the goals.
//
// The positions that both reach are those that solutions pass through. Each sweep goes about halfway, and
// prunes what cannot reach the other's roots. When the goal is the start's complement, one sweep serves as
// both.
#include "enumerate/sweep/sweep.h"

namespace pegs {

Meeting::Meeting(const SweepContext& context, const std::vector<AnyPosition>& goals, const Options& options)
    : context_(context), options_(options), from_goals_{.backward = true} {
  const Endpoints from_start{options.starts.empty() ? std::vector{context.problem->start()} : options.starts,
                             goals};
  for (const AnyPosition& start : from_start.roots)
    from_goals_.targets.push_back(context.problem->complement(start));
  for (const AnyPosition& goal : goals) from_goals_.roots.push_back(context.problem->complement(goal));
  const auto set_out = [&](std::string_view name, const Endpoints& endpoints, ValueKind value_kind) {
    return std::make_unique<Sweep>(
        context, endpoints,
        SweepOptions{name, "sweep to the middle", value_kind, (jumps() + 1) / 2, options.keep_levels});
  };
  forward_ = set_out("", from_start, options.forward);
  if (from_goals_.roots == from_start.roots && options.forward == options.backward) return;
  backward_ = set_out("backward", from_goals_, options.backward);
  forward_->pair_with(*backward_);
  backward_->pair_with(*forward_);
}

void Meeting::approach() {
  if (one_sweep()) return forward().advance_to(jumps() / 2);
  const auto near = [&] { return forward().depth() + backward().depth() >= jumps() - 1; };
  // A mark costs about half as much as a count.
  const auto cost = [](const Sweep& sweep, ValueKind value_kind) {
    return sweep.sums().back().positions * (value_kind == ValueKind::kCounts ? 2 : 1);
  };
  const auto forward_is_cheaper = [&] {
    return cost(forward(), options_.forward) <= cost(backward(), options_.backward);
  };
  while (!near()) {
    forward().advance_until([&] { return near() || !forward_is_cheaper(); });
    backward().advance_until([&] { return near() || forward_is_cheaper(); });
  }
}

Count Meeting::count_sequences() {
  const int gap = jumps() - forward().depth() - backward().depth();
  if (gap != (one_sweep() ? jumps() % 2 : 1)) {
    throw InputError(
        "the work folder's sweeps have passed each other, so it is damaged; choose another folder");
  }
  const Store::Product product = context_.store.multiply(
      forward().level(forward().depth()), gap == 1, backward().level(backward().depth()),
      [&](double fraction) { forward().report(fraction); });
  const LevelSums& before = forward().sums().back();
  if (gap == 1) check_balance(before, product.first);
  const bool first_intact =
      gap == 1 || (product.first.positions == before.positions && product.first.onward == before.onward &&
                   product.first.sequences == product.second.sequences);
  if (!first_intact || product.second.positions != backward().sums().back().positions)
    throw CheckFailed("the levels at the meeting do not match their recorded sums");
  return product.sum;
}

void Meeting::conclude(const std::optional<Count>& solutions) {
  forward().conclude(solutions);
  if (backward_) backward_->conclude(solutions);
}

}  // namespace pegs
