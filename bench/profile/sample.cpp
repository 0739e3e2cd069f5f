// One run of one strategy. Where the client allows, it gets a fresh process, so that no run inherits
// another's heap or pages. The task and the sample then travel as JSON.
#include <sys/resource.h>

#include <ctime>

#include "bench/profile/experiment.h"
#include "bench/profile/hardware.h"
#include "commands/report/json.h"
#include "enumerate/core/machine.h"
#include "enumerate/questions/counter.h"
#include "solve/solver.h"

namespace pegs {

void to_json(command::Json& json, const Lookups& lookups) { json = {lookups.made, lookups.hits}; }
void from_json(const command::Json& json, Lookups& lookups) { lookups = {json[0], json[1]}; }

}  // namespace pegs

namespace pegs::command {
namespace {

// What a run is given, apart from its problem.
struct SampleTask {
  Workload workload;
  bool symmetry;
  JumpOrder order;
  std::optional<int> depth;
  std::string memo;
  u64 cache_bytes;
  Purpose purpose;
  Resources limits;
  std::optional<u64> presize;  // The entries.
  bool prefetch;
};

// The fields that travel. Both ends are one build, so they need no names.
auto fields_of(SampleTask& task) {
  return std::tie(task.workload, task.symmetry, task.order, task.depth, task.memo, task.cache_bytes,
                  task.purpose, task.limits.threads, task.limits.memory, task.limits.time_limit, task.presize,
                  task.prefetch);
}

auto fields_of(Sample& run) {
  SearchCosts& costs = run.costs;
  return std::tie(run.stopped, run.out_of_time, run.fault, run.solved, run.answer, run.zeroing.bytes,
                  run.zeroing.seconds, run.queued_seconds, run.peak_bytes, run.page_faults, run.hardware,
                  run.tree_nodes, costs.set_up_seconds, costs.search_seconds, costs.tear_down_seconds,
                  costs.processor_seconds, costs.marking_seconds, costs.look_up_seconds, costs.store_seconds,
                  costs.growth_seconds, costs.huge_page_bytes, costs.nodes, costs.lookups, costs.entries,
                  costs.bytes, costs.stores, costs.tasks, costs.largest_task, costs.by_depth,
                  costs.memo.slots, costs.memo.growths, costs.memo.evictions, costs.memo.probe_lengths);
}

template <class Record>
Json as_json(Record record) {
  const auto written = [](const auto& field) {
    if constexpr (requires { field.has_value(); }) {
      return field ? Json(*field) : Json();
    } else {
      return Json(field);
    }
  };
  return std::apply([&](const auto&... field) { return Json::array_t{written(field)...}; },
                    fields_of(record));
}

template <class Record>
Record as_record(const Json& json) {
  Record record{};
  auto read = [next = json.begin()](auto& field) mutable {
    if constexpr (requires { field.has_value(); }) {
      if (!next->is_null()) next->get_to(field.emplace());
    } else {
      next->get_to(field);
    }
    ++next;
  };
  std::apply([&](auto&... field) { (read(field), ...); }, fields_of(record));
  return record;
}

u64 page_faults() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_minflt + usage.ru_majflt;
}

std::string count_in_words(const Tally& tally, bool to_a_depth) {
  if (to_a_depth) return plural(tally.games.decimal(), "sequence");
  return plural(tally.games.decimal(), "game") + " and " + plural(tally.solutions.decimal(), "solution");
}

Sample stopped_by(const LimitReached& limit, const SearchCosts& costs) {
  return {
      .stopped = limit.cause().spelled(), .out_of_time = limit.kind() == LimitKind::kTime, .costs = costs};
}

// Its nodes are those of a search whose memo forgets nothing.
Sample sweep(const Problem& problem, const SampleTask& task, Run& run) {
  const double began = run.seconds();
  const std::clock_t clock_before = std::clock();
  const CountResult result = Counter(run).count(problem, {.depth = task.depth, .symmetry = task.symmetry});
  Sample sample{
      .costs = {.search_seconds = run.seconds() - began,
                .processor_seconds = static_cast<double>(std::clock() - clock_before) / CLOCKS_PER_SEC}};
  sample.answer =
      count_in_words({(task.depth ? result.sequences : result.games).value(), result.solutions.value_or(0)},
                     task.depth.has_value());
  sample.costs.nodes =
      (task.symmetry ? result.positions_up_to_symmetry : result.positions).value().saturated() - 1;
  Count tree;
  for (const LevelFigures& level : std::span(*result.levels).subspan(1)) tree += level.sequences.value();
  sample.tree_nodes = tree.decimal();
  return sample;
}

// The plain search has no counters. The stepper makes the same look-ups, and shows each.
std::vector<Lookups> watch(const Problem& problem, const PlainOptions& options, Run& run) {
  std::vector<Lookups> by_depth;
  const auto stepper = Stepper::make(problem, options, run);
  for (u64 events = 0; const auto event = stepper->next();) {
    if (++events % 4096 == 0) run.check();
    const bool hit = event->kind == SearchEvent::Kind::kMemoHit;
    if (hit || event->kind == SearchEvent::Kind::kTry)
      add_lookups(by_depth, event->depth, {1, hit ? 1U : 0U});
  }
  return by_depth;
}

Sample search(const Problem& problem, const SampleTask& task, Headway& headway, Run& run) {
  const MemoStrategy& memo = memo_named(task.memo);
  const bool counts = Experiment{task.workload}.counts();
  const Merge merge = counts ? Merge::kFixingStart : Merge::kFixingStartAndGoal;
  const AnyRules rules =
      problem->rules(task.symmetry && memo.info.remembers ? merge : Merge::kNothing, task.order);
  const SearchSetup setup{.cache_bytes = task.cache_bytes,
                          .depth = task.depth,
                          .explain = task.purpose == Purpose::kExplain,
                          .expected_nodes = static_cast<double>(task.presize.value_or(0)),
                          .headway = &headway,
                          .presized = task.presize.has_value(),
                          .prefetch = task.prefetch,
                          .audit = task.purpose == Purpose::kAudit};
  if (counts) {
    const CountOutcome outcome = memo.count(rules, setup, run);
    return {.answer = count_in_words(outcome.tallies.front(), task.depth.has_value()),
            .costs = outcome.costs};
  }
  PlainOutcome outcome = memo.find_first(rules, setup, run);
  if (outcome.limit_reached) return stopped_by(*outcome.limit_reached, outcome.costs);
  if (setup.explain)
    outcome.costs.by_depth = watch(problem, {task.order, task.memo, task.symmetry, task.cache_bytes}, run);
  const std::string answer =
      outcome.solution ? "the solution " + joined(Notation(problem->board()).moves(*outcome.solution), " ")
                       : "no solution";
  return {.solved = outcome.solution.has_value(), .answer = answer, .costs = outcome.costs};
}

// Before the clock starts. A new thread may wait on its parent's core for some milliseconds, so they all spin
// until they have been seen to run side by side.
void start_threads(Run& run) {
  constexpr double kLongestWait = 0.05, kSteady = 0.002;
  if (run.threads() == 1) return;
  for (double steady = 0;
       steady < 0.9 * kSteady * std::min(run.threads(), usable_cores()) && run.seconds() < kLongestWait;) {
    const std::clock_t before = std::clock();
    run.parallel_for(run.threads(), [&, end = run.seconds() + kSteady](size_t) {
      while (run.seconds() < end) continue;
    });
    steady = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
  }
}

Sample measure(const Problem& problem, const SampleTask& task, const HardwareCounters& hardware,
               Headway& headway, Run& run) {
  start_threads(run);
  run.restart_clock();
  const u64 faults_before = page_faults();
  const double queued_before = seconds_queued();
  const auto counted_before = hardware.read();
  Sample sample = task.memo == kSweepName ? sweep(problem, task, run) : search(problem, task, headway, run);
  const bool alone = task.limits.whole_process;
  for (const auto& [name, counted] : hardware.read()) {
    // Threads that were there before the counters are not counted.
    if ((alone || run.threads() == 1) && counted_before.contains(name))
      sample.hardware[name] = counted - counted_before.at(name);
  }
  sample.queued_seconds = seconds_queued() - queued_before;
  sample.page_faults = page_faults() - faults_before;
  if (alone) sample.peak_bytes = peak_memory();
  return sample;
}

Sample measure_or_stop(const Problem& problem, const SampleTask& task, const RequestContext& context) {
  Headway headway;
  const auto so_far = [&]() -> SearchCosts {
    return {.set_up_seconds = headway.began,
            .search_seconds = std::max(0.0, headway.seen - headway.began),
            .nodes = headway.nodes};
  };
  std::optional<Run> run;
  Sample sample;
  try {
    const HardwareCounters hardware;  // Before any thread starts.
    sample = measure(problem, task, hardware, headway, run.emplace(task.limits));
  } catch (const LimitReached& limit) {
    sample = stopped_by(context.spell_options(limit), so_far());
  } catch (const std::bad_alloc&) {
    sample = stopped_by({LimitKind::kMemory, "the system ran out of memory"}, so_far());
  } catch (const CheckFailed& failed) {
    sample.fault = failed.what();
  }
  if (run) sample.zeroing = run->budget().zeroing();
  return sample;
}

std::string task_text(const Problem& problem, const SampleTask& task) {
  Json json{{"task", as_json(task)}, {"board", problem->id()}};
  if (problem->as_pegs() != nullptr) json["lattice"] = problem->board().lattice();
  if (problem->finish()) json["finish"] = joined(Notation(problem->board()).names(*problem->finish()), ",");
  return json.dump();
}

Problem problem_in(const Json& json, RequestContext& context) {
  const std::string id = json["board"];
  BoardArguments board{.board = id};
  if (json.contains("lattice")) board.reading.lattice = json["lattice"].get<Lattice>();
  Problem problem = load_job(board, context).positions[0];
  if (problem->id() != id) throw CheckFailed("a board did not read back as itself");
  if (!json.contains("finish")) return problem;
  return problem->with_finish(Notation(problem->board()).holes(json["finish"].get<std::string>()));
}

}  // namespace

