#include "engine/reading/moves.h"

#include <algorithm>

#include "engine/reading/text.h"
#include "words/text.h"

namespace pegs {
namespace {

constexpr std::u32string_view kSeparators = U" \t,;.()[]\"'“”‘’";
constexpr std::u32string_view kArrows = U"->=:‐‑‒–—−→⟶➔";

struct Token {
  enum Kind { kHole, kTo, kOver } kind;
  std::string text;
  size_t column;
  bool glued;  // To the hole before it, as in "d2d4".
};

bool is_digit(char32_t letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char32_t letter) { return (letter | 32) >= 'a' && (letter | 32) <= 'z'; }

size_t end_of(std::u32string_view text, size_t at, bool (*belongs)(char32_t)) {
  while (at < text.size() && belongs(text[at])) ++at;
  return at;
}

// Where the "12." or "12)" of a numbered list ends, if one starts here.
std::optional<size_t> end_of_label(std::u32string_view text, size_t at) {
  const size_t end = end_of(text, at, is_digit);
  if (end == at || end + 1 >= text.size() || (text[end] != '.' && text[end] != ')') ||
      is_digit(text[end + 1]))
    return std::nullopt;
  return end + 1;
}

// Reads one line. A move does not go on across lines.
class LineReader {
 public:
  LineReader(const Line& line, const Notation& notation)
      : line_(line), text_(line.text), notation_(notation) {}

  void read_into(std::vector<WrittenJump>& jumps) {
    while (const auto first = next(true)) {
      Hole from = hole(first);
      do {
        from = jumps.emplace_back(rest_of_jump(from)).to;
      } while (goes_on());
    }
  }

 private:
  WrittenJump rest_of_jump(Hole from) {
    WrittenJump jump{from, from, std::nullopt};
    if (take(Token::kOver)) jump.over = hole(next());
    take(Token::kTo);
    jump.to = hole(next());
    if (!jump.over && take(Token::kOver)) jump.over = hole(next());
    return jump;
  }

  bool goes_on() {
    const auto token = LineReader(*this).next();
    return token && (token->kind == Token::kTo || token->glued);
  }

  bool take(Token::Kind kind) {
    const auto token = LineReader(*this).next();
    return token && token->kind == kind && next();
  }

  Hole hole(const std::optional<Token>& token) const {
    if (!token) throw error_at(line_.number, text_.size() + 1, "a jump stops short; write it like d2-d4");
    try {
      return notation_.hole(token->text);
    } catch (const InputError& error) {
      throw error_at(line_.number, token->column, error.what());
    }
  }

  std::optional<Token> next(bool between_moves = false) {
    for (bool glued = true;; glued = false) {
      const size_t first = at_;
      if (first >= text_.size() || text_[first] == '#') return std::nullopt;
      if (const auto label = between_moves ? end_of_label(text_, first) : std::nullopt) {
        at_ = *label;
        continue;
      }
      if (kSeparators.find(text_[first]) != std::u32string_view::npos) {
        ++at_;
        continue;
      }
      at_ = std::min(text_.size(), text_.find_first_not_of(kArrows, first));
      if (at_ > first && between_moves) continue;  // A bullet.
      if (at_ > first) return Token{Token::kTo, to_utf8(text_.substr(first, at_ - first)), first + 1, false};
      at_ = std::max(first + 1, end_of(text_, end_of(text_, first, is_letter), is_digit));
      const std::string word = lower_case(to_utf8(text_.substr(first, at_ - first)));
      if (word == "from" || word == "jump" || word == "jumps" || word == "then" || word == "and") continue;
      return Token{word == "to"     ? Token::kTo
                   : word == "over" ? Token::kOver
                                    : Token::kHole,
                   word, first + 1, glued};
    }
  }

  const Line& line_;
  std::u32string_view text_;
  const Notation& notation_;
  size_t at_ = 0;
};

}  // namespace

std::vector<WrittenJump> read_moves(std::string_view bytes, const Notation& notation) {
  std::vector<Line> lines = decode_lines(bytes);
  const auto is_heading = [](const Line& line) {
    const std::string text = to_utf8(line.text);
    return text.starts_with(kSolvedHeading) || text.starts_with(kBestFoundHeading);
  };
  if (std::ranges::any_of(lines, is_heading)) {
    std::erase_if(lines, [](const Line& line) {
      return !end_of_label(line.text, std::min(line.text.size(), line.text.find_first_not_of(' ')));
    });
  }
  std::vector<WrittenJump> jumps;
  for (const Line& line : lines) LineReader(line, notation).read_into(jumps);
  return jumps;
}

}  // namespace pegs
