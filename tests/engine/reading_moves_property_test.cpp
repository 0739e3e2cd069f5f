// Random games in every notation, with one line spoilt. The reader must find the same game, the game that the
// new text plainly gives, or a fault in that line.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>

#include "engine/errors.h"
#include "engine/messages/messages.h"
#include "formats/formats.h"
#include "tests/support/random_problems.h"

namespace pegs::test {
namespace {

// In `row`, {0} is the step's number, and {1}, {2} and {3} are from, over and to.
struct ListForm {
  const char* header;
  const char* row;
  const char* footer = "";
};

constexpr std::array<ListForm, 18> kListForms{{
    {"", "{1}-{3}"},
    {"", "{0}. {1} → {3}"},
    {"", "{0}) {1} to {3}"},
    {"", "{0} {1}-{3}"},
    {"", "{1} {3}"},
    {"", "{1} {2} {3}"},
    {"", "- {1} over {2} to {3}"},
    {"", "{1} jumps {2} to {3}"},
    {"", "Moved {1} to {3} over {2}"},
    {"", "to {3} from {1}"},
    {"My best game", "Step {0}: send {1} across to {3}"},
    {"to,from", "{3},{1}"},
    {"step,from,over,to", "{0},{1},{2},{3}"},
    {"step\tto\tfrom", "{0}\t{3}\t{1}"},
    {"| # | From | To |\n|---|---|---|", "| {0} | {1} | {3} |"},
    {"[", R"(  {{"step": {0}, "from": "{1}", "to": "{3}"}},)", "\n]"},
    {"", R"({{"to": "{3}", "from": "{1}"}})"},
    {"[", R"(  ["{1}", "{3}"],)", "\n]"},
}};

using Ends = std::vector<std::pair<int, int>>;

class WrittenGame {
 public:
  WrittenGame(unsigned seed, const ListForm& form, int naming)
      : random_(seed),
        form_(form),
        problem_(random_problem(seed)),
        notation_(problem_.board, naming == 1 || naming == 2 ? std::optional(naming - 1) : std::nullopt),
        first_coordinate_(naming > 2 ? std::optional(naming - 3) : std::nullopt) {
    for (Problem now = problem_; !now->legal_jumps().empty(); now = now->after(jumps_.back()))
      jumps_.push_back(now->legal_jumps()[random_() % now->legal_jumps().size()]);
    for (const Jump& jump : jumps_)
      rows_.push_back(row(rows_.size(), name(jump.from), name(jump.over), name(jump.to)));
  }

  // Triples are not read on one row, and one line cannot show that its first number is a step's.
  bool suits() const { return problem_.board.rows() > 1 && jumps_.size() > 2; }

  void expect_read_whole() const { EXPECT_EQ(read_text(text(rows_)), ends(jumps_)) << text(rows_); }

  // With any link within a move and any separator between two. Returns whether it was read.
  bool expect_same_or_refused(const std::string& link, const std::string& separator) {
    const bool chains = random_() % 2 == 0, with_over = random_() % 4 == 0;
    const size_t on_a_line = 1 + random_() % 6;
    std::string text;
    for (size_t at = 0, moves = 0; at < jumps_.size(); ++at) {
      if (!chains || at == 0 || jumps_[at].from != jumps_[at - 1].to)
        text += (at == 0 ? "" : ++moves % on_a_line == 0 ? "\n" : separator) + name(jumps_[at].from);
      if (with_over) text += link + name(jumps_[at].over);
      text += link + name(jumps_[at].to);
    }
    try {
      EXPECT_EQ(read_text(text), ends(jumps_)) << text;
      return true;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::ContainsRegex("^line [0-9]+,")) << text;
      return false;
    }
  }

