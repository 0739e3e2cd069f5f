// What this program was built from. The build writes the definitions.
#pragma once

#include <string_view>

namespace pegs::command {

std::string_view version();
std::string_view commit();
std::string_view compiler();

}  // namespace pegs::command
