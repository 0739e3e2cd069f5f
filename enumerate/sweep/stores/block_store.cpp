#include "enumerate/sweep/stores/block_store.h"

#include <map>
#include <sstream>

namespace pegs::blocks {
namespace {

// A block of a level, fetched unless it is in this process's memory.
class FetchedBlock {
 public:
  FetchedBlock(const BlockLevel& level, const Directory& directory, size_t place)
      : buffer_(divide_up(level.memory_for(directory[place]), sizeof(Row))) {
    level.fetch(directory, {static_cast<u32>(place)}, reinterpret_cast<u8*>(buffer_.data()),
                [&](u32, const Block* found) { block_ = found; });
  }

  const Block* operator->() const { return block_; }

 private:
  std::vector<Row> buffer_;
  const Block* block_ = nullptr;
};

}  // namespace

BlockStore::Worker::Worker(const BoardTables& tables, const StartLayout* start_layout, Kernel kernel,
                           MemoryBudget& budget)
    : finder(tables, start_layout != nullptr, budget),
      first(tables, start_layout, kernel, finder, budget),
      second(tables, nullptr, kernel, finder, budget) {}

BlockStore::BlockStore(const BlockSetup& setup)
    : Store({.symmetries = static_cast<int>(setup.tables.group().size()),
             .merged = setup.tables.merged(),
             .prune_from = setup.tables.tuning().prune_from,
             .kernel = std::string(setup.kernel.name),
             .hole_order = setup.tables.split().holes(),
             .lists_in_order = true}),
      tables_(setup.tables),
      ranks_(setup.ranks),
      run_(setup.run),
      start_layout_(setup.start_layout),
      kernel_(setup.kernel),
      batches_(setup.tables, setup.ranks, setup.run),
      workers_(setup.run.threads()) {}

std::unique_ptr<Pruner> BlockStore::pruner(const Endpoints& endpoints) {
  constexpr size_t kTries = 256;
  const auto bounds = pagoda_bounds(tables_.board(), tables_.group(), endpoints, kTries, run_);
  return bounds.empty() ? nullptr : std::make_unique<PagodaPruner>(tables_, bounds, run_.budget());
}

NewLevel BlockStore::first_level(const SweepOptions& sweep, std::span<const AnyPosition> roots) {
  std::map<u32, std::vector<Builder::Root>> by_outer;
  for (int start_index = 0; const AnyPosition& root : roots.first(ranks_.rank() == 0 ? roots.size() : 0)) {
    const u32 outer = tables_.split().outer.pattern_of(std::get<Position>(root));
    if (tables_.stored(outer).outer == outer)
      by_outer[outer].push_back({std::get<Position>(root), start_index});
    start_index += start_layout_ ? 1 : 0;
  }
  Directory own(by_outer.size(), run_.budget());
  begin(sweep.name, 0);
  begin_segment();
  for (size_t place = 0; const auto& [outer, positions] : by_outer)
    keep(0, worker(0).first.build_roots(outer, positions, sweep.value_kind, sweep.fraction_bits),
         own[place++]);
  end_segment(own);
  return {finish(), total(&Worker::first)};
}

NewLevel BlockStore::advance(const SweepOptions& sweep, int depth, StoredLevel& level, const Pruner* pruner,
                             const StoredLevel* within, OnProgress report) {
  auto& before = static_cast<BlockLevel&>(level);
  Built built = begin(sweep.name, depth);
  std::vector<SourceLevel> sources;
  sources.emplace_back(level, tables_.jumps(), tables_, run_.budget(), built.last_sort_key > 0);
  const bool frees = !sweep.keep_levels && ranks_.least(before.chunks() > 0 ? 0 : 1) == 0;
  const Schedule schedule(sources, frees, built.last_sort_key, tables_, run_);
  if (within != nullptr) sources.emplace_back(*within, tables_.complement(), tables_, run_.budget());
  const auto build = [&](u32 outer, Worker& own) {
    BlockContents other_end;
    if (within != nullptr) other_end = own.second.build(outer, sources[1], ValueKind::kMarks);
    return own.first.build(outer, sources[0], sweep.value_kind, static_cast<const PagodaPruner*>(pruner),
                           within == nullptr ? nullptr : &other_end);
  };
  const std::span<const BlockRange> segments = schedule.segments();
  size_t done = 0;
  const auto report_segment = [&](double fraction) { report((done + fraction) / segments.size()); };
  for (const BlockRange& segment : segments) {
    const BlockRange range = segment.share(ranks_.rank(), ranks_.size());
    Directory own(range.size(), run_.budget());
    begin_segment();
    batches_.for_each(range, sources, report_segment, [&](size_t index) {
      keep(run_.worker(), build(range.outers[index], worker(run_.worker())), own[index]);
    });
    end_segment(own);
    built.sums += total(&Worker::first);
    if (++done == segments.size()) break;
    built.last_sort_key = sort_key(segment.outers.back());
    const std::vector<u32> chunks_done = schedule.chunks_done(built.last_sort_key);
    save_segment(built, chunks_done);
    before.drop(chunks_done);
  }
  // Only a part of the level from the other end was built, so its sums mean nothing.
  if (within != nullptr) total(&Worker::second);
  return {finish(), built.sums};
}

// The level at which the two meet is multiplied out block by block, and never stored.
Store::Product BlockStore::multiply(const StoredLevel& first, bool jump, const StoredLevel& second,
                                    OnProgress report) {
  std::vector<SourceLevel> sources;
  sources.emplace_back(first, jump ? tables_.jumps() : tables_.no_change(), tables_, run_.budget());
  sources.emplace_back(second, tables_.complement(), tables_, run_.budget());
  const Schedule schedule(sources, false, 0, tables_, run_);
  const BlockRange range = schedule.segments().front().share(ranks_.rank(), ranks_.size());
  batches_.for_each(range, sources, report, [&](size_t index) {
    Worker& own = worker(run_.worker());
    const u32 outer = range.outers[index];
    const BlockContents other = own.second.build(outer, sources[1], ValueKind::kCounts);
    own.product += product_of(own.first.build(outer, sources[0], ValueKind::kCounts), other);
  });

  Count own;
  for (const auto& worker : workers_) {
    if (worker) own += std::exchange(worker->product, 0);
  }
  Product product{.first = total(&Worker::first), .second = total(&Worker::second)};
  for (const std::string& text : ranks_.gather(own.decimal())) product.sum += Count::parse(text).value();
  return product;
}

Count BlockStore::count_of(const StoredLevel& level, const AnyPosition& position, int start_index) const {
  const auto& blocks = static_cast<const BlockLevel&>(level);
  const std::shared_ptr<const Directory> directory = blocks.directory();
  const Split& split = tables_.split();
  const auto [outer, symmetry] = tables_.stored(split.outer.pattern_of(std::get<Position>(position)));
  const size_t g = symmetry - tables_.symmetries().data();
  const Position image = tables_.group()[g](std::get<Position>(position));
  const auto entry = std::ranges::lower_bound(*directory, outer, {}, &BlockEntry::outer);
  if (entry == directory->end() || entry->outer != outer) return 0;
  const FetchedBlock block(blocks, *directory, entry - directory->begin());
  const LaneLayout::Place place = tables_.lanes().place_of(split.lane.pattern_of(image));
  const Row* row = RowCursor(block->rows()).seek(split.middle.pattern_of(image), place.lane_set);
  if (row == nullptr || (row->lanes >> place.lane & 1) == 0) return 0;
  return count_at(*row, row->digits(), place.lane, tables_.digit_bits(),
                  start_layout_ ? start_layout_->order(g)[start_index] : 0, start_count());
}

size_t BlockStore::pieces(const StoredLevel& level) const {
  return static_cast<const BlockLevel&>(level).directory()->size();
}

void BlockStore::list(const StoredLevel& level, size_t piece, Visit visit) const {
  const auto& blocks = static_cast<const BlockLevel&>(level);
  const FetchedBlock block(blocks, *blocks.directory(), piece);
  const Split& split = tables_.split();
  const Position outer = split.outer.position_of(block->outer);
  // Only a block whose outer pattern is symmetric holds two images of a position.
  const bool surely_least = tables_.images_of(block->outer) == std::ssize(tables_.group());
  for (const Row& row : block->rows()) {
    const Position shared = outer | split.middle.position_of(row.middle);
    const std::span<const u16> patterns = tables_.lanes().patterns(row.lane_set);
    for (const int lane : SetBits(row.lanes))
      visit(shared | split.lane.position_of(patterns[lane]),
            count_at(row, row.digits(), lane, tables_.digit_bits()), surely_least);
  }
}

BlockStore::Worker& BlockStore::worker(int index) {
  if (!workers_[index])
    workers_[index] =
        std::make_unique<Worker>(tables_, start_layout_ ? &*start_layout_ : nullptr, kernel_, run_.budget());
  return *workers_[index];
}

void BlockStore::keep(int worker, const BlockContents& block, BlockEntry& entry) {
  if (block.rows.empty()) return;
  entry = {.outer = block.outer,
           .rows = static_cast<u32>(block.rows.size()),
           .holder = static_cast<u32>(ranks_.rank())};
  put(worker, block, entry);
}

// Over every thread and every rank.
LevelSums BlockStore::total(Builder Worker::*builder) {
  LevelSums own;
  for (const auto& worker : workers_) {
    if (worker) own += ((*worker).*builder).take_sums();
  }
  LevelSums sums{.by_start = own.by_start};
  for (const std::string& text : ranks_.gather(own.text())) {
    LevelSums theirs;
    std::istringstream(text) >> theirs;
    sums += theirs;
  }
  return sums;
}

Count BlockStore::product_of(const BlockContents& first, const BlockContents& second) const {
  const auto count = [&](const BlockContents& block, const Row& row, int lane) {
    return count_at(row, block.digits.data() + row.offset, lane, tables_.digit_bits());
  };
  RowCursor others(second.rows);
  Count sum;
  for (const Row& row : first.rows) {
    const Row* other = others.seek(row.middle, row.lane_set);
    if (other == nullptr) continue;
    for (const int lane : SetBits(row.lanes & other->lanes))
      sum += count(first, row, lane) * count(second, *other, lane);
  }
  return sum * tables_.images_of(first.outer);
}

}  // namespace pegs::blocks
