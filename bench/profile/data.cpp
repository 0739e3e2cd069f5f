// A profile for programs: JSON, and CSV with a row for each point or for each level of each point.
#include "bench/profile/experiment.h"
#include "bench/profile/report.h"
#include "commands/report/json.h"

namespace pegs::command {
namespace {

using CsvRow = std::vector<std::string>;

Json trial_json(const Experiment& experiment, const Trial& trial) {
  Json json{{"label", trial.label}};
  if (!trial.is_sweep()) json["summary"] = memo_named(trial.memo).info.summary;
  for (const Metric& metric : metrics_of("", experiment, trial)) {
    if (!metric.path.empty() && !metric.json.is_null()) json[Json::json_pointer(metric.path)] = metric.json;
  }
  if (!trial.finished()) return json;
  for (const Sample& one : trial.samples)
    json["samples"].push_back(
        {{"wall_seconds", one.wall_seconds()}, {"processor_seconds", one.costs.processor_seconds}});
  if (!trial.untimed) return json;
  for (const Lookups& level : trial.untimed->by_depth)
    json["levels"].push_back({{"lookups", Count(level.made)}, {"hits", Count(level.hits)}});
  return json;
}

Json experiment_json(const Job& job, const Study& study, const Experiment& experiment) {
  Json json{{"workload", workload_name(experiment.workload)},
            {"title", experiment.title()},
            {"symmetry", experiment.symmetry},
            {"presize", experiment.presize},
            {"prefetch", experiment.prefetch},
            {"start", job.vacancies(study.problem)}};
  if (experiment.depth) json["depth"] = *experiment.depth;
  if (!experiment.answer.empty()) json["answer"] = experiment.answer;
  json["verdict"] = joined(verdict(experiment), "\n");
  json["machine_was_busy"] = fraction_lost_to_load(experiment).has_value();
  for (const Trial& trial : experiment.trials)
    json[trial.is_sweep() ? "baselines" : "strategies"].push_back(trial_json(experiment, trial));
  return json;
}

// A level's cells go before the start's.
CsvRow csv_row(const std::vector<Metric>& metrics, std::string Metric::*form, const CsvRow& level) {
  CsvRow row;
  for (const Metric& metric : metrics) {
    if (metric.column == "start") row.insert(row.end(), level.begin(), level.end());
    if (!metric.column.empty()) row.push_back(metric.*form);
  }
  return row;
}

CsvRow csv_titles(bool by_level) {
  return csv_row(all_metrics(), &Metric::column,
                 by_level ? CsvRow{"jumps", "level_lookups", "level_hits"} : CsvRow());
}

}  // namespace

std::string csv_heading(bool by_level) { return joined(csv_titles(by_level), ",") + '\n'; }

std::string csv_rows(const Study& study, const Experiment& experiment, bool by_level) {
  Table table(std::vector<Table::Column>(csv_titles(by_level).size()));
  for (const Trial& trial : experiment.trials) {
    const std::vector<Metric> metrics = metrics_of(study.start, experiment, trial);
    const auto levels = by_level && trial.untimed ? trial.untimed->by_depth : std::vector<Lookups>();
    if (levels.size() < 2) table.add(csv_row(metrics, &Metric::exact, CsvRow(by_level ? 3 : 0)));
    for (size_t jumps = 1; jumps < levels.size(); ++jumps) {
      table.add(csv_row(
          metrics, &Metric::exact,
          {std::to_string(jumps), std::to_string(levels[jumps].made), std::to_string(levels[jumps].hits)}));
    }
  }
  return table.csv_rows();
}

Json ProfileReport::fields() const {
  Json document = json_document(job);
  if (!job.several) describe_problem(job, job.cases.front().problem, document);
  document.update({{"date", machine.date},
                   {"processor", machine.processor},
                   {"cores", machine.cores},
                   {"instruction_set", machine.instruction_set},
                   {"compiler", compiler()},
                   {"hardware_counters", false}});
  if (trace)
    document["trace"] = {
        {"look_ups", Count(trace->look_ups)}, {"stores", Count(trace->stores)}, {"xxh3", trace->xxh3}};
  Json rows = Json::array({csv_titles(false)});
  for (const Study& study : studies) {
    for (const Experiment& experiment : study.experiments) {
      document["experiments"].push_back(experiment_json(job, study, experiment));
      for (const Trial& trial : experiment.trials) {
        if (trial.finished() && !trial.typical().hardware.empty()) document["hardware_counters"] = true;
        if (with_html)
          rows.push_back(csv_row(metrics_of(study.start, experiment, trial), &Metric::exact, {}));
      }
    }
  }
  if (with_html) document.update({{"html", profile_html(*this)}, {"rows", rows}});
  return document;
}

}  // namespace pegs::command
