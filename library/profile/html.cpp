// A profile as one web page, which loads nothing and runs no script.
#include <fmt/format.h>

#include <cmath>

#include "library/profile/chart.h"
#include "library/profile/ranking.h"
#include "library/profile/report.h"
#include "library/report/markup.h"
#include "words/text.h"
#include "words/units.h"

namespace pegs::library {
namespace {

constexpr std::string_view kPageStyle = R"(
:root { color-scheme: light dark; --ink: #23211d; --faint: #6b665c; --rule: #e2ded4; --paper: #fff; --mark: #1f5f8b }
@media (prefers-color-scheme: dark) {
  :root { --ink: #ece8df; --faint: #a9a396; --rule: #3d3a34; --paper: #1c1b18; --mark: #6fb7e6 }
}
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 62rem;
  margin: 0 auto; padding: 1rem }
h2 { margin-top: 2.5rem; border-top: 1px solid var(--rule); padding-top: 1rem }
pre, .wide { overflow-x: auto } .faint, th, dd { color: var(--faint) } dt { font-weight: 600 } dd { margin: 0 0 .5rem }
table { border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .55rem; text-align: left; border-bottom: 1px solid var(--rule) } th { vertical-align: bottom }
.number { text-align: right } td.number { white-space: nowrap }
.splits { display: grid; grid-template-columns: max-content 1fr max-content; gap: .3rem .8rem; align-items: center }
.split { display: flex; height: 1.2rem } .key { display: inline-block; width: .8em; height: .8em; margin: 0 .3em 0 .8em }
.part0 { background: #8d8779 } .part1 { background: #b5548a } .part2 { background: #2f7fb8 }
.part3 { background: #e07b1a } .part4 { background: #d9b600 } .part5 { background: #00996b }
svg { min-width: 36rem; max-width: 100% } svg text { font: 13px system-ui, sans-serif; fill: var(--ink) }
svg .faint { fill: var(--faint) } .end { text-anchor: end } .middle { text-anchor: middle }
.grid { stroke: var(--rule) } .point { fill: var(--mark) } .leader { stroke: var(--faint) }
)";

std::string element(std::string_view name, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>\n", name, as_markup(text));
}

std::string split_bars(const Experiment& experiment) {
  std::string bars, key;
  TimeSplit used{};
  for (const Trial* trial : by_rank(experiment)) {
    const TimeSplit seconds = trial->seconds_by_part();
    const double all = trial->seconds_with_set_up().median;
    bars += element("span", trial->label) + "<div class='split'>";
    for (size_t part = 0; part < seconds.size(); ++part) {
      used[part] += seconds[part];
      bars +=
          fmt::format("<span class='part{}' style='flex: {:.0f}' title='{}: {}'></span>", part,
                      1000 * seconds[part] / all, kTimeParts[part].title, describe_seconds(seconds[part]));
    }
    bars += "</div>" + element("span", describe_seconds(all));
  }
  for (size_t part = 0; part < used.size(); ++part) {
    if (used[part] > 0)
      key += fmt::format("<span class='key part{}'></span>{}", part, kTimeParts[part].title);
  }
  return fmt::format(
      "<h3>Where the time went</h3>\n<p class='faint'>Each bar is one memo's whole time.{}</p>\n<div "
      "class='splits'>{}</div>\n",
      key, bars);
}

// A logarithmic axis from one power of `base` to another.
struct Axis {
  double base, first = 1e9, last = -1e9;

  double power(double value) const { return std::log(value) / std::log(base); }
  void include(double value) {
    first = std::min(first, std::floor(power(value)));
    last = std::max({last, first + 1, std::ceil(power(value))});
  }
  double fraction(double value) const { return (power(value) - first) / (last - first); }
  std::vector<double> ticks() const {
    std::vector<double> all;
    const int span = static_cast<int>(last - first);
    for (int step = 0; step <= span; step += 1 + span / 7) all.push_back(std::pow(base, first + step));
    return all;
  }
};

std::string time_against_memory(const Experiment& experiment) {
  std::vector<const Trial*> trials = by_rank(experiment);
  std::erase_if(trials, [](const Trial* trial) { return !trial->typical().peak_bytes; });
  if (trials.empty()) return "";
  const auto bytes = [](const Trial* trial) { return static_cast<double>(*trial->typical().peak_bytes); };
  const auto seconds = [](const Trial* trial) { return trial->seconds_with_set_up().median; };
  Axis across{2}, up{seconds(trials.back()) > 10 * seconds(trials.front()) ? 10.0 : 2.0};
  for (const Trial* trial : trials) across.include(bytes(trial)), up.include(seconds(trial));
  constexpr double kLeft = 90, kRight = 580, kTop = 20, kLine = 17;
  const double bottom = kTop + std::max(260.0, kLine * static_cast<double>(trials.size()));
  const auto x_of = [&](double value) { return kLeft + (kRight - kLeft) * across.fraction(value); };
  const auto y_of = [&](double value) { return bottom - (bottom - kTop) * up.fraction(value); };
  std::string svg;
  for (const double tick : up.ticks())
    svg += chart::line(kLeft, y_of(tick), kRight, y_of(tick), "grid") +
           chart::text_at(kLeft - 8, y_of(tick), "end faint", describe_seconds(tick));
  for (const double tick : across.ticks())
    svg += chart::line(x_of(tick), kTop, x_of(tick), bottom, "grid") +
           chart::text_at(x_of(tick), bottom + 14, "middle faint", describe_bytes(tick));
  // The names stand in a column, each as level with its point as the others allow.
  double free_from = bottom;
  for (auto left = static_cast<double>(trials.size()); const Trial* trial : trials) {
    const double x = x_of(bytes(trial)), y = y_of(seconds(trial));
    const double name_at = std::max(std::min(y, free_from), kTop + kLine * --left);
    svg += chart::line(x, y, kRight + 14, name_at, "leader") + chart::dot(x, y, "point") +
           chart::text_at(kRight + 18, name_at, "", trial->label);
    free_from = name_at - kLine;
  }
  return fmt::format(
      "<h3>Time against memory</h3>\n<p class='faint'>Set-up and search, against the process's peak memory. "
      "Lower and "
      "further left is better, and both scales are logarithmic.</p>\n<div class='wide'><svg viewBox='0 0 {0} "
      "{1:.0f}' width='{0}' "
      "role='img' aria-label='Time against memory'>\n{2}</svg></div>\n",
      chart::kWidth, bottom + 30, svg);
}

std::string study_html(const Study& study, bool by_level) {
  std::string html = element("h2", study.title());
  for (const Experiment& experiment : study.experiments) {
    if (study.experiments.size() > 1) html += element("h3", experiment.title());
    for (const std::string& line : verdict(experiment)) html += element("p", line);
    if (!experiment.answer.empty())
      html += element("p", "Every run that finished found " + experiment.answer + ".");
    if (!experiment.finishers().empty()) html += split_bars(experiment) + time_against_memory(experiment);
  }
  for (const auto& [title, table] : study_tables(study, by_level)) {
    if (const std::string own = table.html(); !own.empty())
      html += element("h3", title) + "<div class='wide'>" + own + "</div>\n";
  }
  return html;
}

std::string terms() {
  std::string html = "<h2>The terms</h2>\n<dl>\n";
  const auto add = [&](std::string_view term, std::string_view meaning) {
    html += element("dt", term) + element("dd", meaning);
  };
  add("memo", "A table of what the search has learnt about the positions that it has finished.");
  add("node",
      "A position that the search entered. A look-up that finds the position in the memo is a hit, and saves "
      "a node.");
  for (const TimePart& part : kTimeParts) add(part.title, part.meaning);
  add("to the best", kRatioNote);
  add("presized", "The memo was told its exact number of entries beforehand, and need not grow.");
  add("load, probes",
      "The fraction of a table's slots that are in use, and the slots or keys that a hit must examine.");
  add("done twice, given up",
      "Positions that two threads both finished, and those left unfinished when the table had to grow.");
  return html + "</dl>\n";
}

}  // namespace

std::string profile_html(const ProfileReport& report) {
  std::string body = element("h1", "Memo strategies compared") + element("p", report.job.heading()) +
                     element("pre", report.drawing()) + "<dl>" + element("dt", "Command") + "<dd>" +
                     element("pre", report.command) + "</dd>" + element("dt", "Machine") +
                     element("dd", report.machine.in_words()) + "</dl>\n";
  if (report.job.several)
    body += element("h2", "Every start") + "<div class='wide'>" + starts_table(report.studies).html() +
            "</div>\n";
  for (const Study& study : report.studies) body += study_html(study, report.by_level);
  return fmt::format(
      "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n<meta name='viewport' "
      "content='width=device-width'>\n"
      "<link rel='icon' href='data:,'>\n{}<style>{}</style>\n{}{}</html>\n",
      element("title", "Memo strategies on " + report.job.name), kPageStyle, body, terms());
}

}  // namespace pegs::library
