#include "enumerate/sweep/sweep.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/errors.h"
#include "enumerate/sweep/level_sums.h"

namespace pegs {
namespace {

InputError damaged_folder() {
  return InputError{
      "the work folder is damaged: its sweeps do not fit this job or each other; choose another folder"};
}

}  // namespace

LevelSums& LevelSums::operator+=(const LevelSums& other) {
  positions += other.positions;
  fixed += other.fixed;
  end_positions += other.end_positions;
  sequences += other.sequences;
  games_ended += other.games_ended;
  onward += other.onward;
  by_start.resize(std::max(by_start.size(), other.by_start.size()));
  for (size_t start_index = 0; start_index < other.by_start.size(); ++start_index)
    by_start[start_index] += other.by_start[start_index];
  return *this;
}

std::string LevelSums::text() const {
  return fmt::format("{} {} {} {} {} {}", positions, fixed, end_positions, sequences.decimal(),
                     games_ended.decimal(), onward.decimal());
}

std::istream& operator>>(std::istream& text, LevelSums& sums) {
  return text >> sums.positions >> sums.fixed >> sums.end_positions >> sums.sequences >> sums.games_ended >>
         sums.onward;
}

void check_balance(const LevelSums& before, const LevelSums& after) {
  if (before.onward == after.sequences) return;
  throw CheckFailed("the sweep's sums do not balance: " + before.onward.decimal() +
                    " sequences left one level and " + after.sequences.decimal() + " reached the next");
}

Sweep::Sweep(const SweepContext& context, Endpoints endpoints, const SweepOptions& options)
    : context_(context),
      endpoints_(std::move(endpoints)),
      options_(options),
      size_(context, endpoints_, options),
      state_(context.store.resume(options.name)) {
  for (const LevelSums& level : sums()) size_.add_level(level);
  if (sums().empty()) {
    add(context_.store.first_level(options_, endpoints_.roots));
    return;
  }
  resumed_from_ = depth();
  if (const std::unique_ptr<Store> recheck_store = std::move(state_.recheck_store)) {
    // A pruned level depends on the pagodas that were found, so only its roots can be compared.
    Sweep again({context.problem, *recheck_store, context.run}, endpoints_,
                {.value_kind = options.value_kind});
    again.advance_to(endpoints_.targets.empty() ? std::min(depth(), 4) : 0);
    if (!std::ranges::equal(again.sums(), std::span(sums()).first(again.sums().size())))
      throw damaged_folder();
  }
}

void Sweep::advance_until(absl::FunctionRef<bool()> done, const Sweep* within) {
  Store& store = context_.store;
  while (!done()) {
    context_.run.check();
    const StoredLevel* other_end = nullptr;
    const Pruner* pruner = nullptr;
    if (within != nullptr) {
      other_end = &within->level(context_.problem->jumps_to_goal() - depth() - 1);
    } else {
      size_.require_feasible();
      const bool is_large = size_.stored_in_last_level() >= static_cast<double>(store.traits().prune_from);
      if (!pruner_ && !endpoints_.targets.empty() && is_large) pruner_ = store.pruner(endpoints_);
      if (pruner_) pruner = pruner_->get();
    }
    try {
      NewLevel next = store.advance(options_, depth() + 1, *held(depth()), pruner, other_end,
                                    [&](double fraction) { report(fraction); });
      check_balance(sums().back(), next.sums);
      add(std::move(next));
    } catch (const OutOfMemory&) {
      if (store.capacity(options_.value_kind).place == Capacity::Place::kDisk) throw;
      size_.refuse();
    }
  }
}

Count Sweep::advance_and_sum_goals(int last) {
  const auto go_to = [&](int end) {
    advance_until([&] { return depth() >= end || sums().back().positions == 0; });
  };
  const int jumps = context_.problem->jumps_to_goal();
  go_to(std::min(jumps, last));
  Count sum = state_.solutions.value_or(0);
  if (!state_.solutions && jumps >= 0 && options_.value_kind != ValueKind::kMarks) {
    for (const AnyPosition& goal : context_.problem->goals(Merge::kNothing)) sum += count_at(jumps, goal);
    if (depth() == jumps && jumps < last) {  // It is saved now, since building the next level frees this one.
      state_.solutions = sum;
      context_.store.save(options_.name, state_);
    }
  }
  go_to(last);
  return sum;
}

Count Sweep::count_at(int depth, const AnyPosition& position, int start_index) const {
  return depth > this->depth() ? 0 : context_.store.count_of(level(depth), position, start_index);
}

void Sweep::add(NewLevel made) {
  if (!options_.keep_levels && !state_.levels.empty()) state_.levels.back().reset();
  size_.add_level(made.sums);
  state_.sums.push_back(std::move(made.sums));
  state_.levels.push_back(std::move(made.level));
  context_.store.save(options_.name, state_);
}

StoredLevel* Sweep::held(int depth) const {
  if (depth < std::ssize(state_.levels) && state_.levels[depth]) return state_.levels[depth].get();
  throw damaged_folder();
}

void Sweep::conclude(const std::optional<Count>& solutions) {
  for (auto& level : state_.levels) level.reset();
  pruner_.reset();
  state_.solutions = solutions;
  context_.store.save(options_.name, state_);
}

void Sweep::report(double fraction_of_next_level) const {
  context_.run.report(options_.stage, forecast().fraction_done(fraction_of_next_level));
}

}  // namespace pegs
