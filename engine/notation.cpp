#include "engine/notation.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/errors.h"
#include "engine/symmetry.h"

namespace pegs {
namespace {

std::optional<Cell> parse_cell(std::string_view text) {
  const std::string lower = lower_case(text);
  const size_t letters = std::min(lower.size(), lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
  const auto row = parse_number(text.substr(letters));
  if (letters == 0 || letters > 5 || !row || *row > 10'000'000) return std::nullopt;
  int column = 0;
  for (const char letter : lower.substr(0, letters)) column = 26 * column + (letter - 'a' + 1);
  return Cell{static_cast<int>(*row) - 1, column - 1};
}

}  // namespace

std::string column_name(int column) {
  std::string name;
  for (++column; column > 0; column = (column - 1) / 26)
    name.insert(name.begin(), static_cast<char>('a' + (column - 1) % 26));
  return name;
}

std::string Notation::bell_name(Hole hole) const {
  return column_name(board_.cell(hole).column) + std::to_string(board_.cell(hole).row + 1);
}

Notation::Notation(Board board, std::optional<int> first_number)
    : board_(std::move(board)), first_number_(first_number) {
  for (const Hole hole : board_.holes())
    names_.push_back(first_number_ ? std::to_string(hole.index + *first_number_) : bell_name(hole));
}

std::string Notation::name_in_full(Hole hole) const {
  const Group group = symmetries(board_);
  const bool centre = group.size() > 2 && fixing(group, Position(hole)).size() == group.size();
  return name(hole) + (centre ? " (the centre)" : "");
}

std::vector<std::string> Notation::names(Position holes) const {
  return strings_of(holes.holes(), [&](Hole hole) { return name(hole); });
}

std::vector<std::string> Notation::names(std::span<const Jump> jumps) const {
  return strings_of(jumps, [&](const Jump& jump) { return name(jump); });
}

void Notation::append(std::span<const Jump> jumps, JumpForm form, std::string& text) const {
  const bool json = form == JumpForm::kJson;
  if (json) text += '[';
  for (const Jump* before = nullptr; const Jump& jump : jumps) {
    const bool goes_on = form == JumpForm::kMoves && before != nullptr && before->to == jump.from;
    if (!goes_on && before != nullptr) text += json ? ',' : ' ';
    if (json) text += '"';
    if (!goes_on) text += name(jump.from);
    text += '-';
    text += name(jump.to);
    if (json) text += '"';
    before = &jump;
  }
  if (json) text += ']';
}

std::vector<std::string> Notation::moves(std::span<const Jump> jumps) const {
  std::string text;
  append(jumps, JumpForm::kMoves, text);
  return jumps.empty() ? std::vector<std::string>() : split(text, ' ');
}

Hole Notation::numbered_hole(std::string_view text, u64 number) const {
  const auto counted_from = [&](int first) -> std::optional<Hole> {
    if (number - first >= static_cast<u64>(board_.size())) return std::nullopt;
    return Hole{static_cast<int>(number) - first};
  };
  if (first_number_) {
    if (const auto hole = counted_from(*first_number_)) return *hole;
    throw InputError(fmt::format("there is no hole {}; the holes are numbered from {} to {}", text,
                                 *first_number_, *first_number_ + board_.size() - 1));
  }
  const auto meaning = [&](int first) {
    const auto hole = counted_from(first);
    return hole ? bell_name(*hole) : "no hole";
  };
  throw InputError(format_message(
      "hole {} is ambiguous: it is {} counting from 0, and {} counting from 1; use the name, or add {} or {}",
      text, meaning(0), meaning(1), option("numbers", "0"), option("numbers", "1")));
}

Hole Notation::hole(std::string_view text) const {
  text = trimmed(text, " ");
  if (const auto number = parse_number(text)) return numbered_hole(text, *number);
  const auto cell = parse_cell(text);
  if (!cell) {
    throw InputError(fmt::format("{} is not a hole; a hole is a column letter and a row number, such as {}",
                                 in_quotes(text), bell_name({board_.size() / 2})));
  }
  if (const auto hole = board_.hole_at(*cell)) return *hole;
  const Hole nearest = std::ranges::min(board_.holes(), {}, [&](Hole hole) {
    const Cell gap = board_.cell(hole) - *cell;
    return std::abs(gap.row) + std::abs(gap.column);
  });
  throw InputError(
      fmt::format("there is no hole {} on this board; did you mean {}?", text, bell_name(nearest)));
}

std::vector<WrittenJump> Notation::jumps(const std::vector<std::string>& texts) const {
  std::vector<WrittenJump> written;
  for (const std::string& text : texts) {
    const size_t dash = text.find('-');
    if (dash == std::string::npos)
      throw InputError(in_quotes(text) + " is not a jump; write one like \"d2-d4\"");
    written.push_back({hole(text.substr(0, dash)), hole(text.substr(dash + 1))});
  }
  return written;
}

Position Notation::holes(std::string_view list) const {
  Position all;
  for (const std::string& text : split(list, ',')) {
    const Hole next = hole(text);
    if (all.has(next))
      throw InputError(fmt::format("hole {} is named twice in {}", name(next), in_quotes(list)));
    all.add(next);
  }
  return all;
}

Position Notation::start(std::string_view text) const {
  text = trimmed(text, " ");
  if (text.empty() || text.find_first_not_of("xX.") != std::string_view::npos)
    return board_.full() ^ holes(text);
  if (std::ssize(text) != board_.size()) {
    throw InputError(fmt::format("the position {} has {}, and the board has {}", in_quotes(text),
                                 plural(text.size(), "hole"), board_.size()));
  }
  Position pegs;
  for (const Hole hole : board_.holes()) {
    if (text[hole.index] != '.') pegs.add(hole);
  }
  return pegs;
}

std::string position_text(Position position, int holes) {
  std::string text(holes, '.');
  for (const int hole : SetBits(position.bits())) text[hole] = 'x';
  return text;
}

int jumps_in_last_move(std::span<const Jump> jumps) {
  size_t first = jumps.empty() ? 0 : jumps.size() - 1;
  while (first > 0 && jumps[first - 1].to == jumps[first].from) --first;
  return static_cast<int>(jumps.size() - first);
}

int count_moves(std::span<const Jump> jumps) {
  int moves = 0;
  for (size_t at = 0; at < jumps.size(); ++at) moves += at == 0 || jumps[at].from != jumps[at - 1].to ? 1 : 0;
  return moves;
}

}  // namespace pegs
