// Options inside messages. The library does not know what its caller types for an option: `--work-dir` at a
// shell, `work_folder` in a program. So a message carries the option's name and value as data, and each front
// end spells them when it shows the message.
//
// The data sits between control characters. Users' text cannot forge them, since it enters a message only
// through `printable` or `in_quotes`.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace pegs {

// The value may be empty.
using Spelling = std::function<std::string(const std::string& name, const std::string& value)>;

// A piece of a message. The name is one from commands/request/commands.cpp.
std::string option(std::string_view name, std::string_view value = "");

std::string spelled(std::string_view message, const Spelling& spelling);

// "--work-dir DIR"
std::string as_flag(const std::string& name, const std::string& value);

}  // namespace pegs
