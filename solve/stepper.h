// The plain search, one event at a time. It enters the same nodes as PlainSearch, but keeps its own stack, so
// that tracing does not slow the untraced search.
#pragma once

#include <memory>

#include "solve/solver.h"

namespace pegs {

struct SearchEvent {
  enum class Kind {
    kTry,       // The jump is made, and its position entered.
    kDeadEnd,   // That position has no jump.
    kTakeBack,  // Everything after the jump has failed, and it is undone.
    kMemoHit,   // The jump is not made: the memo knows that it fails.
    kSolved,
  };

  Kind kind;
  Jump jump;  // Meaningless at depth 0.
  int depth;  // The jumps from the start, this one included.
};

std::string_view event_name(SearchEvent::Kind kind);

class Stepper {
 public:
  // The run must outlive the stepper.
  static std::unique_ptr<Stepper> make(const Problem& problem, const PlainOptions& options, Run& run);
  virtual ~Stepper() = default;

  // Empty once the search is over.
  virtual std::optional<SearchEvent> next() = 0;

  u64 nodes() const { return nodes_; }
  bool solved() const { return solved_; }
  const std::vector<Jump>& path() const { return path_; }

 protected:
  u64 nodes_ = 0;
  bool solved_ = false;
  std::vector<Jump> path_;
};

}  // namespace pegs
