// A count's look-ups and stores as a file, for replaying in another table or in a cache simulator.
//
// Each is a little-endian 64-bit word: the key, with the top bit set for a store. They are those of one
// thread with a memo that forgets nothing, so the file is the same on every machine.
#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "bench/profile/report.h"
#include "enumerate/search/batch_memo.h"

namespace pegs::command {
namespace {

static_assert(std::endian::native == std::endian::little);

class TraceWriter {
 public:
  explicit TraceWriter(OutputFile& file) : file_(file) { XXH3_64bits_reset(&hash_); }

  void add(u64 key, bool is_store) {
    ++(is_store ? summary_.stores : summary_.look_ups);
    words_.push_back(key | u64{is_store} << 63);
    if (words_.size() == 1 << 16) flush();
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

// A hash table that records its work.
class TracedCounts {
 public:
  TracedCounts(TraceWriter& writer, MemoryBudget& budget) : writer_(writer), known_(budget) {}

  bool add_to(Tally& sum, u64 key) const {
    writer_.add(key, false);
    const auto found = known_->find(key);
    if (found != known_->end()) sum += found->second;
    return found != known_->end();
  }
  void store(u64 key, const Tally& tally) {
    writer_.add(key, true);
    known_.for_insert().try_emplace(key, tally);
  }
  u64 entries() const { return known_->size(); }

 private:
  TraceWriter& writer_;
  FlatMap<u64, Tally> known_;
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
  TracedCounts memo(writer, run.budget());
  search::InBatches<PegRules<u64>, TracedCounts> batches(memo);
  const AnyRules rules =
      problem->rules(experiment.symmetry ? Merge::kFixingStart : Merge::kNothing, experiment.order);
  search::count_in_batches(std::get<PegRules<u64>>(rules), batches, {}, {.depth = experiment.depth}, run);
  return writer.finish();
}

}  // namespace pegs::command
