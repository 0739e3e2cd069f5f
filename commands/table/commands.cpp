// The commands "table build", "table ask", "table sample" and "table export".
#include "commands/commands.h"

#include <fmt/format.h>

#include "commands/report/json.h"
#include "commands/report/output_file.h"
#include "enumerate/table/table.h"
#include "formats/formats.h"

namespace pegs::command {
namespace {

// Writes a row for each position, after the heading that the format has. Rows come by the million.
class Answers {
 public:
  Answers(const table::Table& table, const Arguments& arguments, RequestContext& context)
      : table_(table),
        format_(arguments.format),
        notation_(table.problem().board, arguments.board.first_number),
        context_(context) {
    if (format_ == Format::kMarkdown)
      context.write("| position | solutions | winning jumps |\n| --- | ---: | --- |\n");
    if (format_ == Format::kText || format_ == Format::kCsv)
      context.write("position,solutions,winning_jumps\n");
  }

  void write(std::span<const Position> positions, Run& run) {
    constexpr size_t kTaskSize = 32;
    constexpr size_t kTasksAtOnce = 512;
    for (size_t first = 0; first < positions.size(); first += kTaskSize * kTasksAtOnce) {
      run.report("answers", static_cast<double>(first) / static_cast<double>(positions.size()));
      std::vector<std::string> rows(kTasksAtOnce);
      std::vector<std::vector<Json>> fields(kTasksAtOnce);
      const auto batch =
          positions.subspan(first, std::min(kTaskSize * kTasksAtOnce, positions.size() - first));
      for_each_chunk(batch, kTaskSize, run, [&](std::span<const Position> some, size_t task) {
        for (size_t index = 0; const auto& answer : table_.answers(some)) {
          const Position position = some[index++];
          context_.takes_fields() ? fields[task].push_back(fields_of(position, answer))
                                  : add_row(position, answer, rows[task]);
        }
      });
      context_.write(joined(rows, ""));
      for (std::vector<Json>& some : fields) {
        for (Json& row : some) context_.write_fields(std::move(row));
      }
    }
  }

 private:
  Json fields_of(Position position, const table::Table::Answer& answer) const {
    return {{"position", position_text(position, notation_.board().size())},
            {"solutions", answer.solutions},
            {"winning_jumps", notation_.names(answer.winning_jumps)}};
  }

  // The same as text, several times as fast as through the fields. None can hold anything that needs quoting.
  void add_row(Position position, const table::Table::Answer& answer, std::string& out) const {
    const bool json = format_ == Format::kJson;
    std::string jumps;
    notation_.append(answer.winning_jumps, json ? JumpForm::kJson : JumpForm::kJumps, jumps);
    const char* shape = json ? R"({{"schema":1,"position":"{}","solutions":"{}","winning_jumps":{}}})"
                        : format_ == Format::kMarkdown ? "| {} | {} | {} |"
                                                       : "{},{},{}";
    out += fmt::format(fmt::runtime(shape), position_text(position, notation_.board().size()),
                       answer.solutions.decimal(), jumps);
    out += '\n';
  }

  const table::Table& table_;
  Format format_;
  Notation notation_;
  RequestContext& context_;
};

Position start_in(const table::Table& table, const Arguments& arguments) {
  return Notation(table.problem().board, arguments.board.first_number).start(arguments.table.start.value());
}

table::Positions first_winners(const table::Table& table, Position start, Run& run) {
  return {table.solutions_from(start).is_zero() ? 0U : 1U, start, BudgetAllocator<Position>(run.budget())};
}

// It draws a position's text, or a solution's list of jumps. Empty if there is nothing to draw.
std::function<Json()> drawer(const table::Table& table, table::Sampler& sampler, const Arguments& arguments,
                             Run& run) {
  const TableArguments& asked = arguments.table;
  const Board& board = table.problem().board;
  if (!asked.start) {
    if (arguments.pegs > board.size() || table.entries(arguments.pegs.value()) == 0) return {};
    return [&] { return position_text(sampler.solvable_position(*arguments.pegs), board.size()); };
  }
  const Position start = start_in(table, arguments);
  table::Positions winners = first_winners(table, start, run);
  for (int pegs = start.size(); pegs > arguments.pegs.value_or(pegs); --pegs)
    winners = winners_after(table, winners, run);
  if (winners.empty() || arguments.pegs > start.size()) return {};
  if (arguments.pegs) {
    return
        [&, all = std::move(winners)] { return position_text(all[sampler.below(all.size())], board.size()); };
  }
  return [&, start, notation = Notation(board, arguments.board.first_number)] {
    return notation.names(sampler.solution(start));
  };
}

}  // namespace

Status run_table_build(const Arguments& arguments, RequestContext& context) {
  const Job job = load_job(arguments.board, context);
  job.require_unambiguous();
  const PegProblem& problem = job.only_pegs("a table");
  const std::string& file = arguments.table.file.value();
  OutputFile output("table", file, context);
  Run run(context.resources(arguments.resources));
  const table::Append append = [&](std::string_view bytes) { output.append(bytes); };
  const table::Built built = output.is_regular() ? table::build(problem.board, problem.goal, file, run)
                                                 : table::build(problem.board, problem.goal, append, run);
  if (!output.is_regular()) output.finish();

  Json document = json_document(job);
  document.update({{"finish", job.finish(problem)},
                   {"positions", Count(built.positions)},
                   {"positions_up_to_symmetry", Count(built.entries)},
                   {"bytes", built.bytes},
                   {"seconds", run.seconds()}});
  const std::string text = fmt::format(
      "{}\n{}\n{} can be solved, {}; {} up to symmetry.\nWrote {}: {}, {}\n", job.heading(),
      job.left_out_note(), plural(built.positions, "position"), Problem(problem)->goal_in_words(job.notation),
      grouped(std::to_string(built.entries)), file == "-" ? "standard output" : printable(file),
      describe_bytes(static_cast<double>(built.bytes)), describe_seconds(run.seconds()));
  return context.show_fields(document, text);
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
  if (!asked.start && !arguments.pegs)
    throw InputError(format_message("give {} to draw solutions, or {} to draw positions", option("start"),
                                    option("pegs")));
  Run run(context.resources(arguments.resources));
  const table::Table table(asked.file.value(), run);
  table::Sampler sampler(table, arguments.seed ? *arguments.seed : std::random_device()());
  const auto draw_one = drawer(table, sampler, arguments, run);
  if (!draw_one) {
    context.note(arguments.pegs ? "no such position of " + plural(*arguments.pegs, "peg") + " can be solved"
                                : "that start has no solution");
    return Status::kNo;
  }
  for (u64 drawn = 0; drawn < asked.limit; ++drawn) {
    run.check();
    run.report("sample", static_cast<double>(drawn) / static_cast<double>(asked.limit));
    const Json one = draw_one();
    if (arguments.format == Format::kJson) {
      context.show_line({{"schema", kSchema}, {one.is_array() ? "jumps" : "position", one}});
    } else {
      context.write((one.is_array() ? joined(one, " ") : one.get<std::string>()) + '\n');
    }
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