Sample run_sample(const Problem& problem, const Experiment& experiment, const Trial& trial,
                  const Resources& limits, Purpose purpose, RequestContext& context) {
  SampleTask task{.workload = experiment.workload,
                  .symmetry = experiment.symmetry,
                  .order = experiment.order,
                  .depth = experiment.depth,
                  .memo = trial.memo,
                  .cache_bytes = trial.cache_bytes.value_or(kDefaultCacheBytes),
                  .purpose = purpose,
                  .limits = context.watched(limits),
                  .prefetch = experiment.prefetch};
  task.limits.threads = trial.threads;
  if (experiment.presize && experiment.nodes_with_memo)
    task.presize = experiment.nodes_with_memo->saturated();
  const double began = context.now();
  Sample sample{.stopped = "the system ran out of memory"};
  if (!context.client().isolate) {
    task.limits.whole_process = false;  // This process still holds memory from earlier runs.
    sample = measure_or_stop(problem, task, context);
  } else if (const auto reply = context.client().isolate(task_text(problem, task))) {
    sample = as_record<Sample>(Json::parse(*reply));
  }
  sample.elapsed_seconds = context.now() - began;
  return sample;
}

}  // namespace pegs::command

std::string pegs::v1::run_profile_task(const std::string& task) {
  const Request request;
  const Client client{.opens_files = true, .whole_process = true};
  command::RequestContext context(request, client);
  std::string reply;
  translating_errors(context, [&] {
    const auto json = command::Json::parse(task);
    auto given = command::as_record<command::SampleTask>(json["task"]);
    given.limits = context.watched(given.limits);
    reply =
        command::as_json(command::measure_or_stop(command::problem_in(json, context), given, context)).dump();
  });
  return reply;
}
