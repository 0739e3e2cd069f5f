// A study as a line chart: the search's time against the first thing that varies, with a curve for each
// strategy and each value of whatever else does.
#include <fmt/format.h>

#include <cmath>

#include "library/profile/chart.h"
#include "words/units.h"

namespace pegs::library::chart {
namespace {

constexpr double kPlotLeft = 80;
constexpr double kPlotRight = 540;
constexpr int kPlotHeight = 260;
constexpr std::array kColours{"#1f5f8b", "#d55e00", "#00875f", "#b5548a", "#a67c00",
                              "#3d9fd6", "#6a3d9a", "#8c510a", "#c1121f", "#5c7c00"};

enum class Across { kDepth, kCache, kThreads, kSymmetry };

struct Point {
  std::optional<double> x;  // Empty for a strategy that is the same all the way across.
  const Trial* trial;
};

struct Curve {
  std::string name;
  std::vector<Point> points;
};

struct Curves {
  std::vector<Curve> all;
  std::map<double, std::string> ticks;

  void add(const Study& study, Across across, const Experiment& experiment, const Trial& trial) {
    const std::string cache = describe_bytes(static_cast<double>(trial.cache_bytes.value_or(0)));
    const std::string symmetry = experiment.symmetry ? "on" : "off";
    std::string name = trial.name;
    if (study.by_cache && across != Across::kCache && trial.cache_bytes) name += " " + cache;
    if (study.by_threads && across != Across::kThreads) name += fmt::format(" ×{}", trial.threads);
    if (study.by_symmetry && across != Across::kSymmetry) name += ", symmetry " + symmetry;
    std::optional<double> x;
    const auto place = [&](double at, const std::string& tick) { ticks[x.emplace(at)] = tick; };
    if (across == Across::kDepth) place(experiment.depth.value(), std::to_string(experiment.depth.value()));
    if (across == Across::kThreads) place(std::log2(trial.threads), std::to_string(trial.threads));
    if (across == Across::kSymmetry) place(experiment.symmetry ? 1 : 0, symmetry);
    if (across == Across::kCache && trial.cache_bytes) place(std::log2(*trial.cache_bytes), cache);
    const auto known = std::ranges::find(all, name, &Curve::name);
    (known == all.end() ? all.emplace_back(Curve{name}) : *known).points.push_back({x, &trial});
  }
};

struct Plot {
  Decades decades;
  double least, most;
  double top;

  double x_of(double x) const {
    return kPlotLeft + 14 + (kPlotRight - kPlotLeft - 28) * (x - least) / std::max(most - least, 1e-9);
  }
  double y_of(double seconds) const {
    return top + kPlotHeight * (1 - std::min(1.0, decades.fraction(seconds)));
  }

  std::string draw(Curve curve, const std::string& style) const {
    std::ranges::stable_sort(curve.points, {}, &Point::x);
    std::string svg;
    std::optional<std::pair<double, double>> before;
    for (const auto& [across, trial] : curve.points) {
      const double x = x_of(across.value_or(most));
      if (!trial->finished()) {
        if (trial->unfinished)
          svg += dot(x, y_of(trial->unfinished->estimate.value_or(trial->unfinished->seconds)), "guess", 4);
        before.reset();
        continue;
      }
      const Range range = trial->search_seconds();
      const double y = y_of(range.median);
      if (!across) before = {x_of(least), y};
      if (before) svg += line(before->first, before->second, x, y, style);
      svg += line(x, y_of(range.least), x, y_of(range.most), "curve") + dot(x, y, "point", 3);
      before = {x, y};
    }
    return svg;
  }
};

}  // namespace

std::string curve_panel(const Study& study, int& y) {
  const Across across = study.by_depth     ? Across::kDepth
                        : study.by_cache   ? Across::kCache
                        : study.by_threads ? Across::kThreads
                                           : Across::kSymmetry;
  Curves curves;
  for (const Experiment& experiment : study.experiments) {
    for (const Trial& trial : experiment.trials) curves.add(study, across, experiment, trial);
  }
  std::string svg = text_at(16, y, "title", study.title());
  const Plot plot{Decades(study), curves.ticks.begin()->first, curves.ticks.rbegin()->first,
                  static_cast<double>(y + kRow)};
  const double bottom = plot.top + kPlotHeight;
  for (int power = plot.decades.first; power <= plot.decades.last; ++power) {
    const double at = plot.y_of(std::pow(10, power));
    svg += line(kPlotLeft, at, kPlotRight, at, "grid") +
           text_at(kPlotLeft - 8, at, "end faint", describe_seconds(std::pow(10, power)));
  }
  for (double free_from = 0; const auto& [x, tick] : curves.ticks) {
    const double half = 4.0 * static_cast<double>(tick.size());
    if (plot.x_of(x) - half < free_from) continue;
    svg += text_at(plot.x_of(x), bottom + 14, "middle faint", tick);
    free_from = plot.x_of(x) + half;
  }
  constexpr std::array kAcross{"Depth", "The cache's size", "Threads", "Symmetry"};
  svg += text_at(
      kPlotLeft, bottom + 36, "faint",
      fmt::format(
          "{}, against the search's time. A bar spans the runs, and a ring estimates one that was stopped.",
          kAcross[static_cast<size_t>(across)]));
  double key = plot.top;
  for (size_t index = 0; const Curve& curve : curves.all) {
    const bool sweep = curve.points.front().trial->is_sweep();
    const std::string style = sweep || index >= kColours.size() ? "curve dashed" : "curve";
    svg += fmt::format("<g color='{}'>\n{}{}</g>\n", sweep ? "#6b665c" : kColours[index++ % kColours.size()],
                       plot.draw(curve, style), line(kPlotRight + 16, key, kPlotRight + 38, key, style));
    svg += text_at(kPlotRight + 44, key, "", curve.name);
    key += 20;
  }
  y = static_cast<int>(std::max(bottom + 24, key)) + 2 * kRow;
  return svg;
}

}  // namespace pegs::library::chart
