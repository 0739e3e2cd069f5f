// Reads what a request's words stand for.
#include <absl/cleanup/cleanup.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "commands/request/job.h"
#include "engine/puzzle.h"

namespace pegs::command {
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

// The board that has as many holes as this row, if it is one that people would take for granted.
std::optional<std::string> board_of_length(int holes) {
  for (const NamedBoard& named : named_boards()) {
    const Puzzle puzzle = named_puzzle(named.name).value();
    const auto* pegs = std::get_if<PegPuzzle>(&puzzle);
    if (pegs != nullptr && pegs->board.size() == holes) return std::string(named.name);
  }
  for (int side = 6; side * (side + 1) / 2 <= holes; ++side) {
    if (side * (side + 1) / 2 == holes) return fmt::format("triangle:{}", side);
  }
  return std::nullopt;
}

// Pegs prints a position as one row, which is also a diagram of a board of one row.
GivenPuzzle from_diagram(std::string name, PegPuzzle puzzle, bool is_id) {
  const Board& board = puzzle.board;
  const auto meant = board.rows() == 1 && !is_id ? board_of_length(board.size()) : std::nullopt;
  if (!meant) return {std::move(name), std::move(puzzle)};
  return {
      std::move(name), puzzle,
      format_message(
          "this is a board of one row of {} holes; if it is a position on '{}', name that board and give {}",
          board.size(), *meant, option("start", position_text(puzzle.start.value(), board.size())))};
}

}  // namespace

Input read_input(const std::string& words, RequestContext& context, size_t most_bytes, const Run* run) {
  const Client& client = context.client();
  if (!client.opens_files) return {"", words};
  if (words == "-" && client.ranks != nullptr)
    throw InputError("only one rank has standard input; put the board in a file");
  Input input{words == "-" ? "standard input" : printable(words)};
  const auto unreadable = [&] {
    return InputError("cannot read " + input.name + ": " + std::generic_category().message(errno));
  };
  const int file = words == "-" ? dup(STDIN_FILENO) : open(words.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) throw unreadable();
  const absl::Cleanup close_file = [&] { close(file); };
  context.files().add_input(file, input.name);
  for (std::array<char, 1 << 16> piece{}; input.bytes.size() <= most_bytes;) {
    if (run != nullptr) run->check();
    if (pollfd ready{file, POLLIN, 0}; poll(&ready, 1, 20) <= 0) continue;
    const ssize_t count = read(file, piece.data(), piece.size());
    if (count == 0) break;
    if (count < 0) throw unreadable();
    input.bytes.append(piece.data(), count);
  }
  if (input.bytes.size() > most_bytes) {
    if (most_bytes == kMostInputBytes) throw InputError(input.name + " is larger than the limit of 1 MiB");
    throw LimitReached(LimitKind::kMemory, input.name + " is too large for the memory",
                       "split it, or allow more with " + option("memory"));
  }
  return input;
}

GivenPuzzle load_puzzle(const BoardArguments& arguments, RequestContext& context) {
  const std::string& words = arguments.board;
  if (arguments.source == BoardArguments::Source::kDiagram)
    return from_diagram("diagram", read_diagram(words, arguments.reading), is_game_id(words));
  if (auto named = named_puzzle(words, arguments.reading.lattice))
    return {printable(words), *std::move(named)};
  if (arguments.source == BoardArguments::Source::kName) throw no_such_board(words, "board");
  if (!context.client().opens_files)
    return from_diagram("diagram", read_pasted(words, arguments.reading), is_game_id(words));
  if (is_game_id(words)) return {printable(words), read_diagram(words, arguments.reading)};
  if (std::error_code error; words != "-" && !std::filesystem::exists(words, error))
    throw no_such_board(words, "board or file");
  const Input input = read_input(words, context);
  const auto read = [&](const std::string& bytes) { return read_diagram(bytes, arguments.reading); };
  return from_diagram(input.name, input.with(read), is_game_id(input.bytes));
}

Position load_goal(const Board& board, const BoardArguments& arguments, RequestContext& context) {
  ReadOptions options = arguments.reading;
  options.lattice = board.lattice();
  options.is_start = false;
  const Input input = read_input(arguments.goal.value(), context);
  const PegPuzzle goal = input.with([&](const std::string& bytes) { return read_diagram(bytes, options); });
  const std::string name = input.name.empty() ? "the goal" : "the goal in " + input.name;
  const bool is_position = goal.board.rows() == 1 && goal.board.size() == board.size();
  if (goal.board != board && !is_position)
    throw InputError(name + " is not drawn on the same board as the start");
  if (!goal.start || goal.start->empty()) throw InputError(name + " has no peg");
  return *goal.start;
}

}  // namespace pegs::command
