// The commands "solve" and "replay".
#pragma once

#include "commands/report/json.h"

namespace pegs::command {

// A request's options as the solver takes them, with the known solution replayed and the work folder open.
// Throws InputError.
SolveOptions solve_options(const Job& job, const Arguments& arguments, RequestContext& context);

// Returns `result` with the options in its messages named as the caller writes them.
SolveResult spell_options(SolveResult result, const RequestContext& context);

struct SolveReport : Report {
  struct Timed {
    SolveResult result;
    double seconds = 0;
  };

  Job job;
  bool boards;
  std::vector<Timed> starts;  // One for each of the job's cases.
  size_t shown = 0;           // Those whose text has gone out early.
  double seconds = 0;

  // Runs the solver. Each start's text may be written as it finishes, and `text` then gives only the rest.
  SolveReport(Job given, const Arguments& arguments, RequestContext& context);
  Json fields() const override;
  std::string text_of(size_t start) const;
  std::string text(Format format) const override;
  Status status() const override;
};

// Every solution, or the first so many. `take` gets each, and may return false to stop.
struct Listing : Report {
  Job job;
  SolveResult result;
  u64 listed = 0;
  bool complete = true;

  Listing(Job given, const Arguments& arguments, RequestContext& context,
          absl::FunctionRef<bool(std::span<const Jump>)> take);
  Json fields() const override;
};

struct ReplayReport : Report {
  struct Illegal {
    std::string jump, reason;
  };

  Job job;
  std::vector<Jump> jumps;  // Up to any that is illegal.
  Problem reached;
  std::optional<Illegal> illegal;
  std::vector<Line> left_out;
  std::string advice;

  ReplayReport(Job given, const Arguments& arguments, RequestContext& context);
  ReplayReport(Job given, const Input& moves, const Arguments& arguments, RequestContext& context);
  Json fields() const override;
  std::string text(Format format) const override;
  Status status() const override { return illegal ? Status::kNo : Status::kDone; }
};

Status run_solve(const Arguments& arguments, RequestContext& context);
Status run_replay(const Arguments& arguments, RequestContext& context);
Status status_of(Outcome outcome);
Status list_solutions(const Job& job, const Arguments& arguments, RequestContext& context);

// Numbered moves; with `boards`, numbered jumps and the board after each.
std::string move_list(const Job& job, Problem problem, std::span<const Jump> jumps, bool boards);

std::string solve_text(const Job& job, const Problem& problem, const SolveResult& result, bool boards);
Json solve_json(const Job& job, const Problem& problem, const SolveResult& result);

}  // namespace pegs::command
