#include "library/solve/replay.h"

#include <fmt/format.h>

#include <filesystem>

#include "engine/reading/moves.h"
#include "engine/reading/text.h"
#include "library/report/output_file.h"
#include "library/report/picture.h"
#include "library/request/commands.h"
#include "library/request/input.h"
#include "library/solve/report.h"
#include "words/option.h"
#include "words/text.h"

namespace pegs::library {
namespace {

// What `solve --json` printed, as a plain list; any other text as it is.
std::string without_json(const std::string& bytes) {
  std::string text;
  for (const Line& line : decode_lines(bytes)) text += line.text + '\n';
  const size_t first = text.find_first_not_of(" \t\n");
  if (first == std::string::npos || text[first] != '{') return bytes;
  const auto shallow = [](int depth, Json::parse_event_t, Json&) {
    return depth < 8 ? true : throw InputError("the JSON is nested too deeply");
  };
  const Json json = Json::parse(text, shallow, false);
  for (const char* path : {"/jumps", "/best_found/jumps"}) {
    if (json.is_object() && json.contains(Json::json_pointer(path)))
      return json.at(Json::json_pointer(path)).dump();
  }
  if (json.is_object() && json.contains("schema")) throw InputError("the JSON has no list called \"jumps\"");
  return bytes;  // It may have an object for each jump.
}

JumpList load_moves(const Arguments& arguments, const Notation& notation, Caller& caller) {
  const std::string words = joined(arguments.moves, " ");
  if (words == "-" && arguments.board.board == "-")
    throw InputError("the board and the moves cannot both come from standard input");
  std::error_code ignored;
  const bool looks_like_file =
      words.find(' ') == std::string::npos &&
      (words.find('/') != std::string::npos || std::filesystem::path(words).extension().string().size() > 3);
  if (caller.client().opens_files && words != "-" && !looks_like_file &&
      !std::filesystem::exists(words, ignored))
    return read_moves(words, notation, arguments.first_coordinate);
  return read_input(words, caller).with([&](const std::string& bytes) {
    return read_moves(without_json(bytes), notation, arguments.first_coordinate);
  });
}

}  // namespace

ReplayReport::ReplayReport(Job given, const Arguments& arguments, Caller& caller)
    : job(std::move(given)), reached(job.only_problem("a replay")) {
  const JumpList written = load_moves(arguments, job.notation, caller);
  if (written.jumps.empty() && !reached->solved())
    throw InputError("there are no jumps to replay; write them like d2-d4");
  left_out = written.left_out;
  for (const auto& [from, to, over] : written.jumps) {
    const auto found = find_jump(reached, job.notation, from, to, over);
    if (const auto* reason = std::get_if<std::string>(&found)) {
      illegal = {job.notation.name(Jump{from, from, to}), *reason};
      if (jumps.empty() && !reached->row())
        advice = caller.spell_options(" If the game has another start, give " + option("start") + ".");
      return;
    }
    reached = reached->after(jumps.emplace_back(std::get<Jump>(found)));
  }
}

Json ReplayReport::fields() const {
  Json document = json_document(job);
  describe_problem(job, job.cases.front().problem, document);
  document.update({{"legal", !illegal},
                   {"solved", !illegal && reached->solved()},
                   {"jumps", jump_names(job.notation, jumps)},
                   {"moves", count_moves(jumps)},
                   {"reached", reached->text()}});
  if (illegal)
    document["illegal"] = {
        {"number", jumps.size() + 1}, {"jump", illegal->jump}, {"reason", illegal->reason}};
  if (!left_out.empty()) document["left_out"] = left_out_json(left_out);
  return document;
}

std::string ReplayReport::text(Format /*format*/) const {
  const Problem& start = job.cases.front().problem;
  const std::string verdict = illegal ? fmt::format("Jump {}, {}, is illegal: {}.{}", jumps.size() + 1,
                                                    illegal->jump, illegal->reason, advice)
                                      : fmt::format("{}{}. {}", kLegalHeading, start->length_in_words(jumps),
                                                    reached->ending_in_words(job.notation));
  return fmt::format("{}\n\n{}\n{}{}{}{}\n", job.heading(), job.drawing(start),
                     left_out.empty() ? "" : left_out_lines(left_out, " of the jumps") + '\n',
                     move_list(job, start, jumps, true), jumps.empty() ? "" : "\n", verdict);
}

Status run_replay(const Arguments& arguments, Caller& caller) {
  OutputFile svg("svg", arguments.svg_file, caller);
  const ReplayReport report(load_job(arguments.board, caller), arguments, caller);
  return show_with_files(report, caller, [&] {
    svg.write(
        [&] { return picture_of(report.job.notation, report.job.cases.front().problem, report.jumps); });
  });
}

}  // namespace pegs::library
