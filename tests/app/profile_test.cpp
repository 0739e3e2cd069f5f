#include <gmock/gmock.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <set>

#include "tests/support/process.h"

namespace pegs::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

TEST(Profile, EveryKindOfBoardReachesItsTimedProcess) {
  for (const std::string board :
       {"frogs", "frogs:LRL_R", "hexagon", "rect:4x3 --start a1 --lattice diagonal --finish b2"})
    expect_exit("pegs profile " + board + " --workload depth --depth 2 --memo none,hash --repeat 1", 0,
                "took the least time");
}

TEST(ProfileCommand, ComparesEveryStrategy) {
  const json first = answer("pegs profile triangle --repeat 2 --cache-size 64K --threads 2")["experiments"];
  for (const json& experiment : {first[0], first[1]}) {
    EXPECT_EQ(std::ranges::count_if(experiment["strategies"],
                                    [](const json& memo) { return !memo.contains("left_out"); }),
              8);
  }
  EXPECT_THAT(first[1]["strategies"][1]["left_out"].get<std::string>(), HasSubstr("not thread-safe"));
  EXPECT_EQ(first[1]["baselines"][0]["memo"], "sweep");
  EXPECT_FALSE(first[1]["baselines"][0].contains("standing"));
  expect_exit("pegs profile triangle --workload count --memo none,hash --by-level --svg a.svg && cat a.svg",
              0, "</svg>");
  expect_exit("pegs profile triangle --workload proof --finish b3 --memo hash --csv", 0, "\nproof,hash,1,");
  expect_exit("pegs profile triangle --workload proof", 2, "has a solution");
  expect_exit("pegs profile english --workload first --memo hash,bitfield --memory 100M", 0,
              "stopped: a bitfield");
}

// Two jumps, A and B, that can be made in either order. The start leads to A and B, and both of those to AB.
const std::string kApart = "echo 'xx....xx' | pegs profile - --repeat 1 --symmetry off ";

TEST(ProfileCommand, ItsFiguresAreThoseWorkedOutForATinyBoard) {
  const json memos = answer(
      kApart +
      "--workload count --threads 1 --memo none,hash,bitfield,lock-free,std")["experiments"][0]["strategies"];
  EXPECT_EQ(memos[0]["nodes"], "4");
  EXPECT_FALSE(memos[0].contains("load_factor"));
  for (size_t index = 1; index < memos.size(); ++index) {
    const json& memo = memos[index];
    EXPECT_EQ(memo["entries"], "3");
    EXPECT_EQ(memo["levels"][1], json({{"lookups", "2"}, {"hits", "0"}}));
    EXPECT_EQ(memo["levels"][2], json({{"lookups", "2"}, {"hits", "1"}}));
    EXPECT_DOUBLE_EQ(memo["bytes_each"].get<double>(), memo["memo_bytes"].get<double>() / 3);
    EXPECT_FALSE(memo.contains("done_twice"));
    EXPECT_EQ(memo.value("evictions", "none"), memo["memo"] == "lock-free" ? "0" : "none");
    EXPECT_EQ(memo.value("growths", "0"), "0");
  }
  EXPECT_EQ(memos[1]["probe_lengths"], json({"3"}));
  EXPECT_DOUBLE_EQ(memos[2]["load_factor"].get<double>(), 3.0 / 512);  // Its least size is a cache line.
  EXPECT_FALSE(memos[2].contains("probe_lengths"));
  EXPECT_DOUBLE_EQ(memos[3]["load_factor"].get<double>(), 3.0 / 512);  // 256 homes, and 256 slots after them.
  EXPECT_EQ(memos[3]["mean_probes"], 1);
}

// AB, A and B are stored in turn, in the one slot. To solve, AB is stored again, since A has evicted it.
TEST(ProfileCommand, ACacheOfOneSlotEvicts) {
  for (const auto& [workload, evictions] : {std::pair{"count", "2"}, {"proof", "3"}}) {
    const json memo = answer(kApart + "--memo cache --cache-size 1 --threads 1 --workload " +
                             workload)["experiments"][0]["strategies"][0];
    EXPECT_EQ(memo["evictions"], evictions);
    EXPECT_EQ(memo["load_factor"], 1);
  }
}

