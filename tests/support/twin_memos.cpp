// `pegs profile` with a plain table, and the same table slowed by half in its stores, to calibrate the
// verdict.
#include <pegs/memo.h>

#include <chrono>
#include <mutex>
#include <unordered_map>

static_assert(std::is_invocable_v<std::hash<pegs::FrogPosition>, pegs::FrogPosition>);

namespace {

template <bool kSlow>
struct Twin {
  static constexpr pegs::MemoInfo kInfo{
      .name = kSlow ? "slow-stores" : "plain", .summary = "a locked map", .thread_safe = true};

  template <class Rules, class Key = typename Rules::Key>
  class Counts {
   public:
    Counts(const Rules& /*rules*/, const pegs::MemoSetup& setup) {
      known_.reserve(setup.entries_to_reserve());
    }

    bool add_to(pegs::Tally& sum, Key key) {
      const std::lock_guard lock(mutex_);
      const auto found = known_.find(key);
      if (found != known_.end()) sum += found->second;
      return found != known_.end();
    }
    void store(Key key, const pegs::Tally& tally) {
      const std::lock_guard lock(mutex_);
      if (kSlow && known_.size() % 64 == 0) wait();
      known_.emplace(key, tally);
    }
    pegs::u64 entries() const { return known_.size(); }

   private:
    using Clock = std::chrono::steady_clock;

    // Until the waits add up to half of the other time so far.
    void wait() {
      const Clock::time_point now = Clock::now(), end = now + (now - began_ - waited_) / 2 - waited_;
      while (Clock::now() < end) continue;
      waited_ += Clock::now() - now;
    }

    Clock::time_point began_ = Clock::now();
    Clock::duration waited_{};
    std::mutex mutex_;
    std::unordered_map<Key, pegs::Tally, pegs::KeyHash> known_;  // Not on the budget.
  };
};

}  // namespace

int main(int argc, char** argv) { return pegs::profile_main<Twin<false>, Twin<true>>(argc, argv); }
