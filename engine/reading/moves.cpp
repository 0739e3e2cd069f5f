#include "engine/reading/moves.h"

#include "engine/reading/text.h"

namespace pegs {
namespace {

constexpr Pattern kGap{R"([\s,;.()\[\]"']|(from|jumps?|then|and|moves?|step|peg|hole|the)\b)"};
constexpr Pattern kTo{R"([-=>:]|‐|‑|‒|–|—|−|→|⟶|➔|(in)?to\b)"};
constexpr Pattern kOver{R"(over\b)"};
constexpr Pattern kHole{R"([a-z]{1,20}\d{0,20}|\d{1,20})"};
// "12." or "12)" in a numbered list. So is "1:" before a whole jump, though "4:1" is a jump itself.
constexpr Pattern kLabel{R"(\d{1,9}([.)](?=\D)|:(?=\s{0,9}([a-z]|\d{1,9}[^\d,;:]{1,20}\d{1,9}(?![\d:])))))"};
// A title has a word, and neither two holes nor one beside an arrow.
constexpr Pattern kWord{R"([^#]{0,99}[a-z]{3}|\W{0,99}(#|$))"};
constexpr Pattern kJump{R"([^#]{0,200}(\d ?(-|→|to )|(-|→|>|\bto ) ?[a-z]?\d|[a-z]\d[^#]{0,40}[a-z]\d))"};
constexpr Pattern kTwoNumbers{R"([^#]{0,200}\d[^#\d]{1,40}\d)"};

// Reads one line. A move does not go on across lines.
class LineReader {
 public:
  LineReader(const Line& line, const Notation& notation)
      : line_(line), notation_(notation), rest_(std::string_view(line.text).substr(0, line.text.find('#'))) {}

  void read_into(std::vector<WrittenJump>& jumps) {
    while (!rest_.empty()) {
      if (take(kLabel) || take(kGap) || take(kTo)) continue;  // A dash here is a bullet.
      Hole from = hole();
      do {
        from = jumps.emplace_back(rest_of_jump(from)).to;
      } while (kHole.starts(rest_) || LineReader(*this).link(kTo));
    }
  }

 private:
  WrittenJump rest_of_jump(Hole from) {
    const std::optional<Hole> over = link(kOver) ? std::optional(hole()) : std::nullopt;
    const bool arrow = link(kTo);
    const Hole to = hole();
    if (over) return {from, to, over};
    if (LineReader(*this).link(kOver) && link(kOver)) return {from, to, hole()};
    // Neighbours start a triple, from-over-to. In a single row they may be frogs, which step as well as hop.
    const Board& board = notation_.board();
    const bool neighbours = std::ranges::count(steps(board.lattice()), board.cell(to) - board.cell(from)) > 0;
    LineReader ahead = *this;
    if (board.rows() == 1 || !neighbours || ahead.link(kTo) != arrow || ahead.rest_.empty())
      return {from, to};
    link(kTo);
    return {from, hole(), to};
  }

  bool take(Pattern word) {
    const Words found = word.groups(rest_);
    if (!found.empty()) rest_.remove_prefix(found[0].size());
    return !found.empty();
  }

  // Passes any gap, and then these words if they are there.
  bool link(Pattern word) {
    bool found = false;
    for (bool taken = false; (taken = take(word)) || take(kGap);) found = found || taken;
    return found;
  }

  Hole hole() {
    link(kGap);
    const char* first = rest_.data();
    if (rest_.empty()) throw error_at(line_, "a jump stops short; write d2-d4 or d2 over d3 to d4", first);
    if (!take(kHole)) rest_.remove_prefix(characters_of(rest_)[0].size());
    try {
      return notation_.hole({first, rest_.data()});
    } catch (const InputError& error) {
      throw error_at(line_, error.what(), first);
    }
  }

  const Line& line_;
  const Notation& notation_;
  std::string_view rest_;
};

}  // namespace

std::vector<WrittenJump> read_moves(std::string_view bytes, const Notation& notation) {
  std::vector<Line> lines = decode_lines(bytes);
  const auto is_heading = [](const Line& line) {
    return line.text.starts_with(kSolvedHeading) || line.text.starts_with(kBestFoundHeading);
  };
  std::erase_if(lines, [is_report = std::ranges::any_of(lines, is_heading)](const Line& line) {
    const std::string_view text = trimmed(line.text, " ");
    return is_report ? !kLabel.starts(text) : text.starts_with("```") && !has_any(text, kDigits);
  });
  const auto is_title = [&](const Line& line) {
    if (notation.first_number() && kTwoNumbers.starts(line.text)) return false;
    return kWord.starts(line.text) && !kJump.starts(line.text);
  };
  if (!std::ranges::all_of(lines, is_title))
    lines.erase(lines.begin(), std::ranges::find_if_not(lines, is_title));
  std::vector<WrittenJump> jumps;
  for (const Line& line : lines) LineReader(line, notation).read_into(jumps);
  return jumps;
}

}  // namespace pegs
