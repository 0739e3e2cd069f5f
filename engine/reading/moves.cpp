#include "engine/reading/moves.h"

#include <utility>

#include "engine/reading/text.h"
#include "engine/suggest.h"

namespace pegs {
namespace {

constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

// A hole or a stray word, with what joins it to the one before.
struct Term {
  enum Link { kApart, kComma, kGlued, kColon, kTo, kOver } link;
  std::string_view text;

  bool leads_on() const { return link == kGlued || link == kColon || link == kTo; }
};

// The line's terms, up to any comment. The "12." or "12)" of a numbered list counts as a comma.
std::vector<Term> terms_of(std::string_view text) {
  std::vector<Term> terms;
  Term::Link link = Term::kComma;
  for (text = text.substr(0, text.find('#')); !text.empty();) {
    const size_t end =
        std::min(text.size(), text.find_first_not_of(kDigits, text.find_first_not_of(kLetters)));
    const std::string_view word = end > 0 ? text.substr(0, end) : characters_of(text.substr(0, 4))[0];
    text.remove_prefix(word.size());
    const std::string lower = lower_case(word);
    const bool is_label = has_only(word, kDigits) && text.size() > 1 && has_any(text.substr(0, 1), ".)") &&
                          !has_any(text.substr(1, 1), kDigits);
    if (among(lower, {"to", "into", "-", ">", "=", "‐", "‑", "‒", "–", "—", "−", "→", "⟶", "➔"})) {
      link = Term::kTo;
    } else if (among(lower, {"over", ":"})) {
      link = word == ":" ? Term::kColon : Term::kOver;
    } else if (has_any(word, " \t,;.()[]\"'") || among(lower, {"from", "jump", "jumps", "then", "and", "move",
                                                               "moves", "step", "peg", "hole", "the"})) {
      if (link <= Term::kGlued)
        link = has_any(word, ",;") || link == Term::kComma ? Term::kComma : Term::kApart;
    } else {
      terms.push_back({link, word});
      if (is_label) terms.back().text = {word.data(), word.size() + 1};
      link = Term::kGlued;
    }
  }
  if (link > Term::kGlued) terms.push_back({link, text});  // A jump that stops short.
  return terms;
}

// Reads one line. A move does not go on across lines.
class LineReader {
 public:
  LineReader(const Line& line, const Notation& notation)
      : line_(line), notation_(notation), terms_(terms_of(line.text)) {}

  void read_into(std::vector<WrittenJump>& jumps) {
    while (at_ < terms_.size()) {
      if (is_label()) {
        if (++at_ < terms_.size()) terms_[at_].link = Term::kComma;
        continue;
      }
      if (terms_[at_].text.empty()) return;  // A bullet or a rule.
      Hole from = hole();
      do {
        from = jumps.emplace_back(rest_of_jump(from)).to;
      } while (at_ < terms_.size() && terms_[at_].leads_on());
    }
  }

  // Whether the line has words, and nothing like a jump.
  bool is_title() const {
    const auto is_word = [](const Term& term) {
      return term.text.size() >= 3 && has_only(term.text, kLetters);
    };
    const auto is_hole = [&](const Term& term) {
      return has_any(term.text, kDigits) && (notation_.first_number() || has_any(term.text, kLetters));
    };
    const auto is_jump = [&](const Term& from, const Term& to) {
      return (is_hole(from) || is_hole(to)) && to.link >= Term::kTo;
    };
    return std::ranges::any_of(terms_, is_word) && std::ranges::count_if(terms_, is_hole) < 2 &&
           std::ranges::adjacent_find(terms_, is_jump) == terms_.end();
  }

 private:
  Term::Link link(size_t ahead) const {
    return at_ + ahead < terms_.size() ? terms_[at_ + ahead].link : Term::kComma;
  }

  // "4:1" is a jump, but the colon in "1: 4-1" ends a label.
  bool is_label() const {
    const std::string_view text = terms_[at_].text;
    if (text.ends_with('.') || text.ends_with(')')) return true;
    if (text.empty() || !has_only(text, kDigits) || link(1) != Term::kColon) return false;
    return link(2) != Term::kComma && link(2) != Term::kColon &&
           (link(2) != Term::kApart || link(3) != Term::kColon || !notation_.first_number());
  }

  WrittenJump rest_of_jump(Hole from) {
    WrittenJump jump{from, from, std::nullopt};
    if (link(0) == Term::kOver) jump.over = hole();
    const Term::Link first = link(0);
    jump.to = hole();
    if (jump.over) return jump;
    if (link(0) == Term::kOver) {
      jump.over = hole();
    } else if (at_ < terms_.size() && link(0) == first && are_neighbours(from, jump.to)) {  // From, over, to.
      jump.over = std::exchange(jump.to, hole());
    }
    return jump;
  }

  // In a single row they may be frogs, which step as well as hop.
  bool are_neighbours(Hole one, Hole other) const {
    const Board& board = notation_.board();
    return board.rows() > 1 &&
           std::ranges::count(steps(board.lattice()), board.cell(other) - board.cell(one)) > 0;
  }

  Hole hole() {
    if (at_ == terms_.size() || terms_[at_].text.empty())
      throw error_at(line_, line_.text.size(),
                     "a jump stops short; write it like d2-d4, or like d2 over d3 to d4");
    const std::string_view text = terms_[at_++].text;
    try {
      return notation_.hole(lower_case(text.size() > 1 ? trimmed(text, ".)") : text));
    } catch (const InputError& error) {
      throw error_at(line_, text.data() - line_.text.data(), error.what());
    }
  }

  const Line& line_;
  const Notation& notation_;
  std::vector<Term> terms_;
  size_t at_ = 0;
};

}  // namespace

std::vector<WrittenJump> read_moves(std::string_view bytes, const Notation& notation) {
  std::vector<Line> lines = decode_lines(bytes);
  const bool is_report = std::ranges::any_of(lines, [](const Line& line) {
    return line.text.starts_with(kSolvedHeading) || line.text.starts_with(kBestFoundHeading);
  });
  std::erase_if(lines, [&](const Line& line) {
    const std::string_view text = trimmed(line.text, " ");
    if (text.starts_with("```")) return !has_any(text, kDigits);
    const size_t end = std::min(text.size(), text.find_first_not_of(kDigits));
    return is_report &&
           (end == 0 || !(text.substr(end).starts_with(". ") || text.substr(end).starts_with(") ")));
  });
  std::vector<WrittenJump> jumps;
  const Line* title = nullptr;
  for (const Line& line : lines) {
    LineReader reader(line, notation);
    if (jumps.empty() && reader.is_title()) {
      title = &line;
    } else {
      reader.read_into(jumps);
    }
  }
  if (jumps.empty() && title != nullptr) LineReader(*title, notation).read_into(jumps);  // It heads nothing.
  return jumps;
}

}  // namespace pegs
