// Small operations on strings that C++20 lacks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pegs {

std::string lower_case(std::string_view text);
std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");

// Of UTF-8.
std::vector<std::string_view> characters_of(std::string_view text);

// Breaks a paragraph into lines for a terminal.
std::string wrapped(std::string_view paragraph);

}  // namespace pegs
