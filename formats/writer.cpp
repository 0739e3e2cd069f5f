#include "formats/writer.h"

#include "engine/errors.h"
#include "formats/diagram.h"
#include "formats/drawing.h"

namespace pegs {

std::string write_diagram(const Board& board, Position pegs) try {
  const std::string plain = draw_bare(board, pegs, false);
  const PegPuzzle read = read_diagram(plain, {.lattice = board.lattice()});
  const bool reads_back =
      read.board == board && read.start == pegs && (pegs.empty() || !read.start_ambiguity);
  return reads_back ? plain : draw_bare(board, pegs, true);
} catch (const InputError&) {
  return draw_bare(board, pegs, true);
}

}  // namespace pegs
