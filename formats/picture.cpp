// A game as the papers draw it: a few boards, each with several moves as numbered arrows.
#include <fmt/format.h>

#include <cmath>
#include <complex>
#include <set>

#include "formats/formats.h"

namespace pegs {
namespace {

using Point = std::complex<double>;

constexpr double kPitch = 32, kRadius = 9.5, kPageWidth = 1000;

// Each shape has its own attributes, since office programs and ImageMagick apply little of a style sheet.
// ImageMagick also outlines whatever has no `stroke`, so the root gives one.
constexpr std::string_view kPeg = "fill='#c8c8c8' stroke='#555'", kHole = "fill='#fff' stroke='#555'",
                           kInk = "fill='#000'", kFaint = "fill='#555'",
                           kLetter = "fill='#000' font-weight='bold'",
                           kNumber = "fill='#fff' font-weight='bold'";

std::string place(Point point) { return fmt::format("{:.1f} {:.1f}", point.real(), point.imag()); }

std::string circle(Point centre, double radius, std::string_view style) {
  return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}' {}/>\n", centre.real(), centre.imag(), radius,
                     style);
}

std::string label(Point centre, int size, std::string_view style, const std::string& text) {
  return fmt::format(
      "<text x='{:.1f}' y='{:.1f}' text-anchor='middle' font-family='sans-serif' font-size='{}' "
      "{}>{}</text>\n",
      centre.real(), centre.imag() + 0.35 * size, size, style, text);
}

std::string stroke(const std::string& path, double width) {
  return fmt::format("<path d='{}' fill='none' stroke='#000' stroke-width='{}' stroke-linejoin='round'/>\n",
                     path, width);
}

std::string corners(Point centre) {
  std::string path;
  for (const Point turn : {Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)}) {
    path += fmt::format("M{}L{}L{}", place(centre + turn * Point(12, 7)),
                        place(centre + turn * Point(12, 12)), place(centre + turn * Point(7, 12)));
  }
  return stroke(path, 1.2);
}

// A move, or a part of one that would otherwise cross itself.
struct Arrow {
  int number;
  std::span<const Jump> jumps;
};

// One board, as it stands before its arrows.
class Panel {
 public:
  explicit Panel(Problem before) : before_(std::move(before)) {}

  const Problem& before() const { return before_; }
  const std::vector<Arrow>& arrows() const { return arrows_; }

  // An arrow stops short of its last hole, so only there may it meet another.
  bool add(const Arrow& arrow) {
    const Board& board = before_->board();
    Position covered = covered_;
    std::set<Cell> midpoints = midpoints_;
    for (const Jump& jump : arrow.jumps) {
      const Position holes = Position(jump.from) | Position(jump.over);
      if (!(covered & holes).empty()) return false;
      covered = covered | holes;
      for (const Hole end : {jump.from, jump.to}) {
        if (end != jump.over && !midpoints.insert(board.cell(end) + board.cell(jump.over)).second)
          return false;
      }
    }
    if (board.rows() == 1 && !arrows_.empty()) return false;
    covered_ = covered;
    midpoints_ = std::move(midpoints);
    arrows_.push_back(arrow);
    return true;
  }

 private:
  Problem before_;
  std::vector<Arrow> arrows_;
  Position covered_;
  std::set<Cell>
      midpoints_;  // Doubled, of each pair of holes that an arrow joins. Diagonals that cross share one.
};

// The last has no arrows, and shows how the game ends.
std::vector<Panel> panels_of(Problem now, std::span<const Jump> jumps) {
  std::vector<Panel> panels{Panel(now)};
  const bool has_moves = now->as_pegs() != nullptr;
  for (int number = 1; !jumps.empty(); ++number) {
    size_t length = 1;
    while (has_moves && length < jumps.size() && jumps[length].from == jumps[length - 1].to) ++length;
    for (size_t part = length; length > 0; part = length -= part) {
      if (!panels.back().add({number, jumps.first(part)})) {
        if (!panels.back().arrows().empty()) panels.emplace_back(now);
        while (!panels.back().add({number, jumps.first(part)})) --part;
      }
      for (const Jump& jump : jumps.first(part)) now = now->after(jump);
      jumps = jumps.subspan(part);
    }
  }
  if (!panels.back().arrows().empty()) panels.emplace_back(now);
  return panels;
}

class Painter {
 public:
  explicit Painter(const Notation& notation)
      : notation_(notation),
        board_(notation.board()),
        has_rulers_(board_.lattice() != Lattice::kTriangular && !notation.first_number() &&
                    board_.rows() > 1),
        pitch_(has_rulers_ ? kPitch : 1.25 * kPitch) {
    double left = 1e9, right = -1e9, bottom = 0;
    for (const Hole hole : board_.holes()) {
      left = std::min(left, at(hole).real());
      right = std::max(right, at(hole).real());
      bottom = std::max(bottom, at(hole).imag());
    }
    origin_ = Point(44 - left, 44);
    size_ = Point(std::max(right - left, 40.0) + 72, bottom + 94);
  }

