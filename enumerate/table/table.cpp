#include "enumerate/table/table.h"

#include <fstream>

namespace pegs::table {
namespace {

constexpr u64 kIndexEvery = 16;

void require_opening(std::string_view opening) {
  if (!opening.starts_with(kMagic))
    throw InputError("this is not a table; the command 'table build' makes one");
  if (opening.size() < kOpening.size()) throw Damaged();
  if (opening != kOpening)
    throw InputError("the table is damaged, or in a format that needs a later version of Pegs");
}

}  // namespace

Table::Table(const std::filesystem::path& path, Run& run) try {
  std::error_code error;
  const u64 size = std::filesystem::file_size(path, error);
  std::ifstream file(path, std::ios::binary);
  if (error || !file)
    throw InputError("cannot read it: " + (error ? error.message() : std::generic_category().message(errno)));
  std::string opening(kOpening.size(), '\0');
  opening.resize(file.read(opening.data(), std::ssize(opening)).gcount());
  require_opening(opening);
  char* const bytes = bytes_.emplace(run.budget(), size, Pages::kHuge).as<char>();
  read_records({bytes, static_cast<size_t>(file.read(bytes, static_cast<std::streamsize>(size)).gcount())},
               run);
} catch (const InputError& error) {
  throw InputError(printable(path.string()) + ": " + error.message());
}

void Table::read_records(std::string_view bytes, Run& run) {
  u64 expected = 0;
  Cursor file(bytes);
  for (Record kind = Record::kHeader; kind != Record::kEnd;) {
    run.check();
    const std::string_view record = file.take(file.number());
    expected = chained(expected, record);
    for (int shift = 0; const char byte : file.take(8)) {
      if (byte != static_cast<char>(expected >> std::exchange(shift, shift + 8))) throw Damaged();
    }
    Cursor fields(record);
    kind = static_cast<Record>(fields.number_below(4));
    if ((kind == Record::kHeader) == problem_.has_value() || record.size() > ~u32{0}) throw Damaged();
    if (kind == Record::kHeader) read_header(record.substr(1));
    if (kind == Record::kSection) read_section(record.substr(1));
    if (kind != Record::kRun) continue;
    if (sections_.empty()) throw Damaged();
    LevelRuns& level = sections_.back().by_pegs[fields.number_below(problem_->board.size() + 1)];
    level.runs.push_back({record.substr(fields.at() - record.data()), BudgetVector<u128>(run.budget()),
                          BudgetVector<u32>(run.budget())});
    level.first_keys.push_back(fields.number());
  }
  if (!file.done()) throw Damaged();
  for (IndexedSection& section : sections_) {
    for (LevelRuns& level : section.by_pegs) {
      run.check();
      run.parallel_for(level.runs.size(), [&](size_t number) { index(level.runs[number]); });
    }
  }
}

void Table::read_header(std::string_view record) {
  Cursor fields(record);
  const int directions = fields.number_below(9);
  std::vector<Cell> cells(fields.number_below(kMostHoles + 1));
  for (Cell& cell : cells) cell = {fields.number_below(1 << 30), fields.number_below(1 << 30)};
  if (cells.empty() || std::ranges::adjacent_find(cells, std::greater_equal()) != cells.end())
    throw Damaged();
  const Board board(cells, directions == 4   ? Lattice::kSquare
                           : directions == 6 ? Lattice::kTriangular
                                             : Lattice::kDiagonal);
  const Position goal = Position(fields.number()) & board.full();
  problem_ = {board, board.full(), goal.empty() ? std::nullopt : std::optional(goal)};
  classes_.emplace(board);
  jumps_ = board.jumps();
  group_ = fixing(symmetries(board), goal);
}

void Table::read_section(std::string_view record) {
  const Board& board = problem_->board;
  Cursor fields(record);
  const Position sample = Position(fields.number()) & board.full();
  std::vector<Hole> order(board.size());
  for (Hole& hole : order) hole = {fields.number_below(board.size())};
  if (!std::ranges::is_permutation(order, board.holes())) throw Damaged();
  sections_.push_back({SectionKeys(board, group_, sample, order), std::vector<LevelRuns>(board.size() + 1)});
}

void Table::index(IndexedRun& own) const {
  u128 key = 0;
  for (Cursor cursor(own.bytes); !cursor.done(); cursor.skip_number()) {
    key += cursor.number();
    if (key > problem_->board.full().bits()) throw Damaged();
    if (own.entries++ % kIndexEvery != 0) continue;
    own.keys.push_back(key);
    own.offsets.push_back(cursor.at() - own.bytes.data());
  }
  own.keys.shrink_to_fit();
  own.offsets.shrink_to_fit();
}

Table::Place Table::place_of(Position position) const {
  const Position vacancies = position ^ problem_->board.full();
  const int own_class = classes_->of(vacancies);
  const auto section =
      std::ranges::find_if(sections_, [&](const IndexedSection& one) { return one.keys.serves(own_class); });
  if (section == sections_.end()) return {};
  const LevelRuns& level = section->by_pegs[position.size()];
  const u128 wanted = section->keys.key_of(vacancies, own_class);
  const auto later_runs = std::ranges::upper_bound(level.first_keys, wanted) - level.first_keys.begin();
  if (later_runs == 0) return {};
  const IndexedRun& own = level.runs[later_runs - 1];
  return {wanted, &own, 0, own.keys.size()};
}

// Binary searches, taken in step so that they wait for memory together.
void Table::narrow(std::span<Place> places) {
  for (bool narrowed = true; std::exchange(narrowed, false);) {
    for (Place& place : places) {
      const size_t half = place.anchors / 2;
      if (half == 0) continue;
      place.anchor += half * static_cast<size_t>(place.run->keys[place.anchor + half] <= place.wanted);
      place.anchors -= half;
      narrowed = true;
    }
  }
  for (const Place& place : places) {
    if (place.run == nullptr) continue;
    const char* const first = place.run->bytes.data() + place.run->offsets[place.anchor];
    __builtin_prefetch(first);
    __builtin_prefetch(first + 48);  // A scan is about that long, so it mostly crosses into the next line.
  }
}

Count Table::scan_from(const Place& place) {
  if (place.run == nullptr) return 0;
  Cursor cursor(place.run->bytes.substr(place.run->offsets[place.anchor]));
  for (u128 key = place.run->keys[place.anchor]; key <= place.wanted; key += cursor.number()) {
    if (key == place.wanted) return cursor.count();
    cursor.skip_number();
    if (cursor.done()) break;
  }
  return 0;
}

Count Table::solutions_from(Position position) const {
  Place place = place_of(position);
  narrow({&place, 1});
  return scan_from(place);
}

std::vector<Table::Answer> Table::answers(std::span<const Position> positions) const {
  std::vector<Place> places(positions.size());
  std::ranges::transform(positions, places.begin(), [&](Position position) { return place_of(position); });
  narrow(places);
  std::vector<Answer> all(positions.size());
  std::vector<Place> children;
  std::vector<std::pair<Answer*, const Jump*>> ways;  // To each child.
  for (size_t index = 0; index < all.size(); ++index) {
    all[index].solutions = scan_from(places[index]);
    if (all[index].solutions.is_zero()) continue;
    for (const Jump& jump : jumps_) {
      if (!jump.legal_in(positions[index])) continue;
      children.push_back(place_of(jump.played_on(positions[index])));
      ways.emplace_back(&all[index], &jump);
    }
  }
  narrow(children);
  for (size_t child = 0; const auto& [answer, jump] : ways) {
    if (!scan_from(children[child++]).is_zero()) answer->winning_jumps.push_back(*jump);
  }
  return all;
}

u64 Table::entries(int pegs) const {
  u64 all = 0;
  for (const IndexedSection& section : sections_) {
    for (const IndexedRun& own : section.by_pegs[pegs].runs) all += own.entries;
  }
  return all;
}

Position Table::entry(int pegs, u64 number) const {
  for (const IndexedSection& section : sections_) {
    for (const IndexedRun& own : section.by_pegs[pegs].runs) {
      if (number >= own.entries) {
        number -= own.entries;
        continue;
      }
      Cursor cursor(own.bytes.substr(own.offsets[number / kIndexEvery]));
      u128 key = own.keys[number / kIndexEvery];
      for (u64 more = number % kIndexEvery; more > 0; --more) {
        cursor.skip_number();
        key += cursor.number();
      }
      return section.keys.vacancies_of(key) ^ problem_->board.full();
    }
  }
  throw CheckFailed("a table was asked for an entry that it does not have");
}

}  // namespace pegs::table
