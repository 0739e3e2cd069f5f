// What a saved result says, as claims that can be checked.
#include <fmt/format.h>

#include <set>

#include "commands/verify/verify.h"
#include "engine/invariants.h"
#include "engine/puzzle.h"
#include "formats/formats.h"

namespace pegs::command {
namespace {

using Settings = std::vector<std::pair<std::string, std::string>>;  // Options' names and values.

// The fields of a count's result that say what was asked, or how it was answered.
bool is_a_figure(std::string_view field) {
  constexpr std::array<std::string_view, 10> kOthers{
      "start",           "finish",  "position",           "method",      "memo", "instruction_set",
      "starts_in_sweep", "threads", "resumed_from_level", "confirmed_by"};
  return std::ranges::count(kOthers, field) == 0;
}

// The value for the option `only` that gives this result's figures, or nothing.
std::string question_of(const Json& result) {
  if (result.contains("chance")) return "chance";
  if (result.contains("solutions_by_moves")) return "moves";
  if (result.contains("winning")) return "winning";
  if (result.contains("games") || result.contains("sequences")) return "";
  return result.contains("positions") ? "positions" : "solutions";
}

std::vector<Json> results_in(const Json& saved) {
  return saved.contains("results") ? saved["results"].get<std::vector<Json>>() : std::vector<Json>(1, saved);
}

class SavedClaims {
 public:
  SavedClaims(const Json& saved, std::string file, RequestContext& context)
      : saved_(saved), file_(std::move(file)), board_(board_in(saved)), job_(load_job(board_, context)) {
    add_found("board.holes", saved["board"].at("holes"), job_.notation.board().size());
    if (const auto named = named_puzzle(saved["board"]["name"].get<std::string>(), board_.reading.lattice)) {
      const auto* pegs = std::get_if<PegPuzzle>(&*named);
      const bool same = pegs == nullptr ? Problem(std::get<FrogProblem>(*named)) == job_.cases.front().problem
                                        : has_pegs() && pegs->board == job_.notation.board();
      add_found("board.name", saved["board"]["name"], same ? saved["board"]["name"] : Json("another board"));
    }
    const std::vector<Json> results = results_in(saved);
    if (results.empty()) throw InputError("it has no finished result");
    if (saved.contains("pairs")) {
      add_pairs();
    } else if (saved.contains("total") || saved.contains("unfinished")) {
      add_count(results);
    } else {
      for (size_t index = 0; const Json& result : results)
        add_solve(result, saved.contains("results") ? fmt::format("results.{}.", index++) : "");
    }
  }

  std::vector<Claim> claims;

 private:
  static BoardArguments board_in(const Json& saved) {
    const Json& board = saved.at("board");
    BoardArguments arguments{
        .board = board.at("name"), .source = BoardArguments::Source::kName, .any_start = true};
    const std::vector<Json> results = results_in(saved);
    if (!results.empty() && results.front().contains("position")) {
      arguments.board = "frogs:" + results.front()["position"].get<std::string>();
      arguments.any_start = false;
    } else if (board.contains("diagram")) {
      arguments.board = board["diagram"];
      arguments.source = BoardArguments::Source::kDiagram;
    } else if (!named_puzzle(arguments.board)) {
      throw InputError(
          fmt::format("an earlier release wrote it, and kept only the name of the board's file, {}",
                      in_quotes(arguments.board)));
    }
    if (arguments.any_start)
      arguments.reading.lattice = lattice_named(board.at("lattice").get<std::string>());
    if (board.contains("numbers")) arguments.first_number = board["numbers"].get<int>() == 0 ? 0 : 1;
    return arguments;
  }

  bool has_pegs() const { return job_.cases.front().problem->as_pegs() != nullptr; }

  Problem problem_of(const Json& result) const {
    const Problem& any = job_.cases.front().problem;
    if (!has_pegs()) return any;
    const std::string finish = result.at("finish");
    return any->with_start(job_.notation.start(saved_start(result, any->board().size())))
        ->with_finish(finish == "any" ? std::nullopt : std::optional(job_.notation.holes(finish)));
  }

  // A request about the board.
  Claim asking(const std::string& command, Settings options) const {
    if (board_.reading.lattice) options.emplace_back("lattice", lattice_name(*board_.reading.lattice));
    if (board_.first_number) options.emplace_back("numbers", std::to_string(*board_.first_number));
    Claim claim{.source = file_, .request = {command, {{"board", board_.board}}}, .whole = true};
    claim.command = command + " " + printable(saved_["board"]["name"].get<std::string>());
    for (const auto& [name, value] : options) {
      claim.request.options.emplace(name, value);
      claim.command += " " + as_flag(name, name == "goal" || name == "known" ? "FILE" : value);
    }
    return claim;
  }

