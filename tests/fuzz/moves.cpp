// Any bytes are either refused as bad input, or read as jumps or positions on the board.
#include <cstdlib>

#include "engine/errors.h"
#include "engine/puzzle.h"
#include "formats/formats.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const pegs::Board kBoard = std::get<pegs::PegPuzzle>(*pegs::named_puzzle("english")).board;
  try {
    static const pegs::Board kSmall = std::get<pegs::PegPuzzle>(*pegs::named_puzzle("triangle:3")).board;
    if (size % 8 == 3) {
      pegs::read_positions({data, size}, kSmall, [](pegs::Position pegs) {
        if (pegs != (pegs & kSmall.full())) std::abort();
      });
    }
    const pegs::Notation notation(kBoard, size % 2 == 0 ? std::optional(1) : std::nullopt);
    const auto first_coordinate = size % 4 == 1 ? std::optional(0) : std::nullopt;
    for (const pegs::WrittenJump& jump : pegs::read_moves({data, size}, notation, first_coordinate).jumps) {
      if (!kBoard.full().has(jump.from) || !kBoard.full().has(jump.to)) std::abort();
    }
  } catch (const pegs::InputError&) {
    return 0;
  }
  return 0;
}
