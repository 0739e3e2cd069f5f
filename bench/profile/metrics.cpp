// Every metric of a strategy, declared once. JSON, CSV and the tables of text and HTML are loops over them.
#include <fmt/format.h>

#include "bench/profile/report.h"

namespace pegs::command {
namespace {

std::string percent_text(double fraction) {
  if (fraction > 0 && fraction < 1e-4) return "<0.01%";
  return fraction < 0.1 ? fmt::format("{:.2g}%", 100 * fraction) : fmt::format("{:.0f}%", 100 * fraction);
}

// Each call adds a metric, which has a value only if it is `known`. Its name serves in CSV and JSON.
class MetricList {
 public:
  MetricList& words(const std::string& name, bool known, std::string_view text) {
    return add(name, known, text, std::string(text), std::string(text));
  }
  MetricList& flag(const std::string& name, bool known, bool is, const char* yes = "true",
                   const char* no = "false") {
    return add(name, known, is, is ? yes : no, "");
  }
  MetricList& whole(const std::string& name, bool known, u64 value) {
    return add(name, known, value, std::to_string(value), std::to_string(value));
  }
  MetricList& count(const std::string& name, bool known, u64 value) {
    return add(name, known, Count(value), std::to_string(value), std::to_string(value));
  }
  MetricList& bytes(const std::string& name, bool known, u64 value) {
    return add(name, known, value, std::to_string(value), describe_bytes(static_cast<double>(value)));
  }
  MetricList& seconds(const std::string& name, bool known, double value) {
    return add(name, known, value, fmt::format("{:.9f}", value), known ? describe_seconds(value) : "");
  }
  MetricList& number(const std::string& name, bool known, double value) {
    return add(name, known, value, fmt::format("{:.6g}", value),
               fmt::format("{:.{}f}", value, value < 10 ? 2 : 0));
  }
  MetricList& fraction(const std::string& name, bool known, double value) {
    return add(name, known, value, fmt::format("{:.6g}", value), percent_text(value));
  }
  MetricList& add(const std::string& name, bool known, const Json& json, const std::string& exact,
                  const std::string& readable) {
    all.push_back(known ? Metric{name, "/" + name, json, exact, readable} : Metric{name, "/" + name});
    return *this;
  }

  // These change the last metric.
  MetricList& at(const std::string& path) { return all.back().path = path, *this; }
  MetricList& not_in_json() { return at(""); }
  MetricList& not_in_csv() { return all.back().column.clear(), *this; }
  MetricList& blank_unless(bool applies) {  // JSON still has it, as a zero.
    if (!applies) all.back().exact = all.back().readable = "";
    return *this;
  }
  void shown(Section section, const char* title, const char* meaning = "") {
    all.back().section = section, all.back().title = title, all.back().meaning = meaning;
  }

