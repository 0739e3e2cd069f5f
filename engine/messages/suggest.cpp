#include "engine/messages/suggest.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/messages/text.h"

namespace pegs {
namespace {

size_t edit_distance(std::string_view first, std::string_view second) {
  std::vector<size_t> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : first) {
    size_t diagonal = row[0]++;
    for (size_t at = 1; at < row.size(); ++at) {
      const size_t best =
          std::min({row[at] + 1, row[at - 1] + 1, diagonal + (letter == second[at - 1] ? 0 : 1)});
      diagonal = std::exchange(row[at], best);
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> closest(std::string_view typed, const std::vector<std::string>& names) {
  if (names.empty() || typed.size() > 64) return std::nullopt;
  const auto distance = [lower = lower_case(typed)](const std::string& name) {
    return edit_distance(lower, name);
  };
  const std::string best = std::ranges::min(names, {}, distance);
  if (distance(best) > std::min<size_t>(2, best.size() / 2)) return std::nullopt;
  return best;
}

std::string suggest_or_list(std::string_view typed, const std::vector<std::string>& names) {
  const auto best = closest(typed, names);
  return best ? "did you mean '" + *best + "'?" : "choose from " + joined(names);
}

}  // namespace pegs
