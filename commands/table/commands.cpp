#include "commands/table/commands.h"

#include <fmt/format.h>

#include "commands/report/json.h"
#include "commands/report/output_file.h"
#include "enumerate/table/build.h"
#include "formats/formats.h"

namespace pegs::command {
namespace {

Position start_in(const table::Table& table, const Arguments& arguments) {
  return Notation(table.problem().board, arguments.board.first_number).start(arguments.table.start.value());
}

table::Positions first_winners(const table::Table& table, Position start, Run& run) {
  return {table.solutions_from(start).is_zero() ? 0U : 1U, start, BudgetAllocator<Position>(run.budget())};
}

// A solution or a position.
struct Draw : Report {
  const char* name;
  Json value;
  std::string line;

  explicit Draw(const std::vector<std::string>& jumps)
      : name("jumps"), value(jumps), line(joined(jumps, " ")) {}
  Draw(Position position, int holes)
      : name("position"), value(position_text(position, holes)), line(position_text(position, holes)) {}

  Json fields() const override { return {{"schema", kSchema}, {name, value}}; }
  std::string text(Format /*format*/) const override { return line + '\n'; }
};

struct BuildReport : Report {
  Job job;
  std::string file;
  table::Built built;
  double seconds;

  BuildReport(Job given, const Arguments& arguments, RequestContext& context)
      : job(std::move(given)), file(arguments.table.file.value()) {
    job.require_unambiguous();
    const PegProblem& problem = job.only_pegs("a table");
    OutputFile output("table", file, context);
    Run run(context.resources(arguments.resources));
    if (output.is_regular()) {
      built = table::build(problem.board, problem.goal, file, run);
    } else {
      const table::Append append = [&](std::string_view bytes) { output.append(bytes); };
      built = table::build(problem.board, problem.goal, append, run);
      output.finish();
    }
    seconds = run.seconds();
  }

  Json fields() const override {
    Json document = json_document(job);
    document.update({{"finish", job.finish(job.positions.front())},
                     {"positions", Count(built.positions)},
                     {"positions_up_to_symmetry", Count(built.entries)},
                     {"bytes", built.bytes},
                     {"seconds", seconds}});
    return document;
  }

  std::string text(Format /*format*/) const override {
    return fmt::format("{}\n{}\n{} can be solved, {}; {} up to symmetry.\nWrote {}: {}, {}\n", job.heading(),
                       job.left_out_note(), plural(built.positions, "position"),
                       job.positions.front()->goal_in_words(job.notation),
                       grouped(std::to_string(built.entries)),
                       file == "-" ? "standard output" : printable(file),
                       describe_bytes(static_cast<double>(built.bytes)), describe_seconds(seconds));
  }
};

// Empty if there is nothing to draw.
std::function<Draw()> drawer(const table::Table& table, table::Sampler& sampler, const Arguments& arguments,
                             Run& run) {
  const TableArguments& asked = arguments.table;
  const Board& board = table.problem().board;
  if (!asked.start) {
    if (asked.pegs > board.size() || table.entries(asked.pegs.value()) == 0) return {};
    return [&] { return Draw(sampler.solvable_position(*asked.pegs), board.size()); };
  }
  const Position start = start_in(table, arguments);
  table::Positions winners = first_winners(table, start, run);
  for (int pegs = start.size(); pegs > asked.pegs.value_or(pegs); --pegs)
    winners = winners_after(table, winners, run);
  if (winners.empty() || asked.pegs > start.size()) return {};
  if (asked.pegs) {
    return [&, all = std::move(winners)] { return Draw(all[sampler.below(all.size())], board.size()); };
  }
  return [&, start, notation = Notation(board, arguments.board.first_number)] {
    return Draw(notation.names(sampler.solution(start)));
  };
}

}  // namespace

Status run_table_build(const Arguments& arguments, RequestContext& context) {
  return context.show(BuildReport(load_job(arguments.board, context), arguments, context));
}

Status run_table_ask(const Arguments& arguments, RequestContext& context) {
  if (!arguments.table.positions && !context.client().opens_files)
    throw InputError(option("positions") + " is missing");
  Run run(context.resources(arguments.resources));
  const table::Table table(arguments.table.file.value(), run);
  constexpr u64 kCopiesWhileDecoding = 8;
  table::Positions positions{BudgetAllocator<Position>(run.budget())};
  const auto read = [&](const std::string& bytes) {
    return read_positions(bytes, table.problem().board, [&](Position one) { positions.push_back(one); });
  };
  const u64 most_bytes = run.budget().left() / kCopiesWhileDecoding;
  for (const Line& line :
       read_input(arguments.table.positions.value_or("-"), context, most_bytes, &run).with(read))
    context.note(fmt::format("left out line {}: {}", line.number, in_quotes(line.text)));
  Answers(table, arguments, context).write(positions, run);
  return Status::kDone;
}

Status run_table_sample(const Arguments& arguments, RequestContext& context) {
  const TableArguments& asked = arguments.table;
  if (!asked.start && !asked.pegs)
    throw InputError(format_message("give {} to draw solutions, or {} to draw positions", option("start"),
                                    option("pegs")));
  Run run(context.resources(arguments.resources));
  const table::Table table(asked.file.value(), run);
  table::Sampler sampler(table, asked.seed ? *asked.seed : std::random_device()());
  const auto draw_one = drawer(table, sampler, arguments, run);
  if (!draw_one) {
    context.note(asked.pegs ? "no such position of " + plural(*asked.pegs, "peg") + " can be solved"
                            : "that start has no solution");
    return Status::kNo;
  }
  for (u64 drawn = 0; drawn < asked.limit; ++drawn) {
    run.check();
    run.report("sample", static_cast<double>(drawn) / static_cast<double>(asked.limit));
    context.show_line(draw_one());
  }
  return Status::kDone;
}

Status run_table_export(const Arguments& arguments, RequestContext& context) {
  Run run(context.resources(arguments.resources));
  const table::Table table(arguments.table.file.value(), run);
  table::Positions level = first_winners(table, start_in(table, arguments), run);
  for (Answers answers(table, arguments, context); !level.empty(); level = winners_after(table, level, run))
    answers.write(level, run);
  return Status::kDone;
}

}  // namespace pegs::command
