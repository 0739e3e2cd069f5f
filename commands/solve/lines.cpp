#include "commands/solve/lines.h"

#include "commands/report/json.h"

namespace pegs::command {

void SolutionLines::add(std::span<const Jump> jumps) {
  if (context_.takes_fields()) {
    Json& names = listed_.emplace_back(Json::array());
    for (const Jump& jump : jumps) names.push_back(names_[jump.from.index] + '-' + names_[jump.to.index]);
    return;
  }
  if (json_) text_.append(count_ == 0 ? "" : ",").append(between_).push_back('[');
  for (const Jump* before = nullptr; const Jump& jump : jumps) {
    if (json_) text_ += before == nullptr ? "\"" : ",\"";
    if (!json_ && before != nullptr && before->to != jump.from) text_.push_back(' ');
    if (json_ || before == nullptr || before->to != jump.from) text_ += names_[jump.from.index];
    text_.push_back('-');
    text_ += names_[jump.to.index];
    if (json_) text_.push_back('"');
    before = &jump;
  }
  text_.push_back(json_ ? ']' : '\n');
  if (++count_ <= kPromptly || text_.size() >= kBatchBytes) context_.write(std::exchange(text_, ""));
}

void SolutionLines::close(const Report& report) {
  if (!context_.takes_fields())
    return context_.write(json_ ? text_ + between_ + "]," + to_text(report.fields(), *between_ == 0).substr(1)
                                : text_);
  Json fields = report.fields();
  fields["solution_list"] = std::move(listed_);
  context_.write_fields(std::move(fields));
}

}  // namespace pegs::command
