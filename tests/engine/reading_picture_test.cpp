// A reading keeps the picture: random boards, drawn in random styles, frames and indents, are read as the
// same board or refused by a line.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <random>

#include "engine/errors.h"
#include "engine/messages/messages.h"
#include "formats/formats.h"

namespace pegs::test {
namespace {

// How cells are drawn. Where `indents`, blanks stand for the cells before a row's first hole.
struct Pen {
  std::string open, between, close, rule = "";
  std::string head = "", foot = "";
  bool indents = false;
};

const std::vector<Pen> kPens{{"", "", ""},
                             {"", " ", ""},
                             {"", "   ", ""},
                             {"", ",", ""},
                             {"", ", ", ""},
                             {"", ";", ";"},
                             {"", "\t", ""},
                             {"", "|", ""},
                             {"", " | ", ""},
                             {"|", "", "|"},
                             {"| ", " ", " |"},
                             {"|", "|", "|"},
                             {"|", "|", "|", "+-"},
                             {"| ", " | ", " |"},
                             {"| ", " | ", " |", "+---"},
                             {"[", "][", "]"},
                             {"(", ") (", ")"},
                             {"[", "],[", "],", "", "[\n", "]\n"},
                             {"[", ", ", "]"},
                             {"{", ",", "},", "", "int board[][9] = {\n", "};\n"},
                             {"\"", "", "\","},
                             {"'", " ", "',", "", "rows = [\n", "]\n"}};

class Drawing {
 public:
  explicit Drawing(unsigned seed) : random_(seed), pen_(kPens[seed % kPens.size()]) {
    const std::array<std::array<std::string, 2>, 5> pairs{
        {{"x", "."}, {"1", "0"}, {"●", "○"}, {"*", "."}, {"x", " "}}};
    const auto& [peg, empty] = pairs[random_() % pairs.size()];
    if (empty == " ") options_.empty = " ";
    symbols_ = {{'x', peg}, {'.', empty}, {'#', random_() % 2 == 0 || empty == " " ? "#" : " "}};
    pen_.indents = random_() % 2 == 0;
    choose_board();
  }

  const Pen& pen() const { return pen_; }

  // Returns whether it was read.
  bool expect_same_or_refused() {
    const std::string text = draw();
    try {
      const PegPuzzle read = read_diagram(text, options_);
      if (read.start_ambiguity) throw InputError(*read.start_ambiguity);
      EXPECT_TRUE(read.board == Board(holes_, Lattice::kSquare) && read.start == pegs_) << text;
      return true;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::ContainsRegex("^line [0-9]+,")) << text;
      return false;
    }
  }

 private:
  // Rows of any length round a spine of pegs. One has two pegs side by side and an empty hole.
  void choose_board() {
    picture_.assign(2 + random_() % 5, std::string(7, '#'));
    for (std::string& row : picture_) {
      for (size_t at = random_() % 4, last = 3 + random_() % 4; at <= last; ++at)
        row[at] = at == 3 ? 'x' : "xxxxx..#"[random_() % 8];
    }
    picture_[random_() % picture_.size()].replace(1, 4, "x.xx");
    for (int row = 0; row < std::ssize(picture_); ++row) {
      for (int column = 0; column < 7; ++column) {
        if (picture_[row][column] == 'x') pegs_.add(Hole{static_cast<int>(holes_.size())});
        if (picture_[row][column] != '#') holes_.push_back({row, column});
      }
    }
  }

  std::string draw() {
    const std::string margin(random_() % 3 * 2, ' ');
    const bool labelled = pen_.head.empty() && random_() % 4 == 0;
    std::string text = std::array{"", "My board\n\n", "# A comment\n"}[random_() % 3] + pen_.head;
    for (int number = 1; const std::string& row : picture_) {
      const size_t first = pen_.indents ? row.find_first_not_of('#') : 0;
      const size_t end = pen_.indents ? row.find_last_not_of('#') + 1 : row.size();
      std::vector<std::string> cells;
      for (const char cell : row.substr(first, end - first)) cells.push_back(symbols_[cell]);
      const std::string indent = margin + std::string(first * (1 + pen_.between.size()), ' ');
      std::string rule = indent + (labelled ? "   " : "");
      for (size_t at = first; at < end; ++at) rule += pen_.rule;
      if (!pen_.rule.empty()) text += rule + "+\n";
      text += fmt::format("{}{}{}{}{}\n", labelled ? std::to_string(number++) + "  " : "", indent, pen_.open,
                          joined(cells, pen_.between), pen_.close);
    }
    return text + pen_.foot;
  }

  std::mt19937 random_;
  Pen pen_;
  std::map<char, std::string> symbols_;
  ReadOptions options_;
  std::vector<std::string> picture_;
  std::vector<Cell> holes_;
  Position pegs_;
};

TEST(Picture, IsKeptInEveryStyleOrRefusedByALine) {
  std::map<std::string, int> read;  // By what stands between cells.
  for (unsigned seed = 0; seed < 4400 && !HasFailure(); ++seed) {
    Drawing drawing(seed);
    if (drawing.expect_same_or_refused())
      ++read[drawing.pen().between + (drawing.pen().indents ? " indented" : "")];
  }
  if (HasFailure()) return;
  for (const char* way :
       {"", " ", ",", ";", "\t", "|", " | ", " indented", "  indented", "| indented", " |  indented"})
    EXPECT_GT(read[way], 30) << way;
}

}  // namespace
}  // namespace pegs::test