// Room for 14 entries must double eight times to hold 3,015.
TEST(ProfileCommand, CountsGrowthsAndWorkDoneTwice) {
  const json grown =
      answer("pegs profile triangle --workload proof --finish b3 --symmetry off --memo hash --repeat 1")
          ["experiments"][0]["strategies"][0];
  EXPECT_EQ(grown["entries"], "3015");
  EXPECT_EQ(grown["growths"], "8");
  const json shared = answer(
      "pegs profile triangle:6 --workload count --memo bitfield --threads 3 --repeat 1")["experiments"][0]
                                                                                        ["strategies"][0];
  const auto figure = [&](const char* name) { return std::stol(shared[name].get<std::string>()); };
  EXPECT_EQ(figure("done_twice"), figure("lookups") - figure("hits") - figure("entries"));
  EXPECT_GE(figure("tasks"), 3 * 256);
}

TEST(ProfileCommand, AMemoThatLiesFailsEvenAlone) {
  for (const std::string workload : {"first", "proof --finish b3", "depth --depth 9", "count"}) {
    const std::string flags = " --memo liar --threads 1 --repeat 1 --workload " + workload;
    const std::string race = " pegs-liar triangle" + flags;
    expect_exit(race, 0, "liar entered");
    // A count whose every level is one batch looks nothing up after storing it, so no signature could
    // collide.
    const bool counts = workload == "count" || workload.starts_with("depth");
    for (const std::string& lie :
         {"PEGS_LIE=always" + race, "PEGS_LIE=signature" + (counts ? " pegs-liar triangle:6" + flags : race)})
      EXPECT_EQ(shell(lie).exit, 70) << lie;
    expect_exit((workload == "count" ? "PEGS_LIE=one-game" : "PEGS_LIE=dead-end") + race, 70,
                "liar failed a check");
  }
  expect_exit("PEGS_LIE=announced pegs-liar triangle --memo liar --workload first", 70, "never stored");
}

TEST(ProfileCommand, ListsAndRangesGiveARowForEachPoint) {
  const std::string command = "pegs profile triangle --workload depth --repeat 1 --memo hash,cache ";
  const Finished run =
      shell(command + "--depth 3..4,6 --symmetry on,off --threads 1..2 --cache-size 1K..3K --csv");
  EXPECT_EQ(std::ranges::count(run.out, '\n'), 1 + 3 * 2 * 2 * (1 + 1 + 3));
  const json two = answer(command + "--threads 1,2")["experiments"][0]["strategies"];
  EXPECT_EQ(two[0]["speed_up"], 1);
  EXPECT_DOUBLE_EQ(two[1]["speed_up"].get<double>(), two[0]["search_seconds"]["median"].get<double>() /
                                                         two[1]["search_seconds"]["median"].get<double>());
  EXPECT_DOUBLE_EQ(two[1]["efficiency"].get<double>(), two[1]["speed_up"].get<double>() / 2);
  expect_exit(command + "--depth 3..5 --svg a.svg && cat a.svg", 0, "Time against depth");
  expect_exit(command + "--depth 5..3", 2, "goes upward");
  expect_exit(command + "--depth 1..9999", 2, "at most 10,000");
}

