#include "library/solve/lines.h"

namespace pegs::library {

void SolutionLines::add(std::span<const Jump> jumps) {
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
  if (++count_ <= kPromptly || text_.size() >= kBatchBytes) flush();
}

}  // namespace pegs::library
