// A profile's charts, as SVG. Every shape carries its own attributes, since office programs ignore most CSS.
#include <fmt/format.h>

#include "bench/profile/report.h"

namespace pegs::command {

void Chart::text(double x, double y, std::string_view words, const char* anchor, const char* colour,
                 int size) {
  shapes_ += fmt::format(
      "<text x='{:.1f}' y='{:.1f}' text-anchor='{}' fill='{}' font-family='sans-serif' "
      "font-size='{}'>{}</text>\n",
      x, y + 4, anchor, colour, size, as_markup(words));
}

void Chart::line(double from_x, double from_y, double to_x, double to_y, const char* colour, bool dashed) {
  shapes_ += fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}' stroke-width='2'{}/>\n", from_x,
                         from_y, to_x, to_y, colour, dashed ? " stroke-dasharray='5 4'" : "");
}

void Chart::grid_line(double from_x, double from_y, double to_x, double to_y) {
  shapes_ += fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='#8d8779' stroke-opacity='0.35'/>\n",
                         from_x, from_y, to_x, to_y);
}

void Chart::dot(double x, double y, const char* colour, bool hollow) {
  shapes_ += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}' fill='{}' stroke='{}' stroke-width='2'/>\n",
                         x, y, hollow ? 4 : 2.5, hollow ? "none" : colour, colour);
}

void Chart::box(double x, double y, double width, const char* colour) {
  shapes_ += fmt::format("<rect x='{:.2f}' y='{:.1f}' width='{:.2f}' height='14' fill='{}'/>\n", x, y - 7,
                         width, colour);
}

void Chart::heading(std::string_view words, const char* colour) {
  text(12, bottom_ + 16, words, "start", colour, 15);
  bottom_ += kRow + 4;
}

void Chart::bars(const Experiment& experiment, double longest_seconds) {
  constexpr double kLeft = 136, kLength = 310;
  TimeSplit used{};
  for (const Trial* trial : experiment.as_shown()) {
    const double y = (bottom_ += kRow) - kRow / 2.0;
    text(kLeft - 10, y, trial->label, "end");
    grid_line(kLeft, y - kRow / 2.0, kLeft, y + kRow / 2.0);
    if (!trial->finished()) {
      if (trial->unfinished) line(kLeft, y, kLeft + 24, y, kFaint, true);
      text(kLeft + (trial->unfinished ? 30 : 6), y, trial->progress_in_words(), "start", kFaint, 11);
      continue;
    }
    double x = kLeft;
    for (size_t part = 0; const double share : trial->time_split()) {
      const double width = kLength * share * trial->seconds() / longest_seconds;
      if (share > 0) box(x, y, width, kTimeParts[part].colour);
      x += width;
      used[part++] += share;
    }
    text(x + 6, y, describe_seconds(trial->seconds()));
    const std::optional<Ratio>& ratio = trial->ratio_to_best;
    text(kLeft + kLength + 72, y, ratio ? standing_name(ratio->standing) : "not a contestant", "start",
         kFaint);
    if (ratio && ratio->standing != Standing::kBest) text(kWidth - 8, y, "×" + ratio_text(*ratio), "end");
  }
  double x = kLeft;
  for (size_t part = 0; part < used.size(); ++part) {
    if (used[part] == 0) continue;
    box(x, bottom_ + 14, 14, kTimeParts[part].colour);
    text(x + 19, bottom_ + 14, kTimeParts[part].title, "start", kFaint);
    x += 90;
  }
  bottom_ += kRow + 8;
}

std::string Chart::svg(std::string_view title, bool as_file) const {
  return fmt::format(
      "<svg {0}width='{1}' height='{2:.0f}' viewBox='0 0 {1} {2:.0f}' stroke='none' "
      "role='img'>\n<title>{3}</title>\n{4}{5}</svg>\n",
      as_file ? "xmlns='http://www.w3.org/2000/svg' " : "", kWidth, bottom_, as_markup(title),
      as_file ? fmt::format("<rect width='{}' height='{:.0f}' fill='#fff'/>\n", kWidth, bottom_) : "",
      shapes_);
}

std::string profile_svg(const ProfileReport& report) {
  Chart chart;
  chart.heading(report.job.heading(), Chart::kFaint);
  for (const Study& study : report.studies) {
    chart.heading(study.title());
    study.is_curve() ? chart.curves(study)
                     : chart.bars(study.experiments.front(), longest_seconds(report.studies));
  }
  return chart.svg("Time taken by each memo strategy", true);
}

}  // namespace pegs::command
