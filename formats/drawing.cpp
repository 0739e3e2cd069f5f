// Boards as text.
#include <fmt/format.h>

#include <algorithm>

#include "formats/formats.h"

namespace pegs {
namespace {

using Labels = std::vector<std::pair<Cell, std::string>>;

// Lays out labels that are in reading order, one line a row, each right-aligned in its cell.
std::vector<std::string> lay_out(const Labels& labels, Lattice lattice) {
  int width = 1;
  for (const auto& [cell, text] : labels) width = std::max(width, static_cast<int>(text.size()));
  const bool staggered = lattice == Lattice::kTriangular;
  const int pitch = staggered ? (width + 2) / 2 * 2 : width + 1;
  const auto across = [&](Cell cell) { return pitch * cell.column - (staggered ? pitch / 2 * cell.row : 0); };
  int left = across(labels.front().first);
  for (const auto& [cell, text] : labels) left = std::min(left, across(cell));
  const int top = labels.front().first.row;
  std::vector<std::string> lines(labels.back().first.row - top + 1);
  for (const auto& [cell, text] : labels) {
    std::string& line = lines[cell.row - top];
    line.resize(across(cell) - left + width - text.size(), ' ');
    line += text;
  }
  return lines;
}

Labels labelled(const Board& board, const std::function<std::string(Hole)>& label) {
  Labels labels;
  for (const Hole hole : board.holes()) labels.emplace_back(board.cell(hole), label(hole));
  return labels;
}

std::string symbol(Position pegs, Hole hole) { return pegs.has(hole) ? "x" : "."; }

std::string as_text(const std::vector<std::string>& lines) { return joined(lines, "\n") + '\n'; }

// Column letters go in a row of their own: above a square board, and below a triangular one, where each
// stands at the foot of its diagonal.
std::vector<std::string> with_rulers(const Board& board, Labels labels) {
  const bool below = board.lattice() == Lattice::kTriangular;
  for (int column = 0; column < board.columns(); ++column) {
    labels.emplace_back(Cell{below ? board.rows() : -1, column}, column_name(column));
  }
  std::ranges::sort(labels);
  std::vector<std::string> lines = lay_out(labels, board.lattice());
  const size_t margin = std::to_string(board.rows()).size();
  for (int row = below ? 1 : 0; std::string & line : lines) {
    const std::string number = row >= 1 && row <= board.rows() ? std::to_string(row) : "";
    line = fmt::format("{:>{}}{}{}", number, margin, line.empty() ? "" : "  ", line);
    ++row;
  }
  return lines;
}

// Only the reader knows what it would refuse, so this asks it.
bool reads_back(const std::string& diagram, const Board& board, Position pegs) try {
  const PegPuzzle read = read_diagram(diagram, {.lattice = board.lattice()});
  return read.board == board && read.start == pegs && (pegs.empty() || !read.start_ambiguity);
} catch (const InputError&) {
  return false;
}

}  // namespace

std::string write_diagram(const Board& board, Position pegs) {
  const auto label = [&](Hole hole) { return symbol(pegs, hole); };
  std::string plain = as_text(lay_out(labelled(board, label), board.lattice()));
  if (reads_back(plain, board, pegs)) return plain;
  Labels labels;  // With a `#` at the end of each row too.
  for (int row = 0; row < board.rows(); ++row) {
    for (int column = 0; column <= board.columns(); ++column) {
      const auto hole = board.hole_at({row, column});
      labels.emplace_back(Cell{row, column}, hole ? label(*hole) : "#");
    }
  }
  return as_text(lay_out(labels, board.lattice()));
}

std::string draw(const Notation& notation, const std::function<std::string(Hole)>& label) {
  const Board& board = notation.board();
  if (!notation.first_number()) return as_text(with_rulers(board, labelled(board, label)));
  std::vector<std::string> lines = lay_out(labelled(board, label), board.lattice());
  const std::vector<std::string> key =
      lay_out(labelled(board, [&](Hole hole) { return notation.name(hole); }), board.lattice());
  const size_t width = std::ranges::max(lines, {}, &std::string::size).size() + 4;
  for (size_t row = 0; row < lines.size(); ++row)
    lines[row] = fmt::format("{:{}}{}", lines[row], width, key[row]);
  return as_text(lines);
}

std::string draw(const Notation& notation, Position pegs) {
  return draw(notation, [&](Hole hole) { return symbol(pegs, hole); });
}

}  // namespace pegs
