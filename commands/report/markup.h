// Users' text inside SVG and HTML, so that it stays text.
#pragma once

#include <string>
#include <string_view>

namespace pegs::command {

// For an element's content. Bytes that are not UTF-8, as in a file's name, become U+FFFD.
std::string as_markup(std::string_view text);

}  // namespace pegs::command
