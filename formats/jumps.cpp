// Makes an entry's holes into jumps. What joins the first two holes of a move must also join the rest of it,
// or else "over" or "to" must, and anything else parts two moves. Each move is then tried in every form.
#include <fmt/format.h>

#include "formats/entries.h"

namespace pegs::jump_lists {
namespace {

struct Stop : Mention {
  Hole hole;
};
using Stops = std::span<const Stop>;

// From, over and to, in the order that they are written. After a T, the next jump starts from that same hole.
const Symbols kForms{"fT", "ft", "fot", "fto", "foT", "tf", "tfo", "tof", "oft"};

Hole hole_at(std::span<const Mention> rest, const Naming& naming) {
  if (!naming.first_coordinate || !rest[0].is_number()) return naming.notation.hole(rest[0].text);
  const bool is_split = naming.width_at(rest[0]) == 2;
  if (is_split && (rest.size() < 2 || !rest[1].is_number() || rest[1].by_arrow || rest[1].is_said()))
    throw InputError("a hole needs its row and its column, as in (3,1)");
  const std::string_view row = rest[0].text.substr(0, is_split ? kNowhere : 1);
  const std::string_view column = is_split ? rest[1].text : rest[0].text.substr(1);
  const int first = *naming.first_coordinate;
  const auto index = [&](auto text) { return text.size() > 4 ? -1 : std::stoi(std::string(text)) - first; };
  if (const auto hole = naming.notation.board().hole_at({index(row), index(column)})) return *hole;
  throw InputError(fmt::format("no hole is in row {}, column {}, counting from {}", row, column, first));
}

// Where holes have names, a number says nothing of a jump unless it stands where a hole would.
std::vector<Stop> stops_of(std::span<const Mention> all, const Naming& naming) {
  std::vector<Stop> stops;
  for (size_t at = 0; at < all.size(); at += naming.width_at(all[at])) {
    if (all[at].is_number() && !naming.takes_numbers()) {
      const bool leads_on = at + 1 < all.size() && (all[at + 1].is_number() || all[at + 1].is_linked());
      const bool is_step = leads_on && at == 0 && !has_any(all[1].gap.substr(0, 1), "->");
      if (all[at].is_said() || all[at].by_arrow || (leads_on && !is_step))
        throw bare_number(all[at], naming.notation);
      continue;
    }
    try {
      stops.push_back({all[at], hole_at(all.subspan(at), naming)});
    } catch (const InputError& error) {
      throw all[at].error(error.message());
    }
    stops.back().by_label |= at > 0 && all[at - 1].is_number() && !naming.takes_numbers();
  }
  return stops;
}

// Frogs step as well as hop, so on one row two neighbours are a jump, and three are two.
bool is_jump(const WrittenJump& jump, const Board& board) {
  for (const Cell step : directions(board.lattice())) {
    const auto over = board.hole_at(board.cell(jump.from) + step);
    if (over && board.cell(*over) + step == board.cell(jump.to)) return over == jump.over.value_or(*over);
  }
  return board.rows() == 1 && !jump.over && std::abs(jump.from.index - jump.to.index) == 1;
}

// As in "to d4 from b4" and "fill d4 from b4".
bool is_backward(Stops move) {
  return move[0].part != Part::kFrom && move.size() > 1 &&
         (move[1].part == Part::kFrom || (move[0].is_said() && move[1].is_said()));
}

bool goes_on(Stops rest, size_t at, const Board& board) {
  const Stop& next = rest[at];
  if (is_backward(rest))
    return at < 3 && next.is_said() && next.part != (rest[0].is_said() ? rest[0].part : Part::kTo) &&
           (at == 1 || next.part != rest[1].part);
  if (next.is_said() || next.by_label) return next.is_said() && next.part != Part::kFrom;
  if (at == 1 || (next.gap == rest[at - 1].gap && !rest[at - 1].is_said())) return true;
  if (at > 2 || board.rows() == 1) return false;
  return is_jump({rest[0].hole, next.hole, rest[1].hole}, board) ||
         ((rest.size() == 3 || rest[3].gap != rest[1].gap) &&
          is_jump({rest[0].hole, rest[1].hole, next.hole}, board));
}

// None, if the form does not suit the move's length and words.
std::vector<WrittenJump> read_as(Stops move, std::string_view form, const Board& board) {
  const std::string parts = lower_case(form);
  const size_t width = parts.size(), stride = form == parts ? width : width - 1, over = parts.find('o');
  if (move.size() < width || (move.size() - width) % stride != 0 || is_backward(move) == (form[0] == 'f'))
    return {};
  if (form == "ft" && move[1].is_linked()) return {};  // Arrows make a chain.
  std::vector<WrittenJump> jumps;
  for (size_t at = 0; at + width <= move.size(); at += stride) {
    const Stops own = move.subspan(at, width);
    for (size_t place = stride < width && (at > 0 || own[1].by_arrow) ? 1 : 0; place < width; ++place) {
      const Stop& stop = own[place];
      if (stop.is_said() ? stop.part != Part{parts[place]} : place == over && board.rows() == 1) return {};
    }
    jumps.push_back({own[parts.find('f')].hole, own[parts.find('t')].hole});
    if (over != kNowhere) jumps.back().over = own[over].hole;
  }
  return jumps;
}

constexpr const char* kTwoWays = "one move or several? Write d2-d4-f4 for one, or d2-d4, f4-f6";

// Only the one jump of a move that is `plain` may be no jump of the board. The replay then says why.
std::vector<WrittenJump> read_move(Stops move, bool plain, const Board& board) {
  std::vector<WrittenJump> found, first;
  for (const std::string_view form : kForms) {
    const std::vector<WrittenJump> jumps = read_as(move, form, board);
    if (first.empty()) first = jumps;
    if (jumps.empty() || !std::ranges::all_of(jumps, [&](auto& it) { return is_jump(it, board); })) continue;
    if (!found.empty() && found.size() != jumps.size()) throw move[0].error(kTwoWays);
    found = jumps;
  }
  if (first.empty()) throw move.back().error("a jump stops short here; " + kHowToJump);
  if (found.empty() && (!plain || first.size() > 1))
    throw move[0].error("these holes are no jump of this board; " + kHowToRemark);
  return found.empty() ? first : found;
}

}  // namespace

InputError bare_number(const Mention& number, const Notation& notation) {
  const auto either = [](const char* name) { return option(name, "0") + " or " + option(name, "1"); };
  return number.error(format_message("the number {} is ambiguous; use names such as {}, or add {}, or {}",
                                     number.text, notation.name(Hole{notation.board().size() / 2}),
                                     either("numbers"), either("coordinates")));
}

std::vector<WrittenJump> jumps_in(const Entry& entry, const Naming& naming) {
  if (entry.fault) throw InputError(*entry.fault);
  const Board& board = naming.notation.board();
  const std::vector<Stop> all = stops_of(entry.mentions, naming);
  std::vector<WrittenJump> jumps;
  std::set<std::string_view> links;
  for (Stops rest = all; !rest.empty();) {
    size_t length = 1;
    while (length < rest.size() && goes_on(rest, length, board)) ++length;
    const Stop& last = rest[length - 1];
    const bool is_linked = last.is_linked() || last.is_said();
    if (length == 2 && !is_linked && last.by_word && entry.has_other_words)
      throw rest[0].error("words part these holes; " + kHowToRemark);
    const bool plain = !entry.has_other_words && last.gap != "." &&
                       (is_linked || length == rest.size() || !rest[length].is_linked());
    std::ranges::copy(read_move(rest.first(length), plain, board), std::back_inserter(jumps));
    rest = rest.subspan(length);
    links.insert(last.gap);
    // What parts two moves must not also join holes, if it is an arrow or a jump could cross it.
    if (rest.size() < 2 || rest[0].is_said() || rest[0].by_label) continue;
    const bool joins = links.contains(rest[0].gap) || rest[0].gap == rest[1].gap;
    const bool is_alike = rest[0].by_arrow && trimmed(rest[0].gap) == trimmed(last.gap);
    if ((joins && rest[0].by_arrow) || ((joins || is_alike) && is_jump({last.hole, rest[0].hole}, board)))
      throw rest[0].error(kTwoWays);
  }
  return jumps;
}

}  // namespace pegs::jump_lists
