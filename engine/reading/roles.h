// Gives every line exactly one role. A line that holds anything like a row is a row or is refused, and rows
// that may belong to two boards are refused.
#pragma once

#include "engine/reading/diagram.h"
#include "engine/reading/text.h"

namespace pegs {

enum class Role {
  kBlank,
  kRow,
  kList,     // Rows in brackets, and the declaration or the JSON that shares their lines.
  kRuler,    // a b c d
  kRule,     // ===== or +---+
  kComment,  // After #, //, % or ;
  kWrapper,  // A fence, a spreadsheet's sep=; or a size that matches the rows.
  kTitle,
  kReport,  // Beside the drawing in one of Pegs' own reports, or beside a game ID.
};

// A line's text here ends before its comment.
struct CastLine : Line {
  Role role;
};

struct LineRange {
  int first, last;
};

// `drawing` is where a report has its board. Throws InputError.
std::vector<CastLine> assign_roles(const std::vector<Line>& lines, const ReadOptions& options,
                                   std::optional<LineRange> drawing);

// The places of the labels that are out of step, if the rest count up or down by one: 1 2 3, 7 6 5 or a b c.
std::vector<size_t> out_of_step(const Words& labels);

}  // namespace pegs