  Point size() const { return size_; }

  std::string paint(const Panel& panel, const std::string& caption) const {
    std::string svg = has_rulers_ ? rulers() : "";
    for (const std::string symbols = panel.before()->text(); const Hole hole : board_.holes()) {
      const char symbol = symbols[hole.index];
      const bool is_empty = symbol == '.' || symbol == '_';
      svg += circle(at(hole), is_empty ? 3 : kRadius, is_empty || symbol == 'R' ? kHole : kPeg);
      if (symbol == 'L' || symbol == 'R') svg += label(at(hole), 11, kLetter, std::string(1, symbol));
      if (!has_rulers_) svg += label(at(hole) + Point(0, kRadius + 7), 9, kFaint, notation_.name(hole));
    }
    for (const Hole hole : panel.before()->finish().value_or(Position()).holes()) svg += corners(at(hole));
    for (const Arrow& arrow : panel.arrows()) svg += line_of(arrow);
    for (const Arrow& arrow : panel.arrows()) {
      const Point tail = lifted(arrow.jumps.front().from);
      svg += circle(tail, kRadius, kInk) + label(tail, 11, kNumber, std::to_string(arrow.number));
    }
    return svg + label({size_.real() / 2 + 8, size_.imag() - 16}, 12, kInk, caption);
  }

 private:
  Point at(Hole hole) const {
    const Cell cell = board_.cell(hole);
    const bool staggered = board_.lattice() == Lattice::kTriangular;
    return origin_ + pitch_ * Point(cell.column - (staggered ? cell.row / 2.0 : 0),
                                    cell.row * (staggered ? std::sqrt(0.75) : 1));
  }

  // On one row the arrows go above the pegs, so that they hide no frog's letter.
  Point lifted(Hole hole) const { return at(hole) - Point(0, board_.rows() == 1 ? 24 : 0); }

  std::string rulers() const {
    std::string svg;
    for (int column = 0; column < board_.columns(); ++column)
      svg += label(origin_ + Point(pitch_ * column, -23), 12, kFaint, column_name(column));
    for (int row = 0; row < board_.rows(); ++row)
      svg += label(origin_ + Point(-24, pitch_ * row), 12, kFaint, std::to_string(row + 1));
    return svg;
  }

  std::string line_of(const Arrow& arrow) const {
    std::string path = "M" + place(lifted(arrow.jumps.front().from));
    for (const Jump& jump : arrow.jumps.first(arrow.jumps.size() - 1)) path += "L" + place(lifted(jump.to));
    const Point end = lifted(arrow.jumps.back().to), way = end - lifted(arrow.jumps.back().from);
    const Point unit = way / std::abs(way), tip = end - (board_.rows() == 1 ? 0 : kRadius) * unit;
    return stroke(path + "L" + place(tip - 8.0 * unit), 2.2) +
           fmt::format("<path d='M{}L{}L{}z' {}/>\n", place(tip), place(tip - unit * Point(10, 4.5)),
                       place(tip - unit * Point(10, -4.5)), kInk);
  }

  const Notation& notation_;
  const Board& board_;
  bool has_rulers_;
  double pitch_;
  Point origin_, size_;
};

std::string caption_of(const Panel& panel, bool alone) {
  if (panel.arrows().empty()) return alone ? "" : "the end";
  const int first = panel.arrows().front().number, last = panel.arrows().back().number;
  return first == last ? fmt::format("move {}", first) : fmt::format("moves {} to {}", first, last);
}

}  // namespace

std::string picture_of(const Notation& notation, const Problem& start, std::span<const Jump> jumps) {
  const std::vector<Panel> panels = panels_of(start, jumps);
  const Painter painter(notation);
  const Point size = painter.size();
  const size_t across = std::clamp<size_t>(static_cast<size_t>(kPageWidth / size.real()), 1, panels.size());
  std::string body;
  for (size_t index = 0; const Panel& panel : panels) {
    const size_t row = index / across, column = index++ % across;
    body += fmt::format("<g transform='translate({:.0f} {:.0f})'>\n{}</g>\n",
                        size.real() * static_cast<double>(column), size.imag() * static_cast<double>(row),
                        painter.paint(panel, caption_of(panel, panels.size() == 1)));
  }
  double width = size.real() * static_cast<double>(across);
  double height = size.imag() * static_cast<double>(divide_up(panels.size(), across));
  if (start->finish()) {
    width = std::max(width, 170.0);
    height += 24;
    body += label({width / 2, height - 14}, 12, kFaint, "Corners mark the finish.");
  }
  return fmt::format(
      R"(<svg xmlns='http://www.w3.org/2000/svg' width='{0:.0f}' height='{1:.0f}' viewBox='0 0 {0:.0f} {1:.0f}' stroke='none' role='img'>
<title>{2}</title>
<rect width='{0:.0f}' height='{1:.0f}' fill='#fff'/>
{3}</svg>
)",
      width, height, jumps.empty() ? "A position" : "A game of " + start->length_in_words(jumps), body);
}

}  // namespace pegs
