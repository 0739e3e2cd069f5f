// A memo of failures in a balanced tree. It has no `Counts`, so counting workloads skip it.
#include <set>

#include "enumerate/memo/strategy.h"

namespace pegs {
namespace {

struct SortedMemo {
  static constexpr MemoInfo kInfo{.name = "sorted", .summary = "std::set", .thread_safe = false};

  template <class Rules, class Key = typename Rules::Key>
  class Failures {
   public:
    Failures(const Rules& /*rules*/, const MemoSetup& setup) : failed_(BudgetAllocator<Key>(setup.budget)) {}
    bool contains(Key key) const { return failed_.contains(key); }
    void insert(Key key) { failed_.insert(key); }
    u64 entries() const { return failed_.size(); }

   private:
    std::set<Key, std::less<>, BudgetAllocator<Key>> failed_;
  };
};

}  // namespace

MemoStrategy sorted_memo() { return compile_strategy<SortedMemo>(); }

}  // namespace pegs
