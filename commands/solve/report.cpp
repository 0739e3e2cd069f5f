// A solver's answer as text and as JSON.
#include <fmt/format.h>

#include "commands/solve/reports.h"
#include "formats/formats.h"

namespace pegs::command {
namespace {

struct Paragraph {
  std::string text;  // A drawing ends with a line break, and prose has none.
  bool is_drawing = false;
};

std::string as_text(const std::vector<Paragraph>& paragraphs, bool wraps) {
  const auto text_of = [&](const Paragraph& one) {
    return one.is_drawing ? one.text : wraps ? wrapped(one.text) : one.text + '\n';
  };
  return joined(strings_of(paragraphs, text_of), "\n");
}

std::string pagoda_words(const Notation& notation, const Problem& problem, const PagodaProof& proof) {
  const auto goals = strings_of(proof.goals, [&](Position goal) {
    return fmt::format("{} weighs {}",
                       goal.size() == 1 ? "a last peg in " + notation.name(goal.first()) : "the goal",
                       proof.pagoda.of(goal));
  });
  return fmt::format("With these weights the start weighs {}, and {}.",
                     proof.pagoda.of(notation.board().full() ^ problem->vacancies()), joined(goals));
}

std::vector<Paragraph> pagoda_passages(const Notation& notation, const Problem& problem,
                                       const SolveResult& result) {
  std::vector<Paragraph> paragraphs{
      {std::string(
           "A pagoda function rules it out. The holes have weights such that a jump's two pegs always weigh "
           "at least as much as the hole that it lands in, so no jump can raise the total weight of the "
           "pegs.") +
       (problem->finish() ? "" : " The position class allows no other finishes than those below.")}};
  for (const PagodaProof& proof : result.pagodas) {
    paragraphs.push_back(
        {draw(notation, [&](Hole hole) { return std::to_string(proof.pagoda.weights[hole.index]); }), true});
    paragraphs.push_back({pagoda_words(notation, problem, proof)});
  }
  return paragraphs;
}

std::string marked_board(const Notation& notation, const Problem& now, const Jump& jump) {
  const std::string symbols = now->text_after(jump);
  return draw(notation, [&](Hole hole) { return symbols.substr(hole.index, 1); });
}

// In words that a person can check, with any pagoda functions drawn.
std::vector<Paragraph> proof_paragraphs(const Job& job, const Problem& problem, const SolveResult& result) {
  switch (result.proof) {
    case Proof::kTooFewPegs:
      return {{"Every jump takes a peg, and the start has none to spare."}};
    case Proof::kNoJump:
      return {{"The start has no legal jump."}};
    case Proof::kPositionClass:
      return {{problem->why_class_forbids(job.notation).value_or("")}};
    case Proof::kPagoda:
      return pagoda_passages(job.notation, problem, result);
    case Proof::kExhausted:
      break;
  }
  if (result.searched == 0)
    return {{"A sweep of every position that could lead to the goal counted no solution."}};
  return {{fmt::format(
      "An exhaustive search of {} found no solution. It left out only what it had proved to fail.",
      plural(result.searched, "position"))}};
}

// Empty if any finish will do.
std::string goal_text(const Job& job, const Problem& problem) {
  const std::optional<Position> goal = problem->finish();
  if (!goal) return "";
  if (goal->size() == 1) return "The last peg must end in " + job.finish(problem) + ".\n\n";
  return "The goal:\n\n" + draw(job.notation, *goal) + '\n';
}

int pegs_left(const Problem& problem, const SolveResult& result) {
  return problem->pegs().value() - static_cast<int>(result.jumps.value().size());
}

// For a question that has a best answer: what was proved, and what the best game found gives.
struct Extreme {
  std::string bound;
  std::string game;
  std::string_view superlative;
};

std::optional<Extreme> extreme_of(const Problem& problem, const SolveResult& result) {
  const auto leaving = [&] {
    return result.jumps ? ", leaving " + plural(pegs_left(problem, result), "peg") : "";
  };
  if (result.least_moves)
    return {{"no solution has fewer than " + plural(*result.least_moves, "move"), "", "fewest"}};
  if (result.least_pegs)
    return {{"no game leaves fewer than " + plural(*result.least_pegs, "peg"), leaving(), "fewest"}};
  if (result.most_pegs)
    return {{"no game leaves more than " + plural(*result.most_pegs, "peg"), leaving(), "most"}};
  if (!result.longest_finish) return std::nullopt;
  return {{"no solution ends in a move of more than " + plural(*result.longest_finish, "jump"),
           ", ending in a move of " + plural(jumps_in_last_move(result.jumps.value()), "jump"), "longest"}};
}

void describe_game(const Job& job, const Problem& problem, const SolveResult& result, Json& json) {
  const bool solved = result.outcome == Outcome::kSolved;
  Json& game = solved ? json : json["best_found"];
  game["jumps"] = job.notation.names(*result.jumps);
  game["moves"] = count_moves(*result.jumps);
  if (result.least_pegs) game[solved ? "fewest_pegs" : "pegs"] = pegs_left(problem, result);
  if (result.most_pegs) game[solved ? "most_pegs" : "pegs"] = pegs_left(problem, result);
  if (result.longest_finish) game["longest_finish"] = jumps_in_last_move(*result.jumps);
}

}  // namespace

Status status_of(Outcome outcome) {
  if (outcome == Outcome::kSolved) return Status::kDone;
  return outcome == Outcome::kImpossible ? Status::kNo : Status::kLimit;
}

std::string move_list(const Job& job, Problem problem, std::span<const Jump> jumps, bool boards) {
  std::string text;
  int number = 0;
  if (!boards) {
    for (const std::string& move : job.notation.moves(jumps))
      text += fmt::format("{:3}. {}\n", ++number, move);
    return text;
  }
  for (const Jump& jump : jumps) {
    problem = problem->after(jump);
    ++number;
    const std::string move =
        problem->as_pegs() == nullptr ? "" : fmt::format("  # move {}", count_moves(jumps.first(number)));
    text += fmt::format("{}{}. {}{}\n{}", number == 1 ? "" : "\n", number, job.notation.name(jump), move,
                        marked_board(job.notation, problem, jump));
  }
  return text;
}

std::string solve_text(const Job& job, const Problem& problem, const SolveResult& result, bool boards) {
  if (result.outcome == Outcome::kImpossible)
    return "Impossible.\n\n" + as_text(proof_paragraphs(job, problem, result), true);
  std::string text = result.limit ? fmt::format("Unknown: {}.\n", result.limit->what()) : "";
  const bool solved = result.outcome == Outcome::kSolved;
  if (!solved && result.proof_given_up && result.proof_given_up->kind() != result.limit.value().kind())
    text += fmt::format("Before that, {}.\n", result.proof_given_up->what());
  const std::optional<Extreme> extreme = extreme_of(problem, result);
  if (extreme && !solved) text += "Proved: " + extreme->bound + ".\n";
  if (!result.jumps) return text;
  // A list of the shortest solutions may reach its limit after the proof.
  const bool proved = solved || result.least_moves == count_moves(*result.jumps);
  const std::string verdict =
      !extreme ? ""
      : proved ? fmt::format("{}, the {} possible", extreme->game, extreme->superlative)
               : fmt::format("{}, not proved to be the {}", extreme->game, extreme->superlative);
  text += fmt::format("{}{}{}.\n", solved ? kSolvedHeading : kBestFoundHeading,
                      problem->length_in_words(*result.jumps), verdict);
  return result.jumps->empty() ? text : text + '\n' + move_list(job, problem, *result.jumps, boards);
}

Json solve_json(const Job& job, const Problem& problem, const SolveResult& result) {
  constexpr std::array<std::string_view, 3> kOutcomes{"solved", "impossible", "unknown"};
  Json json;
  describe_problem(job, problem, json);
  json["outcome"] = kOutcomes[static_cast<size_t>(result.outcome)];
  if (result.jumps) describe_game(job, problem, result, json);
  if (result.least_pegs) json["pegs_at_least"] = *result.least_pegs;
  if (result.most_pegs) json["pegs_at_most"] = *result.most_pegs;
  if (result.longest_finish) json["longest_finish_at_most"] = *result.longest_finish;
  if (result.limit && result.proof_given_up)
    describe_limit(*result.proof_given_up, json["proof_given_up"] = Json::object());
  if (result.least_moves) json["moves_at_least"] = *result.least_moves;
  if (result.limit) describe_limit(*result.limit, json);
  if (result.outcome == Outcome::kImpossible) {
    const std::vector<Paragraph> paragraphs = proof_paragraphs(job, problem, result);
    const std::string reason = as_text(paragraphs, false);
    for (const auto& [text, is_drawing] : paragraphs)
      json["passages"].push_back({{is_drawing ? "drawing" : "prose", text}});
    json["reason"] = reason.substr(0, reason.size() - 1);
    json["proof"] = proof_name(result.proof);
  }
  for (const PagodaProof& proof : result.pagodas) {
    Json& weights = json["pagodas"].emplace_back();
    for (const Hole hole : job.notation.board().holes())
      weights[job.notation.name(hole)] = proof.pagoda.weights[hole.index];
  }
  json["nodes"] = Count(result.nodes);
  json["method"] = result.method;
  return json;
}

Json SolveReport::fields() const {
  Json document = json_record(job);
  for (size_t index = 0; const Case& one : job.cases)
    (job.several ? document["results"].emplace_back(Json::object()) : document)
        .update(solve_json(job, one.problem, starts[index++].result));
  document["seconds"] = seconds;
  return document;
}

std::string SolveReport::text_of(size_t start) const {
  const Problem& problem = job.cases[start].problem;
  const SolveResult& result = starts[start].result;
  return fmt::format("{}{}\n\n{}\n{}\n{}, {}, {}\n", start == 0 ? "" : "\n", job.heading(),
                     job.drawing(problem), goal_text(job, problem) + solve_text(job, problem, result, boards),
                     result.method, plural(result.nodes, "node"), describe_seconds(starts[start].seconds));
}

std::string SolveReport::text(Format /*format*/) const {
  std::string rest;
  for (size_t start = shown; start < starts.size(); ++start) rest += text_of(start);
  return rest;
}

Status SolveReport::status() const {
  Status worst = Status::kDone;
  for (const Timed& one : starts) worst = std::max(worst, status_of(one.result.outcome));
  return worst;
}

}  // namespace pegs::command
