// Stands between the search and a memo, and catches a hit for a key that was never stored. A memo that lies
// can still give the right total, if the positions that it lies about add nothing to it.
#pragma once

#include "enumerate/core/sharded_map.h"
#include "enumerate/search/batch_memo.h"

namespace pegs::search {

template <class Key>
class AuditedMemo : public BatchMemo<Key> {
 public:
  AuditedMemo(BatchMemo<Key>& memo, std::string_view name, MemoryBudget& budget)
      : memo_(memo), name_(name), stored_(budget) {}

  size_t look_up(const LookUps<Key>& batch, const BatchSettings& settings) override {
    const size_t unknown = memo_.look_up(batch, settings);
    stored_.prefetch(batch.keys);
    for (size_t place = 0, passed = 0; place < batch.keys.size(); ++place) {
      const Key key = batch.keys[place];
      if (passed < unknown && batch.unknown[passed] == place) {
        ++passed;
      } else if (!stored_.with(key, [&](const auto& keys) { return keys.contains(key); })) {
        throw CheckFailed("the memo '" + std::string(name_) + "' gave a hit for a key that was never stored");
      }
    }
    return unknown;
  }

  size_t store(std::span<const Key> keys, const Tally* tallies, const BatchSettings& settings) override {
    for (const Key& key : keys) stored_.with(key, [&](auto& all) { all.emplace(key, true); });
    return memo_.store(keys, tallies, settings);
  }

  void grow(Run& run, const Kernel& kernel) override { memo_.grow(run, kernel); }
  bool marks_first() const override { return memo_.marks_first(); }
  size_t mark(std::span<const Key> keys, Key* fresh, const BatchSettings& settings) override {
    return memo_.mark(keys, fresh, settings);
  }
  void seal() override { memo_.seal(); }

 private:
  BatchMemo<Key>& memo_;
  std::string_view name_;
  ShardedMap<Key, bool> stored_;
};

}  // namespace pegs::search
