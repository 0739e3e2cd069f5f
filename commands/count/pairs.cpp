// The command "pairs".
#include <fmt/format.h>

#include "commands/count/reports.h"
#include "commands/report/table.h"
#include "enumerate/questions/counter.h"

namespace pegs::command {
namespace {

// Empty at a limit.
std::optional<std::vector<Jump>> shortest_of(const PegProblem& problem, Run& run,
                                             std::optional<LimitReached>& limit) {
  const SolveResult result = solve(problem, {.shortest = true}, run);
  if (result.outcome == Outcome::kImpossible)
    throw CheckFailed("a pair was counted, and then could not be solved");
  if (!limit) limit = result.limit;
  return result.limit ? std::nullopt : result.jumps;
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

Table pair_matrix(const SolvedPairs& pairs, Position starts, const Notation& notation) {
  std::vector<Table::Column> columns{{"from", kWords}};
  for (const Hole finish : notation.board().holes()) columns.push_back({notation.name(finish)});
  Table table(columns);
  for (const Hole start : starts.holes()) {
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
    Json& own =
        json[notation.name(holes.first)][notation.name(holes.second)] = {{"solutions", pair.solutions}};
    if (pair.shortest)
      own.update({{"fewest_moves", count_moves(*pair.shortest)}, {"jumps", notation.names(*pair.shortest)}});
  }
  return json;
}

}  // namespace

PairsReport::PairsReport(Job given, const Arguments& arguments, RequestContext& context)
    : job(std::move(given)) {
  job.require_unambiguous();
  const Board& board = job.only_pegs("'pairs'").board;
  const bool shortest = arguments.solve.options.shortest;
  Run run(context.resources(arguments.resources));
  const auto begin = [&](Hole start, std::optional<Hole> finish, double done) {
    context.begin(job.notation.name(start) + " to " + (finish ? job.notation.name(*finish) : "every hole"),
                  done);
  };
  PairCounts counts = count_pairs(board, run, begin);
  for (double done = 0; const PairFamily& family : counts.families) {
    SolvedPair own{family.solutions.value_or(0), std::nullopt, true};
    if (shortest && family.solutions && !unfinished_starts.has(family.start)) {
      begin(family.start, family.finish, done / static_cast<double>(counts.families.size()));
      own.shortest = shortest_of(family.problem(board), run, counts.limit);
    }
    ++done;
    for (const Symmetry& symmetry : symmetries(board)) {
      SolvedPair image = own;
      own.first_of_family = false;
      for (Jump& jump : image.shortest ? std::span(*image.shortest) : std::span<Jump>())
        jump = {symmetry(jump.from), symmetry(jump.over), symmetry(jump.to)};
      pairs.try_emplace({symmetry(family.start), symmetry(family.finish)}, image);
      if (!family.solutions || (shortest && !own.shortest)) unfinished_starts.add(symmetry(family.start));
    }
  }
  std::erase_if(pairs, [&](const auto& entry) { return unfinished_starts.has(entry.first.first); });
  if (counts.limit) unfinished = {context.spell_options(*counts.limit)};
  for (const std::string& start : job.notation.names(unfinished_starts))
    unfinished->starts.push_back({start});
  seconds = run.seconds();
}

ptrdiff_t PairsReport::families() const {
  return std::ranges::count_if(pairs, [](const auto& entry) { return entry.second.first_of_family; });
}

Json PairsReport::fields() const {
  Json document = json_record(job);
  document["pairs"] = pairs_json(pairs, job.notation);
  if (unfinished) unfinished->add_to(document);
  if (!unfinished) document["pairs_up_to_symmetry"] = families();
  document["seconds"] = seconds;
  return document;
}

std::string PairsReport::text(Format format) const {
  const Position starts = job.notation.board().full() ^ unfinished_starts;
  if (starts.empty()) return "";
  const std::string list = pair_list(pairs, job.notation, format == Format::kCsv).render(format);
  const std::string matrix = pair_matrix(pairs, starts, job.notation).render(format);
  if (format != Format::kText) return format == Format::kCsv ? list : matrix + '\n' + list;
  return fmt::format("{}\n\n{}\n{}\n{}{}, and {} up to symmetry{}\n", job.heading(),
                     job.drawing_of_starts(false), matrix, unfinished ? "From these starts: " : "",
                     plural(pairs.size(), "solvable pair"), families(),
                     pairs.empty() ? "." : ":\n\n" + list.substr(0, list.size() - 1));
}

}  // namespace pegs::command
