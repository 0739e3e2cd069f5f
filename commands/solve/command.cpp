// The command "solve".
#include <fmt/format.h>

#include "commands/report/output_file.h"
#include "commands/solve/reports.h"
#include "enumerate/sweep/folder/work_folder.h"
#include "formats/formats.h"
#include "solve/solver.h"

namespace pegs::command {
namespace {

// `jump` is empty at the start.
Json event_fields(const SearchEvent& event, const std::string& jump, u64 nodes) {
  Json line{{"schema", kSchema},
            {"event", event_name(event.kind)},
            {"depth", event.depth},
            {"nodes", Count(nodes)}};
  if (!jump.empty()) line["jump"] = jump;
  return line;
}

std::string event_line(const SearchEvent& event, const std::string& jump) {
  const bool about_position =
      event.kind == SearchEvent::Kind::kDeadEnd || event.kind == SearchEvent::Kind::kSolved;
  const std::string indent(size_t{2} * (about_position ? event.depth : event.depth - 1), ' ');
  return fmt::format("{}{}{}\n", indent, event_name(event.kind), about_position ? "" : " " + jump);
}

Status trace(const Job& job, const Arguments& arguments, RequestContext& context) {
  job.require_unambiguous();
  Run run(context.resources(arguments.resources));
  const auto stepper = Stepper::make(job.only_problem(option("trace")), arguments.solve.plain_options, run);
  const u64 limit = arguments.solve.limit.value_or(SolveArguments::kUsualEvents);
  for (u64 shown = 0; const auto event = stepper->next(); ++shown) {
    run.check();
    if (shown == limit)
      throw LimitReached(LimitKind::kSize, "the trace stops after " + plural(limit, "event"),
                         option("limit", "N") + " shows more");
    if (stepper->nodes() > arguments.solve.options.max_nodes.value_or(~u64{0}))
      throw LimitReached(LimitKind::kNodes, "the limit of nodes was reached");
    const std::string jump = event->depth == 0 ? "" : job.notation.name(event->jump);
    arguments.format == Format::kJson ? context.show_line(event_fields(*event, jump, stepper->nodes()))
                                      : context.write(event_line(*event, jump));
  }
  return stepper->solved() ? Status::kDone : Status::kNo;
}

std::vector<Jump> known_solution(const Job& job, const Arguments& arguments, RequestContext& context) {
  job.only_pegs(option("known"));
  const ReplayReport replay(job, arguments, context);
  if (replay.illegal) {
    throw InputError(format_message("jump {} of {}, {}, is illegal: {}", replay.jumps.size() + 1,
                                    option("known"), replay.illegal->jump, replay.illegal->reason));
  }
  if (!replay.reached->solved()) {
    throw InputError(format_message("the jumps of {} are legal, but do not solve this problem. {}",
                                    option("known"), replay.reached->ending_in_words(job.notation)));
  }
  return replay.jumps;
}

}  // namespace

SolveOptions solve_options(const Job& job, const Arguments& arguments, RequestContext& context) {
  SolveOptions options = arguments.solve.options;
  const std::optional<std::string>& folder = arguments.work_folder;
  if (options.prove_only && arguments.moves.empty() && !folder)
    throw InputError(format_message("{} needs a solution, from {} or {}", option("prove_only"),
                                    option("known", "FILE"), option("work_folder", "DIR")));
  if (!arguments.moves.empty()) options.known = known_solution(job, arguments, context);
  if (!folder) return options;
  const Problem problem = job.only_pegs(option("work_folder"));
  OneProcess alone;
  options.folder = std::make_shared<WorkFolder>(
      *folder, describe_job({&problem, 1}, "fewest moves", true, true), alone, arguments.unshared);
  return options;
}

SolveResult spell_options(SolveResult result, const RequestContext& context) {
  for (std::optional<LimitReached>* limit : {&result.limit, &result.proof_given_up}) {
    if (*limit) *limit = context.spell_options(**limit);
  }
  return result;
}

// With a time limit each start gets an equal part of what is left. Those that ran out of theirs then try
// again, if that gives them longer.
SolveReport::SolveReport(Job given, const Arguments& arguments, RequestContext& context)
    : job(std::move(given)), boards(arguments.solve.boards) {
  job.require_unambiguous();
  const SolveOptions options = solve_options(job, arguments, context);
  Run run(context.resources(arguments.resources));
  const auto solve_one = [&](size_t index, size_t sharing) {
    const double began = run.seconds();
    run.allow_share_of_time(1.0 / static_cast<double>(sharing));
    const Problem& problem = job.cases[index].problem;
    const SolveResult result =
        arguments.solve.plain ? solve_plainly(problem, arguments.solve.plain_options, run, options.max_nodes)
                              : solve(problem, options, run);
    return Timed{spell_options(result, context), run.seconds() - began};
  };
  const std::optional<double> limit = arguments.resources.time_limit;
  while (starts.size() < job.cases.size()) {
    starts.push_back(solve_one(starts.size(), job.cases.size() - starts.size()));
    if (!limit) context.show_early([&](Format) { return text_of(shown++); });
  }
  const auto cut_short = [](const Timed& one) {
    return one.result.limit && one.result.limit->kind() == LimitKind::kTimeSlice;
  };
  for (auto one = starts.begin(); limit && one != starts.end(); ++one) {
    const auto sharing = std::count_if(one, starts.end(), cut_short);
    if (cut_short(*one) && (*limit - run.seconds()) / static_cast<double>(sharing) > one->seconds)
      *one = solve_one(one - starts.begin(), sharing);
    context.show_early([&](Format) { return text_of(shown++); });
  }
  seconds = run.seconds();
}

Status run_solve(const Arguments& arguments, RequestContext& context) {
  const Job job = load_job(arguments.board, context);
  if (arguments.solve.all) return list_solutions(job, arguments, context);
  if (arguments.solve.trace) return trace(job, arguments, context);
  if (arguments.svg_file) job.only_problem(option("svg"));
  OutputFile svg("svg", arguments.svg_file, context);
  const SolveReport report(job, arguments, context);
  return show_with_files(report, context, [&] {
    const auto& jumps = report.starts.front().result.jumps;
    if (!jumps) return svg.skip("there is no game to draw");
    svg.write([&] { return picture_of(job.notation, job.cases.front().problem, *jumps); });
  });
}

}  // namespace pegs::command
