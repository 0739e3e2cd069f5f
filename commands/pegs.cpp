// The public interface with types. It loads a job and answers it just as a request does, and then copies
// the answer into the public types. Inside `v1`, a plain name is the public type, and `pegs::` gives
// the engine's.
#include "commands/commands.h"
#include "commands/count/reports.h"
#include "commands/report/json.h"
#include "commands/solve/reports.h"
#include "formats/formats.h"
#include "solve/solver.h"

// This comes last, or its names would clash with those in the headers above.
#include "pegs/pegs.h"

namespace pegs::v1 {

using command::Arguments;
using command::Job;
using command::RequestContext;

struct Puzzle::State {
  Job job;
};

struct PuzzleAccess {
  static const Job& job(const Puzzle& puzzle) { return puzzle.state_->job; }
  static Puzzle of(Job job) { return Puzzle({std::move(job)}); }
};

namespace {

const Job& job_of(const Puzzle& puzzle) { return PuzzleAccess::job(puzzle); }
const Problem& problem_of(const Puzzle& puzzle) { return job_of(puzzle).cases.front().problem; }

Puzzle moved_to(Job job, const Problem& problem) {
  job.cases = {{problem}};
  job.positions = {problem};
  return PuzzleAccess::of(std::move(job));
}

// The public enumerations are converted to the engine's by value.
template <class Public, class Inner>
constexpr bool same_order(std::initializer_list<Public> outside, std::initializer_list<Inner> inside) {
  return std::ranges::equal(outside, inside,
                            [](Public one, Inner other) { return static_cast<Inner>(one) == other; });
}
using EventKind = Search::Event::Kind;
using InnerEventKind = SearchEvent::Kind;
static_assert(same_order({Answer::Outcome::kSolved, Answer::Outcome::kImpossible, Answer::Outcome::kUnknown},
                         {Outcome::kSolved, Outcome::kImpossible, Outcome::kUnknown}));
static_assert(same_order({EventKind::kTry, EventKind::kDeadEnd, EventKind::kTakeBack, EventKind::kMemoHit,
                          EventKind::kSolved},
                         {InnerEventKind::kTry, InnerEventKind::kDeadEnd, InnerEventKind::kTakeBack,
                          InnerEventKind::kMemoHit, InnerEventKind::kSolved}));

pegs::ReadOptions inner(const ReadOptions& options) {
  return {options.lattice ? std::optional(lattice_named(*options.lattice)) : std::nullopt, options.peg,
          options.empty, options.off};
}

// An option, as this header has it.
std::string as_member(const std::string& name, const std::string& value) {
  if (name == "only")
    return "Question::k" + std::string(1, static_cast<char>(std::toupper(value[0]))) + value.substr(1);
  if (name == "method") return value == "dfs" ? "the depth-first search" : "a count without a memo";
  if (name == "start" || name == "finish") return "with_" + name;
  const std::string member = name == "memory" ? "memory_bytes" : name == "time_limit" ? "seconds" : name;
  const bool placeholder = value != lower_case(value) && value.size() > 1;
  return "`" + member + (value.empty() || placeholder || value == "N" ? "" : " = \"" + value + "\"") + "`";
}

Resources resources_for(const Limits& limits) {
  return {limits.threads, limits.memory_bytes, false, limits.seconds};
}

// Gives what `work(context)` does, or throws Error.
template <class Work>
auto in_context(const Limits& limits, Work work) {
  const Request request;
  Client client{.cancelled = limits.cancelled, .spelling = as_member};
  if (limits.on_progress)
    client.on_progress = [&](const Client::Progress& now) { limits.on_progress(now.stage, now.fraction); };
  RequestContext context(request, client);
  std::optional<decltype(work(context))> result;
  command::translating_errors(context, [&] { result.emplace(work(context)); });
  return *std::move(result);
}

template <class Work>
auto translating_errors(Work work) {
  return in_context({}, [&](RequestContext&) { return work(); });
}

template <class BoardReport>
BoardReport report_on(const Job& job, Arguments arguments, const Limits& limits) {
  arguments.resources = resources_for(limits);
  return in_context(limits, [&](RequestContext& context) { return BoardReport(job, arguments, context); });
}

template <auto kFields>
command::Json fields_about(const Job& job, Arguments arguments, const Limits& limits) {
  arguments.resources = resources_for(limits);
  return in_context(limits, [&](RequestContext& context) { return kFields(job, arguments, context); });
}

Puzzle load(const std::string& words, command::BoardArguments::Source source, const ReadOptions& options) {
  return in_context({}, [&](RequestContext& context) {
    return PuzzleAccess::of(load_job({.board = words, .source = source, .reading = inner(options)}, context));
  });
}

// For a question about other starts than the puzzle's own.
Job with_any_start(const Puzzle& puzzle) {
  Job job = job_of(puzzle);
  job.ambiguity = job.ambiguity_of_other_starts;
  return job;
}

// An option's value as a request has it, or nothing if it was not given.
using Given = std::optional<std::string>;
Given given(bool is_on) { return is_on ? Given("") : std::nullopt; }
Given given(std::optional<int> number) { return number ? Given(std::to_string(*number)) : std::nullopt; }

// The options go through the program's table, so that they get the same refusals.
Arguments checked(const char* command, const Job& job, const std::map<std::string, Given>& options) {
  Request request{command, {{"board", job.name}}};
  for (const auto& [name, value] : options) {
    if (value) request.options.emplace(name, *value);
  }
  return translating_errors([&] { return command::arguments_of(request); });
}

command::CountReport count_report(const Job& job, const Given& only, const CountOptions& options,
                                  const Limits& limits) {
  const Arguments asked = checked("count", job,
                                  {{"only", only},
                                   {"depth", given(options.depth)},
                                   {"memo", options.memo},
                                   {"work_folder", options.work_folder},
                                   {"unshared", given(options.unshared)},
                                   {"confirm", given(options.confirm)}});
  return report_on<command::CountReport>(job, asked, limits);
}

Given only_of(const CountOptions& options) {
  return std::array<Given, 4>{std::nullopt, "solutions", "positions", "winning"}.at(
      static_cast<size_t>(options.question));
}

template <class Owner, size_t kCount>
Figures figures_of(const Owner& owner, const std::array<Figure<Owner>, kCount>& all) {
  Figures figures;
  for (const auto& [name, member] : all) {
    if (const auto& figure = owner.*member) figures.emplace(name, figure->decimal());
  }
  return figures;
}

Counts counts_of(const CountResult& result, const Notation& notation) {
  Counts counts{.figures = figures_of(result, kResultFigures),
                .confirmed_by = result.confirmed_by.value_or("")};
  for (const auto& [hole, solutions] : result.solutions_by_finish.value_or(std::map<Hole, Count>()))
    counts.solutions_by_finish[notation.name(hole)] = solutions.decimal();
  for (const LevelFigures& level : result.levels.value_or(std::vector<LevelFigures>()))
    counts.levels.push_back(figures_of(level, kLevelFigures));
  return counts;
}

Answer answer_of(const SolveResult& result, const Notation& notation) {
  const std::vector<Jump> jumps = result.jumps.value_or(std::vector<Jump>());
  return {static_cast<Answer::Outcome>(result.outcome),
          notation.names(jumps),
          count_moves(jumps),
          result.least_moves,
          result.outcome == Outcome::kImpossible ? std::string(proof_name(result.proof)) : "",
          result.limit ? result.limit->what() : "",
          result.limit ? command::public_kind(*result.limit) : Error::Limit::kNone};
}

SolveResult result_of(const Puzzle& puzzle, const Arguments& asked, const Limits& limits) {
  return report_on<command::SolveReport>(job_of(puzzle), asked, limits).starts.front().result;
}

Answer solved(const Puzzle& puzzle, const Arguments& asked, const Limits& limits) {
  return answer_of(result_of(puzzle, asked, limits), job_of(puzzle).notation);
}

Answer listed(const Puzzle& puzzle, bool shortest, const TakeSolution& take, const Limits& limits) {
  const Job& job = job_of(puzzle);
  const Arguments asked{.resources = resources_for(limits), .solve = {{.shortest = shortest}}};
  return in_context(limits, [&](RequestContext& context) {
    const auto pass_on = [&](std::span<const Jump> jumps) { return take(job.notation.names(jumps)); };
    return answer_of(command::Listing(job, asked, context, pass_on).result, job.notation);
  });
}

}  // namespace

std::string version() { return std::string(command::version()); }

Puzzle::Puzzle(State state) : state_(std::make_shared<State>(std::move(state))) {}

Puzzle Puzzle::named(const std::string& name, const ReadOptions& options) {
  return load(name, command::BoardArguments::Source::kName, options);
}

Puzzle Puzzle::read(const std::string& diagram, const ReadOptions& options) {
  return load(diagram, command::BoardArguments::Source::kDiagram, options);
}

Puzzle Puzzle::with_start(const std::string& empty_holes) const {
  return translating_errors([&] {
    return moved_to(with_any_start(*this),
                    problem_of(*this)->with_start(state_->job.notation.start(empty_holes)));
  });
}

Puzzle Puzzle::with_finish(const std::string& holes) const {
  return translating_errors([&] {
    const auto finish = holes == "any" ? std::nullopt : std::optional(state_->job.notation.holes(holes));
    return moved_to(state_->job, problem_of(*this)->with_finish(finish));
  });
}

Puzzle Puzzle::with_jump(const std::string& jump) const {
  return translating_errors([&] {
    const Notation& notation = state_->job.notation;
    const PlayedJumps played = play_jumps(problem_of(*this), notation, read_moves(jump, notation).jumps);
    if (played.why_illegal) throw InputError(*played.why_illegal);
    return moved_to(state_->job, played.positions.back());
  });
}

std::vector<std::string> Puzzle::holes() const {
  return state_->job.notation.names(state_->job.notation.board().full());
}
std::vector<std::string> Puzzle::legal_jumps() const {
  return state_->job.notation.names(problem_of(*this)->legal_jumps());
}
bool Puzzle::solved() const { return problem_of(*this)->solved(); }

std::string Puzzle::diagram() const {
  const Problem& problem = problem_of(*this);
  if (const auto row = problem->row()) return *row + '\n';
  return write_diagram(problem->board(), problem->board().full() ^ problem->vacancies());
}

Counts count(const Puzzle& puzzle, const CountOptions& options, const Limits& limits) {
  const Job& job = job_of(puzzle);
  return counts_of(count_report(job, only_of(options), options, limits).results.front(), job.notation);
}

std::vector<StartCounts> count_starts(const Puzzle& puzzle, const std::vector<std::string>& starts,
                                      const CountOptions& options, const Limits& limits) {
  Job job = with_any_start(puzzle);
  job.cases =
      translating_errors([&] { return command::cases_from(job.positions.front(), job.notation, starts); });
  job.several = true;
  const command::CountReport report = count_report(job, only_of(options), options, limits);
  std::vector<StartCounts> all;
  for (size_t finished = 0; const command::Case& one : job.cases) {
    StartCounts& own = all.emplace_back(StartCounts{job.vacancies(one.problem), one.multiplicity()});
    const bool is_next =
        finished < report.results.size() && report.job.cases[finished].problem == one.problem;
    if (is_next) own.counts = counts_of(report.results[finished++], job.notation);
    if (!is_next) own.limit = report.unfinished.value().error();
  }
  return all;
}

double chance(const Puzzle& puzzle, const Limits& limits) {
  return count_report(job_of(puzzle), "chance", {}, limits).results.front().chance.value();
}

std::map<int, std::string> solutions_by_moves(const Puzzle& puzzle, const Limits& limits) {
  const command::CountReport report = count_report(job_of(puzzle), "moves", {}, limits);
  std::map<int, std::string> all;
  for (const auto& [moves, solutions] : report.results.front().solutions_by_moves.value())
    all[moves] = solutions.decimal();
  return all;
}

Figures solutions_by_jump(const Puzzle& puzzle, const Limits& limits) {
  return command::as_plain_json(
      fields_about<command::hint_fields>(job_of(puzzle), {}, limits)["solutions_by_jump"]);
}

double forecast(const Puzzle& puzzle, const Limits& limits) {
  return fields_about<command::forecast_fields>(job_of(puzzle), {}, limits)["results"][0]["forecast"];
}

std::vector<Pair> pairs(const Puzzle& puzzle, bool shortest, const Limits& limits) {
  const auto report =
      report_on<command::PairsReport>(with_any_start(puzzle), {.solve = {{.shortest = shortest}}}, limits);
  if (report.unfinished) throw report.unfinished->error(command::to_text(report.fields(), true));
  const Notation& notation = report.job.notation;
  std::vector<Pair> all;
  for (const auto& [holes, pair] : report.pairs) {
    const std::vector<Jump> jumps = pair.shortest.value_or(std::vector<Jump>());
    all.push_back({notation.name(holes.first), notation.name(holes.second), pair.solutions.decimal(),
                   notation.names(jumps), count_moves(jumps)});
  }
  return all;
}

Puzzle new_puzzle(const Puzzle& puzzle, int pegs, std::uint64_t seed, const Limits& limits) {
  const Job job = with_any_start(puzzle);
  Arguments asked = checked("puzzle", job, {{"pegs", std::to_string(pegs)}});
  asked.seed = seed;  // Any 64 bits will do, though text may have only 18 digits.
  return puzzle.with_start(joined(fields_about<command::puzzle_fields>(job, asked, limits)["start"], ","));
}

Answer solve(const Puzzle& puzzle, const SolveOptions& options, const Limits& limits) {
  return solved(puzzle, {.solve = {{.max_nodes = options.max_nodes}}}, limits);
}

Answer fewest_pegs(const Puzzle& puzzle, const Limits& limits) {
  return solved(puzzle, {.solve = {{.fewest_pegs = true}}}, limits);
}

Answer most_pegs(const Puzzle& puzzle, const Limits& limits) {
  return solved(puzzle, {.solve = {{.most_pegs = true}}}, limits);
}

Finish longest_finish(const Puzzle& puzzle, const Limits& limits) {
  const SolveResult result = result_of(puzzle, {.solve = {{.longest_finish = true}}}, limits);
  return {answer_of(result, job_of(puzzle).notation), result.jumps ? jumps_in_last_move(*result.jumps) : 0,
          result.longest_finish};
}

Answer fewest_moves(const Puzzle& puzzle, const FewestMovesOptions& options, const Limits& limits) {
  Arguments asked = checked("solve", job_of(puzzle),
                            {{"shortest", ""},
                             {"known", options.known.empty() ? Given() : joined(options.known, " ")},
                             {"work_folder", options.work_folder},
                             {"unshared", given(options.unshared)},
                             {"prove_only", given(options.prove_only)}});
  asked.solve.options.seed = options.seed;
  asked.solve.options.max_nodes = options.max_nodes;
  return solved(puzzle, asked, limits);
}

Answer each_solution(const Puzzle& puzzle, const TakeSolution& take, const Limits& limits) {
  return listed(puzzle, false, take, limits);
}

Answer each_shortest_solution(const Puzzle& puzzle, const TakeSolution& take, const Limits& limits) {
  return listed(puzzle, true, take, limits);
}

struct Search::State {
  State(const Puzzle& puzzle, const Options& options)
      : notation(job_of(puzzle).notation),
        run({.threads = 1, .memory = options.memory_bytes}),
        stepper(Stepper::make(
            problem_of(puzzle),
            {options.compass_order ? JumpOrder::kCompass : JumpOrder::kReading, options.memo}, run)) {}

  Notation notation;
  Run run;
  std::unique_ptr<Stepper> stepper;
};

Search::Search(const Puzzle& puzzle) : Search(puzzle, {}) {}
Search::Search(const Puzzle& puzzle, const Options& options)
    : state_(translating_errors([&] { return std::make_unique<State>(puzzle, options); })) {}
Search::Search(Search&& other) noexcept = default;
Search& Search::operator=(Search&& other) noexcept = default;
Search::~Search() = default;

std::optional<Search::Event> Search::next() {
  const auto event = translating_errors([&] { return state_->stepper->next(); });
  if (!event) return std::nullopt;
  return Event{static_cast<Event::Kind>(event->kind),
               event->depth == 0 ? "" : state_->notation.name(event->jump), event->depth};
}

void Search::run(const std::function<bool(const Event&)>& watch) {
  while (const auto event = next()) {
    if (!watch(*event)) return;
  }
}

std::uint64_t Search::nodes() const { return state_->stepper->nodes(); }

}  // namespace pegs::v1