  // The options that give these results' starts and goal.
  Settings problems_as_options(std::span<const Json> results) const {
    Settings options;
    if (!has_pegs()) return options;
    const Board& board = job_.notation.board();
    const std::optional<Position> finish = problem_of(results.front())->finish();
    const auto differs = [&](const Json& result) { return problem_of(result)->finish() != finish; };
    // A finish in one hole leaves a start in that hole no image, unless it moves with the start.
    const bool moves_with_start = finish == problem_of(results.front())->vacancies() &&
                                  results.front().value("multiplicity", Json(1)) != 1;
    if (moves_with_start || std::ranges::any_of(results, differs)) {
      options.emplace_back("finish", "start");
    } else if (finish) {
      options.emplace_back(finish->size() == 1 ? "finish" : "goal", finish->size() == 1
                                                                        ? job_.notation.name(finish->first())
                                                                        : write_diagram(board, *finish));
    }
    for (const Json& result : results) options.emplace_back("start", saved_start(result, board.size()));
    return options;
  }

  void add(Claim claim, const std::string& field, const Json& expected, const std::string& place = "") {
    claim.field = field;
    claim.place = place + field;
    claim.expected = expected;
    claims.push_back(std::move(claim));
  }

  // For a figure that needs no request.
  void add_found(const std::string& field, const Json& expected, const Json& found) {
    add({.source = file_, .command = "verify " + file_, .whole = true, .found = found}, field, expected);
  }

  void add_count(const std::vector<Json>& results) {
    auto options = problems_as_options(results);
    const bool every_start =
        saved_.contains("solutions_by_start") ||
        std::ranges::any_of(results, [](const Json& one) { return one.at("multiplicity") != 1; });
    if (const std::string only = question_of(results.front()); !only.empty())
      options.emplace_back("only", only);
    if (saved_.contains("depth")) options.emplace_back("depth", saved_["depth"].dump());
    const Claim listed = asking("count", options);
    std::erase_if(options, [](const auto& option) { return option.first == "start"; });
    options.emplace_back("start", "all");

    // What rests on every start is not computed for a count that did not finish them all.
    Claim all = every_start && has_pegs() ? asking("count", options) : listed;
    all.computes = !saved_.contains("unfinished") || !every_start;
    for (size_t index = 0; const Json& result : results) {
      const std::string own = fmt::format("results.{}.", index++);
      for (const auto& [field, figure] : result.items()) {
        if (is_a_figure(field) || field == "start" || field == "finish")
          add(all.computes || field == "multiplicity" ? all : listed, own + field, figure);
      }
    }
    if (saved_.contains("solutions_by_start")) add(all, "solutions_by_start", saved_["solutions_by_start"]);
    const Json total = saved_.value("total", Json::object());
    for (const auto& [field, figure] : total.items()) add(all, "total." + field, figure);
  }

  // Nothing if one is not a legal jump.
  std::optional<PlayedJumps> played(const Problem& problem, const Json& names) const try {
    PlayedJumps game = play_jumps(problem, job_.notation, job_.notation.jumps(names));
    return game.why_illegal ? std::nullopt : std::optional(std::move(game));
  } catch (const InputError&) {
    return std::nullopt;
  }

  enum class Game { kSolution, kEnded, kLegal };

  // Returns whether the jumps make a game of that kind.
  bool add_game(const Problem& problem, const Json& game, const std::string& place, Game kind) {
    const auto replay = played(problem, game.at("jumps"));
    const bool complete =
        replay &&
        (kind == Game::kSolution ? replay->positions.back()->solved()
                                 : kind == Game::kLegal || replay->positions.back()->legal_jumps().empty());
    const char* const wanted =
        std::array{"a solution", "a whole game", "legal jumps"}[static_cast<size_t>(kind)];
    add_found(place + "jumps", wanted, complete ? wanted : replay ? "an unfinished game" : "an illegal jump");
    if (!complete) return false;
    const std::vector<Jump>& jumps = replay->jumps;
    const int pegs = replay->positions.back()->pegs().value_or(0);
    const Json found{{"moves", count_moves(jumps)},
                     {"fewest_moves", count_moves(jumps)},
                     {"longest_finish", jumps_in_last_move(jumps)},
                     {"pegs", pegs},
                     {"fewest_pegs", pegs},
                     {"most_pegs", pegs}};
    for (const auto& [field, figure] : found.items()) {
      if (game.contains(field)) add_found(place + field, game[field], figure);
    }
    return true;
  }

  void add_solve(const Json& result, const std::string& place) {
    const Problem problem = problem_of(result);
    const auto options = problems_as_options({&result, 1});
    const bool settled = result.at("outcome") != "unknown";
    const Game kind = result.contains("pegs_at_most")    ? Game::kEnded
                      : result.contains("pegs_at_least") ? Game::kLegal
                                                         : Game::kSolution;
    const Json& game = result.contains("best_found") ? result["best_found"] : result;
    const bool has_game = (game.contains("jumps") || result["outcome"] == "solved") &&
                          add_game(problem, game, place + (&game == &result ? "" : "best_found."), kind);
    if (settled && result["outcome"] != "solved")
      add(asking("solve", options), "outcome", result["outcome"], place);
    if (result.contains("pagodas") || result.value("proof", "") == proof_name(Proof::kPagoda))
      add_found(place + "pagodas", "a proof",
                rule_out(result.at("pagodas"), problem) ? "a proof" : "no proof");
    if (result.contains("solution_list")) add_list(result, problem, options);

    add_bounds(result, place, options, has_game ? game["jumps"] : Json());
  }

