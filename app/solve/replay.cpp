// `pegs replay`
#include <fmt/format.h>

#include <filesystem>

#include "app/commands.h"
#include "app/solve/report.h"
#include "app/terminal.h"
#include "app/units.h"
#include "engine/play.h"
#include "engine/reading/moves.h"
#include "engine/reading/text.h"
#include "engine/suggest.h"

namespace pegs::app {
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
  throw InputError("the JSON is broken, or has no list called \"jumps\"");
}

std::vector<WrittenJump> load_moves(const Arguments& arguments, const Notation& notation) {
  const std::string words = joined(arguments.moves, " ");
  if (words == "-" && arguments.board.board == "-")
    throw InputError("the board and the moves cannot both come from standard input");
  std::error_code ignored;
  const bool looks_like_file =
      words.find(' ') == std::string::npos &&
      (words.find('/') != std::string::npos || std::filesystem::path(words).extension().string().size() > 3);
  if (words != "-" && !looks_like_file && !std::filesystem::exists(words, ignored))
    return read_moves(words, notation);
  const std::string bytes = read_input(words);
  try {
    return read_moves(without_json(bytes), notation);
  } catch (const InputError& error) {
    throw InputError(input_name(words) + ": " + error.what());
  }
}

std::string ending(const Job& job, const Problem& now) {
  const auto* pegs = std::get_if<PegProblem>(&now);
  if (is_solved(now))
    return pegs == nullptr || pegs->start.size() > 1
               ? "It is a solution."
               : "It is a solution, with the last peg in " + job.notation.name(pegs->start.first()) + ".";
  return fmt::format("It is not a solution: it leaves {}{}.",
                     pegs == nullptr ? "" : plural(pegs->start.size(), "peg") + " and ",
                     plural(legal_jumps(now).size(), "legal jump"));
}

}  // namespace

Exit run_replay(const Arguments& arguments) {
  const Job job = load_job(arguments.board);
  const Problem& start = job.only_problem("replay");
  const std::vector<WrittenJump> written = load_moves(arguments, job.notation);
  if (written.empty() && !is_solved(start))
    throw InputError("there are no jumps to replay; write them like d2-d4");
  Problem now = start;
  std::vector<Jump> jumps;
  Json illegal;
  for (const auto& [from, to, over] : written) {
    const auto found = find_jump(now, job.notation, from, to, over);
    if (const auto* reason = std::get_if<std::string>(&found)) {
      illegal = {{"number", jumps.size() + 1},
                 {"jump", job.notation.name(Jump{from, from, to})},
                 {"reason", *reason}};
      break;
    }
    now = after(std::move(now), jumps.emplace_back(std::get<Jump>(found)));
  }
  const bool legal = illegal.is_null();
  if (arguments.format == Format::kJson) {
    Json document = json_document(job);
    describe_problem(job, start, document);
    document.update({{"legal", legal},
                     {"solved", legal && is_solved(now)},
                     {"jumps", jumps_json(job.notation, jumps)},
                     {"moves", count_moves(jumps)},
                     {"reached", position_text(now)}});
    if (!legal) document["illegal"] = illegal;
    print(to_text(document));
  } else {
    const std::string verdict =
        legal ? fmt::format("Legal: {}. {}", length_text(start, jumps), ending(job, now))
              : fmt::format("Jump {}, {}, is illegal: {}.{}", jumps.size() + 1,
                            illegal["jump"].get<std::string>(), illegal["reason"].get<std::string>(),
                            jumps.empty() && std::holds_alternative<PegProblem>(start)
                                ? " If the game has another start, give --start."
                                : "");
    print(fmt::format("{}\n\n{}\n{}{}{}\n", job.heading(), job.drawing(start),
                      move_list(job, start, jumps, true), jumps.empty() ? "" : "\n", verdict));
  }
  return legal ? Exit::kDone : Exit::kNo;
}

}  // namespace pegs::app