TEST(ProfileCommand, ARunThatIsStoppedSaysHowFarItCame) {
  const std::string command =
      "pegs profile triangle:6 --workload count --memo none --repeat 1 --time-limit 1s";
  const json cut_short = shell(command + " --json").json()["experiments"][0]["strategies"][0]["unfinished"];
  long nodes = -1;
  const json counted = answer("pegs count triangle:6");
  for (const json& level : counted["results"][0]["levels"])
    nodes += std::stol(level["sequences"].get<std::string>());
  EXPECT_EQ(cut_short["nodes_needed"], std::to_string(nodes));
  EXPECT_NEAR(cut_short["estimated_seconds"].get<double>() / cut_short["seconds"].get<double>(),
              static_cast<double>(nodes) / std::stod(cut_short["nodes"].get<std::string>()), 1);
  EXPECT_THAT(shell(command).out, HasSubstr("est. "));
  EXPECT_THAT(shell(command + " --csv").out, HasSubstr("," + std::to_string(nodes) + ","));
}

TEST(ProfileCommand, SaysOnlyWhatIsSo) {
  const Finished one = shell("pegs profile triangle --workload first --memo hash --repeat 1 --by-level");
  EXPECT_THAT(one.out,
              testing::AllOf(Not(HasSubstr("won")), Not(HasSubstr("Only")), HasSubstr("hash entered")));
  EXPECT_EQ(one.out.find("cycles") != std::string::npos,
            answer("pegs profile triangle --workload first --memo hash")["hardware_counters"].get<bool>());
  expect_exit(kApart + "--workload count --memo hash --by-level --csv", 0, ",2,2,1,");
  expect_exit("pegs profile triangle --svg x.png || ls x.png", 2, "must not end in .png");
}

TEST(ProfileCommand, AMemoRacesItselfFromEveryStart) {
  const json report =
      answer("pegs profile triangle --start all --workload count --memo hash,hash,bitfield --repeat 2");
  for (const char* name : {"date", "cores", "instruction_set"}) EXPECT_TRUE(report.contains(name));
  ASSERT_EQ(report["experiments"].size(), 4U);
  EXPECT_EQ(report["experiments"][3]["start"], json{"b3"});
  EXPECT_THAT(report["experiments"][3]["answer"].get<std::string>(), HasSubstr("1,550 solutions"));
  EXPECT_EQ(report["experiments"][0]["strategies"][1]["label"], "hash #2");
  for (const json& memo : report["experiments"][0]["strategies"]) {
    EXPECT_EQ(memo["samples"].size(), 2U);
    EXPECT_GE(memo["ratio_to_best"]["estimate"], 1);
    EXPECT_EQ(memo["tied_with_best"], memo["standing"] == "best" || memo["standing"] == "tied");
    EXPECT_EQ(memo["standing"] == "best", memo["ratio_to_best"]["estimate"] == 1);
    EXPECT_GT(memo["look_up_nanoseconds"], 0);
    EXPECT_GT(memo["store_nanoseconds"], 0);
    double all = 0;
    for (const double fraction : memo["time_split"]) all += fraction;
    EXPECT_NEAR(all, 1, 1e-9);
    EXPECT_EQ(memo["time_split"]["marking"] > 0, memo["memo"] == "bitfield");
    EXPECT_GT(memo["time_split"]["stores"], 0);
  }
  expect_exit(
      "pegs profile triangle --start all --workload count --memo none,hash --repeat 1 --csv | grep -c "
      "'^count,\\(none\\|hash\\)'",
      0, "8");
}

TEST(ProfileCommand, GrowthLeavesTheHitRatesAloneAndPresizingPreventsIt) {
  const json both = answer(
      "pegs profile english --workload depth --depth 10 --memo bitfield-ranked,hash,lock-free,std --threads "
      "1 --repeat 1 --presize off,on")["experiments"];
  for (size_t memo = 1; memo < 4; ++memo) {
    const json &grown = both[0]["strategies"][memo], &presized = both[1]["strategies"][memo];
    EXPECT_NE(grown["growths"], "0");
    EXPECT_EQ(presized["growths"], "0");
    if (grown["memo"] == "lock-free") continue;  // It may forget a few entries.
    EXPECT_EQ(grown["levels"], both[0]["strategies"][0]["levels"]);
    EXPECT_EQ(grown["levels"], presized["levels"]);
  }
  EXPECT_EQ(
      answer("pegs profile english --workload first --memo hash --presize on --repeat 1")["experiments"][0]
                                                                                         ["strategies"][0]
                                                                                         ["growths"],
      "0");
}

