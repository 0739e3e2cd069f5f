// A count's look-ups and stores as a file, for replaying in another table or in a cache simulator.
//
// Each is a little-endian 64-bit word: the key, with the top bit set for a store. They are those of one
// thread with a memo that forgets nothing, so the file is the same on every machine.
#include <fmt/format.h>

#define XXH_INLINE_ALL
#define XXH_NO_INLINE_HINTS 1  // GCC cannot follow them at -Og.
#include <xxhash.h>

#include "bench/profile/report.h"
#include "enumerate/memo/registry.h"

namespace pegs::command {
namespace {

static_assert(std::endian::native == std::endian::little);

class TraceWriter {
 public:
  explicit TraceWriter(OutputFile& file) : file_(file) { XXH3_64bits_reset(&hash_); }

  void add(std::span<const u64> keys, bool is_store) {
    (is_store ? summary_.stores : summary_.look_ups) += keys.size();
    const auto added = words_.insert(words_.end(), keys.begin(), keys.end());
    if (is_store) std::for_each(added, words_.end(), [](u64& word) { word |= u64{1} << 63; });
    if (words_.size() >= 1 << 16) flush();
  }

  TraceSummary finish() {
    flush();
    file_.finish();
    summary_.xxh3 = fmt::format("{:016x}", XXH3_64bits_digest(&hash_));
    return summary_;
  }

 private:
  void flush() {
    const std::string_view bytes(reinterpret_cast<const char*>(words_.data()), sizeof(u64) * words_.size());
    XXH3_64bits_update(&hash_, bytes.data(), bytes.size());
    file_.append(bytes);
    words_.clear();
  }

  XXH3_state_t hash_{};
  OutputFile& file_;
  std::vector<u64> words_;
  TraceSummary summary_;
};

}  // namespace

TraceSummary write_trace(std::span<const Study> studies, const Resources& limits, OutputFile& file) {
  const Problem& problem = studies.front().problem;
  const Experiment& experiment = studies.front().experiments.front();
  if (studies.size() > 1 || studies.front().experiments.size() > 1 || !experiment.counts()) {
    throw InputError(format_message(
        "{} needs one experiment: give {} or {}, with one start, depth, symmetry, presize and prefetch",
        option("save_trace"), option("workload", "count"), option("workload", "depth")));
  }
  if (problem->as_pegs() == nullptr || problem->board().size() > 63)
    throw InputError(
        option("save_trace") +
        " needs a board of pegs with at most 63 holes, so that a key and its flag fit in 64 bits");
  Resources alone = limits;
  alone.threads = 1;
  alone.time_limit = kUntimedLeeway * limits.time_limit.value();
  Run run(alone);
  TraceWriter writer(file);
  const AnyRules rules =
      problem->rules(experiment.symmetry ? Merge::kFixingStart : Merge::kNothing, experiment.order);
  const SearchSetup setup{.depth = experiment.depth, .trace = std::bind_front(&TraceWriter::add, &writer)};
  memo_named("hash").count(rules, setup, run);
  return writer.finish();
}

}  // namespace pegs::command
