#include "library/profile/chart.h"

#include <fmt/format.h>

#include <cmath>

#include "library/profile/report.h"
#include "library/report/markup.h"
#include "words/units.h"

namespace pegs::library {
namespace chart {
namespace {

double power_of(double seconds) { return std::log10(std::max(1e-6, seconds)); }

}  // namespace

std::string text_at(double x, double y, std::string_view style, std::string_view words) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' class='{}'>{}</text>\n", x, y + 4, style, as_markup(words));
}

std::string line(double from_x, double from_y, double to_x, double to_y, std::string_view style) {
  return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' class='{}'/>\n", from_x, from_y, to_x, to_y,
                     style);
}

std::string dot(double x, double y, std::string_view style, int radius) {
  return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}' class='{}'/>\n", x, y, radius, style);
}

Decades::Decades(const Study& study) {
  for (const Experiment& experiment : study.experiments) {
    for (const Trial& trial : experiment.trials) {
      if (!trial.finished()) continue;
      first = std::min(first, static_cast<int>(std::floor(power_of(trial.search_seconds().least))));
      last = std::max(
          {last, first + 1, static_cast<int>(std::ceil(power_of(trial.seconds_with_set_up().most)))});
    }
  }
}

double Decades::fraction(double seconds) const { return (power_of(seconds) - first) / (last - first); }

// Dots, because on such an axis a bar has no zero to start from.
std::string dot_panel(const Study& study, int& y) {
  constexpr int kLeft = 160;
  constexpr int kRight = 570;
  const Decades decades(study);
  const auto at = [&](double seconds) { return kLeft + (kRight - kLeft) * decades.fraction(seconds); };
  const std::vector<Trial>& trials = study.experiments.front().trials;
  std::string svg = text_at(16, y, "title", study.title()) + dot(606, y, "search") +
                    text_at(660, y, "end faint", "search") + text_at(745, y, "end faint", "with set-up") +
                    dot(754, y, "total", 4);
  const int top = y + kRow / 2;
  const int bottom = top + kRow * static_cast<int>(trials.size());
  for (int power = decades.first; power <= decades.last; ++power) {
    const double seconds = std::pow(10, power);
    svg += line(at(seconds), top, at(seconds), bottom, "grid") +
           text_at(at(seconds), bottom + 12, "middle faint", describe_seconds(seconds));
  }
  for (const Trial& trial : trials) {
    svg += text_at(kLeft - 14, y += kRow, "end", trial.label);
    if (!trial.finished()) {
      svg +=
          text_at(kLeft + 8, y, "faint small", trial.unfinished ? trial.progress_in_words() : trial.left_out);
      continue;
    }
    const Range search = trial.search_seconds();
    const double total = trial.seconds_with_set_up().median;
    svg += line(at(search.median), y, at(total), y, "link") + dot(at(total), y, "total");
    svg += line(at(search.least), y, at(search.most), y, "range") + dot(at(search.median), y, "search");
    svg += text_at(660, y, "end", describe_seconds(search.median)) +
           text_at(745, y, "end", describe_seconds(total));
  }
  y = bottom + 2 * kRow;
  return svg;
}

}  // namespace chart

std::string profile_svg(const ProfileReport& report) {
  std::string body = chart::text_at(16, 22, "faint", report.job.heading());
  int y = 56;
  for (const Study& study : report.studies) {
    const bool curves = study.by_depth || study.by_symmetry || study.by_cache || study.by_threads;
    body += curves ? chart::curve_panel(study, y) : chart::dot_panel(study, y);
  }
  return fmt::format(
      R"(<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' role='img'>
<title>Time taken by each memo strategy</title>
<style>
text {{ font: 13px system-ui, sans-serif; fill: #23211d }} .small {{ font-size: 10.5px }}
.title {{ font-weight: 600; font-size: 14px }} .end {{ text-anchor: end }} .middle {{ text-anchor: middle }}
.faint {{ fill: #6b665c }} .grid {{ stroke: #e2ded4 }} .link {{ stroke: #b4541e; stroke-dasharray: 2 3 }}
.range {{ stroke: #1f5f8b; stroke-width: 3 }} .search {{ fill: #1f5f8b }}
.total {{ fill: #fff; stroke: #b4541e; stroke-width: 2 }}
.curve {{ stroke: currentColor; stroke-width: 2 }} .point {{ fill: currentColor }} .dashed {{ stroke-dasharray: 5 4 }}
.guess {{ fill: #fff; stroke: currentColor; stroke-width: 2 }}
</style>
<rect width='{0}' height='{1}' fill='#fff'/>
{2}</svg>
)",
      chart::kWidth, y - chart::kRow + 4, body);
}

}  // namespace pegs::library
