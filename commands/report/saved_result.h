// The JSON that `count`, `solve` or `pairs` printed, read back.
#pragma once

#include <optional>

#include "commands/request/fields.h"
#include "commands/request/input.h"

namespace pegs::command {

// Empty unless the input is a JSON object with a `schema`. Throws InputError for a schema that is too new.
std::optional<Json> saved_result_in(const Input& input);

// A result's start, as the option takes it, on a board of that many holes.
std::string saved_start(const Json& result, int holes);

}  // namespace pegs::command
