#include "enumerate/sweep/stores/block_store.h"

#include <atomic>
#include <map>

#include "enumerate/sweep/stores/pagoda_bounds.h"
#include "enumerate/sweep/stores/schedule.h"

namespace pegs::blocks {
namespace {

// A block of a level, fetched unless it is in this process's memory.
class FetchedBlock {
 public:
  FetchedBlock(const BlockLevel& level, const Directory& directory, size_t place)
      : buffer_(divide_up(level.room_for(directory[place]), sizeof(Row))) {
    level.fetch(directory, {static_cast<u32>(place)}, reinterpret_cast<u8*>(buffer_.data()),
                [&](u32, const Block* found) { block_ = found; });
  }

  const Block* operator->() const { return block_; }

 private:
  std::vector<Row> buffer_;
  const Block* block_ = nullptr;
};

}  // namespace

BlockStore::Worker::Worker(const Plan& plan, const StartLayout* start_layout, Kernel kernel,
                           MemoryBudget& budget)
    : router(plan, start_layout != nullptr, budget),
      first(plan, start_layout, kernel, router, budget),
      second(plan, nullptr, kernel, router, budget) {}

BlockStore::BlockStore(const BlockSetup& setup)
    : plan_(setup.plan),
      peers_(setup.peers),
      run_(setup.run),
      start_layout_(setup.start_layout),
      kernel_(setup.kernel),
      batches_(setup.plan, setup.peers, setup.run),
      workers_(setup.run.threads()) {}

Store::Traits BlockStore::traits() const {
  return {static_cast<int>(plan_.group().size()), plan_.merged(), plan_.tuning().prune_from};
}

std::string BlockStore::method(bool from_both_ends) const {
  return from_both_ends ? "block sweep from both ends" : "block sweep";
}

std::unique_ptr<Pruner> BlockStore::pruner(const Endpoints& endpoints) {
  const auto bounds = pagoda_bounds(plan_.board(), plan_.group(), endpoints, kThoroughSearch, run_);
  return bounds.empty() ? nullptr : std::make_unique<PagodaPruner>(plan_, bounds, run_.budget());
}

NewLevel BlockStore::seed(const LevelRequest& request, std::span<const AnyPosition> seeds) {
  std::map<u32, std::vector<Builder::Seed>> by_outer;
  for (int start_index = 0; const AnyPosition& seed : seeds.first(peers_.rank() == 0 ? seeds.size() : 0)) {
    const u32 outer = plan_.split().outer.pattern_of(std::get<Position>(seed));
    if (plan_.stored(outer).outer == outer)
      by_outer[outer].push_back({std::get<Position>(seed), start_index});
    start_index += start_layout_ ? 1 : 0;
  }
  Directory own(by_outer.size(), BudgetAllocator<BlockEntry>(run_.budget()));
  begin(request);
  begin_segment();
  for (size_t place = 0; const auto& [outer, positions] : by_outer)
    keep(0, worker(0).first.build_seeds(outer, positions, request.value_kind, request.seed_bits),
         own[place++]);
  close_segment(std::move(own));
  return {finish(), total(&Worker::first)};
}

NewLevel BlockStore::advance(const LevelRequest& request, StoredLevel& level, const Pruner* pruner,
                             const StoredLevel* within, OnProgress report) {
  auto& before = static_cast<BlockLevel&>(level);
  Built built = begin(request);
  std::vector<SourceLevel> sources;
  sources.reserve(2);
  sources.emplace_back(level, plan_.jumps(), plan_, run_.budget(), built.last_sort_key > 0);
  const bool consumes = request.consumes && peers_.least(before.parts() > 0 ? 0 : 1) == 0;
  const Schedule schedule(outers_after(sources).members(), sources[0], consumes, built.last_sort_key, plan_,
                          run_);
  if (within != nullptr) sources.emplace_back(*within, plan_.complement(), plan_, run_.budget());
  const Recipe recipe{sources[0].index, sources[0].changes, request.value_kind,
                      static_cast<const PagodaPruner*>(pruner)};
  for (int segment = 0; segment < schedule.segments(); ++segment) {
    build_segment(schedule.range(segment, peers_), sources, recipe,
                  [&](double fraction) { report((segment + fraction) / schedule.segments()); });
    built.sums += total(&Worker::first);
    if (segment + 1 == schedule.segments()) break;
    built.last_sort_key = schedule.last_sort_key(segment);
    const std::vector<u32> parts_done = schedule.parts_done(segment);
    save_segment(built, parts_done);
    before.drop(parts_done);
  }
  if (within != nullptr)
    total(&Worker::second);  // Only a part of that level was built, so its sums mean nothing.
  return {finish(), built.sums};
}

// A second source is the level from the other end that the new one must lie within.
void BlockStore::build_segment(BlockRange range, std::span<SourceLevel> sources, const Recipe& recipe,
                               OnProgress report) {
  Directory own(range.left().size(), BudgetAllocator<BlockEntry>(run_.budget()));
  begin_segment();
  size_t done = 0;
  batches_.for_each(std::move(range), sources, report, [&](std::span<const u32> batch, OnProgress built) {
    for_each_block(batch.size(), built, [&](size_t index, Worker& own_worker) {
      Recipe own_recipe = recipe;
      BlockContents other_end;
      if (sources.size() > 1) {
        other_end =
            own_worker.second.build(batch[index], {sources[1].index, sources[1].changes, ValueKind::kMarks});
        own_recipe.within = &other_end;
      }
      keep(run_.worker(), own_worker.first.build(batch[index], own_recipe), own[done + index]);
    });
    done += batch.size();
  });
  close_segment(std::move(own));
}

// The level at which the two meet is multiplied out block by block, and never stored.
Store::Product BlockStore::multiply(const StoredLevel& first, bool jump, const StoredLevel& second,
                                    OnProgress report) {
  std::vector<SourceLevel> sources;
  sources.emplace_back(first, jump ? plan_.jumps() : plan_.no_change(), plan_, run_.budget());
  sources.emplace_back(second, plan_.complement(), plan_, run_.budget());
  const OuterSet outers = outers_after(sources);
  const auto multiply_batch = [&](std::span<const u32> batch, OnProgress built) {
    for_each_block(batch.size(), built, [&](size_t index, Worker& own) {
      const u32 outer = batch[index];
      const BlockContents other =
          own.second.build(outer, {sources[1].index, sources[1].changes, ValueKind::kCounts});
      own.product += product_of(
          own.first.build(outer, {sources[0].index, sources[0].changes, ValueKind::kCounts}), other);
    });
  };
  const BlockRange range(outers.members(), work_of(outers.members(), sources[0]), peers_.rank(),
                         peers_.size());
  batches_.for_each(range, sources, report, multiply_batch);

  Count own;
  for (const auto& worker : workers_) {
    if (worker) own += std::exchange(worker->product, 0);
  }
  Product product{.first = total(&Worker::first), .second = total(&Worker::second)};
  for (const std::string& text : peers_.gather(own.decimal())) product.sum += Count::parse(text).value();
  return product;
}

Count BlockStore::count_for_start(const StoredLevel& level, const AnyPosition& position,
                                  int start_index) const {
  const auto& blocks = static_cast<const BlockLevel&>(level);
  const std::shared_ptr<const Directory> directory = blocks.directory();
  const Split& split = plan_.split();
  const auto [outer, symmetry] = plan_.stored(split.outer.pattern_of(std::get<Position>(position)));
  const size_t g = symmetry - plan_.symmetries().data();
  const Position image = plan_.group()[g](std::get<Position>(position));
  const auto entry = std::ranges::lower_bound(*directory, outer, {}, &BlockEntry::outer);
  if (entry == directory->end() || entry->outer != outer) return 0;
  const FetchedBlock block(blocks, *directory, entry - directory->begin());
  const LaneLayout::Place place = plan_.lanes().place_of(split.lane.pattern_of(image));
  const Row* row = RowCursor(block->rows()).seek(split.middle.pattern_of(image), place.kind);
  if (row == nullptr || (row->lanes >> place.lane & 1) == 0) return 0;
  return count_at(*row, row->digits(), place.lane, plan_.digit_bits(),
                  start_layout_ ? start_layout_->order(g)[start_index] : 0, start_count());
}

std::vector<Hole> BlockStore::hole_order() const {
  std::vector<Hole> holes;
  for (const HoleGroup* some : {&plan_.split().lane, &plan_.split().middle, &plan_.split().outer})
    holes.insert(holes.end(), some->holes().begin(), some->holes().end());
  return holes;
}

size_t BlockStore::pieces(const StoredLevel& level) const {
  return static_cast<const BlockLevel&>(level).directory()->size();
}

void BlockStore::list(const StoredLevel& level, size_t piece, Visit visit) const {
  const auto& blocks = static_cast<const BlockLevel&>(level);
  const FetchedBlock block(blocks, *blocks.directory(), piece);
  const Split& split = plan_.split();
  const Position outer = split.outer.position_of(block->outer);
  for (const Row& row : block->rows()) {
    const Position shared = outer | split.middle.position_of(row.middle);
    const std::span<const u16> patterns = plan_.lanes().patterns(row.kind);
    for (const int lane : SetBits(row.lanes))
      visit(shared | split.lane.position_of(patterns[lane]),
            count_at(row, row.digits(), lane, plan_.digit_bits()));
  }
}

// Only a block whose outer pattern is symmetric holds two images of a position.
bool BlockStore::lists_other_images(const StoredLevel& level, size_t piece) const {
  const u32 outer = (*static_cast<const BlockLevel&>(level).directory())[piece].outer;
  return plan_.images_of(outer) < std::ssize(plan_.group());
}

BlockStore::Worker& BlockStore::worker(int index) {
  if (!workers_[index])
    workers_[index] =
        std::make_unique<Worker>(plan_, start_layout_ ? &*start_layout_ : nullptr, kernel_, run_.budget());
  return *workers_[index];
}

OuterSet BlockStore::outers_after(std::span<const SourceLevel> sources) const {
  OuterSet after(run_.budget(), plan_.split().outer.size());
  for (const SourceLevel& source : sources) {
    run_.parallel_for(source.index.outers().size(), [&](size_t index) {
      const u32 outer = source.index.outers()[index];
      for (const OuterChange& change : source.changes) {
        if (change.outer.allows(outer)) after.insert(plan_.stored(outer ^ change.outer.flips).outer);
      }
    });
  }
  after.seal();
  return after;
}

void BlockStore::for_each_block(size_t count, OnProgress report,
                                absl::FunctionRef<void(size_t, Worker&)> build_one) {
  constexpr size_t kReportEvery = 64;
  std::atomic<size_t> done = 0;
  run_.parallel_for(count, [&](size_t index) {
    if (index % kReportEvery == 0) {
      run_.check();
      report(static_cast<double>(done.fetch_add(kReportEvery)) / static_cast<double>(count));
    }
    build_one(index, worker(run_.worker()));
  });
}

void BlockStore::keep(int worker, const BlockContents& block, BlockEntry& entry) {
  if (block.rows.empty()) return;
  entry = {.outer = block.outer,
           .rows = static_cast<u32>(block.rows.size()),
           .holder = static_cast<u32>(peers_.rank())};
  put(worker, block, entry);
}

void BlockStore::close_segment(Directory own) {
  flush();
  std::erase_if(own, [](const BlockEntry& entry) { return entry.rows == 0; });
  end_segment(own);
}

// Over every thread and every rank.
LevelSums BlockStore::total(Builder Worker::*builder) {
  LevelSums own;
  for (const auto& worker : workers_) {
    if (worker) own += ((*worker).*builder).take_sums();
  }
  LevelSums sums{.by_start = own.by_start};
  for (const std::string& text : peers_.gather(own.text())) sums += LevelSums::parse(text).value();
  return sums;
}

Count BlockStore::product_of(const BlockContents& first, const BlockContents& second) const {
  const auto count = [&](const BlockContents& block, const Row& row, int lane) {
    return count_at(row, block.digits.data() + row.offset, lane, plan_.digit_bits());
  };
  RowCursor others(second.rows);
  Count sum;
  for (const Row& row : first.rows) {
    const Row* other = others.seek(row.middle, row.kind);
    if (other == nullptr) continue;
    for (const int lane : SetBits(row.lanes & other->lanes))
      sum += count(first, row, lane) * count(second, *other, lane);
  }
  return sum * plan_.images_of(first.outer);
}

}  // namespace pegs::blocks
