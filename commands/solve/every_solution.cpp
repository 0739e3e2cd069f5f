// "solve" with the option "all".
#include "commands/solve/reports.h"

namespace pegs::command {
namespace {

// Solutions come by the million, so they are written without a report for each, and go out in batches.
class SolutionLines {
 public:
  SolutionLines(const Notation& notation, const Arguments& arguments, RequestContext& context)
      : notation_(notation),
        json_(arguments.format == Format::kJson),
        between_(arguments.one_line ? "" : "\n"),
        context_(context),
        text_(json_ ? "{\"solution_list\": [" : "") {}

  void add(std::span<const Jump> jumps) {
    if (context_.takes_fields()) return listed_.push_back(notation_.names(jumps));
    if (json_) text_.append(count_ == 0 ? "" : ",").append(between_);
    notation_.append(jumps, json_ ? JumpForm::kJson : JumpForm::kMoves, text_);
    if (!json_) text_ += '\n';
    if (++count_ <= kPromptly || text_.size() >= kBatchBytes) context_.write(std::exchange(text_, ""));
  }

  // In JSON the report's fields follow the list.
  void close(const Report& report) {
    if (!context_.takes_fields())
      return context_.write(
          json_ ? text_ + between_ + "]," + to_text(report.fields(), *between_ == 0).substr(1) : text_);
    Json fields = report.fields();
    fields["solution_list"] = std::move(listed_);
    context_.write_fields(std::move(fields));
  }

 private:
  static constexpr u64 kPromptly = 1000;
  static constexpr size_t kBatchBytes = 1 << 15;

  const Notation& notation_;
  bool json_;
  const char* between_;
  RequestContext& context_;
  std::string text_;
  Json listed_ = Json::array();  // For a caller that takes fields.
  u64 count_ = 0;
};

}  // namespace

Listing::Listing(Job given, const Arguments& arguments, RequestContext& context,
                 absl::FunctionRef<bool(std::span<const Jump>)> take)
    : job(std::move(given)) {
  job.require_unambiguous();
  const Problem& problem = job.only_problem(option("all"));
  const SolveOptions options = solve_options(job, arguments, context);
  Run run(context.resources(arguments.resources));
  const auto count_and_take = [&](std::span<const Jump> jumps) {
    ++listed;
    return complete = take(jumps) && listed != arguments.solve.limit;
  };
  result = spell_options(for_each_solution(problem, options, run, count_and_take), context);
  if (!result.limit) return;
  complete = false;
  if (!arguments.solve.options.shortest || listed > 0) result.jumps.reset();
}

Json Listing::fields() const {
  Json document = json_record(job);
  document.update(solve_json(job, job.cases.front().problem, result));
  document.update({{"listed", Count(listed)}, {"complete", complete}});
  return document;
}

Status list_solutions(const Job& job, const Arguments& arguments, RequestContext& context) {
  SolutionLines lines(job.notation, arguments, context);
  const Listing listing(job, arguments, context, [&](std::span<const Jump> jumps) {
    lines.add(jumps);
    return true;
  });
  lines.close(listing);
  if (arguments.format != Format::kJson && listing.result.outcome != Outcome::kSolved) {
    const std::string why = solve_text(job, job.cases.front().problem, listing.result, false);
    context.note(why.substr(0, why.size() - 1));
  }
  return status_of(listing.result.outcome);
}

}  // namespace pegs::command
