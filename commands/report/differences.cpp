#include "commands/report/differences.h"

#include <cmath>

#include "engine/messages/messages.h"

namespace pegs::command {
namespace {

bool same_figure(const Json& expected, const Json& computed) {
  if (!expected.is_number_float() || !computed.is_number()) return expected == computed;
  return std::abs(computed.get<double>() - expected.get<double>()) <= 2e-9 * std::abs(expected.get<double>());
}

// NOLINTNEXTLINE(misc-no-recursion)
void add_differences(const Json& expected, const Json& computed, const std::string& path,
                     std::vector<Difference>& found) {
  const std::string prefix = path.empty() ? "" : path + ".";
  if (expected.is_array() && computed.is_array()) {
    for (size_t index = 0; index < std::max(expected.size(), computed.size()); ++index) {
      add_differences(index < expected.size() ? expected[index] : Json(),
                      index < computed.size() ? computed[index] : Json(), prefix + std::to_string(index),
                      found);
    }
  } else if (expected.is_object() && computed.is_object()) {
    for (const auto& [name, value] : expected.items())
      add_differences(value, computed.value(name, Json()), prefix + name, found);
    for (const auto& [name, value] : computed.items()) {
      if (!expected.contains(name)) found.push_back({prefix + name, Json(), value});
    }
  } else if (!same_figure(expected, computed)) {
    found.push_back({path, expected, computed});
  }
}

}  // namespace

std::vector<Difference> differences(const Json& expected, const Json& computed, const std::string& path) {
  std::vector<Difference> found;
  add_differences(as_plain_json(expected), as_plain_json(computed), path, found);
  return found;
}

std::string figure_in_words(const Json& figure) {
  if (figure.is_null()) return "nothing";
  if (figure.is_structured()) return plural(figure.flatten().size(), "figure");
  return figure.is_string() ? printable(figure.get<std::string>()) : figure.dump();
}

}  // namespace pegs::command
