// What a command answers with. Its text, its JSON and Python's values are all made from it, last.
#pragma once

#include <pegs/request.h>

#include "commands/request/arguments.h"
#include "commands/request/fields.h"

namespace pegs::command {

using Status = Result::Status;

// The starts that a limit stopped, when a request has several.
struct UnfinishedStarts {
  LimitReached limit;  // In the caller's spelling.
  std::vector<std::vector<std::string>> starts = {};

  Error error(const std::string& finished = "") const;
  void add_to(Json& document) const;
};

struct Report {
  std::optional<UnfinishedStarts> unfinished;

  virtual ~Report() = default;

  virtual Json fields() const = 0;

  // Text, CSV or Markdown. A command that offers none has only JSON.
  virtual std::string text(Format /*format*/) const { return ""; }

  virtual Status status() const { return Status::kDone; }
};

}  // namespace pegs::command
