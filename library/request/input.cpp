#include "library/request/input.h"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <filesystem>

#include "engine/named_boards.h"
#include "engine/reading/text.h"
#include "words/quoting.h"

namespace pegs::library {
namespace {

InputError no_such_board(const std::string& words, const char* what) {
  const auto meant = suggest_board(words);
  return InputError{
      fmt::format("there is no {} called {}; {}", what, in_quotes(words),
                  meant ? "did you mean '" + *meant + "'?" : "the command 'boards' lists the names")};
}

PegPuzzle read_pasted(const std::string& text, const ReadOptions& options) {
  try {
    PegPuzzle puzzle = read_diagram(text, options);
    // A few holes far apart would make drawings of any size.
    if (std::max(puzzle.board.rows(), puzzle.board.columns()) > kMostHoles)
      throw InputError(fmt::format("a board given as text has at most {} rows and columns", kMostHoles));
    return puzzle;
  } catch (const InputError&) {
    if (text.size() < 30 && suggest_board(text)) throw no_such_board(text, "board");
    throw;
  }
}

}  // namespace

Input read_input(const std::string& words, const Client& client, size_t most_bytes) {
  if (!client.opens_files) return {"", words};
  if (words == "-" && client.ranks != nullptr)
    throw InputError("only one rank has standard input; put the board in a file");
  Input input{words == "-" ? "standard input" : printable(words)};
  const auto close = [](std::FILE* file) { file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(words == "-" ? stdin
                                                                      : std::fopen(words.c_str(), "rb"));
  for (std::array<char, 4096> piece{}; file && input.bytes.size() <= most_bytes;) {
    const size_t count = std::fread(piece.data(), 1, piece.size(), file.get());
    if (count == 0) break;
    input.bytes.append(piece.data(), count);
  }
  if (!file || std::ferror(file.get()) != 0)
    throw InputError("cannot read " + input.name + ": " + std::generic_category().message(errno));
  if (input.bytes.size() > most_bytes) {
    if (most_bytes == kMostInputBytes) throw InputError(input.name + " is larger than the limit of 1 MiB");
    throw LimitReached(input.name + " is too large for the memory; split it, or allow more with " +
                       option("memory"));
  }
  return input;
}

GivenPuzzle load_puzzle(const BoardArguments& arguments, const Client& client) {
  const std::string& words = arguments.board;
  if (auto named = named_puzzle(words, arguments.reading.lattice))
    return {printable(words), *std::move(named)};
  if (!client.opens_files) return {"diagram", read_pasted(words, arguments.reading)};
  if (is_game_id(words)) return {printable(words), read_diagram(words, arguments.reading)};
  if (std::error_code error; words != "-" && !std::filesystem::exists(words, error))
    throw no_such_board(words, "board or file");
  const Input input = read_input(words, client);
  return {input.name,
          input.with([&](const std::string& bytes) { return read_diagram(bytes, arguments.reading); })};
}

Position load_goal(const Board& board, const BoardArguments& arguments, const Client& client) {
  ReadOptions options = arguments.reading;
  options.lattice = board.lattice();
  options.is_start = false;
  const Input input = read_input(arguments.goal.value(), client);
  const PegPuzzle goal = input.with([&](const std::string& bytes) { return read_diagram(bytes, options); });
  const std::string name = input.name.empty() ? "the goal" : "the goal in " + input.name;
  if (goal.board != board) throw InputError(name + " is not drawn on the same board as the start");
  if (!goal.start || goal.start->empty()) throw InputError(name + " has no peg");
  return *goal.start;
}

}  // namespace pegs::library
