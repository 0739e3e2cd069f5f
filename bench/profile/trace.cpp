// A count's look-ups and stores as a file, for replaying in another table or in a cache simulator.
//
// Each is a little-endian 64-bit word: the key, with the top bit set for a store. They are those of one
// thread with a memo that forgets nothing, so the file is the same on every machine.
#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "bench/profile/report.h"
#include "enumerate/core/flat_tables.h"
#include "enumerate/memo/strategy.h"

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

thread_local TraceWriter* writer = nullptr;  // The search makes its memo, so there is no way to pass it.

struct TracedMemo {
  static constexpr MemoInfo kInfo{.name = "traced", .summary = "a hash table that records its work"};

  template <class Rules, class Key = typename Rules::Key>
  class Counts {
   public:
    Counts(const Rules& rules, const MemoSetup& setup) : rules_(rules), known_(setup.budget) {}

    bool add_to(Tally& sum, Key key) const {
      writer->add(rules_.index(key), false);
      const auto found = known_->find(rules_.index(key));
      if (found != known_->end()) sum += found->second;
      return found != known_->end();
    }
    void store(Key key, const Tally& tally) {
      writer->add(rules_.index(key), true);
      known_.for_insert().try_emplace(rules_.index(key), tally);
    }
    u64 entries() const { return known_->size(); }

   private:
    const Rules& rules_;
    FlatMap<u64, Tally> known_;
  };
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
  TraceWriter own(file);
  writer = &own;
  compile_strategy<TracedMemo>().count(
      problem->rules(experiment.symmetry ? Merge::kFixingStart : Merge::kNothing, experiment.order),
      {.depth = experiment.depth}, run);
  return own.finish();
}

}  // namespace pegs::command
