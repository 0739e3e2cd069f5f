// The charts with two axes. Times span powers of ten, so both are logarithmic.
#include <fmt/format.h>

#include <cmath>

#include "bench/profile/report.h"

namespace pegs::command {
namespace {

constexpr double kPlotLeft = 80, kPlotRight = 540, kPlotHeight = 260;
constexpr std::array kColours{"#2f7fb8", "#d55e00", "#00875f", "#b5548a", "#a67c00",
                              "#3d9fd6", "#8a5cc2", "#8c510a", "#c1121f", "#5c7c00"};

// Times go up, between powers of two or of ten. Each place across has a tick, where there is room for it.
struct Plot {
  double top;
  std::map<double, std::string> ticks = {};
  double least = 1e9, most = 1e-7;

  void include(double seconds) { least = std::min(least, seconds), most = std::max(most, seconds); }
  double base() const { return most > 10 * least ? 10 : 2; }
  double power(double seconds) const { return std::log(seconds) / std::log(base()); }
  int first() const { return static_cast<int>(std::floor(power(std::min(least, most)))); }
  int last() const { return static_cast<int>(std::floor(power(most))) + 1; }
  double bottom() const { return top + kPlotHeight; }

  double y_of(double seconds) const {
    return bottom() - kPlotHeight * std::clamp((power(seconds) - first()) / (last() - first()), 0.0, 1.0);
  }
  double x_of(double place) const {
    const double from = ticks.begin()->first, width = std::max(ticks.rbegin()->first - from, 1e-9);
    return kPlotLeft + 14 + (kPlotRight - kPlotLeft - 28) * (place - from) / width;
  }

  void draw_axes(Chart& chart, std::string_view caption) const {
    for (int step = first(); step <= last(); ++step) {
      const double seconds = std::pow(base(), step);
      chart.grid_line(kPlotLeft, y_of(seconds), kPlotRight, y_of(seconds));
      chart.text(kPlotLeft - 8, y_of(seconds), describe_seconds(seconds), "end", Chart::kFaint);
    }
    for (double free_from = 0; const auto& [place, tick] : ticks) {
      const double half = 4.0 * static_cast<double>(tick.size());
      if (x_of(place) - half < free_from) continue;
      chart.text(x_of(place), bottom() + 14, tick, "middle", Chart::kFaint);
      free_from = x_of(place) + half;
    }
    chart.text(kPlotLeft, bottom() + 36, caption, "start", Chart::kFaint);
  }
};

enum class Across { kDepth, kCache, kThreads, kSymmetry };

struct Curve {
  std::string name;
  // A strategy that is the same all the way across has no place.
  std::multimap<std::optional<double>, const Trial*> points = {};

