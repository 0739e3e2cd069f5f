// The phases of reading a list of jumps, in order. All of them throw InputError.
//
// A verdict is only on what the user wrote. Where the holes of a line make jumps in two ways, or where it is
// not plain that two of them were meant as a jump, the line is refused and no jump is called illegal.
#pragma once

#include <span>

#include "formats/text.h"

namespace pegs::jump_lists {

enum class Part : char { kUnsaid, kFrom = 'f', kOver = 'o', kTo = 't' };

// Text that has the form of a hole: "d4", or a number, which may also be a step's or a coordinate.
struct Mention {
  const Line* line;
  std::string_view text = {};
  Part part = Part::kUnsaid;                                 // From the word before it.
  std::string_view gap = ",";                                // Between the mention before and this.
  bool by_arrow = false, by_word = false, by_label = false;  // What the gap holds.

  bool is_number() const { return has_only(text, kDigits); }
  bool is_said() const { return part != Part::kUnsaid; }
  bool is_linked() const { return part > Part::kFrom || by_arrow || gap.empty(); }
  InputError error(const Message& cause) const { return error_at(*line, cause, text.data()); }
};

// One line, or one item of a list in brackets. A move never goes on into the next.
struct Entry {
  const Line* line;
  std::vector<Mention> mentions = {};
  bool is_data = false;           // An item, or a row beneath a header. It is never a title.
  bool has_label = false;         // It began with a step's label, which is not among the mentions.
  bool starts_with_word = false;  // Before the first mention.
  bool has_other_words = false;   // Beyond those that are usual round a jump, such as "move" and "peg".
  std::optional<InputError> fault = {};  // Why it cannot be jumps as it stands.
};

// How the list names its holes.
struct Naming {
  const Notation& notation;
  std::optional<int> first_coordinate;

  bool takes_numbers() const { return notation.first_number() || first_coordinate; }

  // The mentions that one hole takes, if it starts with this one. On a small board, 24 is a row and a column.
  size_t width_at(const Mention& mention) const {
    const bool is_small = std::max(notation.board().rows(), notation.board().columns()) <= 9;
    return first_coordinate && mention.is_number() && (!is_small || mention.text.size() != 2) ? 2 : 1;
  }
};

// The holes that the text names. Of its words only "from", "over" and "to" are kept, as their parts.
Entry scan(const Line& line, std::string_view text, const Naming& naming);
std::vector<Entry> entries_in(const Value& value, const Naming& naming);

// If the line is a header with "from" and "to" above these rows, each row keeps only the holes beneath those
// words and "over", with their parts. Returns whether it was.
bool apply_header(const Line& line, std::span<Entry*> rows, const Naming& naming);

std::vector<WrittenJump> jumps_in(const Entry& entry, const Naming& naming);

// What the phases share.
Part part_named(std::string_view title);  // As "to", "From hole" and "over_cell" name one.
InputError bare_number(const Mention& number, const Notation& notation);
inline const std::string kHowToJump = "write d2-d4 or d2 over d3 to d4";
inline const std::string kHowToRemark = kHowToJump + ", or put # before a remark";

}  // namespace pegs::jump_lists
