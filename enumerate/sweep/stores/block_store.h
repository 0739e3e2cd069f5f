// What the stores of blocks share: building a level's blocks on every thread and every rank. They differ
// only in where a finished block is put. docs/methods.md explains blocks.
#pragma once

#include "enumerate/sweep/blocks/builder.h"
#include "enumerate/sweep/stores/schedule.h"
#include "enumerate/sweep/stores/stores.h"

namespace pegs::blocks {

class BlockStore : public Store {
 public:
  static constexpr double kLevelsHeld = 1.4;  // Measured on the English and French boards.
  static constexpr double kBytesForACount = 5.5;

  std::string method(bool from_both_ends) const override {
    return from_both_ends ? "block sweep from both ends" : "block sweep";
  }
  std::unique_ptr<Pruner> pruner(const Endpoints& endpoints) override;
  NewLevel first_level(const SweepOptions& sweep, std::span<const AnyPosition> roots) override;
  NewLevel advance(const SweepOptions& sweep, int depth, StoredLevel& level, const Pruner* pruner,
                   const StoredLevel* within, OnProgress report) override;
  Product multiply(const StoredLevel& first, bool jump, const StoredLevel& second,
                   OnProgress report) override;
  Count count_of(const StoredLevel& level, const AnyPosition& position, int start_index) const override;
  size_t pieces(const StoredLevel& level) const override;
  void list(const StoredLevel& level, size_t piece, Visit visit) const override;

 protected:
  explicit BlockStore(const BlockSetup& setup);

  // About what a position takes in the widest levels, from the English board to the diamond.
  double bytes_each(ValueKind value_kind) const {
    return value_kind == ValueKind::kMarks           ? 0.9
           : value_kind == ValueKind::kProbabilities ? 12
                                                     : kBytesForACount * start_count();
  }

  // How far a level has been built.
  struct Built {
    u64 last_sort_key = 0;  // See schedule.h.
    LevelSums sums;
  };

  // A level is made by `begin`, one or more segments, and `finish`. `begin` says what an earlier run has
  // built. A segment is `begin_segment`, a `put` for each of this process's blocks, and `end_segment`.
  // Workers call `put` at once. It fills in where the block lies, at the latest in `end_segment`. The entries
  // of empty blocks have no rows, and are not put.
  virtual Built begin(std::string_view sweep, int depth) = 0;
  virtual void begin_segment() {}
  virtual void put(int worker, const BlockContents& block, BlockEntry& entry) = 0;
  virtual void end_segment(Directory& own) = 0;
  virtual std::unique_ptr<StoredLevel> finish() = 0;

  // Between two segments, before those chunks of the source level are dropped.
  virtual void save_segment(const Built& /*built*/, std::span<const u32> /*chunks_done*/) {}

  const BoardTables& tables_;
  Communicator& ranks_;
  Run& run_;

 private:
  // One thread's state. The second builder makes the complement of a block of the sweep from the other end.
  struct alignas(64) Worker {
    Worker(const BoardTables& tables, const StartLayout* start_layout, Kernel kernel, MemoryBudget& budget);

    AddendFinder finder;
    Builder first, second;
    Count product;
  };

  int start_count() const { return start_layout_ ? start_layout_->size() : 1; }
  Worker& worker(int index);
  void keep(int worker, const BlockContents& block, BlockEntry& entry);
  LevelSums total(Builder Worker::*builder);
  Count product_of(const BlockContents& first, const BlockContents& second) const;

  std::optional<StartLayout> start_layout_;
  Kernel kernel_;
  Batches batches_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace pegs::blocks
