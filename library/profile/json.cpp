// A profile as JSON.
#include "library/report/json.h"

#include "enumerate/core/machine.h"
#include "library/profile/report.h"
#include "library/report/version.h"

namespace pegs::library {
namespace {

Json range_json(Range range) {
  return {{"median", range.median}, {"least", range.least}, {"most", range.most}};
}

Json lookups_json(Lookups lookups) {
  return {{"lookups", std::to_string(lookups.made)}, {"hits", std::to_string(lookups.hits)}};
}

Json unfinished_json(const Unfinished& cut_short) {
  Json json{{"nodes", std::to_string(cut_short.nodes)}, {"seconds", cut_short.seconds}};
  if (!cut_short.nodes_needed.empty()) json["nodes_needed"] = cut_short.nodes_needed;
  if (cut_short.estimate)
    json[cut_short.at_least ? "estimated_least_seconds" : "estimated_seconds"] = *cut_short.estimate;
  return json;
}

Json trial_json(const Experiment& experiment, const Trial& trial) {
  Json json{{"label", trial.label}, {"memo", trial.memo}, {"threads", trial.threads}};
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
               {"nodes", std::to_string(sample.costs.nodes)},
               {"entries", std::to_string(sample.costs.entries)},
               {"memo_bytes", sample.costs.bytes},
               {"peak_memory_bytes", sample.peak_bytes},
               {"page_faults", std::to_string(sample.page_faults)}});
  for (const auto& [name, count] : sample.hardware) json["hardware"][name] = std::to_string(count);
  if (trial.speed_up) json.update({{"speed_up", *trial.speed_up}, {"efficiency", trial.efficiency.value()}});
  if (!trial.untimed) return json;
  for (const Reason& reason : reasons(experiment, trial)) {
    if (reason.value)
      json[reason.name] = reason.kind == Reason::Kind::kCount ? Json(reason.exact()) : Json(*reason.value);
  }
  for (const u64 entries : trial.untimed->memo.probe_lengths)
    json["probe_lengths"].push_back(std::to_string(entries));
  if (const auto all = trial.all_lookups()) json.update(lookups_json(*all));
  for (const Lookups& level : trial.untimed->by_depth) json["levels"].push_back(lookups_json(level));
  return json;
}

Json experiment_json(const Experiment& experiment) {
  Json json{{"workload", workload_name(experiment.workload)},
            {"title", experiment.title()},
            {"symmetry", experiment.symmetry}};
  if (experiment.depth) json["depth"] = *experiment.depth;
  if (!experiment.answer.empty()) json["answer"] = experiment.answer;
  json["verdict"] = verdict(experiment);
  for (const Trial& trial : experiment.trials)
    json[trial.is_sweep() ? "baselines" : "strategies"].push_back(trial_json(experiment, trial));
  return json;
}

}  // namespace

std::string profile_json(const Job& job, const std::vector<Study>& studies, bool one_line) {
  Json document = json_document(job);
  describe_problem(job, job.cases.front().problem, document);
  document["processor"] = processor_name();
  document["compiler"] = compiler();
  document["hardware_counters"] = has_hardware_counters(studies);
  for (const Study& study : studies) {
    for (const Experiment& experiment : study.experiments)
      document["experiments"].push_back(experiment_json(experiment));
  }
  return to_text(document, one_line);
}

}  // namespace pegs::library