TEST(ProfileCommand, AFigureThatIsNotKnownIsBlank) {
  const std::string fields = " --workload count --threads 1 --repeat 1 --csv | cut -d, -f2,6,16,17";
  expect_exit("pegs-twins triangle --memo plain" + fields, 0, "\nsweep,,,\n");
  expect_exit("pegs-twins frogs:2,2 --memo plain" + fields + " | cut -d, -f1,4", 0, "\nplain,\n");
}

TEST(ProfileCommand, ARunThatStopsWhileItZeroesSaysSo) {
  const json memo = shell(
                        "pegs profile english --workload depth --depth 11 --memo bitfield --threads 1 "
                        "--repeat 1 --time-limit 3ms --json")
                        .json()["experiments"][0]["strategies"][0];
  EXPECT_THAT(memo.value("left_out", ""),
              testing::AllOf(HasSubstr("time limit"), HasSubstr("in its set-up, zeroing 1.0 GiB")));
  EXPECT_FALSE(memo["unfinished"].contains("estimated_seconds"));
}

TEST(ProfileCommand, RacesOtherLibrariesTables) {
  const std::map<std::string, std::string> rows{{"triangle:6 --workload count --presize off,on", "4\n"},
                                                {"frogs:4,4 --workload count", "2\n"},
                                                {"rect:9x9 --workload depth --depth 4", "2\n"},
                                                {"triangle --workload first", "2\n"}};
  for (const auto& [job, finished] : rows) {
    EXPECT_EQ(shell("pegs profile " + job +
                    " --memo tbb,cuckoo,hash --repeat 1 --csv | grep -cE ',(tbb|cuckoo),[0-9]*,,,0'")
                  .out,
              finished)
        << job;
  }
  const Finished newest = shell("pegs profile triangle --workload count --memo boost-concurrent --repeat 1");
  EXPECT_THAT(newest.out + newest.err,
              HasSubstr(newest.exit == 0 ? "568,630 games" : "needs Boost 1.83 or later: install"));
}

TEST(ProfileCommand, CuckooStartsEmptyAndStopsAtItsMemory) {
  const json small = answer(kApart + "--workload count --memo cuckoo")["experiments"][0]["strategies"][0];
  EXPECT_EQ(small["load_factor"], 0.75);  // Three entries in one bucket.
  const json memos = answer(
      "pegs profile english --workload depth --depth 13 --memo cuckoo,cache --cache-size 32M "
      "--threads 2 --memory 60M --time-limit 100s --repeat 1")["experiments"][0]["strategies"];
  EXPECT_THAT(memos[0].value("left_out", ""), HasSubstr("needs more than its 60 MiB"));
  EXPECT_LT(memos[1]["peak_memory_bytes"], 60 << 20);
}

TEST(ProfileCommand, PrefetchingCanBeTurnedOff) {
  for (const std::string workload : {"first", "count"}) {
    const json both = answer(
        "pegs profile triangle --memo bitfield,std --threads 1 --repeat 1 --prefetch on,off --workload " +
        workload)["experiments"];
    const json &on = both[0]["strategies"], &off = both[1]["strategies"];
    EXPECT_THAT((std::array{on[0]["prefetches"], on[1]["prefetches"], off[0]["prefetches"]}),
                testing::ElementsAre(true, false, false));
    EXPECT_EQ(on[0]["nodes"], off[0]["nodes"]);
  }
  expect_exit("PEGS_LIE=announced pegs-liar triangle --memo liar --repeat 1 --workload first --prefetch off",
              0, "liar entered");
}

