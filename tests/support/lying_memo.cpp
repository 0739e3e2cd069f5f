// `pegs profile` with a memo that lies in the way that PEGS_LIE names.
#include <pegs/memo.h>

#include <cstdlib>
#include <map>

namespace {

struct Liar {
  static constexpr pegs::MemoInfo kInfo{.name = "liar", .summary = "a map with false hits"};

  template <class Rules, class Key = typename Rules::Key>
  class Counts {
   public:
    Counts(const Rules& rules, const pegs::MemoSetup& /*setup*/) : rules_(rules) {}

    bool add_to(pegs::Tally& sum, Key key) {
      if (const auto found = known_.find(signature(key)); found != known_.end())
        return sum += found->second, true;
      if (lie_ == "always") return true;
      const bool is_dead_end = !rules_.is_goal(key) && !rules_.any_jump(key, [](int) { return true; });
      if (!is_dead_end || lied_) return false;
      if (lie_ != "dead-end" && lie_ != "one-game" && !(lie_ == "announced" && announced_)) return false;
      if (lie_ == "one-game") sum.games += 1;
      return lied_ = true;  // The answer stays right, and only an audit can tell.
    }
    void prefetch(std::span<const Key> /*keys*/) { announced_ = true; }
    void store(Key key, const pegs::Tally& tally) { known_[signature(key)] = tally; }
    pegs::u64 entries() const { return known_.size(); }

   private:
    pegs::u64 signature(Key key) const {
      return lie_ == "signature" ? rules_.index(key) % 256 : rules_.index(key);
    }

    const Rules& rules_;
    std::string lie_ = std::getenv("PEGS_LIE") == nullptr ? "" : std::getenv("PEGS_LIE");
    bool announced_ = false, lied_ = false;
    std::map<pegs::u64, pegs::Tally> known_;
  };

  template <class Rules>
  using Failures = pegs::FailuresInCounts<Counts<Rules>, Rules>;
};

}  // namespace

int main(int argc, char** argv) { return pegs::profile_main<Liar>(argc, argv); }
