// The command "replay".
#pragma once

#include "commands/request/input.h"
#include "commands/request/job.h"

namespace pegs::command {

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

}  // namespace pegs::command
