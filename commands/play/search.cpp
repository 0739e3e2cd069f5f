// The command "search": an excerpt of the plain search. It gives its state after `skip` events, and the
// events that follow.
//
// The search is repeated from its start for each excerpt. It passes millions of events a second and a page
// shows thousands, so this costs little, and no search is kept between requests.
#include "commands/commands.h"
#include "commands/report/json.h"
#include "solve/solver.h"

namespace pegs::command {
namespace {

using Kind = SearchEvent::Kind;

// Follows the events, and keeps what a page needs to draw the search from the middle.
class Follower {
 public:
  Follower(const Job& game, const PlainOptions& options, Run& run)
      : game_(game), stepper_(Stepper::make(game.only_problem("a search"), options, run)) {}

  u64 events() const { return events_; }
  u64 nodes() const { return stepper_->nodes(); }
  bool over() const { return over_; }
  bool solved() const { return stepper_->solved(); }

  std::optional<SearchEvent> next() {
    const auto event = stepper_->next();
    over_ = !event || event->kind == Kind::kSolved;
    if (!event) return event;
    ++events_;
    if (event->kind == Kind::kTry) {
      path_.push_back({failed_.size(), nodes()});
    } else if (event->kind == Kind::kTakeBack) {
      failed_.resize(path_.back().first_failed);
      failed_.push_back({event->jump, nodes() - path_.back().nodes_on_entry + 1});
      path_.pop_back();
    } else if (event->kind == Kind::kMemoHit) {
      failed_.push_back({event->jump, 0});
      ++memo_hits_;
    } else if (event->kind == Kind::kDeadEnd) {
      ++dead_ends_;
    }
    return event;
  }

  Json state_json() const {
    Json state{{"events", Count(events_)},
               {"nodes", Count(nodes())},
               {"dead_ends", Count(dead_ends_)},
               {"memo_hits", Count(memo_hits_)}};
    Problem problem = game_.positions.back();
    for (size_t depth = 0; depth < path_.size(); ++depth) {
      Json entry = Json::object();
      if (depth > 0) {
        problem = problem->after(stepper_->path()[depth - 1]);
        entry["jump"] = game_.notation.name(stepper_->path()[depth - 1]);
      }
      describe_position(problem, entry);
      entry["failed"] = Json::array();
      const size_t end = depth + 1 < path_.size() ? path_[depth + 1].first_failed : failed_.size();
      for (size_t index = path_[depth].first_failed; index < end; ++index) {
        entry["failed"].push_back(
            {{"jump", game_.notation.name(failed_[index].jump)}, {"nodes", Count(failed_[index].nodes)}});
      }
      state["path"].push_back(entry);
    }
    return state;
  }

  // The event must be the latest.
  Json event_json(const SearchEvent& event) const {
    Json json{{"event", event_name(event.kind)}};
    if (event.depth > 0) json["jump"] = game_.notation.name(event.jump);
    if (event.kind != Kind::kTry) return json;
    Problem problem = game_.positions.back();
    for (const Jump& jump : stepper_->path()) problem = problem->after(jump);
    describe_position(problem, json);
    return json;
  }

 private:
  struct PathEntry {
    size_t first_failed;  // Where this position's failed jumps begin in `failed_`.
    u64 nodes_on_entry;
  };
  struct Failed {
    Jump jump;
    u64 nodes;  // None if the memo turned it away.
  };

  void describe_position(const Problem& problem, Json& into) const {
    into["position"] = problem->text();
    into["legal"] = game_.notation.names(problem->legal_jumps());
  }

  const Job& game_;
  std::unique_ptr<Stepper> stepper_;
  std::vector<PathEntry> path_{{0, 0}};
  std::vector<Failed> failed_;
  u64 events_ = 0;
  u64 dead_ends_ = 0;
  u64 memo_hits_ = 0;
  bool over_ = false;
};

}  // namespace

Json search_fields(const Job& job, const Arguments& arguments, RequestContext& context) {
  constexpr u64 kEventsBetweenChecks = 1 << 16;
  Resources resources = context.resources(arguments.resources);
  resources.threads = 1;
  Run run(resources);
  Follower search(job, arguments.solve.plain_options, run);
  std::optional<LimitReached> limit;
  try {
    while (search.events() < arguments.solve.skip && !search.over()) {
      search.next();
      if (search.events() % kEventsBetweenChecks != 0) continue;
      run.check();
      run.report(plural(search.nodes(), "node"), 0);
    }
  } catch (const LimitReached& reached) {
    limit = context.spell_options(reached);  // How far the search got is still worth showing.
  }
  Json document = json_document(job);
  document["state"] = search.state_json();
  Json& events = document["events"] = Json::array();
  while (!limit && events.size() < arguments.solve.limit.value_or(SolveArguments::kUsualEvents) &&
         !search.over()) {
    run.check();
    if (const auto event = search.next()) events.push_back(search.event_json(*event));
  }
  if (limit) describe_limit(*limit, document);
  if (limit || search.over())
    document["outcome"] = !search.over() ? "unknown" : search.solved() ? "solved" : "impossible";
  return document;
}

}  // namespace pegs::command
