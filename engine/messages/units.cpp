// Numbers, sizes and times as people write and read them.
#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <map>

#include "engine/messages/messages.h"

namespace pegs {
namespace {

// A number above zero times its unit.
std::optional<double> measure(std::string_view text, const std::map<std::string, double>& units) {
  double number = 0;
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
  if (error != std::errc() || !std::isfinite(number) || number <= 0) return std::nullopt;
  text.remove_prefix(end - text.data());
  const auto unit = units.find(lower_case(text.substr(text.starts_with(' ') ? 1 : 0)));
  if (unit == units.end()) return std::nullopt;
  return number * unit->second;
}

}  // namespace

std::optional<std::uint64_t> parse_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || text.size() > 18) return std::nullopt;
  return number;
}

std::optional<std::uint64_t> parse_size(std::string_view text) {
  std::map<std::string, double> units{{"", 1}, {"b", 1}};
  for (double scale = 1; const std::string prefix : {"k", "m", "g", "t"}) {
    units[prefix] = units[prefix + "b"] = units[prefix + "ib"] = scale *= 1024;
  }
  const auto bytes = measure(text, units);
  if (!bytes || *bytes < 1 || *bytes > 0x1p60) return std::nullopt;
  return static_cast<std::uint64_t>(*bytes);
}

std::optional<double> parse_seconds(std::string_view text) {
  const auto seconds = measure(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}});
  return seconds > 1e9 ? std::nullopt : seconds;
}

std::string grouped(std::string_view digits) {
  std::string text(digits);
  if (digits.find_first_not_of("0123456789") != std::string_view::npos) return text;
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string plural(std::string_view digits, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(digits), noun, digits == "1" ? "" : "s");
}

std::string describe_seconds(double seconds) {
  if (seconds < 0.9995e-3) return fmt::format("{:.0f} µs", seconds * 1e6);
  if (seconds < 0.9995) return fmt::format("{:.3g} ms", seconds * 1e3);
  if (seconds < 100) return fmt::format("{:.3g} s", seconds);
  const double days = seconds / 86'400;
  if (const double years = days / 365.25; years >= 2) {
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(years)) - 1));  // Two digits.
    return years < 1e12 ? plural(std::llround(std::round(years / unit) * unit), "year")
                        : fmt::format("{:.1e} years", years);
  }
  if (days >= 2) return fmt::format("{:.0f} days", days);
  const auto whole = static_cast<std::uint64_t>(seconds);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string describe_need(double bytes) {
  const double unit = std::pow(1024, std::floor(std::log2(bytes) / 10));
  const double step = bytes / unit < 10 ? unit / 10 : unit;
  return describe_bytes((std::floor(bytes / step) + 1) * step);
}

std::string describe_bytes(double bytes) {
  if (bytes < 1024) return fmt::format("{:.0f} bytes", bytes);
  double scaled = bytes;
  for (const char* unit : {"KiB", "MiB", "GiB", "TiB", "PiB"}) {
    scaled /= 1024;
    if (scaled < 1024) return fmt::format("{:.{}f} {}", scaled, scaled < 10 ? 1 : 0, unit);
  }
  return fmt::format("{:.1e} bytes", bytes);
}

}  // namespace pegs
