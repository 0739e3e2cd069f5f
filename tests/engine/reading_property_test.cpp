// Writes seeded boards in every form, and spoils one row. The reader may find the same board, the board that
// the new text plainly draws, or a refusal that names the row's line, and nothing else.
#include <gmock/gmock.h>

#include <random>

#include "engine/errors.h"
#include "engine/messages/messages.h"
#include "formats/formats.h"

namespace pegs::test {
namespace {

using Picture = std::vector<std::string>;  // Rows of 'x', '.' and ' '.

struct Form {
  std::string symbols;  // For a peg, an empty hole and no hole.
  std::string between = "", before = "", after = "";
  std::string head = "", foot = "";
  bool by_place = false;  // Whether a cell's column is where it stands, and not how many come before it.
  bool staggered = false, labelled = false;
};

const std::vector<Form> kForms{
    {.symbols = "x. ", .by_place = true},
    {.symbols = "10 ", .head = "Puzzle 7\n\n", .by_place = true},
    {.symbols = "*.#", .head = "# A comment\n", .by_place = true},
    {.symbols = "x. ", .between = " ", .head = "```\n", .foot = "```\n", .by_place = true},
    {.symbols = "x.#", .between = " ", .by_place = true},
    {.symbols = "PH ", .between = " ", .before = "  ", .foot = "The end\n", .by_place = true},
    {.symbols = "x. ", .between = " ", .by_place = true, .staggered = true},
    {.symbols = "10 ", .between = " ", .head = "My board\n", .by_place = true, .staggered = true},
    {.symbols = "x. ", .between = " ", .head = "   a b c d e f\n", .by_place = true, .labelled = true},
    {.symbols = "x. ",
     .before = "|",
     .after = "|",
     .head = "+------+\n",
     .foot = "+------+\n",
     .by_place = true},
    {"10 ", ","},
    {"x.#", ";", "", "", "sep=;\n"},
    {"x. ", "\t"},
    {"10#", ", "},
    {"x.#", " | ", "| ", " |"},
    {"10#", ", ", "[", "],"},
    {"10#", ", ", "  [", "],", "{\"board\": [\n", "]}\n"},
    {"10#", ",", "  {", "},", "int board[6][6] = {\n", "};\n"},
    {"10#", " ", "  ", ";", "B = [\n", "];\n"},
    {.symbols = "x.#",
     .before = "  \"",
     .after = "\",",
     .head = "rows = [\n",
     .foot = "]\n",
     .by_place = true}};

// Rows of any length round a spine, so that the board is in one piece. The two in the middle are full.
Picture random_picture(std::mt19937& random) {
  Picture picture(4 + random() % 3, std::string(6, ' '));
  for (size_t row = 0; row < picture.size(); ++row) {
    const bool full = row == 1 || row == 2;
    const size_t first = full ? 0 : random() % 3, last = full ? 5 : 2 + random() % 4;
    for (size_t at = first; at <= last; ++at) picture[row][at] = random() % 5 == 0 ? '.' : 'x';
  }
  picture[1].replace(1, 2, "x.");
  picture[2].replace(1, 2, "x.");
  return picture;
}

std::string cells_of(const Picture& picture, size_t row, const Form& form) {
  std::vector<std::string> cells;
  for (const char cell : picture[row])
    cells.emplace_back(1, form.symbols[std::string_view("x. ").find(cell)]);
  return std::string(form.staggered ? picture.size() - row : 0, ' ') + joined(cells, form.between);
}

// The board that these cells draw on the form's own grid, if they all lie on it.
std::optional<PegPuzzle> plainly_drawn(const std::vector<std::string>& rows, const Form& form) {
  const int pitch = 1 + static_cast<int>(form.between.size());
  std::vector<Cell> holes;
  Position pegs;
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int at = 0; at < std::ssize(rows[row]); ++at) {
      const size_t symbol = form.symbols.find(rows[row][at]);
      const int across = at + (form.staggered ? row + static_cast<int>(rows.size()) : 0);
      if (symbol > 1) continue;
      if (across % pitch != 0) return std::nullopt;
      if (symbol == 0) pegs.add(Hole{static_cast<int>(holes.size())});
      holes.push_back({row, across / pitch});
    }
  }
  return PegPuzzle{Board(holes, form.staggered ? Lattice::kTriangular : Lattice::kSquare), pegs};
}

