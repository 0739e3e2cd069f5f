// What a request asks for, once its options have been read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "enumerate/core/run.h"
#include "enumerate/questions/result.h"
#include "enumerate/sweep/blocks/split.h"
#include "formats/formats.h"
#include "solve/solver.h"

namespace pegs::command {

enum class Format { kText, kJson, kCsv, kMarkdown };

struct BoardArguments {
  enum class Source { kAny, kName, kDiagram };

  std::string board;
  // How to read `board`. With kAny, load_job throws for an unusable start; otherwise it sets Job::ambiguity.
  Source source = Source::kAny;
  std::vector<std::string> starts;
  bool or_first_hole = false;
  bool any_start = false;  // Only the board matters.
  std::optional<std::string> finish;
  std::optional<std::string> goal;
  std::optional<int> first_number;
  ReadOptions reading;
  std::vector<std::string> jumps;
};

struct CountArguments {
  CountOptions options;
  std::optional<blocks::Tuning> tuning;
  bool levels = false;
  bool by_finish = false;
  bool confirm = false;
};

struct SolveArguments {
  static constexpr u64 kUsualEvents = 10'000;

  SolveOptions options;
  PlainOptions plain_options;
  bool all = false;
  bool plain = false;
  bool trace = false;
  bool boards = false;
  std::optional<u64> limit;
  u64 skip = 0;
};

struct TableArguments {
  std::optional<std::string> file;
  std::optional<std::string> positions;
  std::optional<std::string> start;
  u64 limit = 1;
};

enum class Workload { kFirst, kProof, kDepth, kCount };

struct ProfileArguments {
  std::optional<Workload> workload;
  std::vector<std::string> memos;
  std::vector<int> threads;
  std::vector<u64> cache_sizes;
  std::vector<bool> symmetries;
  std::vector<int> depths;
  JumpOrder order = JumpOrder::kCompass;
  std::vector<bool> presizings;
  std::vector<bool> prefetchings;
  std::optional<int> repeat;
  bool by_level = false;
  std::optional<std::string> html_file;
  std::optional<std::string> trace_file;
  bool with_report = false;
};

struct Arguments {
  BoardArguments board;
  Format format = Format::kText;
  bool one_line = false;
  Resources resources;

  CountArguments count;
  SolveArguments solve;
  TableArguments table;
  ProfileArguments profile;
  std::vector<std::string> moves;  // To replay, or a known solution.
  std::optional<int> first_coordinate;
  std::optional<std::string> svg_file;
  bool picture = false;     // For `game`.
  std::optional<int> pegs;  // For `puzzle` and `table sample`, as is the seed.
  std::optional<u64> seed;
  std::optional<std::string> work_folder;
  bool unshared = false;  // Nothing else uses the work folder.
  bool full = false;      // For `verify`.
};

}  // namespace pegs::command