// The keys that the jumps lead to from each position that can be reached, on a board of four by four.
void add_jumps(std::uint64_t key, std::multiset<std::uint64_t>& words) {
  for (int over = 0; over < 16; ++over) {
    for (const int step : {-4, -1, 1, 4}) {
      if ((std::abs(step) == 1 ? over % 4 : over / 4) % 3 == 0) continue;
      const std::uint64_t pegs = 1U << (over - step) | 1U << over, all = pegs | 1U << (over + step);
      if ((key & all) != pegs) continue;
      words.insert(key ^ all);
      if (const std::uint64_t store = (key ^ all) | std::uint64_t{1} << 63; !words.contains(store)) {
        words.insert(store);
        add_jumps(key ^ all, words);
      }
    }
  }
}

TEST(ProfileCommand, ATraceHoldsExactlyTheGamesJumps) {
  const Scratch folder;
  const std::string command =
      "pegs profile rect:4x4 --start b1 --workload count --symmetry off --repeat 1 --save-trace " +
      folder / "t";
  const json trace = answer(command + " --memo hash")["trace"];
  const std::string bytes = contents(folder / "t");
  std::vector<std::uint64_t> words(bytes.size() / 8);
  std::memcpy(words.data(), bytes.data(), 8 * words.size());
  std::multiset<std::uint64_t> expected;
  add_jumps(0xffff ^ 2, expected);
  EXPECT_EQ(bytes.size(), 8 * expected.size());
  EXPECT_EQ(std::multiset(words.begin(), words.end()), expected);
  size_t stores = 0, hits = 0;
  for (std::set<std::uint64_t> stored; const std::uint64_t word : words)
    word >> 63 != 0 ? stores += stored.insert(word << 1).second : hits += stored.count(word << 1);
  const std::string look_ups = std::to_string(words.size() - stores);
  EXPECT_EQ(trace["look_ups"], look_ups);
  EXPECT_EQ(trace["stores"], std::to_string(stores));
  EXPECT_EQ(std::stoull(trace["xxh3"].get<std::string>(), nullptr, 16),
            XXH3_64bits(bytes.data(), bytes.size()));
  EXPECT_EQ(answer(command + " --memo cache --threads 3 --prefetch off")["trace"], trace);
  expect_exit(
      "replay-trace " + folder / "t", 0,
      look_ups + " look-ups, " + std::to_string(hits) + " hits, " + std::to_string(stores) + " stores");
}

TEST(ProfileCommand, ATraceIsOfOneCountOnASmallEnoughBoard) {
  for (const std::string words :
       {"triangle", "triangle --workload first", "triangle --workload depth --depth 2,3",
        "triangle --workload count --start all"})
    expect_exit("pegs profile " + words + " --save-trace t || ls t", 2, "needs one experiment");
  for (const std::string board : {"frogs", "rect:8x8 --start a1"})
    expect_exit("pegs profile " + board + " --workload depth --depth 2 --save-trace t", 2,
                "at most 63 holes");
}

TEST(ProfileCommand, ItsWebPageKeepsANameAsTextAndLoadsNothing) {
  const std::string page = shell(
                               "echo xx.x >'<b>&'; pegs profile '<b>&' --memo none,hash --repeat 2 --html "
                               "r.html >/dev/null; cat r.html")
                               .out;
  EXPECT_THAT(page, testing::AllOf(HasSubstr("pegs profile '&lt;b&gt;&amp;' --html r.html"),
                                   HasSubstr("Time against memory"), HasSubstr("Where the time went")));
  EXPECT_THAT(page, Not(testing::ContainsRegex("<b>|<script|src=|http|url\\(")));
}

TEST(ProfileCommand, AnyFileNameGivesXmlThatParses) {
  expect_exit(R"sh(for name in 'a--b]]>' "$(printf 'caf\351<&')"; do echo xx. >"$name" &&
      pegs profile "$name" --memo hash --repeat 1 --svg a.svg >/dev/null &&
      python3 -c 'import xml.dom.minidom as m; m.parse("a.svg")' || exit; done; echo parsed)sh",
              0, "parsed");
}

}  // namespace
}  // namespace pegs::test
