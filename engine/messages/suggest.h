// Guesses the name that a mistyped one was meant to be.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pegs {

// The name within a couple of typing slips of `typed`, if there is one.
std::optional<std::string> closest(std::string_view typed, const std::vector<std::string>& names);

// "did you mean 'x'?", or else "choose from a, b, c".
std::string suggest_or_list(std::string_view typed, const std::vector<std::string>& names);

}  // namespace pegs
