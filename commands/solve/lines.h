// Solutions come by the million, so each is written straight from the holes' names, and they go out in
// batches.
#pragma once

#include "commands/request/context.h"

namespace pegs::command {

class SolutionLines {
 public:
  SolutionLines(const Notation& notation, const Arguments& arguments, RequestContext& context)
      : names_(notation.names(notation.board().full())),
        json_(arguments.format == Format::kJson),
        between_(arguments.one_line ? "" : "\n"),
        context_(context),
        text_(json_ ? "{\"solution_list\": [" : "") {}

  void add(std::span<const Jump> jumps);

  // In JSON the report's fields follow the list.
  void close(const Report& report);

 private:
  static constexpr u64 kPromptly = 1000;
  static constexpr size_t kBatchBytes = 1 << 15;

  std::vector<std::string> names_;
  bool json_;
  const char* between_;
  RequestContext& context_;
  std::string text_;
  Json listed_ = Json::array();  // For a caller that takes fields.
  u64 count_ = 0;
};

}  // namespace pegs::command
