#include "enumerate/beyond/batched_front.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace pegs::blocks {

BatchedFront::BatchedFront(Sweeper& sweeper, const PegProblem& problem, const Front::Options& options,
                           Checkpoint checkpoint, Shelf& shelf, Peers& peers, const WorkFolder* folder)
    : sweeper_(sweeper),
      options_(options),
      checkpoint_(std::move(checkpoint)),
      shelf_(shelf),
      peers_(peers),
      folder_(folder),
      outlook_(problem, sweeper.plan(), options) {
  sweeper_.reserve_memory();
  for (const LevelSums& sums : levels()) outlook_.add_level(sums);
  if (!levels().empty()) return;
  if (peers_.rank() != 0) {
    finish_level({});
    return;
  }
  const SweptLevel start = sweeper_.seed({problem.start}, options.cells);
  shelf_.put(0, *start.blocks.blocks().front());
  finish_level(start.sums);
}

void BatchedFront::finish_level(const LevelSums& own) {
  LevelSums sums;
  for (const std::string& part : peers_.gather(sums_text(own))) sums += parse_sums(part);
  if (!levels().empty()) check_balance(levels().back(), sums);
  checkpoint_.levels.push_back(sums);
  shelf_.commit(checkpoint_);
  outlook_.add_level(sums);
}

BlockLevel BatchedFront::unfetched_level() const {
  MemoryBudget& budget = sweeper_.run().budget();
  OuterSet outers(budget, sweeper_.plan().split().outer.size());
  for (const ShelvedBlock& block : shelf_.directory()) outers.insert(block.outer);
  return {budget, std::move(outers)};
}

// The work before each block. A block takes about as much as the one with its outer pattern a level before.
std::vector<u64> BatchedFront::work_before(std::span<const u32> outers, const BlockLevel& sources) const {
  std::vector<u64> before{0};
  for (const u32 outer : outers) {
    const auto place = sources.rank(outer);
    before.push_back(before.back() + 256 + (place ? shelf_.directory()[*place].bytes : 0));
  }
  return before;
}

// Shortens `outers` to as many as have sources that fit, and returns the sources' places.
std::vector<u32> BatchedFront::take_batch(std::span<const u32>& outers, const BlockLevel& sources,
                                          size_t room) const {
  const Plan& plan = sweeper_.plan();
  std::vector<bool> taken(shelf_.directory().size());
  std::vector<u32> places;
  size_t bytes = 0;
  for (size_t count = 0; count < outers.size(); ++count) {
    const size_t earlier = places.size();
    plan.for_each_source(outers[count], plan.jumps(), [&](Plan::Stored stored, const OuterChange&) {
      const auto place = sources.rank(stored.outer);
      if (!place || taken[*place]) return;
      taken[*place] = true;
      places.push_back(*place);
      bytes += shelf_.room_for(shelf_.directory()[*place]);
    });
    if (bytes <= room) continue;
    if (count == 0) throw OutOfMemory(sweeper_.run().budget().limit());
    places.resize(earlier);
    outers = outers.first(count);
  }
  return places;
}

size_t BatchedFront::window_bytes() const {
  const MemoryBudget& budget = sweeper_.run().budget();
  size_t whole = kBlockPadding;
  for (const ShelvedBlock& block : shelf_.directory()) whole += shelf_.room_for(block);
  // The indices are not charged one by one, and the threads' buffers grow with the blocks.
  const size_t wanted = 4 * shelf_.directory().size() * sizeof(ShelvedBlock) +
                        sweeper_.run().threads() * Builder::working_bytes(sweeper_.plan());
  const size_t left = budget.left() + (window_ ? window_->size() : 0);
  const size_t reserve = std::min(wanted, left / 2);
  if (left < reserve + kBlockPadding) throw OutOfMemory(budget.limit());
  // Fresh pages are slow, so a window that is near enough in size is kept, and a new one has room to grow.
  const size_t most = std::max(kBlockPadding, shelf_.window_for(left - reserve));
  if (window_ && window_->size() >= std::min(whole, most / 8 * 7) &&
      window_->size() <= std::min(left - reserve, 2 * whole))
    return window_->size();
  return std::min(most, whole + whole / 2);
}

void BatchedFront::require_room() const {
  if (folder_ == nullptr) return outlook_.require_memory(sweeper_.run().budget(), peers_.size());
  u64 held = 0;
  for (const ShelvedBlock& block : shelf_.directory()) held += block.bytes;
  const auto room = static_cast<double>(folder_->free_bytes()) + static_cast<double>(held);
  if (outlook_.least_bytes() <= room) return;
  throw LimitReached(fmt::format("the job would need about {} of disk, and the work folder has room for {}",
                                 describe_bytes(outlook_.likely_bytes()), describe_bytes(room)));
}

void BatchedFront::advance() {
  Run& run = sweeper_.run();
  require_room();
  BlockLevel sources = unfetched_level();
  const Step step{&sources, sweeper_.plan().jumps(), options_.cells, options_.sieve};
  OuterSet next = sweeper_.outers_after(sources.outers(), step.changes);
  next.seal();
  if (const size_t bytes = window_bytes(); !window_ || window_->size() != bytes) {
    window_.reset();
    window_.emplace(run.budget(), bytes, Pages::kHuge);
  }
  const std::vector<u64> before = work_before(next.members(), sources);
  const auto reaching = [&](u64 work) {
    return static_cast<size_t>(std::ranges::lower_bound(before, work) - before.begin());
  };
  const size_t first = reaching(before.back() * peers_.rank() / peers_.size());
  const size_t end = reaching(before.back() * (peers_.rank() + 1) / peers_.size());
  const std::span<const u32> own = next.members().subspan(first, end - first);
  const size_t room = window_->size() - kBlockPadding;
  LevelSums sums;
  for (size_t done = 0; peers_.least(done == own.size() ? 1 : 0) == 0;) {
    std::span<const u32> batch = own.subspan(done);
    std::vector<u32> places = take_batch(batch, sources, room);
    // Processes fetch together, so none may take on more than the one whose window fills first.
    const u64 work = before[first + done + batch.size()] - before[first + done];
    if (const u64 agreed = peers_.least(done + batch.size() == own.size() ? before.back() : work);
        agreed < work) {
      batch = batch.first(reaching(before[first + done] + agreed) - first - done);
      places = take_batch(batch, sources, room);
    }
    shelf_.fetch(std::move(places), window_->as<u8>(), sources);
    const auto put = [&](const Block& block) { shelf_.put(run.worker(), block); };
    sums += sweeper_.stream(batch, step, put, [&](double part) {
      const double built = static_cast<double>(done) + part * static_cast<double>(batch.size());
      run.report(options_.stage, outlook_.fraction_done(built / static_cast<double>(own.size())));
    });
    done += batch.size();
  }
  finish_level(sums);
}

std::map<Hole, Count> BatchedFront::last_pegs() {
  BlockLevel level = unfetched_level();
  std::vector<u32> places(shelf_.directory().size());
  std::iota(places.begin(), places.end(), 0);
  size_t bytes = kBlockPadding;
  for (const ShelvedBlock& block : shelf_.directory()) bytes += block.bytes;
  window_.reset();
  shelf_.fetch(places, window_.emplace(sweeper_.run().budget(), bytes, Pages::kLazy).as<u8>(), level);
  return sweeper_.last_pegs(level);
}

}  // namespace pegs::blocks
