// What a request's words for a board, a goal or a list of jumps stand for: a name, a file, or the text
// itself.
#pragma once

#include "commands/request/context.h"
#include "formats/formats.h"

namespace pegs::command {

struct Input {
  std::string name;  // For messages. Empty for text that the request itself held.
  std::string bytes;

  // Calls `read` with the bytes, and puts the name before any InputError.
  template <class Read>
  auto with(Read read) const {
    try {
      return read(bytes);
    } catch (const InputError& error) {
      if (name.empty()) throw;
      throw InputError(name + ": " + error.message());
    }
  }
};

// With Client::opens_files, a file or standard input; otherwise the words themselves. Refuses more than
// `most_bytes` without reading them all. It keeps the run's time limit while it waits.
Input read_input(const std::string& words, RequestContext& context, size_t most_bytes = kMostInputBytes,
                 const Run* run = nullptr);

struct GivenPuzzle {
  std::string name;
  Puzzle puzzle;
  std::optional<Message> advice = {};
};

// These throw InputError.
GivenPuzzle load_puzzle(const BoardArguments& arguments, RequestContext& context);
Position load_goal(const Board& board, const BoardArguments& arguments, RequestContext& context);

}  // namespace pegs::command
