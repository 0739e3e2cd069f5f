// A report's fields, each with its type, and how they become JSON. Two types go beyond JSON's: a count, and a
// number that is a key.
#pragma once

#include <nlohmann/json.hpp>

#include <optional>

#include "enumerate/core/count.h"

namespace pegs::command {

using Json = nlohmann::ordered_json;

// The digits of a field that is a count.
std::optional<std::string> count_in(const Json& field);

// A key that is a number, such as a number of moves. JSON writes its digits, and Python has an int.
std::string number_key(int number);
std::optional<int> number_in_key(std::string_view key);

// With only the types that JSON has.
Json as_plain_json(const Json& fields);
std::string to_text(const Json& fields, bool one_line);

}  // namespace pegs::command

namespace pegs {

// A count keeps its type until JSON makes a decimal string of it, or Python an int.
void to_json(command::Json& json, const Count& count);

}  // namespace pegs
