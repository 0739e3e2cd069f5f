// What a search for the fewest moves keeps in a work folder: one checkpoint, and files of positions.
//
// The checkpoint is replaced after each level and each better solution, and names the files that are still
// needed. So a kill loses only the level being built, or the tracing of a solution after the last.
// docs/large-counts.md describes the files.
#pragma once

#include <atomic>

#include "engine/problem.h"
#include "enumerate/sweep/folder/work_folder.h"

namespace pegs::fewest {

inline constexpr size_t kShards = 256;

// A list of keys in a file.
struct Extent {
  u64 offset = 0, bytes = 0, checksum = 0;
};

struct SetSummary {
  u64 size = 0;
  int fewest_pegs = kMostHoles, most_pegs = 0;
  u64 file = 0;
  std::vector<Extent> shards;  // Empty for a set in memory.
};

// The state of one side of a proof.
struct FrontierState {
  int move = 0;          // In a solution, its latest level comes after this many moves.
  u64 likely_jumps = 0;  // That building the next level will follow.
  u64 most_jumps = 0;    // After these, that level is abandoned for now.
  std::vector<SetSummary> levels;
};

struct FinderState {
  u64 jumps_followed = 0, turns = 0;
};

struct SearchState {
  std::vector<Jump> solution;
  int least_moves = 0;
  u64 prover_jumps = 0;
  std::vector<FinderState> finders;
  std::vector<FrontierState> proof;  // Forward and backward, for `least_moves`; or empty.
};

// Threads may append and read at once.
class KeyFile {
 public:
  KeyFile(u64 number, File reader, std::optional<File> writer = std::nullopt)
      : number_(number), writer_(std::move(writer)), reader_(std::move(reader)), end_(reader_.size()) {}

  u64 number() const { return number_; }
  Extent append(std::string_view bytes);
  void sync() const { writer_.value().sync(); }

  // Throws InputError if the bytes are not those that were written.
  std::string read(const Extent& extent) const;

 private:
  u64 number_;
  std::optional<File> writer_;
  File reader_;
  std::atomic<u64> end_;
};

class SearchFolder {
 public:
  explicit SearchFolder(const WorkFolder& folder) : folder_(folder) {}

  // Throws InputError if the checkpoint, or a file that it names, is damaged. A new folder's state has no
  // solution.
  SearchState load(const PegProblem& problem);

  void save(const SearchState& state);  // It also calls `tidy`.

  // Removes the files that the checkpoint does not name. Not while a level is being built.
  void tidy() const;

  std::unique_ptr<KeyFile> create();
  std::unique_ptr<KeyFile> open(u64 number) const;

 private:
  void keep_files_of(const SearchState& state);

  const WorkFolder& folder_;
  std::vector<std::string> named_;
  std::atomic<u64> last_number_ = 0;
};

}  // namespace pegs::fewest
