// A profile as JSON.
#include "library/report/json.h"

#include "enumerate/core/machine.h"
#include "library/profile/experiment.h"
#include "library/report/version.h"

namespace pegs::library {
namespace {

Json range_json(Range range) {
  return {{"median", range.median}, {"least", range.least}, {"most", range.most}};
}

Json lookups_json(Lookups lookups) {
  return {{"lookups", std::to_string(lookups.made)}, {"hits", std::to_string(lookups.hits)}};
}

Json trial_json(const Trial& trial) {
  Json json{{"label", trial.label}, {"memo", trial.memo}, {"threads", trial.threads}};
  if (memo_named(trial.memo).info.bounded) json["cache_bytes"] = trial.cache_bytes;
  if (!trial.left_out.empty()) {
    json["left_out"] = trial.left_out;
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
  if (!trial.lookups.empty()) json.update(lookups_json(trial.all_lookups()));
  for (const Lookups& level : trial.lookups) json["levels"].push_back(lookups_json(level));
  return json;
}

}  // namespace

std::string profile_json(const Job& job, const std::vector<Experiment>& experiments, bool one_line) {
  Json document = json_document(job);
  describe_problem(job, job.cases.front().problem, document);
  document["processor"] = processor_name();
  document["compiler"] = compiler();
  for (const Experiment& experiment : experiments) {
    Json json{{"workload", workload_name(experiment.workload)},
              {"title", experiment.title()},
              {"symmetry", experiment.symmetry}};
    if (experiment.depth) json["depth"] = *experiment.depth;
    if (!experiment.answer.empty()) json["answer"] = experiment.answer;
    json["verdict"] = verdict(experiment);
    for (const Trial& trial : experiment.trials) json["strategies"].push_back(trial_json(trial));
    document["experiments"].push_back(json);
  }
  return to_text(document, one_line);
}

}  // namespace pegs::library
