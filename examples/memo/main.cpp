#include <pegs/memo.h>

#include <map>
#include <mutex>
#include <set>

struct TreeMemo {
  static constexpr pegs::MemoInfo kInfo{.name = "tree", .summary = "balanced trees", .thread_safe = true};

  // For solving: the positions that have failed.
  template <class Rules, class Key = typename Rules::Key>
  class Failures {
   public:
    Failures(const Rules& /*rules*/, const pegs::MemoSetup& setup) : failed_(Allocator(setup.budget)) {}
    bool contains(Key key) const { return failed_.contains(key); }
    void insert(Key key) { failed_.insert(key); }
    pegs::u64 entries() const { return failed_.size(); }

   private:
    using Allocator = pegs::BudgetAllocator<Key>;  // It keeps to --memory, and gives the bytes an entry.
    std::set<Key, std::less<>, Allocator> failed_;
  };

  // For counting: the games and the solutions from each position.
  template <class Rules, class Key = typename Rules::Key>
  class Counts {
   public:
    Counts(const Rules& /*rules*/, const pegs::MemoSetup& setup) : known_(Allocator(setup.budget)) {}

    bool add_to(pegs::Tally& sum, Key key) {
      const std::lock_guard lock(mutex_);
      const auto found = known_.find(key);
      if (found != known_.end()) sum += found->second;
      return found != known_.end();
    }
    void store(Key key, const pegs::Tally& tally) {
      const std::lock_guard lock(mutex_);
      known_.emplace(key, tally);
    }
    pegs::u64 entries() const { return known_.size(); }

   private:
    using Allocator = pegs::BudgetAllocator<std::pair<const Key, pegs::Tally>>;
    std::mutex mutex_;
    std::map<Key, pegs::Tally, std::less<>, Allocator> known_;
  };
};

int main(int argc, char** argv) { return pegs::profile_main<TreeMemo>(argc, argv); }
