// The one way in, through the shared library.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <pegs/pegs.h>
#include <pegs/request.h>

#include "tests/support/process.h"

namespace {

using nlohmann::json;
using testing::HasSubstr;

json json_for(pegs::Request request) {
  request.options.emplace("json", "");
  return json::parse(pegs::ask(request).output);
}

template <class Work>
std::string message_of(Work work) {
  try {
    work();
  } catch (const pegs::Error& error) {
    return error.what();
  }
  return "no error";
}

std::string refusal(const pegs::Request& request) {
  return message_of([&] { pegs::ask(request); });
}

TEST(Request, GivesWhatTheProgramPrints) {
  EXPECT_EQ(pegs::ask({"count", {{"board", "triangle"}, {"start", "all"}, {"csv", ""}}}).output,
            pegs::test::shell("pegs count triangle --start all --csv").out);
  EXPECT_EQ(pegs::ask({"replay", {{"board", "english"}, {"moves", "d2-d4 b3-d3"}}}).output,
            pegs::test::shell("pegs replay english d2-d4 b3-d3").out);
  EXPECT_EQ(pegs::ask({"verify", {{"board", "triangle"}}}).output,
            pegs::test::shell("pegs verify triangle").out);
  EXPECT_EQ(pegs::ask({"solve", {{"board", "french"}}}).status, pegs::Result::Status::kNo);
  EXPECT_EQ(json_for({"solve", {{"board", "xx.x."}, {"goal", "....x"}}})["jumps"], json({"a1-c1", "c1-e1"}));
  const json profile =
      json_for({"profile", {{"board", "triangle"}, {"workload", "count"}, {"memo", "none,hash"}}});
  EXPECT_EQ(profile["experiments"][0]["answer"], "568,630 games and 29,760 solutions");
}

TEST(Request, OpensAFileOnlyIfTheClientSaysSo) {
  const pegs::test::Scratch folder;
  const pegs::Request request{"count", {{"board", folder.write("board.txt", "xx.x\n")}}};
  EXPECT_THROW(pegs::ask(request), pegs::Error);
  EXPECT_THAT(pegs::ask(request, {.opens_files = true}).output, HasSubstr("4 holes"));
}

TEST(Request, ItsErrorsNameOptionsAndNotFlags) {
  EXPECT_EQ(refusal({"count", {}}), "'board' is missing");
  EXPECT_EQ(refusal({"count", {{"board", "english"}, {"depth", "1"}, {"depth", "2"}}}),
            "'depth' can be given only once");
  EXPECT_THAT(refusal({"count", {{"board", "english"}, {"dept", "1"}}}), HasSubstr("did you mean 'depth'?"));
  EXPECT_THAT(refusal({"count", {{"board", "english"}, {"memory", "20M"}}}),
              HasSubstr("give 'work_folder=DIR'"));
  EXPECT_THAT(refusal({"count", {{"board", "xxo\noxx\nxox"}}}), HasSubstr("'peg"));
  EXPECT_THAT(json_for({"solve", {{"board", "english"}, {"memory", "1K"}}})["reason"],
              HasSubstr("with 'memory'"));
}

TEST(Request, NoTypedCallNamesAFlag) {
  const pegs::Puzzle english = pegs::Puzzle::named("english");
  using Question = pegs::CountOptions::Question;
  const std::vector<std::pair<std::string, std::string>> messages{
      {message_of([&] { pegs::count(english, {}, {.memory_bytes = 5 << 20}); }), "`memory_bytes`"},
      {message_of([&] {
         pegs::count(english, {Question::kWinning, 3});
       }),
       "Question::kWinning"},
      {message_of([&] { pegs::count(english, {.memo = "none"}); }), "`memo = \"hash\"`"},
      {message_of([&] { english.with_start("17"); }), "d4"},
      {message_of([] { pegs::Puzzle::read("xxo\noxx\nxox"); }), "`peg"},
      {pegs::solve(english, {}, {.memory_bytes = 1000}).limit, "`memory_bytes`"}};
  for (const auto& [message, advice] : messages) {
    EXPECT_THAT(message, HasSubstr(advice));
    EXPECT_THAT(message, testing::Not(HasSubstr("--")));
  }
}

// A slow moment must not be held against a position for ever.
TEST(Hints, APositionThatRanOutOfTimeIsTriedAgain) {
  const pegs::Request request{"hints", {{"board", "triangle"}, {"time_limit", "1s"}}};
  pegs::Client client{.hint_tables = pegs::HintTables(1)};
  std::atomic<int> seconds = 0;
  client.clock = [&] { return seconds += 2; };
  EXPECT_THROW(pegs::ask(request, client), pegs::Error);
  client.clock = [] { return 0; };
  EXPECT_NE(pegs::ask(request, client).output.find("29760"), std::string::npos);
}

}  // namespace
