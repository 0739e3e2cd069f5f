// Any bytes are either refused as bad input, or read as a board that survives being written and read again.
#include <cstdlib>

#include "engine/errors.h"
#include "formats/formats.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  std::optional<pegs::PegPuzzle> read;
  try {
    read = pegs::read_diagram({data, size});
  } catch (const pegs::InputError&) {
    return 0;
  }
  if (read->board.rows() * read->board.columns() > 10'000) return 0;
  pegs::ReadOptions options{.lattice = read->board.lattice()};
  if (read->start->empty()) options.peg = "x";
  const pegs::PegPuzzle again = pegs::read_diagram(pegs::write_diagram(read->board, *read->start), options);
  if (again.board != read->board || again.start != read->start) std::abort();
  return 0;
}
