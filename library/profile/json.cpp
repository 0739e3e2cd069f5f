// A profile as JSON.
#include "library/report/json.h"

#include "library/profile/ranking.h"
#include "library/profile/report.h"
#include "library/report/version.h"
#include "words/text.h"

namespace pegs::library {
namespace {

Json range_json(Range range) {
  return {{"median", range.median}, {"least", range.least}, {"most", range.most}};
}

Json lookups_json(Lookups lookups) {
  return {{"lookups", Count(lookups.made)}, {"hits", Count(lookups.hits)}};
}

Json unfinished_json(const Unfinished& cut_short) {
  Json json{{"nodes", Count(cut_short.nodes)}, {"seconds", cut_short.seconds}};
  if (!cut_short.nodes_needed.empty()) json["nodes_needed"] = Count::parse(cut_short.nodes_needed).value();
  if (cut_short.estimate)
    json[cut_short.at_least ? "estimated_least_seconds" : "estimated_seconds"] = *cut_short.estimate;
  return json;
}

Json trial_json(const Experiment& experiment, const Trial& trial) {
  Json json{{"label", trial.label}, {"name", trial.name}, {"memo", trial.memo}, {"threads", trial.threads}};
  if (!trial.is_sweep()) json["summary"] = memo_named(trial.memo).info.summary;
  if (trial.cache_bytes) json["cache_bytes"] = *trial.cache_bytes;
  if (!trial.finished()) {
    json["left_out"] = trial.left_out;
    if (trial.unfinished) json["unfinished"] = unfinished_json(*trial.unfinished);
    return json;
  }
  const Sample& sample = trial.typical();
  json.update({{"runs", trial.samples.size()},
               {"set_up_seconds", range_json(trial.seconds(&SearchCosts::set_up_seconds))},
               {"search_seconds", range_json(trial.search_seconds())},
               {"tear_down_seconds", range_json(trial.seconds(&SearchCosts::tear_down_seconds))},
               {"nodes", Count(sample.costs.nodes)},
               {"entries", Count(sample.costs.entries)},
               {"memo_bytes", sample.costs.bytes},
               {"page_faults", Count(sample.page_faults)}});
  if (sample.peak_bytes) json["peak_memory_bytes"] = *sample.peak_bytes;
  if (!trial.pages().empty()) json["pages"] = trial.pages();
  for (const Sample& one : trial.samples)
    json["samples"].push_back(
        {{"wall_seconds", one.wall_seconds()}, {"processor_seconds", one.costs.processor_seconds}});
  if (const auto& ratio = trial.ratio_to_best) {
    json["ratio_to_best"]["estimate"] = ratio->estimate;
    if (ratio->interval)
      json["ratio_to_best"].update({{"low", ratio->interval->first}, {"high", ratio->interval->second}});
    json["tied_with_best"] = ratio->is_tie();
  }
  for (size_t part = 0; trial.time_split && part < kTimeParts.size(); ++part)
    json["time_split"][kTimeParts[part].name] = (*trial.time_split)[part];
  for (const auto& [name, count] : sample.hardware) json["hardware"][name] = Count(count);
  if (trial.speed_up) json.update({{"speed_up", *trial.speed_up}, {"efficiency", trial.efficiency.value()}});
  if (!trial.untimed) return json;
  json["huge_page_bytes"] = trial.untimed->huge_page_bytes;
  if (!trial.bytes()) json["bytes_each"] = 0.0;  // As released.
  for (const Reason& reason : reasons(experiment, trial)) {
    if (reason.value)
      json[reason.name] = reason.kind == Reason::Kind::kCount ? Json(Count(static_cast<u64>(*reason.value)))
                                                              : Json(*reason.value);
  }
  for (const u64 entries : trial.untimed->memo.probe_lengths) json["probe_lengths"].push_back(Count(entries));
  if (const auto all = trial.all_lookups()) json.update(lookups_json(*all));
  for (const Lookups& level : trial.untimed->by_depth) json["levels"].push_back(lookups_json(level));
  return json;
}

Json experiment_json(const Job& job, const Study& study, const Experiment& experiment) {
  Json json{{"workload", workload_name(experiment.workload)},
            {"title", experiment.title()},
            {"symmetry", experiment.symmetry},
            {"presize", experiment.presize},
            {"start", job.vacancies(study.problem)}};
  if (experiment.depth) json["depth"] = *experiment.depth;
  if (!experiment.answer.empty()) json["answer"] = experiment.answer;
  json["verdict"] = joined(verdict(experiment), "\n");
  json["machine_was_busy"] = fraction_lost_to_load(experiment).has_value();
  for (const Trial& trial : experiment.trials)
    json[trial.is_sweep() ? "baselines" : "strategies"].push_back(trial_json(experiment, trial));
  return json;
}

}  // namespace

Json ProfileReport::fields() const {
  Json document = json_document(job);
  if (!job.several) describe_problem(job, job.cases.front().problem, document);
  document.update({{"date", machine.date},
                   {"processor", machine.processor},
                   {"cores", machine.cores},
                   {"instruction_set", machine.instruction_set},
                   {"compiler", compiler()},
                   {"hardware_counters", has_hardware_counters(studies)}});
  for (const Study& study : studies) {
    for (const Experiment& experiment : study.experiments)
      document["experiments"].push_back(experiment_json(job, study, experiment));
  }
  if (with_html) document["html"] = profile_html(*this);
  return document;
}

}  // namespace pegs::library
