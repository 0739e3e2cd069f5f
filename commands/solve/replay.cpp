// The command "replay".
#include <fmt/format.h>

#include <filesystem>

#include "commands/report/output_file.h"
#include "commands/solve/reports.h"
#include "formats/formats.h"

namespace pegs::command {
namespace {

// The jumps themselves, unless the words name a file.
Input moves_input(const Arguments& arguments, RequestContext& context) {
  const std::string words = joined(arguments.moves, " ");
  if (words == "-" && arguments.board.board == "-")
    throw InputError("the board and the moves cannot both come from standard input");
  std::error_code ignored;
  const bool looks_like_file =
      words.find(' ') == std::string::npos &&
      (words.find('/') != std::string::npos || std::filesystem::path(words).extension().string().size() > 3);
  if (words != "-" && !looks_like_file && !std::filesystem::exists(words, ignored)) return {"", words};
  return read_input(words, context);
}

// From what `solve --json` printed, or from any other list.
JumpList load_moves(const Input& input, const Arguments& arguments, const Notation& notation) {
  const std::optional<Json> saved = saved_result_in(input);
  return input.with([&](const std::string& bytes) {
    if (!saved) return read_moves(bytes, notation, arguments.first_coordinate);
    for (const char* path : {"/jumps", "/best_found/jumps"}) {
      if (saved->contains(Json::json_pointer(path)))
        return read_moves(saved->at(Json::json_pointer(path)).dump(), notation, arguments.first_coordinate);
    }
    throw InputError("the JSON has no list called \"jumps\"");
  });
}

// A saved solution has its own start and its own names for the holes, unless the options give others.
BoardArguments with_saved_start(BoardArguments board, const Input& moves) try {
  const std::optional<Json> saved = saved_result_in(moves);
  if (!saved || !saved->contains("start") || saved->contains("position")) return board;
  const Json& own = saved->at("board");
  if (!board.first_number && own.contains("numbers")) board.first_number = own["numbers"] == 0 ? 0 : 1;
  if (board.starts.empty())
    board.starts = {saved_start(*saved, std::clamp(own.at("holes").get<int>(), 1, kMostHoles))};
  return board;
} catch (const Json::exception&) {
  return board;  // Its jumps may still be read.
}

}  // namespace

ReplayReport::ReplayReport(Job given, const Arguments& arguments, RequestContext& context)
    : ReplayReport(std::move(given), moves_input(arguments, context), arguments, context) {}

ReplayReport::ReplayReport(Job given, const Input& moves, const Arguments& arguments, RequestContext& context)
    : job(std::move(given)), reached(job.only_problem("a replay")) {
  const JumpList written = load_moves(moves, arguments, job.notation);
  if (written.jumps.empty() && !reached->solved())
    throw InputError("there are no jumps to replay; write them like d2-d4");
  left_out = written.left_out;
  const PlayedJumps played = play_jumps(reached, job.notation, written.jumps);
  jumps = played.jumps;
  reached = played.positions.back();
  if (!played.why_illegal) return;
  const WrittenJump& next = written.jumps[jumps.size()];
  illegal = {job.notation.name(Jump{next.from, next.from, next.to}), *played.why_illegal};
  if (jumps.empty() && !reached->row())
    advice = context.spell_options(" If the game has another start, give " + option("start") + ".");
}

Json ReplayReport::fields() const {
  Json document = json_document(job);
  describe_problem(job, job.cases.front().problem, document);
  document.update({{"legal", !illegal},
                   {"solved", !illegal && reached->solved()},
                   {"jumps", job.notation.names(jumps)},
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

Status run_replay(const Arguments& arguments, RequestContext& context) {
  OutputFile svg("svg", arguments.svg_file, context);
  const Input moves = moves_input(arguments, context);
  const ReplayReport report(load_job(with_saved_start(arguments.board, moves), context), moves, arguments,
                            context);
  return show_with_files(report, context, [&] {
    svg.write(
        [&] { return picture_of(report.job.notation, report.job.cases.front().problem, report.jumps); });
  });
}

}  // namespace pegs::command
