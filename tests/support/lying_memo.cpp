// `pegs profile` with a memo that tells keys apart by their last eight bits alone.
#include <pegs/memo.h>

#include <map>

namespace {

struct Liar {
  static constexpr pegs::MemoInfo kInfo{.name = "liar", .summary = "a short signature"};

  template <class Rules, class Key = typename Rules::Key>
  struct Counts {
    Counts(const Rules& given, const pegs::MemoSetup& /*setup*/) : rules(given) {}
    bool contains(Key key) const { return known.contains(rules.index(key)); }
    void insert(Key key) { store(key, {}); }
    bool add_to(pegs::Tally& sum, Key key) {
      if (contains(key)) sum += known[rules.index(key)];
      return contains(key);
    }
    void store(Key key, const pegs::Tally& tally) { known[rules.index(key)] = tally; }
    pegs::u64 entries() const { return known.size(); }

    const Rules& rules;
    std::map<pegs::u8, pegs::Tally> known;
  };

  template <class Rules>
  using Failures = Counts<Rules>;
};

}  // namespace

int main(int argc, char** argv) { return pegs::profile_main<Liar>(argc, argv); }
