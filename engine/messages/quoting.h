// Users' text inside messages, so that it stays text.
#pragma once

#include <string>
#include <string_view>

namespace pegs {

// Control characters are spelled out.
std::string printable(std::string_view text);

// The same in quotes, and shortened.
std::string in_quotes(std::string_view text);

}  // namespace pegs
