// What Pegs says to people: messages that name options, users' text within them, and numbers with units.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace pegs {

// How a front end writes an option, whose value may be empty. The program's way is "--work-dir DIR".
using Spelling = std::function<std::string(const std::string& name, const std::string& value)>;
std::string as_flag(const std::string& name, const std::string& value);

// The library does not know what its caller types for an option: `--work-dir` at a shell, `work_folder` in a
// program. So a message keeps its options apart from its text, until a front end spells them.
class Message {
 public:
  Message() = default;
  // NOLINTBEGIN(*-explicit-*): any text is a message.
  Message(std::string_view text);
  Message(const char* text) : Message(std::string_view(text)) {}
  Message(const std::string& text) : Message(std::string_view(text)) {}
  // NOLINTEND(*-explicit-*)
  explicit Message(std::integral auto number) : Message(std::to_string(number)) {}

  std::string spelled(const Spelling& spelling = as_flag) const;
  bool empty() const { return parts_.empty(); }

  Message& operator+=(const Message& more);
  friend Message operator+(const Message& first, const Message& second);
  friend Message option(std::string_view name, std::string_view value);

 private:
  struct Part {
    std::string text;
    std::string option = {};  // If this is not empty, the text is its value.
  };
  std::vector<Part> parts_;
};

// The name is one from commands/commands.cpp.
Message option(std::string_view name, std::string_view value = "");

// Text that has one "{}" for each argument. Any other does not compile.
template <size_t kArguments>
struct MessagePattern {
  consteval MessagePattern(const char* given) : text(given) {  // NOLINT(*-explicit-*)
    if (std::ranges::count(text, '{') != kArguments) throw std::logic_error("the pattern does not fit");
  }
  std::string_view text;
};

// Puts the next argument in place of each "{}".
Message filled_in(std::string_view pattern, std::initializer_list<Message> arguments);
template <class... Arguments>
Message format_message(MessagePattern<sizeof...(Arguments)> pattern, const Arguments&... arguments) {
  return filled_in(pattern.text, {Message(arguments)...});
}

// Users' text, with its control characters spelled out; and the same in quotes, and shortened.
std::string printable(std::string_view text);
std::string in_quotes(std::string_view text);

// The name within a couple of typing slips of `typed`, if there is one.
std::optional<std::string> closest(std::string_view typed, const std::vector<std::string>& names);

// "did you mean 'x'?", or else "choose from a, b, c".
std::string suggest_or_list(std::string_view typed, const std::vector<std::string>& names);

// Abseil's functions, for std::string_view. Debian builds abseil with a string_view of its own.
std::string lower_case(std::string_view text);
std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");
std::string replaced(std::string_view text, std::string_view part, std::string_view with);
std::vector<std::string> split(std::string_view text, char separator);

// What `string_of` gives for each item.
std::vector<std::string> strings_of(const auto& items, auto string_of) {
  std::vector<std::string> strings;
  strings.reserve(std::size(items));
  for (const auto& item : items) strings.emplace_back(std::invoke(string_of, item));
  return strings;
}

// Without any of the padding's characters at either end.
std::string_view trimmed(std::string_view text, std::string_view padding);

// Of UTF-8.
std::vector<std::string_view> characters_of(std::string_view text);

// Breaks a paragraph into lines for a terminal.
std::string wrapped(std::string_view paragraph);

// A whole number of at most 18 digits, and nothing else.
std::optional<std::uint64_t> parse_number(std::string_view text);

// "300M", "1.5GiB" or plain bytes; K, M, G and T are powers of 1024.
std::optional<std::uint64_t> parse_size(std::string_view text);

// "30s", "500ms", "2m", "1h" or plain seconds.
std::optional<double> parse_seconds(std::string_view text);

// "1,234,567"
std::string grouped(std::string_view digits);

// "1 jump", "1,024 jumps"
std::string plural(std::string_view digits, std::string_view noun);
inline std::string plural(std::uint64_t number, std::string_view noun) {
  return plural(std::to_string(number), noun);
}

// "35 µs", "1.25 s", "3 min 20 s", "240,000 years"
std::string describe_seconds(double seconds);

// "1.5 GiB", and so on up to "3.1e+20 bytes".
std::string describe_bytes(double bytes);

// The same, but rounded up, so that it is enough.
std::string describe_need(double bytes);

}  // namespace pegs
