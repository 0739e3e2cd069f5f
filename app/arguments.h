// What the user asked for, once the command line has been parsed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/table.h"
#include "engine/reading/diagram.h"
#include "enumerate/blocks/split.h"
#include "enumerate/core/run.h"
#include "enumerate/result.h"

namespace pegs::app {

struct BoardArguments {
  std::string board;
  std::vector<std::string> starts;
  std::string finish = "any";
  std::optional<std::string> goal_file;
  std::optional<int> first_number;
  ReadOptions reading;
};

struct CountArguments {
  CountOptions options;
  blocks::Tuning tuning;
  std::optional<std::string> work_folder;
  bool levels = false;
};

struct SolveArguments {
  bool shortest = false;
  bool all = false;
  bool plain = false;
  bool trace = false;
  bool boards = false;
  bool symmetry = false;
  JumpOrder order = JumpOrder::kReading;
  std::optional<std::string> memo;
  std::optional<u64> cache_bytes;
  std::optional<u64> limit;
  std::optional<u64> max_nodes;
};

enum class Workload { kFirst, kProof, kDepth, kCount };

struct ProfileArguments {
  std::optional<Workload> workload;
  std::vector<std::string> memos;
  std::vector<int> threads;
  std::vector<u64> cache_sizes;
  std::optional<bool> symmetry;
  std::optional<int> depth;
  JumpOrder order = JumpOrder::kCompass;
  int repeat = 3;
  bool by_level = false;
  std::optional<std::string> svg_file;
};

enum class Command { kHelp, kCount, kSolve, kReplay, kProfile, kVerify, kBoards, kServe };

struct Arguments {
  Command command = Command::kHelp;
  std::string help;  // What kHelp prints.
  BoardArguments board;
  Format format = Format::kText;
  Resources resources;
  bool progress = false;

  CountArguments count;
  SolveArguments solve;
  ProfileArguments profile;
  std::vector<std::string> moves;  // For `replay`.
  bool full = false;               // For `verify`.
  std::optional<int> port;         // For `serve`.
};

// The commands and their flags, for the manual page and the shell completions.
struct FlagHelp {
  std::string name, shape, help;
};
struct CommandHelp {
  std::string name, summary, examples;
  std::vector<FlagHelp> flags;  // And the positional arguments, whose names have no dashes.
};
std::vector<CommandHelp> describe_commands();

// `words` leaves out the program's name. Throws InputError.
Arguments parse_command_line(const std::vector<std::string>& words);

}  // namespace pegs::app
