// A profile as one web page, which loads nothing and runs no script. The page of `pegs serve` shows its
// <main>.
#include <fmt/format.h>

#include "bench/profile/report.h"

namespace pegs::command {
namespace {

constexpr std::string_view kPageStyle = R"(
:root { color-scheme: light dark; --ink: #23211d; --faint: #6b665c; --rule: #e2ded4; --paper: #fff }
@media (prefers-color-scheme: dark) { :root { --ink: #ece8df; --faint: #a9a396; --rule: #3d3a34; --paper: #1c1b18 } }
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 62rem;
  margin: 0 auto; padding: 1rem }
h1 { font-size: 1.3rem } h2 { font-size: 1.1rem; border-top: 1px solid var(--rule); padding-top: 1rem }
h3 { font-size: 1rem } p { margin: .4rem 0 } summary { cursor: pointer; margin: 1rem 0 }
pre, .wide { overflow-x: auto } th, dd, .note { color: var(--faint) } dt { font-weight: 600 } dd { margin: 0 0 .5rem }
table { border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .55rem; text-align: left; border-bottom: 1px solid var(--rule); white-space: nowrap }
.number { text-align: right } svg { min-width: 36rem; max-width: 100%; height: auto } svg text { fill: var(--ink) }
)";

std::string element(std::string_view name, std::string_view text, std::string_view attributes = "") {
  return text.empty() ? "" : fmt::format("<{0}{2}>{1}</{0}>\n", name, as_markup(text), attributes);
}

std::string wide(const std::string& html) { return "<div class='wide'>" + html + "</div>\n"; }

std::string experiment_html(const Experiment& experiment, double longest) {
  Chart chart;
  chart.bars(experiment, longest);
  std::string html = wide(chart.svg("Where the time went", false));
  for (const std::string& line : summary(experiment)) html += element("p", line);
  for (const std::string& line : remarks(experiment)) html += element("p", line, " class='note'");
  return html;
}

// A curve is followed by its last experiment. The others are among the details.
std::string study_html(const Study& study, double longest, bool by_level) {
  std::string html = element("h2", study.title()), details;
  if (Chart chart; study.is_curve()) {
    chart.curves(study);
    html += wide(chart.svg("Time taken by each memo strategy", false));
  }
  for (const Experiment& experiment : study.experiments) {
    const bool last = &experiment == &study.experiments.back();
    (last ? html : details) += element("h3", study.experiments.size() > 1 ? experiment.title() : "") +
                               experiment_html(experiment, longest);
    details += element("p", answer_in_words(experiment));
  }
  for (const auto& [title, table] : study_tables(study, by_level)) {
    if (const std::string own = table.html(); !own.empty()) details += element("h3", title) + wide(own);
  }
  if (Chart chart; chart.time_against_memory(study.experiments.back()))
    details += wide(chart.svg("Time against memory", false));
  return html + "<details><summary>The figures</summary>\n" + details + "</details>\n";
}

std::string terms() {
  std::string html = "<details><summary>The terms</summary>\n<dl>\n";
  const auto add = [&](std::string_view term, std::string_view meaning) {
    if (!meaning.empty()) html += element("dt", term) + element("dd", meaning);
  };
  add("memo", "A table of what the search has learnt about the positions that it has finished.");
  add("sweep", "It counts a whole level at a time, with no search and no look-ups, and checks the answer.");
  add("×2 (1.8 to 2.2)",
      "Twice as long as the best, and the interval that the runs leave open. " + method_in_words());
  add("tied, slower, undecided",
      "The interval lies within 10% of the best; or else wholly above it; or neither.");
  add("presized", "The memo was told its exact number of entries beforehand, and need not grow.");
  for (const Metric& metric : all_metrics()) add(metric.title, metric.meaning);
  return html + "</dl></details>\n";
}

}  // namespace

std::string profile_html(const ProfileReport& report) {
  std::string body = element("h1", report.job.heading()) + "<main>\n";
  for (const Study& study : report.studies)
    body += study_html(study, longest_seconds(report.studies), report.by_level);
  body += terms() + "</main>\n" + element("h2", "The job") + element("pre", report.drawing()) +
          element("pre", report.command) + element("p", report.machine.in_words(), " class='note'");
  return fmt::format(
      "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n<meta name='viewport' "
      "content='width=device-width'>\n<link rel='icon' href='data:,'>\n{}<style>{}</style>\n{}</html>\n",
      element("title", "Memo strategies on " + report.job.name), kPageStyle, body);
}

}  // namespace pegs::command