  std::vector<Metric> all;
};

double quotient(u64 top, u64 bottom) {
  return bottom == 0 ? 0 : static_cast<double>(top) / static_cast<double>(bottom);
}

bool uses_budget(const SearchCosts& costs) { return costs.bytes > 0 || costs.entries == 0; }

void add_timed_runs(const Trial& trial, MetricList& list) {
  const bool ran = trial.finished(), is_memo = !trial.is_sweep();
  for (const auto& [name, title, phase] :
       {std::tuple{"set_up", "median set-up", &SearchCosts::set_up_seconds},
        {"search", "median search", &SearchCosts::search_seconds},
        {"tear_down", "median tear-down", &SearchCosts::tear_down_seconds}}) {
    const Range range = trial.range(phase);
    const bool applies = is_memo || phase == &SearchCosts::search_seconds;
    const std::string stem = name, path = "/" + stem + "_seconds/";
    list.seconds(stem + "_seconds", ran, range.median).at(path + "median").blank_unless(applies);
    list.shown(phase == &SearchCosts::tear_down_seconds ? Section::kMemory : Section::kWork, title);
    list.seconds(stem + "_least", ran, range.least).at(path + "least").blank_unless(applies);
    list.seconds(stem + "_most", ran, range.most).at(path + "most").blank_unless(applies);
  }
  const Sample run = ran ? trial.typical() : Sample();
  list.count("nodes", ran, run.costs.nodes)
      .shown(Section::kWork, "nodes", "The positions that the search entered.");
  list.count("entries", ran, run.costs.entries).blank_unless(is_memo).shown(Section::kMemory, "entries");
  list.bytes("bytes", ran, run.costs.bytes).at("/memo_bytes").blank_unless(is_memo && uses_budget(run.costs));
  list.shown(Section::kMemory, "memo's size");
  list.bytes("peak_memory_bytes", run.peak_bytes > 0, run.peak_bytes).shown(Section::kWork, "peak memory");
  list.count("page_faults", ran, run.page_faults).shown(Section::kMemory, "page faults");
  Lookups all;
  for (const SearchCosts costs = trial.untimed.value_or(SearchCosts()); const Lookups& level : costs.by_depth)
    all = {all.made + level.made, all.hits + level.hits};
  list.count("lookups", all.made > 0, all.made).shown(Section::kInside, "look-ups");
  list.count("hits", all.made > 0, all.hits);
  list.fraction("", all.made > 0, quotient(all.hits, all.made)).not_in_json();
  list.shown(Section::kWork, "hits",
             "The look-ups that found their position in the memo. Each saves a node.");
  for (const char* name : {"cycles", "instructions", "cache_misses", "branch_misses"}) {
    const bool read = run.hardware.contains(name);
    list.count(name, read, read ? run.hardware.at(name) : 0).at(std::string("/hardware/") + name);
    list.shown(Section::kMemory, name);
  }
}

void add_table(const Experiment& experiment, const Trial& trial, MetricList& list) {
  const SearchCosts costs = trial.untimed.value_or(SearchCosts());
  const auto& [slots, growths, evictions, lengths] = costs.memo;
  u64 probes = 0;
  Json counts = Json::array();
  for (u64 length = 1; const u64 entries : lengths)
    probes += entries * length++, counts.push_back(Count(entries));
  list.number("bytes_each", costs.entries > 0, quotient(costs.bytes, costs.entries))
      .blank_unless(uses_budget(costs));
  list.shown(Section::kWork, "bytes each");
  list.fraction("load_factor", slots > 0U, quotient(costs.entries, slots.value_or(0)));
  list.shown(Section::kInside, "load", "The fraction of a table's slots or bits that are in use.");
  list.number("mean_probes", probes > 0, quotient(probes, costs.entries));
  list.shown(Section::kInside, "probes", "The slots, buckets or keys that a hit must examine.");
  list.count("most_probes", probes > 0, lengths.size()).shown(Section::kInside, "most probes");
  list.count("growths", growths.has_value(), growths.value_or(0)).shown(Section::kInside, "growths");
  list.count("evictions", evictions.has_value(), evictions.value_or(0)).shown(Section::kInside, "evictions");
  const bool shared = experiment.counts() && trial.threads > 1 && !trial.cache_bytes && costs.entries > 0;
  list.count("done_twice", shared,
             costs.stores - std::min(costs.stores, costs.entries + costs.memo.evictions.value_or(0)));
  list.shown(Section::kInside, "done twice", "The positions that a thread finished after another had.");
  list.words("standing", trial.ratio_to_best.has_value(),
             standing_name(trial.ratio_to_best.value_or(Ratio()).standing));
  list.count("tasks", costs.tasks > 0, costs.tasks).shown(Section::kInside, "tasks");
  list.fraction("largest_task", costs.tasks > 0, quotient(costs.largest_task, costs.nodes));
  list.shown(Section::kInside, "largest task");
  list.add("probe_lengths", probes > 0, counts, joined(as_plain_json(counts), " "), "");
}

void add_stop(const Trial& trial, MetricList& list) {
  const bool stopped = trial.unfinished.has_value();
  const auto [run, in_set_up, needed, estimate, at_least] = trial.unfinished.value_or(Unfinished());
  list.count("stopped_at_nodes", stopped, run.costs.nodes).at("/unfinished/nodes");
  list.seconds("stopped_at_seconds", stopped, run.costs.search_seconds).at("/unfinished/seconds");
  list.add("nodes_needed", !needed.empty(), Count::parse(needed).value_or(0), needed, "")
      .at("/unfinished/nodes_needed");
  list.seconds("estimated_seconds", estimate && !at_least, estimate.value_or(0))
      .at("/unfinished/estimated_seconds");
  list.seconds("estimated_least_seconds", estimate && at_least, estimate.value_or(0));
  list.at("/unfinished/estimated_least_seconds");
  list.seconds("", stopped, run.costs.set_up_seconds).at("/unfinished/set_up_seconds");
  list.flag("", stopped, in_set_up).at("/unfinished/in_set_up");
}

void add_race(const Experiment& experiment, const Trial& trial, MetricList& list) {
  const bool ran = trial.finished(), ranked = trial.ratio_to_best.has_value();
  const auto [estimate, interval, standing, more_runs] = trial.ratio_to_best.value_or(Ratio());
  list.number("ratio_to_best", ranked, estimate).at("/ratio_to_best/estimate");
  list.number("ratio_low", interval.has_value(), interval ? interval->first : 0).at("/ratio_to_best/low");
  list.number("ratio_high", interval.has_value(), interval ? interval->second : 0).at("/ratio_to_best/high");
  list.flag("tied_with_best", ranked, standing == Standing::kBest || standing == Standing::kTied);
  const std::string_view pages = !ranked                              ? ""
                                 : uses_budget(trial.typical().costs) ? memo_named(trial.memo).info.pages
                                                                      : "its own allocator's";
  list.words("pages", !pages.empty(), pages).shown(Section::kMemory, "pages");
  const SearchCosts costs = trial.untimed.value_or(SearchCosts());
  list.bytes("huge_page_bytes", trial.untimed.has_value(), costs.huge_page_bytes).not_in_csv();
  list.blank_unless(costs.huge_page_bytes > 0).shown(Section::kMemory, "on huge pages");
  const bool split = trial.untimed && experiment.counts();
  for (size_t index = 0; const double share : trial.time_split()) {
    const TimePart& part = kTimeParts[index++];
    list.fraction(std::string(part.name) + "_share", split, share)
        .at(std::string("/time_split/") + part.name);
    list.shown(Section::kSplit, part.title, part.meaning);
  }
  list.seconds("seconds", ran, ran ? trial.seconds() : 0);
  list.whole("runs", ran, trial.samples.size());
  list.whole("more_runs_to_decide", more_runs.has_value(), more_runs.value_or(0));
  list.flag("prefetch", true, experiment.prefetch, "on", "off").not_in_json();
  list.flag("prefetches", !trial.is_sweep(), experiment.prefetches(trial));
  // The parts' times are the threads' mean, unless the job was too small to share.
  const double scale = 1e9 * (costs.tasks > 0 ? trial.threads : 1);
  list.number("look_up_nanoseconds", split && costs.lookups > 0,
              scale * costs.look_up_seconds * quotient(1, costs.lookups));
  list.shown(Section::kWork, "ns a look-up", "One thread's time for one look-up, with its prefetch.");
  list.number("store_nanoseconds", split && costs.stores > 0,
              scale * costs.store_seconds * quotient(1, costs.stores));
  list.shown(Section::kWork, "ns a store");
}

}  // namespace

// Programs may count the columns, so a new one goes at the end.
std::vector<Metric> metrics_of(const std::string& start, const Experiment& experiment, const Trial& trial) {
  MetricList list;
  list.words("workload", true, workload_name(experiment.workload)).not_in_json();
  list.words("memo", true, trial.memo);
  list.words("name", true, trial.name).not_in_csv();
  list.whole("threads", true, trial.threads);
  list.whole("cache_bytes", trial.cache_bytes.has_value(), trial.cache_bytes.value_or(0));
  list.words("left_out", !trial.finished(), trial.left_out);
  add_timed_runs(trial, list);
  list.whole("depth", experiment.depth.has_value(), experiment.depth.value_or(0)).not_in_json();
  list.flag("symmetry", true, experiment.symmetry, "on", "off").not_in_json();
  list.number("speed_up", trial.speed_up.has_value(), trial.speed_up.value_or(0));
  list.shown(Section::kWork, "speed-up", "Of the search, against the same memo on the fewest threads.");
  list.fraction("efficiency", trial.efficiency.has_value(), trial.efficiency.value_or(0))
      .shown(Section::kWork, "efficiency");
  add_table(experiment, trial, list);
  add_stop(trial, list);
  list.words("start", true, start).not_in_json();
  list.words("label", true, trial.label);
  list.flag("presize", true, experiment.presize, "on", "off").not_in_json();
  add_race(experiment, trial, list);
  return list.all;
}

std::vector<Metric> all_metrics() {
  return metrics_of("", {}, {.memo = std::string(kSweepName), .left_out = "it is only a heading"});
}

}  // namespace pegs::command
