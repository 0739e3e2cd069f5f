// Turns a file's bytes into lines of UTF-8, and lines into words and characters.
#pragma once

#include <algorithm>
#include <map>
#include <string_view>

#include "engine/errors.h"
#include "engine/puzzle.h"

namespace pegs {

inline constexpr size_t kMostInputBytes = size_t{1} << 20;
inline constexpr size_t kNowhere = std::string_view::npos;
inline constexpr std::string_view kDigits = "0123456789";
inline constexpr std::string_view kPunctuation = " \t,;|\"'";

// Takes UTF-8, UTF-16 and Windows-1252, with any line ending. Spaces and quotes of every kind become plain
// ones, and invisible marks are dropped. Throws InputError for more than kMostInputBytes.
std::vector<Line> decode_lines(std::string_view bytes);

using Words = std::vector<std::string_view>;
Words characters_of(std::string_view text);
Words words_of(std::string_view text, std::string_view between = kPunctuation);
std::string_view trimmed(std::string_view text, std::string_view padding = kPunctuation);

using Symbols = std::initializer_list<std::string_view>;
inline bool among(std::string_view text, Symbols list) { return std::ranges::count(list, text) != 0; }
inline bool has_any(std::string_view text, std::string_view of) { return text.find_first_of(of) != kNowhere; }
inline bool has_only(std::string_view text, std::string_view of) {
  return text.find_first_not_of(of) == kNowhere;
}

// "line 2, column 5: cause", where `at` counts bytes from 0.
InputError error_at(const Line& line, size_t at, std::string_view cause);

// The places of the keys that differ from the commonest. A refusal blames the first, which is likelier to be
// the slip than the first that differs from the top row.
template <class Key>
std::vector<size_t> odd_ones(const std::vector<Key>& keys) {
  std::map<Key, int> votes;
  for (const Key& key : keys) ++votes[key];
  const auto usual = std::ranges::max_element(keys, {}, [&](const Key& key) { return votes[key]; });
  std::vector<size_t> odd;
  for (size_t at = 0; at < keys.size(); ++at) {
    if (keys[at] != *usual) odd.push_back(at);
  }
  return odd;
}

}  // namespace pegs