class Trial {
 public:
  Trial(unsigned seed, const Form& form) : random_(seed), form_(form) {
    const Picture picture = random_picture(random_);
    for (size_t row = 0; row < picture.size(); ++row) rows_.push_back(cells_of(picture, row, form));
    original_ = *plainly_drawn(rows_, form);
    row_ = random_() % rows_.size();
  }

  // Each of these returns the board that the new text plainly draws, if that is another.
  std::optional<PegPuzzle> add_word() {
    const std::string word =
        pick({"top", "Start:", "<- gap", "(the row)", "row three", "# note", "// x marks it"});
    const bool is_marked = word[0] == '#' || word[0] == '/';
    (is_marked || random_() % 2 == 0 ? behind_ : ahead_) = ' ' + word + ' ';
    return std::nullopt;
  }

  std::optional<PegPuzzle> change_symbol() {
    const size_t at = pick_place(form_.symbols.substr(0, 2));
    if (random_() % 2 == 0) {
      rows_[row_].replace(at, 1, pick({"?", "q", "é", "8", "_"}));
      return std::nullopt;
    }
    rows_[row_][at] = form_.symbols[rows_[row_][at] == form_.symbols[0] ? 1 : 0];
    return plainly_drawn(rows_, form_);
  }

  std::optional<PegPuzzle> change_space() {
    if (rows_[row_].find(' ') != std::string::npos && random_() % 2 == 0) {
      rows_[row_].erase(pick_place(" "), 1);
    } else {
      rows_[row_].insert(random_() % rows_[row_].size(), " ");
    }
    return form_.by_place ? plainly_drawn(rows_, form_) : std::nullopt;
  }

  // Returns whether the text was read.
  bool expect(const std::optional<PegPuzzle>& drawn) const {
    std::string text = form_.head;
    const std::string line = "line " + std::to_string(std::ranges::count(text, '\n') + row_ + 1);
    for (size_t row = 0; row < rows_.size(); ++row) {
      const std::string label = form_.labelled ? std::to_string(row + 1) + "  " : "";
      const std::string whole = label + form_.before + rows_[row] + form_.after;
      text += (row == row_ ? ahead_ + whole + behind_ : whole) + '\n';
    }
    text += form_.foot;
    try {
      const PegPuzzle read = read_diagram(text);
      const PegPuzzle& wanted = drawn ? *drawn : *original_;
      EXPECT_TRUE(read.board == wanted.board && read.start == wanted.start) << text;
      return true;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::ContainsRegex(line + "(,|$)")) << text;
      return false;
    }
  }

 private:
  std::string pick(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }

  size_t pick_place(const std::string& letters) {
    for (;;) {
      const size_t at = random_() % rows_[row_].size();
      if (letters.find(rows_[row_][at]) != std::string::npos) return at;
    }
  }

  std::mt19937 random_;
  const Form& form_;
  std::vector<std::string> rows_;
  std::optional<PegPuzzle> original_;
  size_t row_ = 0;
  std::string ahead_, behind_;
};

TEST(SpoiledDiagram, IsTheSameBoardOrThePlainOneOrARefusalOfThatLine) {
  for (const auto spoil : {&Trial::add_word, &Trial::change_symbol, &Trial::change_space}) {
    int read = 0, refused = 0;
    for (unsigned seed = 0; seed < 1000 && !HasFailure(); ++seed) {
      Trial trial(seed, kForms[seed % kForms.size()]);
      EXPECT_TRUE(trial.expect(std::nullopt)) << "unspoiled, seed " << seed;
      ++(trial.expect((trial.*spoil)()) ? read : refused);
    }
    EXPECT_GT(std::min(read, refused), 100);
  }
}

}  // namespace
}  // namespace pegs::test
