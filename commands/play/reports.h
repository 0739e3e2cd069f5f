// The commands that serve a game in progress. They have only JSON.
#pragma once

#include "commands/report/json.h"

namespace pegs::command {

// "game": a board, and each position of the jumps played on it.
struct GameReport : Report {
  Job job;
  bool with_picture;

  GameReport(Job given, const Arguments& arguments, RequestContext& /*context*/)
      : job(std::move(given)), with_picture(arguments.picture) {}
  Json fields() const override;
};

// "hints": the solutions that remain after each legal jump.
struct HintsReport : Report {
  Job job;
  Count solutions;
  std::vector<std::pair<Jump, Count>> by_jump;
  std::optional<std::vector<Jump>> solution;
  std::optional<size_t> lost_after;

  HintsReport(Job given, const Arguments& arguments, RequestContext& context);
  Json fields() const override;
};

// "puzzle": a new start that can be solved.
struct PuzzleReport : Report {
  Job job;
  PegProblem problem;

  PuzzleReport(Job given, const Arguments& arguments, RequestContext& context);
  Json fields() const override;
};

// "search": an excerpt of the plain search.
Status run_search(const Arguments& arguments, RequestContext& context);

}  // namespace pegs::command
