// What a command answers with. Its text, its JSON and Python's values are all made from it, last.
#pragma once

#include <nlohmann/json.hpp>
#include <pegs/request.h>

#include "commands/request/arguments.h"

namespace pegs::command {

using Json = nlohmann::ordered_json;
using Status = Result::Status;

// A count has a type of its own among the fields, until JSON makes a decimal string of it, or Python an int.
// This gives its digits.
std::optional<std::string> count_in(const Json& field);

// With only the types that JSON has.
Json as_plain_json(const Json& fields);
std::string to_text(const Json& fields, bool one_line);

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

namespace pegs {

void to_json(command::Json& json, const Count& count);

}  // namespace pegs
