#include "solve/fewest/search.h"

#include "solve/fewest/learner.h"
#include "solve/fewest/move_beam.h"
#include "solve/fewest/tracer.h"
#include "solve/fewest/turns.h"

namespace pegs {
namespace fewest {
namespace {

bool is_out_of_memory_or_disk(const LimitReached& limit) {
  return limit.kind() == LimitKind::kMemory || limit.kind() == LimitKind::kDisk;
}

template <class Key>
class Search {
 public:
  Search(const PegProblem& problem, const SolveOptions& options, SearchState state, SearchFolder* folder,
         Run& run, SolveResult& result)
      : context_(problem, NodeCounter(result.nodes, options.max_nodes), run),
        options_(options),
        state_(std::move(state)),
        folder_(folder),
        result_(result) {
    const int bound = context_.bound.to_goal(context_.rules.start(), context_.own_cache());
    if (state_.proof.empty()) state_.least_moves = std::max(state_.least_moves, bound);
    state_.finders.resize(finders_.size());
  }

  void run() {
    for (save(); is_open(); save()) {
      result_.method = "search by moves from both ends";
      if (options_.enough_moves && state_.least_moves >= *options_.enough_moves)
        throw LimitReached(LimitKind::kSize, "the bound that was asked for is proved");
      const auto [due, finder] = next_finder();
      const auto weight =
          result_.proof_given_up ? std::nullopt : std::optional(weight_of_proof(state_.proof));
      const Turn turn = whose_turn(weight, due, state_.prover_jumps, has_limit());
      if (turn == Turn::kNobody) throw LimitReached(result_.proof_given_up.value());
      turn == Turn::kProver ? prove() : find(finder);
    }
    if (state_.least_moves > count_moves(state_.solution))
      throw CheckFailed("a solution has fewer moves than were proved to be needed");
  }

 private:
  struct ScheduledFinder {
    u64 (*find)(Context<Key>&, const FinderTurn&);  // Returns the jumps that it followed.
    u64 (*due)(u64 jumps);
    bool fits = true;  // In the memory that the prover leaves.
  };

  bool is_open() const { return state_.least_moves < count_moves(state_.solution); }

  bool has_limit() const { return context_.run.has_time_limit() || context_.nodes.limited(); }

  // The weight of proof at which a finder is next due, and which one.
  std::pair<u64, size_t> next_finder() const {
    std::pair<u64, size_t> next{kNever, 0};
    for (size_t index = 0; index < finders_.size() && !options_.prove_only; ++index) {
      if (finders_[index].fits)
        next = std::min(next, {finders_[index].due(state_.finders[index].jumps_followed), index});
    }
    return next;
  }

  void save() {
    if (!is_open()) state_.proof.clear();
    result_.jumps = state_.solution;
    result_.least_moves = state_.least_moves;
    if (folder_ != nullptr) folder_->save(state_);
  }

  void prove() try {
    const int moves = state_.least_moves;
    Tracer<Key> tracer(context_, folder_, moves, Wanted::kOne);
    if (!prover_ && state_.proof.empty()) prover_.emplace(tracer.prover_between(0, moves));
    if (!prover_) prover_.emplace(context_, *folder_, moves, state_.proof);
    state_.prover_jumps += prover_->advance();
    if (!prover_->is_over()) {
      state_.proof = prover_->state();
      return;
    }
    std::optional<MeetingMove<Key>> meeting = prover_->finish();
    prover_.reset();
    if (!meeting) {
      ++state_.least_moves;
    } else {
      tracer.fill_around(*std::move(meeting), 0, moves);
      tracer.for_each_solution([&](std::span<const Jump> jumps) {
        state_.solution.assign(jumps.begin(), jumps.end());
        return false;
      });
      if (is_open()) throw CheckFailed("a solution could not be reconstructed");
    }
    state_.proof.clear();
  } catch (const LimitReached& limit) {
    if (!is_out_of_memory_or_disk(limit)) throw;
    prover_.reset();
    if (folder_ != nullptr) folder_->tidy();
    for (ScheduledFinder& scheduled : finders_) scheduled.fits = true;
    const Message on_disk = ", or keep the proof on disk with " + option("work_folder", "DIR");
    result_.proof_given_up.emplace(
        limit.kind(),
        format_message("the proof for {} moves was given up: {}", state_.least_moves, limit.cause()),
        limit.advice().empty() || folder_ != nullptr ? limit.advice() : limit.advice() + on_disk);
    context_.run.note(result_.proof_given_up->message());
  }

  void find(size_t index) try {
    FinderState& own = state_.finders[index];
    const auto keep = [&](std::span<const Jump> solution) {
      state_.solution.assign(solution.begin(), solution.end());
      save();
    };
    const u64 followed = finders_[index].find(
        context_, {own.turns, count_moves(state_.solution), state_.least_moves, options_.seed, keep});
    // A turn that did little still delays the next.
    own.jumps_followed += std::max(followed, own.jumps_followed / 2);
    ++own.turns;
  } catch (const OutOfMemory&) {
    finders_[index].fits = false;
  }

  Context<Key> context_;
  const SolveOptions& options_;
  SearchState state_;
  SearchFolder* folder_;
  SolveResult& result_;
  std::optional<Prover<Key>> prover_;
  std::array<ScheduledFinder, 2> finders_{
      {{MoveBeam<Key>::find, move_beam_due}, {find_by_learning<Key>, learning_finder_due}}};
};

template <class Key>
void list_with_keys(const PegProblem& problem, int moves, NodeCounter nodes, Run& run,
                    typename Tracer<Key>::Take take) {
  Context<Key> context(problem, nodes, run);
  Tracer<Key> tracer(context, nullptr, moves, Wanted::kAll);
  tracer.fill(0, moves);
  tracer.for_each_solution(take);
}

}  // namespace
}  // namespace fewest

void find_fewest_moves(const PegProblem& problem, const SolveOptions& options, Run& run, SolveResult& result,
                       absl::FunctionRef<void()> first_solution) {
  const auto folder =
      options.folder != nullptr ? std::make_unique<fewest::SearchFolder>(*options.folder) : nullptr;
  fewest::SearchState state = folder ? folder->load(problem) : fewest::SearchState();
  if (options.known && (state.solution.empty() || count_moves(*options.known) < count_moves(state.solution)))
    state.solution = *options.known;
  if (state.solution.empty()) {
    if (options.prove_only)
      throw InputError(format_message("the work folder has no solution yet, so {} needs {}",
                                      option("prove_only"), option("known", "FILE")));
    first_solution();
    if (!result.jumps) return;
    state.solution = *result.jumps;
  } else {
    result.method = "search by moves from both ends";
  }
  if (problem.board.size() <= 64) {
    fewest::Search<u64>(problem, options, std::move(state), folder.get(), run, result).run();
  } else {
    fewest::Search<u128>(problem, options, std::move(state), folder.get(), run, result).run();
  }
}

void list_shortest(const PegProblem& problem, int moves, NodeCounter nodes, Run& run,
                   absl::FunctionRef<bool(std::span<const Jump>)> take) {
  if (problem.board.size() <= 64) return fewest::list_with_keys<u64>(problem, moves, nodes, run, take);
  fewest::list_with_keys<u128>(problem, moves, nodes, run, take);
}

}  // namespace pegs
