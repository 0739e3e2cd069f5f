// What the stores of blocks share: building a level's blocks on every thread and every rank. They differ
// only in where a finished block is put. docs/methods.md explains blocks.
#pragma once

#include "enumerate/sweep/blocks/builder.h"
#include "enumerate/sweep/stores/batches.h"
#include "enumerate/sweep/stores/stores.h"

namespace pegs::blocks {

class BlockStore : public Store {
 public:
  static constexpr double kLevelsHeld = 1.4;  // Measured on the English and French boards.
  static constexpr double kBytesForACount = 5.5;

  Traits traits() const override;
  std::string method(bool from_both_ends) const override;
  std::unique_ptr<Pruner> pruner(const Endpoints& endpoints) override;
  NewLevel seed(const LevelRequest& request, std::span<const AnyPosition> seeds) override;
  NewLevel advance(const LevelRequest& request, StoredLevel& level, const Pruner* pruner,
                   const StoredLevel* within, OnProgress report) override;
  Product multiply(const StoredLevel& first, bool jump, const StoredLevel& second,
                   OnProgress report) override;
  Count count_for_start(const StoredLevel& level, const AnyPosition& position,
                        int start_index) const override;
  std::vector<Hole> hole_order() const override;
  size_t pieces(const StoredLevel& level) const override;
  void list(const StoredLevel& level, size_t piece, Visit visit) const override;
  bool lists_other_images(const StoredLevel& level, size_t piece) const override;
  bool lists_in_order() const override { return true; }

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
  // Workers call `put` at once. It fills in where the block lies, at the latest when `flush` is called.
  virtual Built begin(const LevelRequest& request) = 0;
  virtual void begin_segment() {}
  virtual void put(int worker, const BlockContents& block, BlockEntry& entry) = 0;
  virtual void flush() {}
  virtual void end_segment(const Directory& own) = 0;
  virtual std::unique_ptr<StoredLevel> finish() = 0;

  // Between two segments, before those parts of the source level are dropped.
  virtual void save_segment(const Built& /*built*/, std::span<const u32> /*parts_done*/) {}

  const Plan& plan_;
  Peers& peers_;
  Run& run_;

 private:
  // One thread's state. The second builder makes the complement of a block of the sweep from the other end.
  struct alignas(64) Worker {
    Worker(const Plan& plan, const StartLayout* start_layout, Kernel kernel, MemoryBudget& budget);

    Router router;
    Builder first, second;
    Count product;
  };

  int start_count() const { return start_layout_ ? start_layout_->size() : 1; }
  Worker& worker(int index);
  OuterSet outers_after(std::span<const SourceLevel> sources) const;
  void for_each_block(size_t count, OnProgress report, absl::FunctionRef<void(size_t, Worker&)> build_one);
  void keep(int worker, const BlockContents& block, BlockEntry& entry);
  void build_segment(BlockRange range, std::span<SourceLevel> sources, const Recipe& recipe,
                     OnProgress report);
  void close_segment(Directory own);
  LevelSums total(Builder Worker::*builder);
  Count product_of(const BlockContents& first, const BlockContents& second) const;

  std::optional<StartLayout> start_layout_;
  Kernel kernel_;
  Batches batches_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace pegs::blocks
