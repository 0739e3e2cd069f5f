// The command "pairs".
#include "enumerate/questions/pairs.h"

#include <fmt/format.h>

#include "engine/drawing.h"
#include "library/report/json.h"
#include "library/report/table.h"
#include "library/request/commands.h"
#include "words/text.h"
#include "words/units.h"

namespace pegs::library {
namespace {

struct SolvedPair {
  Count solutions;
  std::optional<std::vector<Jump>> shortest;
  bool first_of_family;

  std::string moves() const { return shortest ? std::to_string(count_moves(*shortest)) : ""; }
};
using SolvedPairs = std::map<std::pair<Hole, Hole>, SolvedPair>;

SolvedPairs solve_pairs(const Notation& notation, bool shortest, Run& run, Caller& caller) {
  const Board& board = notation.board();
  const auto begin = [&](Hole start, std::optional<Hole> finish, double done) {
    caller.begin(notation.name(start) + " to " + (finish ? notation.name(*finish) : "every hole"), done);
  };
  const std::vector<PairFamily> families = count_pairs(board, run, begin);
  SolvedPairs pairs;
  for (double done = 0; const PairFamily& family : families) {
    SolveResult result;
    if (shortest) {
      begin(family.start, family.finish, done++ / static_cast<double>(families.size()));
      result = solve(family.problem(board), {.shortest = true}, run);
      if (result.outcome == Outcome::kUnknown) throw LimitReached(result.limit);
      if (!result.jumps) throw CheckFailed("a pair was counted, and then could not be solved");
    }
    for (bool first = true; const Symmetry& symmetry : symmetries(board)) {
      SolvedPair image{family.solutions, result.jumps, std::exchange(first, false)};
      for (Jump& jump : image.shortest ? std::span(*image.shortest) : std::span<Jump>())
        jump = {symmetry(jump.from), symmetry(jump.over), symmetry(jump.to)};
      pairs.try_emplace({symmetry(family.start), symmetry(family.finish)}, image);
    }
  }
  return pairs;
}

Table pair_list(const SolvedPairs& pairs, const Notation& notation, bool with_images) {
  Table table({{"start", kWords}, {"finish", kWords}, {"solutions"}, {"fewest moves"}});
  for (const auto& [holes, pair] : pairs) {
    if (with_images || pair.first_of_family)
      table.add(
          {notation.name(holes.first), notation.name(holes.second), pair.solutions.decimal(), pair.moves()});
  }
  return table;
}

Table pair_matrix(const SolvedPairs& pairs, const Notation& notation) {
  std::vector<Table::Column> columns{{"from", kWords}};
  for (const Hole finish : notation.board().holes()) columns.push_back({notation.name(finish)});
  Table table(columns);
  for (const Hole start : notation.board().holes()) {
    std::vector<std::string> row{notation.name(start)};
    for (const Hole finish : notation.board().holes()) {
      const auto found = pairs.find({start, finish});
      row.push_back(found == pairs.end() ? "." : found->second.shortest ? found->second.moves() : "x");
    }
    table.add(row);
  }
  return table;
}

Json pairs_json(const SolvedPairs& pairs, const Notation& notation) {
  Json json = Json::object();
  for (const auto& [holes, pair] : pairs) {
    Json& own = json[notation.name(holes.first)][notation.name(holes.second)] = {
        {"solutions", pair.solutions.decimal()}};
    if (pair.shortest)
      own.update(
          {{"fewest_moves", count_moves(*pair.shortest)}, {"jumps", jumps_json(notation, *pair.shortest)}});
  }
  return json;
}

}  // namespace

Status run_pairs(const Arguments& arguments, Caller& caller) {
  const Job job = load_job(arguments.board, caller.client());
  job.require_no_doubt();
  const Board& board = job.only_pegs("'pairs'").board;
  Run run(caller.resources(arguments.resources));
  const SolvedPairs pairs = solve_pairs(job.notation, arguments.solve.shortest, run, caller);
  const auto families =
      std::ranges::count_if(pairs, [](const auto& entry) { return entry.second.first_of_family; });
  if (arguments.format == Format::kJson) {
    Json document = json_document(job);
    document.update({{"pairs", pairs_json(pairs, job.notation)},
                     {"pairs_up_to_symmetry", families},
                     {"seconds", run.seconds()}});
    caller.write(to_text(document, arguments.one_line));
    return Status::kDone;
  }
  const std::string list =
      pair_list(pairs, job.notation, arguments.format == Format::kCsv).render(arguments.format);
  const std::string matrix = pair_matrix(pairs, job.notation).render(arguments.format);
  if (arguments.format != Format::kText) {
    caller.write(arguments.format == Format::kCsv ? list : matrix + '\n' + list);
    return Status::kDone;
  }
  caller.write(fmt::format("{}\n\n{}{}\n{}\n{}, and {} up to symmetry{}\n", job.heading(),
                           draw(job.notation, board.full()), job.left_out_note(), matrix,
                           plural(pairs.size(), "solvable pair"), families,
                           pairs.empty() ? "." : ":\n\n" + list.substr(0, list.size() - 1)));
  return Status::kDone;
}

}  // namespace pegs::library