  // `jumps` is null unless the result has a good game.
  void add_bounds(const Json& result, const std::string& place, const Settings& options, const Json& jumps) {
    const bool settled = result["outcome"] != "unknown";
    for (const auto& [field, flag, relation] :
         {std::tuple{"moves_at_least", "shortest", Relation::kAtLeast},
          {"pegs_at_least", "fewest_pegs", Relation::kAtLeast},
          {"pegs_at_most", "most_pegs", Relation::kAtMost},
          {"longest_finish_at_most", "longest_finish", Relation::kAtMost}}) {
      if (!result.contains(field) && !result.contains(flag)) continue;
      const Json& bound = result.at(field);
      if (!bound.is_number_unsigned() || bound > 1'000'000)
        throw InputError(std::string(field) + " is not a number that Pegs could have written");
      auto own = options;
      own.emplace_back(flag, "");
      const bool is_moves = std::string_view(flag) == "shortest";
      if (is_moves && has_pegs() && !jumps.empty())
        own.insert(own.end(), {{"known", jumps.dump()}, {"prove_only", ""}});
      Claim claim = asking("solve", own);
      claim.relation = settled ? Relation::kEqual : relation;
      if (is_moves && !settled) claim.enough_moves = bound.get<int>();
      add(claim, field, bound, place);
      if (settled && !jumps.is_null())
        add(claim, is_moves ? "moves" : flag, result.at(is_moves ? "moves" : flag), place);
    }
  }

  bool rule_out(const Json& saved_pagodas, const Problem& problem) const {
    const PegProblem* pegs = problem->as_pegs();
    if (pegs == nullptr) return false;
    std::vector<Position> goals = pegs->possible_goals();
    for (const Json& weights : saved_pagodas) {
      Pagoda pagoda;
      for (const Hole hole : pegs->board.holes())
        pagoda.weights.push_back(
            std::clamp<std::int64_t>(weights.at(job_.notation.name(hole)), -(1 << 23), 1 << 23));
      if (!pagoda.holds_on(pegs->board)) return false;
      std::erase_if(goals, [&](Position goal) { return pagoda.of(pegs->start) < pagoda.of(goal); });
    }
    return goals.empty();
  }

  void add_list(const Json& result, const Problem& problem, Settings options) {
    const bool shortest = result.contains("moves_at_least");
    std::set<std::vector<std::string>> solutions;
    for (const Json& jumps : result["solution_list"]) {
      const auto replay = played(problem, jumps);
      if (replay && replay->positions.back()->solved() &&
          (!shortest || result["moves_at_least"] == count_moves(replay->jumps)))
        solutions.insert(job_.notation.moves(replay->jumps));
    }
    add_found("listed", result.at("listed"), Count(solutions.size()));
    add_found("solution_list", plural(result["solution_list"].size(), "solution"),
              plural(solutions.size(), "solution"));
    if (result.at("complete") != true) return;
    options.emplace_back("only", shortest ? "moves" : "solutions");
    add(asking("count", options),
        shortest ? "results.0.solutions_by_moves." + result["moves_at_least"].dump() : "results.0.solutions",
        result["listed"]);
    claims.back().place = "listed";
  }

  // Another run may find other jumps of as few moves, so those are replayed and not compared.
  void add_pairs() {
    Json pairs = saved_["pairs"];
    Settings options;
    for (const auto& [start, finishes] : pairs.items()) {
      for (const auto& [finish, pair] : finishes.items()) {
        if (!pair.contains("jumps")) continue;
        options = {{"shortest", ""}};
        add_game(problem_of({{"start", {start}}, {"finish", finish}}), pair,
                 fmt::format("pairs.{}.{}.", start, finish), Game::kSolution);
        pair.erase("jumps");
      }
    }
    const Claim claim = asking("pairs", options);
    if (saved_.contains("unfinished")) {
      for (const auto& [start, finishes] : pairs.items()) add(claim, "pairs." + start, finishes);
    } else {
      add(claim, "pairs", pairs);
      add(claim, "pairs_up_to_symmetry", saved_.at("pairs_up_to_symmetry"));
    }
  }

  const Json& saved_;
  std::string file_;
  BoardArguments board_;
  Job job_;
};

}  // namespace

std::vector<Claim> claims_in(const Json& saved, const std::string& file, RequestContext& context) {
  try {
    return SavedClaims(saved, file, context).claims;
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError(fmt::format("{} is not a whole result of count, solve or pairs: {}", file,
                                 printable(cause.substr(cause.find(' ') + 1))));
  } catch (const InputError& error) {
    throw InputError(file + ": " + error.message());
  }
}

}  // namespace pegs::command
