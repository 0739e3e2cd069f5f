#include "engine/reading/writer.h"

#include "engine/drawing.h"
#include "engine/errors.h"
#include "engine/reading/diagram.h"

namespace pegs {
namespace {

bool reads_back(const std::string& text, const Board& board, Position pegs) {
  try {
    const PegPuzzle read = read_diagram(text, {.lattice = board.lattice()});
    return read.board == board && read.start == pegs && (pegs.empty() || !read.start_doubt);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::string write_diagram(const Board& board, Position pegs) {
  const std::string plain = draw_bare(board, pegs, false);
  return reads_back(plain, board, pegs) ? plain : draw_bare(board, pegs, true);
}

}  // namespace pegs
