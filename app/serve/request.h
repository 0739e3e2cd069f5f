// From a request's JSON to a puzzle and the jumps played on it. No text here is ever taken as a file's name.
// Everything throws InputError, naming the field.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "app/json.h"

namespace pegs::app::serve {

Json parse_body(const std::string& body);

std::optional<std::string> text_field(const Json& request, const std::string& name);

// The first choice, if the field is absent.
std::string choice_field(const Json& request, const std::string& name,
                         std::initializer_list<std::string_view> choices);

// A count, as a decimal string or a number.
std::optional<u64> count_field(const Json& request, const std::string& name);

// Reads `board`, `lattice`, `peg`, `empty`, `off`, `start` and `finish`.
Job read_job(const Json& request);

struct Game {
  Job job;
  std::vector<Jump> jumps;
  std::vector<Problem> positions;  // The start, and then the position after each jump.

  const Problem& now() const { return positions.back(); }
};

// The same with one start, and `jumps`.
Game read_game(const Json& request);

}  // namespace pegs::app::serve
