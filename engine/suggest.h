// Helpers for messages about mistyped names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pegs {

// The user's text in quotes, shortened, with control characters spelled out so that it stays text.
std::string in_quotes(std::string_view text);

// The same without quotes or shortening.
std::string printable(std::string_view text);

std::string lower_case(std::string_view text);
std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");

// The name within a couple of typing slips of `typed`, if there is one.
std::optional<std::string> closest(std::string_view typed, const std::vector<std::string>& names);

// "did you mean 'x'?", or else "choose from a, b, c".
std::string suggest_or_list(std::string_view typed, const std::vector<std::string>& names);

}  // namespace pegs
