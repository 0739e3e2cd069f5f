// A store knows where a level is kept, how to make the next one there, and how to resume. It knows nothing of
// the question: sweep.h takes any store through the levels.
//
// There are stores of blocks in memory, on ranks and on disk, and a hash map, all in stores/. With ranks
// every call is collective. A store may only be handed the levels and pruners that it made.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <vector>

#include "engine/problem.h"
#include "enumerate/core/run.h"
#include "enumerate/sweep/level_sums.h"

namespace pegs {

// What is kept for each position.
enum class ValueKind {
  kCounts,  // The sequences that reach it.
  kMarks,   // No count: only that it was reached.

  // The probability, in fixed point, that random play reaches the position and then makes one given jump: the
  // sum that arrives, divided by the number of legal jumps. A quotient's lowest bit is set, since zero would
  // mean that the position was not reached. That and the rounding are wrong by less than one unit together.
  kProbabilities,
};

// The positions that lie the same number of jumps from a sweep's roots.
struct StoredLevel {
  virtual ~StoredLevel() = default;
};

// Prunes positions that cannot reach a sweep's targets.
struct Pruner {
  virtual ~Pruner() = default;
};

// The positions that a sweep starts from, and those that it aims at. A jump backward is a jump forward on the
// complement, so a backward sweep holds the complements of positions: its roots are those of the goals.
struct Endpoints {
  std::vector<AnyPosition> roots;    // The first level. They include each other's images.
  std::vector<AnyPosition> targets;  // If there are any, a position that can reach none may be pruned.
  bool backward = false;
};

struct SweepOptions {
  std::string_view name;             // Distinct among one problem's sweeps. A store saves it under this.
  std::string_view stage = "sweep";  // For progress.
  ValueKind value_kind = ValueKind::kCounts;
  std::optional<int> depth;  // How far it is expected to go, for the forecast.
  bool keep_levels = false;  // Otherwise a level may be freed while the next is made.
  int fraction_bits = 0;     // Each root's value starts at 2^fraction_bits, for probabilities.
};

struct NewLevel {
  std::unique_ptr<StoredLevel> level;
  LevelSums sums;
};

class Store;

// Everything that a sweep has made so far.
struct SweepState {
  std::vector<LevelSums> sums;
  std::vector<std::unique_ptr<StoredLevel>> levels;  // Null where a level has been freed.
  std::optional<Count> solutions;  // Once it has passed the goals, or met the sweep from the other end.

  // Set if the checkpoint does not name its job. The sweep builds its first levels again in this store, to
  // check that the checkpoint is this job's.
  std::unique_ptr<Store> recheck_store;
};

// What a forecast must know of a store.
struct Capacity {
  enum class Place { kBlocksInMemory, kMemory, kDisk };

  Place place;
  double bytes_each;  // About what a stored position takes in the widest levels.
  double bytes;       // The space that each process has.
  int processes = 1;
  double levels_held = 2;  // At the peak of a sweep that keeps no levels, in widest levels.
};

// Thrown by a sweep that would be better started again in another store.
struct StoreOutgrown : std::exception {};

class Store {
 public:
  // Called from any thread with the fraction of a level that has been made.
  using OnProgress = absl::FunctionRef<void(double)>;

  struct Traits {
    int symmetries;  // The size of the group that LevelSums::fixed is counted under.
    int merged;      // The images that one stored position stands for: `symmetries`, or else 1.
    u64 prune_from;  // Pruning saves time once a level stores this many positions.

    // If given, another store is better once this many positions are still to come, or memory runs short.
    std::optional<double> outgrown_at;

    std::optional<std::string> kernel;
    std::vector<Hole> hole_order;  // See `list`.
    bool lists_in_order = false;   // Whether each piece's positions are all less than those of the next.
  };

  // The sum over positions of the product of their counts in two levels, and the sums of each as it was read.
  struct Product {
    Count sum;
    LevelSums first, second;
  };

  explicit Store(Traits traits) : traits_(std::move(traits)) {}
  virtual ~Store() = default;

  const Traits& traits() const { return traits_; }
  virtual Capacity capacity(ValueKind value_kind) const = 0;
  virtual std::string method(bool from_both_ends) const = 0;

  // Null if it would prune too little.
  virtual std::unique_ptr<Pruner> pruner(const Endpoints& endpoints) = 0;

  // In a store for several starts, the roots are those starts, in order.
  virtual NewLevel first_level(const SweepOptions& sweep, std::span<const AnyPosition> roots) = 0;

  // The positions one jump on from `level`, which lie at `depth`. With `within`, only those whose complements
  // it has.
  virtual NewLevel advance(const SweepOptions& sweep, int depth, StoredLevel& level, const Pruner* pruner,
                           const StoredLevel* within, OnProgress report) = 0;

  // Sums, over positions, the count in `first` times the count of the position's complement in `second`. With
  // `jump`, the level one jump on from `first` takes its place.
  virtual Product multiply(const StoredLevel& first, bool jump, const StoredLevel& second,
                           OnProgress report) = 0;

  // Zero for a position that the level does not have.
  virtual Count count_of(const StoredLevel& level, const AnyPosition& position, int start_index) const = 0;

  // A level can be listed in independent pieces, such as a block each; but not for frogs. Each position comes
  // as its least image, when the holes are taken as bits in `hole_order`, and perhaps as other images too. In
  // one process's memory, threads may list at once.
  using Visit = absl::FunctionRef<void(Position, const Count&, bool surely_least)>;
  virtual size_t pieces(const StoredLevel& level) const = 0;
  virtual void list(const StoredLevel& level, size_t piece, Visit visit) const = 0;

  // A store that outlasts its process gives back the state that was last saved under the name.
  virtual SweepState resume(std::string_view /*sweep*/) { return {}; }
  virtual void save(std::string_view /*sweep*/, const SweepState& /*state*/) {}

 private:
  Traits traits_;
};

// What all of the sweeps of one problem use.
struct SweepContext {
  const Problem& problem;
  Store& store;
  Run& run;
};

}  // namespace pegs
