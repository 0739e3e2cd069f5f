// Builds a table: a sweep back from the goal for each position class, whose levels are written as they come.
#include <fstream>
#include <set>

#include "enumerate/questions/store_choice.h"
#include "enumerate/sweep/folder/file.h"
#include "enumerate/sweep/sweep.h"
#include "enumerate/table/format.h"
#include "enumerate/table/table.h"

namespace pegs::table {
namespace {

std::string record_of(Record kind, std::initializer_list<u128> numbers = {}) {
  std::string record(1, static_cast<char>(kind));
  for (const u128 number : numbers) put_number(number, record);
  return record;
}

class Writer {
 public:
  Writer(const Board& board, std::optional<Position> goal, const Append& append, Run& run)
      : board_(board),
        goal_(goal),
        group_(fixing(symmetries(board), goal.value_or(Position()))),
        append_(append),
        run_(run) {}

  Built write_all() {
    append(kOpening);
    std::string header =
        record_of(Record::kHeader, {directions(board_.lattice()).size(), static_cast<u128>(board_.size())});
    for (const Hole hole : board_.holes()) {
      put_number(board_.cell(hole).row, header);
      put_number(board_.cell(hole).column, header);
    }
    put_number(goal_.value_or(Position()).bits(), header);
    write(header);
    const PositionClasses classes(board_);
    std::map<int, std::vector<AnyPosition>> roots;
    if (goal_) roots[classes.of(board_.full() ^ *goal_)] = {board_.full() ^ *goal_};
    for (const Hole hole : goal_ ? std::vector<Hole>() : board_.holes())
      roots[classes.of(board_.full() ^ Position(hole))].emplace_back(board_.full() ^ Position(hole));
    for (std::set<int> served; const auto& [own_class, vacancies] : roots) {
      if (served.contains(own_class)) continue;
      const size_t before = served.size();
      for (const Symmetry& symmetry : group_)
        served.insert(classes.of(symmetry(std::get<Position>(vacancies[0]))));
      write_section(vacancies, served.size() - before);
    }
    write(record_of(Record::kEnd));
    return built_;
  }

 private:
  using Entries = BudgetVector<std::pair<u128, Count>>;
  static constexpr size_t kPiecesInRun = 8;
  static constexpr size_t kRunsAtOnce = 64;
  static constexpr size_t kMostEntriesInRun = size_t{1} << 20;

  void append(std::string_view bytes) {
    append_(bytes);
    built_.bytes += bytes.size();
  }

  void write(const std::string& record) {
    std::string framed;
    put_number(record.size(), framed);
    framed += record;
    checksum_ = chained(checksum_, record);
    for (int byte = 0; byte < 8; ++byte) framed += static_cast<char>(checksum_ >> 8 * byte);
    append(framed);
  }

  // A jump backward is a jump forward on the vacancies. The store is never `auto`'s choice, since a table
  // must be the same on every machine.
  void write_section(const std::vector<AnyPosition>& roots, size_t classes) {
    const Position sample = std::get<Position>(roots.front());
    const Problem problem = PegProblem{board_, sample};
    const Merge merge = goal_ ? Merge::kFixingStart : Merge::kFixingClassAndGoal;
    StoreChoice stores(run_, {});
    stores.with_store(problem, {.method = Method::kSweep}, merge, [&](const std::unique_ptr<Store>& store) {
      std::string section = record_of(Record::kSection, {sample.bits()});
      for (const Hole hole : store->traits().hole_order) put_number(hole.index, section);
      write(section);
      const SectionKeys keys(board_, group_, sample, store->traits().hole_order);
      Sweep sweep({problem, *store, run_}, {roots}, {.stage = "sweep back"});
      for (; sweep.sums().back().positions > 0; sweep.advance_to(sweep.depth() + 1)) {
        built_.positions += classes * sweep.sums().back().positions;
        write_level(*store, sweep.level(sweep.depth()), keys, board_.size() - sample.size() + sweep.depth());
      }
    });
  }

  void write_level(const Store& store, const StoredLevel& level, const SectionKeys& keys, int pegs) {
    const size_t pieces = store.pieces(level);
    const size_t pieces_each = store.traits().lists_in_order ? kPiecesInRun : pieces;
    const size_t groups = divide_up(pieces, pieces_each);
    std::atomic<u64> entries_written = 0;
    for (size_t first = 0; first < groups; first += kRunsAtOnce) {
      std::vector<std::vector<std::string>> runs(std::min(kRunsAtOnce, groups - first));
      run_.parallel_for(runs.size(), [&](size_t index) {
        run_.check();
        Entries entries(run_.budget());
        for (size_t piece = (first + index) * pieces_each;
             piece < std::min(pieces, (first + index + 1) * pieces_each); ++piece) {
          store.list(level, piece, [&](Position vacancies, const Count& solutions, bool surely_least) {
            if (surely_least || keys.is_least(vacancies))
              entries.emplace_back(keys.own_key(vacancies), solutions);
          });
        }
        entries_written += entries.size();
        runs[index] = runs_of(entries, pegs);
      });
      for (const std::vector<std::string>& own : runs)
        std::ranges::for_each(own, [&](const std::string& run) { write(run); });
    }
    built_.entries += entries_written;
  }

  // Blocks list their entries nearly in order, and then a merge of the sorted stretches is the cheapest sort.
  static std::vector<std::string> runs_of(Entries& entries, int pegs) {
    const auto less = [](const auto& one, const auto& other) { return one.first < other.first; };
    if (!std::ranges::is_sorted(entries, less)) std::ranges::stable_sort(entries, less);
    std::vector<std::string> runs;
    u128 before = 0;
    for (size_t index = 0; const auto& [key, solutions] : entries) {
      if (index++ % kMostEntriesInRun == 0) {
        runs.push_back(record_of(Record::kRun, {static_cast<u128>(pegs)}));
        before = 0;
      }
      put_number(key - std::exchange(before, key), runs.back());
      put_count(solutions, runs.back());
    }
    return runs;
  }

  const Board& board_;
  std::optional<Position> goal_;
  Group group_;
  const Append& append_;
  Run& run_;
  Built built_;
  u64 checksum_ = 0;
};

// The header's first byte is zero, which no text file has. A build that was killed may have left less.
void require_replaceable(const std::filesystem::path& path, bool is_partial) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) return;
  if (std::filesystem::is_regular_file(path, error)) {
    std::string opening(kOpening.size() + 8, '\0');
    opening.resize(std::ifstream(path).read(opening.data(), std::ssize(opening)).gcount());
    const size_t line_end = opening.find('\n');
    if (opening.starts_with(kMagic) && line_end != std::string::npos &&
        opening.find('\0', line_end) <= line_end + 3)
      return;
    if (std::filesystem::is_empty(path, error) || (is_partial && opening == kOpening)) return;
  }
  throw InputError(in_quotes(path.string()) + " is not a table, so it is left as it is; choose another name");
}

}  // namespace

Built build(const Board& board, std::optional<Position> goal, const Append& append, Run& run) {
  return Writer(board, goal, append, run).write_all();
}

Built build(const Board& board, std::optional<Position> goal, const std::filesystem::path& name, Run& run) {
  const std::string path = follow_links(name).back(), suffix = ".partial";
  require_replaceable(path, false);
  require_replaceable(path + suffix, true);
  WholeFile file(path, suffix);
  const Append append = [&](std::string_view bytes) { file.append(bytes); };
  const Built built = build(board, goal, append, run);
  file.finish();
  return built;
}

}  // namespace pegs::table
