// A table's answers about positions, which come by the million.
#include <fmt/format.h>

#include "commands/table/commands.h"

namespace pegs::command {

Answers::Answers(const table::Table& table, const Arguments& arguments, RequestContext& context)
    : table_(table),
      format_(arguments.format),
      names_(
          Notation(table.problem().board, arguments.board.first_number).names(table.problem().board.full())),
      context_(context) {
  if (format_ == Format::kMarkdown)
    context.write("| position | solutions | winning jumps |\n| --- | ---: | --- |\n");
  if (format_ == Format::kText || format_ == Format::kCsv)
    context.write("position,solutions,winning_jumps\n");
}

Json Answers::fields_of(Position position, const table::Table::Answer& answer) const {
  Json row{{"position", position_text(position, static_cast<int>(names_.size()))},
           {"solutions", answer.solutions},
           {"winning_jumps", Json::array()}};
  for (const Jump& jump : answer.winning_jumps)
    row["winning_jumps"].push_back(names_[jump.from.index] + '-' + names_[jump.to.index]);
  return row;
}

// The same as text, several times as fast as through the fields. None can hold anything that needs quoting.
void Answers::add_row(Position position, const table::Table::Answer& answer, std::string& out) const {
  const bool json = format_ == Format::kJson;
  std::string jumps;
  for (const Jump& jump : answer.winning_jumps) {
    if (!jumps.empty()) jumps += json ? ',' : ' ';
    jumps.append(json ? "\"" : "")
        .append(names_[jump.from.index])
        .append("-")
        .append(names_[jump.to.index])
        .append(json ? "\"" : "");
  }
  const char* shape = json ? R"({{"schema":1,"position":"{}","solutions":"{}","winning_jumps":[{}]}})"
                      : format_ == Format::kMarkdown ? "| {} | {} | {} |"
                                                     : "{},{},{}";
  out += fmt::format(fmt::runtime(shape), position_text(position, static_cast<int>(names_.size())),
                     answer.solutions.decimal(), jumps);
  out += '\n';
}

void Answers::write(std::span<const Position> positions, Run& run) {
  constexpr size_t kTaskSize = 32;
  constexpr size_t kTasksAtOnce = 512;
  for (size_t first = 0; first < positions.size(); first += kTaskSize * kTasksAtOnce) {
    run.report("answers", static_cast<double>(first) / static_cast<double>(positions.size()));
    std::vector<std::string> rows(kTasksAtOnce);
    std::vector<std::vector<Json>> fields(kTasksAtOnce);
    const auto batch = positions.subspan(first, std::min(kTaskSize * kTasksAtOnce, positions.size() - first));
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

}  // namespace pegs::command
