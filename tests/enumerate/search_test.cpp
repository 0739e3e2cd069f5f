// The counting search's kernels, and the table of buckets.
#include <gmock/gmock.h>

#include <cstring>
#include <numeric>

#include "enumerate/memo/strategy.h"
#include "enumerate/questions/counter.h"
#include "enumerate/search/vectors.h"
#include "enumerate/sweep/blocks/kernel.h"
#include "tests/support/random_problems.h"

// The AVX-512 kernel's loops in whatever instructions there are, so that every machine tests them.
#pragma GCC diagnostic ignored "-Wpsabi"
namespace pegs::search {
namespace {
namespace eight_lanes {
#define PEGS_TARGET
constexpr size_t kLanes = 8;
unsigned top_bits(Words<8> words) {
  unsigned bits = 0;
  for (size_t lane = 0; lane < kLanes; ++lane) bits |= words[lane] >> 63 << lane;
  return bits;
}
Words<8> multiply_halves(Words<8> left, Words<8> right) { return left * right; }
#include "enumerate/search/loops/all.h"
#undef PEGS_TARGET
}  // namespace eight_lanes
}  // namespace
}  // namespace pegs::search

namespace pegs::test {
namespace {

std::vector<search::Kernel> search_kernels() {
  std::vector<search::Kernel> kernels{search::eight_lanes::kernel("eight lanes")};
  for (const blocks::Kernel& kernel : blocks::available_kernels())
    kernels.push_back(search::choose_kernel(std::string(kernel.name)));
  return kernels;
}

// Every size of group, one to three pages of lines, and keys of up to 61 bits.
TEST(SearchKernels, MakeTheRulesChildrenInOneOrder) {
  std::vector<PegProblem> problems{named("hexagon:5", "e5"), named("english"), named("wiegleb", "e5"),
                                   named("rect:1x2", "a1")};
  for (unsigned seed = 0; seed < 40; ++seed) problems.push_back(random_problem(seed));
  std::mt19937_64 random(1);
  std::set<size_t> groups;
  for (const PegProblem& problem : problems) {
    const Group all = problem.group(Merge::kFixingStart);
    for (const size_t size : {1, 2, 3, 4, 6, 8, 12}) {
      if (size > all.size()) continue;
      groups.insert(size);
      const PegRules<u64> rules(problem, Group(all.begin(), all.begin() + size));
      const search::LineTables tables(rules);
      std::vector<u64> parents(1 + random() % 70), first_order;
      for (u64& parent : parents) parent = random() & low_bits<u64>(problem.board.size());
      for (const search::Kernel& kernel : search_kernels()) {
        SCOPED_TRACE(describe(problem) + std::string(kernel.name) + ", group of " + std::to_string(size));
        search::Children<u64> made{.ends = std::vector<u32>(parents.size())};
        kernel.make_children(tables, parents, made);
        ASSERT_EQ(made.count, made.ends.back());
        made.keys.resize(made.count);
        if (first_order.empty()) first_order = made.keys;
        ASSERT_EQ(made.keys, first_order);
        for (size_t parent = 0, begin = 0; parent < parents.size(); begin = made.ends[parent++]) {
          std::vector<u64> own(made.keys.begin() + begin, made.keys.begin() + made.ends[parent]), expected;
          rules.for_each_child(parents[parent], [&](int, u64 child, int) { expected.push_back(child); });
          std::ranges::sort(own);
          std::ranges::sort(expected);
          ASSERT_EQ(own, expected);
          for (size_t child = begin; child < made.ends[parent]; ++child)
            ASSERT_EQ(made.origins[child].parent, parent);
        }
      }
    }
  }
  EXPECT_EQ(groups.size(), 7U);
}

TEST(SearchKernels, MakeRunningSums) {
  std::mt19937_64 random(2);
  for (const search::Kernel& kernel : search_kernels()) {
    for (size_t count = 0; count < 40; ++count) {
      std::vector<u64> numbers(count + search::kSpare), expected(count);
      std::ranges::generate(numbers, std::ref(random));
      std::partial_sum(numbers.begin(), numbers.begin() + count, expected.begin());
      kernel.running_sum(numbers.data(), count);
      numbers.resize(count);
      ASSERT_EQ(numbers, expected) << kernel.name;
    }
  }
}

// The table has too few slots for the wider keys, so the words themselves say what it should hold.
void expect_to_find_what_was_inserted(const search::Kernel& kernel, int key_bits) {
  constexpr u64 kBuckets = 301;
  std::mt19937_64 random(key_bits);
  search::AlignedWords words;
  words.resize(kBuckets * search::Buckets::kSlots);
  const search::Buckets table(key_bits, words.data(), kBuckets);
  const auto value_of = [&](u64 key) { return KeyHash()(key) >> (64 - table.value_bits) >> key % 2 * 9; };
  std::vector<u64> keys(2501);
  for (u64& key : keys) key = random() & low_bits<u64>(key_bits);
  u64 kept = 0;
  for (size_t first = 0; first < 2000; first += 250) {
    std::vector<u64> values(250);
    std::transform(&keys[first], &keys[first + 250], values.begin(), value_of);
    const search::Inserted inserted =
        kernel.insert(table, {&keys[first], 250}, values.data(), first % 500 == 0);
    kept += 250 - inserted.repeats - inserted.evictions;
  }
  std::set<u64> held;
  for (size_t slot = 0; slot < words.size(); ++slot) {
    if (words.data()[slot] != 0)
      held.insert(table.key_in(words.data()[slot], table.first_code(slot / search::Buckets::kSlots)));
  }
  EXPECT_EQ(held.size(), kept);
  EXPECT_GT(static_cast<double>(kept), 0.9 * std::set(keys.begin(), keys.begin() + 2000).size());

  std::vector<u64> expected;
  std::vector<u32> unknown, special;
  for (u32 place = 0; place < keys.size(); ++place) {
    expected.push_back(held.contains(keys[place]) ? value_of(keys[place]) : 0);
    if (!held.contains(keys[place])) unknown.push_back(place);
    if (expected.back() >> (table.value_bits - 1) != 0) special.push_back(place);
  }
  std::vector<u64> values(keys.size() + search::kSpare);
  std::vector<u32> unknown_found(values.size()), special_found(values.size());
  search::Probes probes{values.data(), unknown_found.data(), special_found.data()};
  kernel.probe(table, keys, key_bits % 2 == 0, probes);
  values.resize(keys.size());
  unknown_found.resize(probes.unknown_count);
  special_found.resize(probes.special_count);
  EXPECT_EQ(values, expected);
  EXPECT_EQ(unknown_found, unknown);
  EXPECT_EQ(special_found, special);
}

TEST(SearchKernels, FindInBucketsWhatWasInsertedAndNothingElse) {
  for (const search::Kernel& kernel : search_kernels()) {
    for (const int key_bits : {3, 12, 25, 31}) {
      SCOPED_TRACE(std::string(kernel.name) + ", keys of " + std::to_string(key_bits));
      expect_to_find_what_was_inserted(kernel, key_bits);
    }
  }
}

TEST(SearchKernels, CountAWholeBoardAlike) {
  pegs::Run run({.threads = 2});
  const AnyRules rules = Problem(named("triangle:6", "a1"))->rules(Merge::kFixingClassAndGoal);
  for (const search::Kernel& kernel : search_kernels()) {
    const Tally tally = memo_named("lock-free").count(rules, {.kernel = kernel}, run).tallies[0];
    EXPECT_EQ(tally.games, Count(394'999'872'560)) << kernel.name;
    EXPECT_EQ(tally.solutions, Count(43'419'942'138)) << kernel.name;
  }
}

// So no key can find another's entry.
TEST(Buckets, ABucketAndATagGiveTheKeyExactly) {
  std::mt19937_64 random(4);
  std::vector<u64> words(search::Buckets::kSlots << 20);
  for (int round = 0; round < 2000; ++round) {
    const int key_bits = 1 + round % 43;
    const search::Buckets table(key_bits, words.data(), 64 + (random() >> (45 + round % 19)));
    ASSERT_EQ(table.names_keys, key_bits <= table.bucket_bits + 23);
    for (int trial = 0; trial < 100 && table.names_keys; ++trial) {
      const u64 key = random() & low_bits<u64>(key_bits), code = table.code_of(key);
      const u64 number = (table.bucket_of(code) - words.data()) / search::Buckets::kSlots;
      ASSERT_LT(number, table.count);
      ASSERT_EQ(table.key_in(table.head_of(code) | low_bits<u64>(table.value_bits), table.first_code(number)),
                key);
    }
  }
}

// Has room for only a few entries more each time that it grows. If it lies, it knows every position with
// `kLiesAt` pegs, and says that nothing follows from it.
template <int kLiesAt>
struct CrampedMemo {
  static constexpr MemoInfo kInfo{.name = "cramped"};

  template <class Rules, class Key = typename Rules::Key>
  struct Counts {
    Counts(const Rules& /*rules*/, const MemoSetup& /*setup*/) {}
    bool add_to(Tally& sum, Key key) {
      if (known.contains(key)) sum += known[key];
      return known.contains(key) || count_bits(Rules::bits_of(key).bits()) == kLiesAt;
    }
    void store(Key key, const Tally& tally) {
      if (known.size() == room) throw MemoFull();
      EXPECT_TRUE(known.emplace(key, tally).second);
    }
    void grow(pegs::Run& /*run*/) { room += 7; }
    u64 entries() const { return known.size(); }

    std::map<Key, Tally> known;
    size_t room = 0;
  };
};

TEST(CountingSearch, GoesOnWhereItStoodOnceAMemoHasGrown) {
  pegs::Run run({.threads = 1});
  const AnyRules rules = Problem(named("triangle", "a1"))->rules(Merge::kNothing);
  const CountOutcome outcome = compile_strategy<CrampedMemo<-1>>().count(rules, {.audit = true}, run);
  EXPECT_EQ(outcome.tallies[0].games, Count(568'630));
  EXPECT_EQ(outcome.costs.nodes, 3015U);
  EXPECT_EQ(outcome.costs.entries, 3015U);
}

// No game from here lasts 14 jumps, so "nothing follows" is even true.
TEST(CountingSearch, AnAuditFindsALieThatLeavesTheTotalRight) {
  pegs::Run run({.threads = 1});
  const AnyRules rules = Problem(named("triangle", "a1"))->rules(Merge::kNothing);
  const MemoStrategy liar = compile_strategy<CrampedMemo<12>>();
  EXPECT_EQ(liar.count(rules, {.depth = 14}, run).tallies[0].games, Count(0));
  EXPECT_THROW(liar.count(rules, {.depth = 14, .audit = true}, run), CheckFailed);
}

}  // namespace
}  // namespace pegs::test
