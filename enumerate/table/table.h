// Stored tables: reading one, drawing from it, and building it.
#pragma once

#include <filesystem>
#include <functional>
#include <random>

#include "engine/board.h"
#include "enumerate/core/run.h"
#include "enumerate/questions/solution_table.h"
#include "enumerate/table/format.h"

namespace pegs::table {

// A stored table, in memory: the number of solutions from any arrangement of pegs.
//
// It stays packed as in the file, at about four bytes a position. An index of every sixteenth key is made as
// it is read, so a look-up is two binary searches and a short scan.
class Table : public SolutionCounts {
 public:
  // Throws InputError for a file that is damaged or foreign. The run's budget must outlive the table.
  Table(const std::filesystem::path& path, Run& run);

  // The board and the goal. Its start is the full board.
  const PegProblem& problem() const { return *problem_; }
  const Group& group() const { return group_; }

  Count solutions_from(Position position) const;
  Count solutions_from(const AnyPosition& position, int /*jumps_to_goal*/) const override {
    return solutions_from(std::get<Position>(position));
  }

  struct Answer {
    Count solutions;
    std::vector<Jump> winning_jumps;  // In reading order.
  };

  // Their look-ups wait for memory together, so some dozens at once are much the quicker.
  std::vector<Answer> answers(std::span<const Position> positions) const;

  // The solvable positions of that many pegs, each standing for its images under `group`.
  u64 entries(int pegs) const;
  Position entry(int pegs, u64 number) const;

 private:
  // A run, and for every sixteenth entry its key and where its count starts.
  struct IndexedRun {
    std::string_view bytes;
    BudgetVector<u128> keys;
    BudgetVector<u32> offsets;
    u64 entries = 0;
  };
  struct LevelRuns {
    std::vector<IndexedRun> runs;
    std::vector<u128> first_keys;
  };
  struct IndexedSection {
    SectionKeys keys;
    std::vector<LevelRuns> by_pegs;
  };

  // The anchors from which a scan for a key may start. Without a run, the table does not have it.
  struct Place {
    u128 wanted = 0;
    const IndexedRun* run = nullptr;
    size_t anchor = 0, anchors = 0;
  };

  Place place_of(Position position) const;
  static void narrow(std::span<Place> places);
  static Count scan_from(const Place& place);

  void read_records(std::string_view bytes, Run& run);
  void read_header(std::string_view record);
  void read_section(std::string_view record);
  void index(IndexedRun& own) const;

  std::optional<Region> bytes_;
  std::optional<PegProblem> problem_;
  std::optional<PositionClasses> classes_;
  std::vector<Jump> jumps_;
  Group group_;
  std::vector<IndexedSection> sections_;
};

// Draws from a table at random. The standard fixes this engine's output, but not that of its distributions,
// so none of those is used.
class Sampler {
 public:
  Sampler(const Table& table, u64 seed) : table_(table), random_(seed) {}

  // Every one is equally likely, and there must be one.
  std::vector<Jump> solution(Position start);
  Position solvable_position(int pegs);

  u64 below(u64 end);

 private:
  Count count_below(const Count& end);

  const Table& table_;
  std::mt19937_64 random_;
};

using Positions = BudgetVector<Position>;

// The winning positions one jump on from some, in increasing order of their bits.
Positions winners_after(const Table& table, const Positions& level, Run& run);

struct Built {
  u64 positions = 0;  // That can be solved.
  u64 entries = 0;    // The same up to symmetry.
  u64 bytes = 0;
};

using Append = std::function<void(std::string_view)>;

// Builds a table, and hands over its bytes in pieces. Without a goal, one peg anywhere will do.
Built build(const Board& board, std::optional<Position> goal, const Append& append, Run& run);

// The same into a regular file, which appears whole or not at all, and replaces only a table.
Built build(const Board& board, std::optional<Position> goal, const std::filesystem::path& name, Run& run);

}  // namespace pegs::table
