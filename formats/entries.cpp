// Finds the holes that a line names, and what stands between them.
#include "formats/entries.h"

#include <utility>

namespace pegs::jump_lists {
namespace {

// "d4", "12", a word such as "from_hole" or "5x5", or else one character.
constexpr Pattern kToken{
    R"(([a-z]{1,3}\d{1,99}|\d{1,99}(?![a-z\d]))|\d{0,99}[a-z]{1,99}\d{1,99}|\d{0,99}[a-z][a-z_]{0,99})"};
constexpr Pattern kCount{R"(\d{1,9} (move|jump|step|peg)s?( left| remain\w{0,3})? ?($|[,;.:)]))"};

// "12." or "12)" in a numbered list. So is "1:" before a whole jump, though "4:1" is a jump itself.
constexpr Pattern kLabel{R"(\d{1,9}([.)](?=\D)|:(?=\s{0,9}([a-z(]|\d{1,9}[^\d,;:]{1,20}\d{1,9}(?![\d:])))))"};
constexpr Pattern kLabelOfCoordinates{R"(\d{1,9}[.):](?=\D))"};
constexpr Pattern kLeadsOn{R"([-=>]|→|–|\s{0,9}(-|→|–|->|=>|to|over) \(?[a-z]{0,3}\d)"};
constexpr Pattern kUsualWord{"(jumps?|moves?|then|and|step|peg|hole|row|col|column|the|in|at|x)$"};

class Scanner {
 public:
  Scanner(const Line& line, const Naming& naming) : entry_{&line}, next_{&line}, naming_(naming) {}

  Entry scan(std::string_view rest) {
    while (!rest.empty() && !starts_comment(rest)) {
      const Words match = rest[0] >= '0' ? kToken.groups(rest) : Words();
      const std::string_view token = match.empty() ? characters_of(rest.substr(0, 4))[0] : match[0];
      const bool is_count = has_only(token, kDigits) && !next_.is_linked() && kCount.starts(rest);
      if (!match.empty() && !match[1].empty() && !is_count) {
        add_mention(token, rest);
      } else if (!match.empty() || (token.size() > 1 && token < "\u2000")) {
        add_word(token, rest.substr(token.size()));
      } else {
        add_sign(token);
      }
      rest.remove_prefix(token.size());
    }
    if (awaits_hole() && !trimmed(entry_.line->text).ends_with(':'))
      set_fault("a jump stops short; " + kHowToJump, rest);
    return std::move(entry_);
  }

 private:
  bool awaits_hole() const { return !entry_.mentions.empty() && next_.is_linked(); }

  bool starts_comment(std::string_view rest) const {
    const bool is_number_sign = next_.by_word && has_any(rest.substr(1, 1), kDigits);  // Move #3
    return rest.starts_with("//") || (rest[0] == '#' && !is_number_sign && !kHashField.starts(rest));
  }

  void set_fault(std::string_view cause, std::string_view token) {
    if (!entry_.fault) entry_.fault = error_at(*entry_.line, cause, token.data());
  }

  // After a line's first label, a number is another only if it cannot end a jump or close a parenthesis.
  void add_mention(std::string_view token, std::string_view rest) {
    const std::string_view after = rest.substr(token.size());
    const bool is_next = entry_.has_label && has_any(after, kDigits) && (after[0] != ')' || !has_opened_);
    const bool is_label = (entry_.mentions.empty() ? !entry_.has_label : is_next && !awaits_hole()) &&
                          !next_.is_said() &&
                          (naming_.first_coordinate ? kLabelOfCoordinates : kLabel).starts(rest);
    if (is_label && !std::exchange(entry_.has_label, true)) entry_.starts_with_word = entry_.has_other_words;
    next_.text = token;
    if (!entry_.mentions.empty()) next_.gap = {entry_.mentions.back().text.end(), token.data()};
    if (!is_label) entry_.mentions.push_back(next_);
    next_ = {.line = entry_.line, .by_label = is_label};
  }

  // A short word where a hole would stand is a mistyped one, such as "dx" or "4d".
  void add_word(std::string_view word, std::string_view after) {
    entry_.starts_with_word |= entry_.mentions.empty() && !entry_.has_label;
    next_.by_word = true;
    const Part part = part_named(word);
    if (part != Part::kUnsaid) next_.part = part;
    if (part != Part::kUnsaid || kUsualWord.starts(word)) return;
    const bool is_short = word.size() <= 2 || has_any(word, kDigits);
    const bool leads_on = (entry_.mentions.empty() || !after.starts_with(' ')) && kLeadsOn.starts(after);
    if (awaits_hole() ? is_short || (next_.by_arrow && word.data()[-1] != ' ') : is_short && leads_on)
      set_fault(in_quotes(word) + " is not a hole; write a column's letter and a row's number, as d4", word);
    entry_.has_other_words = true;
    next_.part = Part::kUnsaid;
    next_.by_arrow = false;
  }

  void add_sign(std::string_view sign) {
    has_opened_ |= sign == "(";
    if (among(sign, {"-", "=", ">", ":", "‐", "‑", "‒", "–", "—", "−", "→", "⟶", "➔", "⇒"})) {
      next_.by_arrow |= !entry_.mentions.empty() && !next_.by_word && !next_.by_label;
    } else if (among(sign, {"<", "←", "⟵"})) {
      set_fault("an arrow must point from the peg to the hole where it lands", sign);
    } else if (!has_any(sign, " \t,;.()[]{}\"'|*`#") && (!entry_.mentions.empty() || next_.by_word)) {
      entry_.has_other_words = true;
    }
  }

  Entry entry_;
  Mention next_;  // What has stood since the last.
  const Naming& naming_;
  bool has_opened_ = false;
};

}  // namespace

Part part_named(std::string_view title) {
  const std::string lower = lower_case(title);
  Part part = Part::kUnsaid;
  for (const std::string_view word : words_of(lower, " \t_.-\"'*`#:")) {
    if (word == "from") part = Part::kFrom;
    if (word == "over") part = Part::kOver;
    if (among(word, {"to", "into", "onto", "towards"}) && part != Part::kOver) part = Part::kTo;
  }
  return part;
}

Entry scan(const Line& line, std::string_view text, const Naming& naming) {
  return Scanner(line, naming).scan(text);
}

}  // namespace pegs::jump_lists
