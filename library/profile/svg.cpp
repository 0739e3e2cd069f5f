// A profile as a chart. The times span four powers of ten, so they are dots on a logarithmic axis: a bar
// there would have no honest place to start.
#include <fmt/format.h>

#include <cmath>

#include "library/profile/experiment.h"
#include "words/units.h"

namespace pegs::library {
namespace {

constexpr int kWidth = 760;
constexpr int kLeft = 160;
constexpr int kRight = 570;
constexpr int kRow = 26;

std::string text_at(double x, int y, std::string_view style, std::string_view words) {
  std::string escaped;
  for (const char letter : words)
    escaped += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : std::string(1, letter);
  return fmt::format("<text x='{:.1f}' y='{}' class='{}'>{}</text>\n", x, y + 4, style, escaped);
}

std::string line(double from_x, int from_y, double to_x, int to_y, std::string_view style) {
  return fmt::format("<path d='M{:.1f} {}L{:.1f} {}' class='{}'/>\n", from_x, from_y, to_x, to_y, style);
}

std::string dot(double x, int y, std::string_view style) {
  return fmt::format("<circle cx='{:.1f}' cy='{}' r='5' class='{}'/>\n", x, y, style);
}

struct Axis {
  int first = 9, last = -9;  // Powers of ten.

  explicit Axis(const Experiment& experiment) {
    for (const Trial& trial : experiment.trials) {
      if (!trial.left_out.empty()) continue;
      first = std::min(
          first, static_cast<int>(std::floor(std::log10(std::max(1e-6, trial.search_seconds().least)))));
      last = std::max(
          {last, first + 1,
           static_cast<int>(std::ceil(std::log10(std::max(1e-6, trial.seconds_with_set_up().most))))});
    }
  }
  double at(double seconds) const {
    return kLeft + (kRight - kLeft) * (std::log10(std::max(1e-6, seconds)) - first) / (last - first);
  }
};

std::string panel(const Experiment& experiment, int& y) {
  const Axis axis(experiment);
  std::string svg = text_at(16, y, "title", experiment.title()) + text_at(660, y, "end faint", "search") +
                    text_at(745, y, "end faint", "with set-up");
  const int bottom = y + kRow * static_cast<int>(experiment.trials.size()) + kRow / 2;
  for (int power = axis.first; power <= axis.last; ++power) {
    const double seconds = std::pow(10, power);
    svg += line(axis.at(seconds), y + kRow / 2, axis.at(seconds), bottom, "grid") +
           text_at(axis.at(seconds), bottom + 12, "middle faint", describe_seconds(seconds));
  }
  for (const Trial& trial : experiment.trials) {
    svg += text_at(kLeft - 14, y += kRow, "end", trial.label);
    if (!trial.left_out.empty()) {
      svg += text_at(kLeft + 8, y, "faint", trial.left_out);
      continue;
    }
    const Range search = trial.search_seconds();
    const double total = trial.seconds_with_set_up().median;
    svg += line(axis.at(search.median), y, axis.at(total), y, "link") + dot(axis.at(total), y, "total");
    svg += line(axis.at(search.least), y, axis.at(search.most), y, "range") +
           dot(axis.at(search.median), y, "search");
    svg += text_at(660, y, "end", describe_seconds(search.median)) +
           text_at(745, y, "end", describe_seconds(total));
  }
  y = bottom + 2 * kRow;
  return svg;
}

}  // namespace

std::string profile_svg(const Job& job, const std::vector<Experiment>& experiments) {
  std::string body = text_at(16, 22, "faint", job.heading()) + dot(560, 22, "search") +
                     text_at(571, 22, "", "search") + dot(645, 22, "total") +
                     text_at(656, 22, "", "with set-up");
  int y = 56;
  for (const Experiment& experiment : experiments) body += panel(experiment, y);
  return fmt::format(
      R"(<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' role='img'>
<title>Time taken by each memo strategy</title>
<style>
text {{ font: 13px system-ui, sans-serif; fill: #23211d }}
.title {{ font-weight: 600; font-size: 14px }} .end {{ text-anchor: end }} .middle {{ text-anchor: middle }}
.faint {{ fill: #6b665c }} .grid {{ stroke: #e2ded4 }} .link {{ stroke: #b4541e; stroke-dasharray: 2 3 }}
.range {{ stroke: #1f5f8b; stroke-width: 3 }} .search {{ fill: #1f5f8b }}
.total {{ fill: #fff; stroke: #b4541e; stroke-width: 2 }}
</style>
<rect width='{0}' height='{1}' fill='#fff'/>
{2}</svg>
)",
      kWidth, y - kRow + 4, body);
}

}  // namespace pegs::library
