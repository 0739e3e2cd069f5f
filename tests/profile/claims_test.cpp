// How `pegs verify` compares a figure with the published one.
#include <gtest/gtest.h>

#include "commands/report/json.h"

namespace pegs::command {
namespace {

bool agree(const Json& computed, const Json& expected) { return differences(expected, computed).empty(); }

TEST(Claims, OnlyEqualFiguresAgree) {
  EXPECT_TRUE(agree(Json("7"), Json("7")));
  EXPECT_FALSE(agree(Json("7"), Json("8")));
  EXPECT_FALSE(agree(Json(), Json("8")));
  EXPECT_FALSE(agree(Json::array({1, 2}), Json::array({1, 2, 3})));
  EXPECT_TRUE(agree(Json(0.5), Json(0.5000000001)));
  EXPECT_FALSE(agree(Json(0.5), Json(0.500001)));
}

}  // namespace
}  // namespace pegs::command