  void draw(Chart& chart, const Plot& plot, const char* colour, bool dashed) const {
    std::optional<std::pair<double, double>> before;
    for (const auto& [place, trial] : points) {
      const double x = plot.x_of(place.value_or(plot.ticks.rbegin()->first));
      if (!trial->finished()) {
        if (const auto& stop = trial->unfinished)
          chart.dot(x, plot.y_of(stop->estimate.value_or(stop->run.wall_seconds())), colour, true);
        before.reset();
        continue;
      }
      const double y = plot.y_of(trial->seconds());
      const Range range = trial->range(&Sample::wall_seconds);
      if (!place) before = {plot.x_of(plot.ticks.begin()->first), y};
      if (before) chart.line(before->first, before->second, x, y, colour, dashed);
      chart.line(x, plot.y_of(range.least), x, plot.y_of(range.most), colour);
      chart.dot(x, y, colour);
      before = {x, y};
    }
  }
};

// There is a curve for each strategy, and each value of whatever else varies.
void add_point(const Study& study, Across across, const Experiment& experiment, const Trial& trial,
               Plot& plot, std::vector<Curve>& curves) {
  const std::string cache = describe_bytes(static_cast<double>(trial.cache_bytes.value_or(0)));
  const std::string symmetry = experiment.symmetry ? "on" : "off";
  std::string name = trial.name;
  if (study.by_cache && across != Across::kCache && trial.cache_bytes) name += " " + cache;
  if (study.by_threads && across != Across::kThreads) name += fmt::format(" ×{}", trial.threads);
  if (study.by_symmetry && across != Across::kSymmetry) name += ", symmetry " + symmetry;
  std::optional<double> place;
  const auto put = [&](double at, const std::string& tick) { plot.ticks[place.emplace(at)] = tick; };
  if (across == Across::kDepth) put(experiment.depth.value(), std::to_string(experiment.depth.value()));
  if (across == Across::kThreads) put(std::log2(trial.threads), std::to_string(trial.threads));
  if (across == Across::kSymmetry) put(experiment.symmetry ? 1 : 0, symmetry);
  if (across == Across::kCache && trial.cache_bytes) put(std::log2(*trial.cache_bytes), cache);
  for (const Sample& sample : trial.samples) plot.include(sample.wall_seconds());
  const auto known = std::ranges::find(curves, name, &Curve::name);
  (known == curves.end() ? curves.emplace_back(Curve{name}) : *known).points.emplace(place, &trial);
}

}  // namespace

void Chart::curves(const Study& study) {
  const Across across = study.by_depth     ? Across::kDepth
                        : study.by_cache   ? Across::kCache
                        : study.by_threads ? Across::kThreads
                                           : Across::kSymmetry;
  Plot plot{bottom_ + 12};
  std::vector<Curve> all;
  for (const Experiment& experiment : study.experiments) {
    for (const Trial& trial : experiment.trials) add_point(study, across, experiment, trial, plot, all);
  }
  constexpr std::array kAcross{"depth", "the cache's size", "threads", "symmetry"};
  plot.draw_axes(
      *this, fmt::format("Time against {}. A bar spans the runs, and a ring estimates one that was stopped.",
                         kAcross[static_cast<size_t>(across)]));
  double key = plot.top;
  for (size_t index = 0; const Curve& curve : all) {
    const bool sweep = curve.points.begin()->second->is_sweep(), dashed = sweep || index >= kColours.size();
    const char* colour = sweep ? "#8d8779" : kColours[index++ % kColours.size()];
    curve.draw(*this, plot, colour, dashed);
    line(kPlotRight + 16, key, kPlotRight + 38, key, colour, dashed);
    text(kPlotRight + 44, key, curve.name);
    key += 20;
  }
  bottom_ = std::max(plot.bottom() + 2 * kRow, key);
}

bool Chart::time_against_memory(const Experiment& experiment) {
  constexpr double kLine = 17;
  std::vector<const Trial*> trials = experiment.finishers();
  std::erase_if(trials, [](const Trial* trial) { return trial->typical().peak_bytes == 0; });
  if (trials.size() < 2) return false;
  const auto place_of = [](const Trial* trial) { return std::log2(trial->typical().peak_bytes); };
  heading("Time against memory");
  Plot plot{bottom_ + 12};
  for (const Trial* trial : trials) {
    plot.include(trial->seconds());
    for (const double place : {std::floor(place_of(trial)), std::ceil(place_of(trial))})
      plot.ticks[place] = describe_bytes(std::exp2(place));
  }
  plot.draw_axes(*this, "The process's peak memory. Lower and further left is better.");
  // The names stand in a column, each as level with its point as the others allow.
  double name_at = plot.top - kLine;
  for (auto next = trials.rbegin(); next != trials.rend(); ++next) {
    const double x = plot.x_of(place_of(*next)), y = plot.y_of((*next)->seconds());
    const double lowest = plot.bottom() - kLine * static_cast<double>(trials.rend() - next - 1);
    name_at = std::max(std::min(y, lowest), name_at + kLine);
    grid_line(x, y, kPlotRight + 40, name_at);
    dot(x, y, kColours.front());
    text(kPlotRight + 44, name_at, (*next)->label);
  }
  bottom_ = std::max(plot.bottom() + 2 * kRow, name_at + kLine);
  return true;
}

}  // namespace pegs::command