  // Returns whether it was refused.
  bool spoil_and_read(int how) {
    const size_t at = random_() % jumps_.size();
    std::vector<Jump> plainly = jumps_;
    std::vector<std::string> rows = rows_;
    std::array<std::string, 3> holes{name(jumps_[at].from), name(jumps_[at].over), name(jumps_[at].to)};
    std::string& end = holes[random_() % 2 * 2];
    if (how < 4) end = std::array{"", "dx", "z99", "right"}[how];
    if (how == 4) {
      const std::vector<Jump> all = problem_.board.jumps();
      const Jump other = plainly[at] = all[random_() % all.size()];
      holes = {name(other.from), name(other.over), name(other.to)};
    }
    rows[at] =
        (how == 5 ? "# " : "") + row(at, holes[0], holes[1], holes[2]) + (how == 6 ? " # or d2-d4" : "");
    const int line =
        1 + static_cast<int>(
                at + (*form_.header == 0 ? 0 : 1 + std::ranges::count(std::string(form_.header), '\n')));
    try {
      const JumpList list = read_moves(text(rows), notation_, first_coordinate_);
      if (std::ranges::count(list.left_out, line, &Line::number) == 1) plainly.erase(plainly.begin() + at);
      // With a hole gone, a triple may leave two neighbours, which the replay then calls illegal.
      const bool leaves_pair = how < 4 && std::string_view(form_.row).find("{2}") != std::string_view::npos;
      Ends found = ends(list.jumps);
      if (leaves_pair && found.size() == jumps_.size()) found[at] = ends(plainly)[at];
      EXPECT_EQ(found, ends(plainly)) << text(rows);
      return false;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::StartsWith(fmt::format("line {},", line))) << text(rows);
      EXPECT_LT(how, 4) << error.what() << '\n' << text(rows);
      return true;
    }
  }

 private:
  template <class AnyJump>
  static Ends ends(const std::vector<AnyJump>& jumps) {
    Ends all;
    for (const AnyJump& jump : jumps) all.emplace_back(jump.from.index, jump.to.index);
    return all;
  }

  std::string name(Hole hole) const {
    if (!first_coordinate_) return notation_.name(hole);
    const Cell cell = problem_.board.cell(hole) + Cell{*first_coordinate_, *first_coordinate_};
    return fmt::format("({},{})", cell.row, cell.column);
  }
  std::string row(size_t at, const std::string& from, const std::string& over, const std::string& to) const {
    return fmt::format(fmt::runtime(form_.row), at + 1, from, over, to);
  }
  std::string text(const std::vector<std::string>& rows) const {
    return std::string(form_.header) + (*form_.header == 0 ? "" : "\n") + joined(rows, "\n") + form_.footer;
  }
  Ends read_text(const std::string& text) const {
    return ends(read_moves(text, notation_, first_coordinate_).jumps);
  }

  std::mt19937 random_;
  ListForm form_;
  PegProblem problem_;
  Notation notation_;
  std::optional<int> first_coordinate_;
  std::vector<Jump> jumps_;
  std::vector<std::string> rows_;
};

TEST(SpoiltLists, AreReadAsTheyStandOrRefusedByTheirLine) {
  int refused = 0, read = 0;
  for (unsigned seed = 0; seed < 1800 && !HasFailure(); ++seed) {
    WrittenGame game(seed, kListForms[seed % kListForms.size()],
                     static_cast<int>(seed / kListForms.size() % 5));
    if (!game.suits()) continue;
    game.expect_read_whole();
    for (int how = 0; how < 7; ++how) ++(game.spoil_and_read(how) ? refused : read);
  }
  EXPECT_GT(refused, 2000);
  EXPECT_GT(read, 2000);
}

// An arrow that also parts the moves makes them one chain, which is then what was written.
TEST(Separators, GiveTheSameGameOrARefusalOfALine) {
  const std::vector<std::string> links{"-", " - ", "->", " → ", ">", ":", " to ", " ", ",", ", ", "/", " x "};
  const std::vector<std::string> separators{" ",  "  ",   "\t",     ",",     ", ",   "; ",  " | ",  " / ",
                                            "/",  " >> ", " > ",    " -> ",  " => ", " - ", " -- ", " → ",
                                            ": ", ". ",   " then ", " and ", " to ", " & ", " + "};
  std::map<std::string, int> read;
  for (unsigned seed = 0; seed < 4000 && !HasFailure(); ++seed) {
    const std::string &link = links[seed % links.size()], &separator = separators[seed % separators.size()];
    WrittenGame game(seed, kListForms[0], static_cast<int>(seed % 5));
    const bool is_one_chain = link == separator && link.find_first_of("->t\xe2") != std::string::npos;
    if (game.suits() && !is_one_chain) read[separator] += game.expect_same_or_refused(link, separator);
  }
  for (const std::string& separator : separators)
    EXPECT_GT(read[separator], separator == " to " ? 0 : 30) << separator;
}

}  // namespace
}  // namespace pegs::test
