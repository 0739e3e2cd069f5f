// No memo: every game is walked. It is the baseline that the others are measured against.
#include "enumerate/memo/strategy.h"

namespace pegs {
namespace {

struct NoMemo {
  static constexpr MemoInfo kInfo{
      .name = "none", .summary = "nothing is kept", .thread_safe = true, .remembers = false, .pages = ""};

  template <class Rules>
  struct Counts {
    Counts(const Rules& /*rules*/, const MemoSetup& /*setup*/) {}
    static bool add_to(Tally& /*sum*/, typename Rules::Key /*key*/) { return false; }
    static void store(typename Rules::Key /*key*/, const Tally& /*tally*/) {}
    static u64 entries() { return 0; }
  };

  template <class Rules>
  using Failures = FailuresInCounts<Counts<Rules>, Rules>;
};

}  // namespace

MemoStrategy no_memo() { return compile_strategy<NoMemo>(); }

}  // namespace pegs
