// Every command and flag, each declared once. The help and the shell completions come from here.
#include "app/arguments.h"
#include "app/flags.h"
#include "app/units.h"
#include "app/version.h"
#include "enumerate/memo/registry.h"

namespace pegs::app {
namespace {

constexpr u64 kHuge = 999'999'999'999'999'999;
constexpr u64 kLongestGame = 10'000;

std::string memo_names() {
  std::vector<std::string> names;
  for (const MemoStrategy& memo : memo_strategies()) names.emplace_back(memo.info.name);
  return joined(names);
}

void add_board(const Flags& flags, BoardArguments& board) {
  flags
      .text("BOARD", "", board.board, "A name from 'pegs boards', a file, - for standard input, or a game ID")
      ->required();
  flags.values("--start", "HOLES", "The empty holes, such as d4 or d4,d5, or all; repeat for separate runs",
               [&board](const std::string& start) { board.starts.push_back(start); });
  flags.text("--finish", "HOLE|start|any", board.finish, "Where the last peg must stand (any)");
  const std::string group = "Reading a board";
  flags
      .choice<Lattice>("--lattice", board.reading.lattice,
                       {{"square", Lattice::kSquare},
                        {"triangular", Lattice::kTriangular},
                        {"diagonal", Lattice::kDiagonal}},
                       "4, 6 or 8 jump directions")
      ->group(group);
  flags
      .choice<int>("--numbers", board.first_number, {{"0", 0}, {"1", 1}},
                   "Name the holes by number, from 0 or from 1")
      ->group(group);
  flags.text("--peg", "SYMBOL", board.reading.peg, "The diagram's symbol for a peg")->group(group);
  flags.text("--empty", "SYMBOL", board.reading.empty, "Its symbol for an empty hole")->group(group);
  flags.text("--off", "SYMBOL", board.reading.off, "Its symbol for a cell off the board")->group(group);
}

void add_formats(const Flags& flags, Arguments& arguments, bool tables) {
  const auto add = [&](const std::string& name, Format format, const std::string& help) {
    return flags.command()
        .add_flag_callback(
            name, [&arguments, format] { arguments.format = format; }, help)
        ->group("Output");
  };
  CLI::Option* json = add("--json", Format::kJson, "Print JSON");
  if (!tables) return;
  CLI::Option* csv = add("--csv", Format::kCsv, "Print CSV")->excludes(json);
  add("--markdown", Format::kMarkdown, "Print Markdown tables")->excludes(json, csv);
}

void add_limits(const Flags& flags, Arguments& arguments, bool threads = true) {
  Resources& resources = arguments.resources;
  const std::string group = "Limits";
  if (threads)
    flags.number("--threads", resources.threads, 1, kMostThreads, "How many threads to use (every core)")
        ->group(group);
  flags
      .value("--memory", "SIZE", "The most memory to use, such as 8G (most of what is free)",
             [&resources](const std::string& size) { resources.memory = parse_size(size, "--memory"); })
      ->group(group);
  flags
      .value("--time-limit", "TIME", "Give up after this long, such as 30s or 2h",
             [&resources](const std::string& time) {
               resources.time_limit = parse_seconds(time, "--time-limit");
             })
      ->group(group);
  flags.toggle("--progress", arguments.progress, "Show progress even when not on a terminal")
      ->group("Output");
}

template <class Target>
CLI::Option* add_symmetry(const Flags& flags, Target& target, const std::string& usual) {
  return flags.choice<bool>("--symmetry", target, {{"on", true}, {"off", false}},
                            "Store one position for all of its mirror images (" + usual + ")");
}

void add_memo(const Flags& flags, std::optional<std::string>& memo, std::optional<u64>& cache_bytes) {
  flags.value("--memo", "NAME", "The search's memo: " + memo_names(),
              [&memo](const std::string& name) { memo = memo_named(name).info.name; });
  flags.value("--cache-size", "SIZE", "The size of --memo cache (64M)",
              [&cache_bytes](const std::string& size) { cache_bytes = parse_size(size, "--cache-size"); });
}

void add_order(const Flags& flags, JumpOrder& order, const std::string& usual) {
  flags.choice<JumpOrder>("--order", order,
                          {{"reading", JumpOrder::kReading}, {"compass", JumpOrder::kCompass}},
                          "The order in which a peg's jumps are tried (" + usual + ")");
}

void add_count(const Flags& flags, Arguments& arguments) {
  CountOptions& options = arguments.count.options;
  add_board(flags, arguments.board);
  flags.choice<Question>("--only", options.question,
                         {{"solutions", Question::kSolutions},
                          {"positions", Question::kPositions},
                          {"winning", Question::kWinning}},
                         "Answer one question, faster");
  flags.number("--depth", options.depth, 0, kLongestGame,
               "Stop after this many jumps, and count the sequences");
  flags.choice<Method>("--method", options.method,
                       {{"auto", Method::kAuto}, {"sweep", Method::kSweep}, {"dfs", Method::kDepthFirst}},
                       "How to count (auto); --memo implies dfs");
  add_memo(flags, options.memo, options.cache_bytes);
  add_symmetry(flags, options.symmetry, "on");
  flags.text("--kernel", "avx512|avx2|portable", options.kernel,
             "The sweep's instruction set (the best there is)");
  flags.choice<blocks::Tuning>("--split", arguments.count.tuning,
                               {{"usual", {}}, {"other", blocks::kOtherTuning}},
                               "Cut the board into other blocks, to confirm a count by different work");
  flags.toggle("--levels", arguments.count.levels, "Show the table of levels")->group("Output");
  add_formats(flags, arguments, true);
  add_limits(flags, arguments);
  flags
      .text("--work-dir", "DIR", arguments.count.work_folder,
            "Keep the levels in this folder, and resume from it")
      ->group("Limits");
  flags.command().footer(R"(Examples:
  pegs count english                       every game from the centre
  pegs count triangle --start all          every start, and the totals
  pegs count english --finish d4 --only winning --levels
  pegs count english --memo none --depth 9
  pegs count french --start d3 --memory 1G --work-dir work
  pegs count my-board.txt --json)");
}

void add_goal(const Flags& flags, BoardArguments& board) {
  flags.text("--goal", "FILE", board.goal_file, "A diagram of the position to reach")->excludes("--finish");
}

void add_solve(const Flags& flags, Arguments& arguments) {
  SolveArguments& solve = arguments.solve;
  add_board(flags, arguments.board);
  add_goal(flags, arguments.board);
  CLI::Option* shortest = flags.toggle("--shortest", solve.shortest, "Find the fewest moves, and prove it");
  CLI::Option* all = flags.toggle("--all", solve.all, "List every solution, one a line")->excludes(shortest);
  flags.number("--limit", solve.limit, 1, kHuge,
               "Stop after this many solutions, or events of a trace (10000)");
  CLI::Option* plain = flags.toggle("--plain", solve.plain, "Textbook backtracking: one thread, no pruning")
                           ->excludes(shortest, all);
  add_order(flags, solve.order, "reading");
  add_memo(flags, solve.memo, solve.cache_bytes);
  add_symmetry(flags, solve.symmetry, "off");
  flags.toggle("--trace", solve.trace, "Print each step of the plain search");
  for (const char* name : {"--order", "--memo", "--cache-size", "--symmetry", "--trace"})
    flags.command().get_option(name)->needs(plain);
  flags.toggle("--boards", solve.boards, "Show the board after each jump")->excludes(all)->group("Output");
  add_formats(flags, arguments, false);
  add_limits(flags, arguments);
  flags.number("--max-nodes", solve.max_nodes, 0, kHuge, "Give up after this many positions")
      ->group("Limits");
  flags.command().footer(R"(Examples:
  pegs solve english --finish d4
  pegs solve triangle --start c5 --shortest --boards
  pegs solve triangle --all --limit 10
  pegs solve english --plain --order compass --memo hash
  pegs solve frogs:2,2 --plain --trace)");
}

void add_replay(const Flags& flags, Arguments& arguments) {
  add_board(flags, arguments.board);
  flags.command()
      .add_option("MOVES", arguments.moves, "The jumps, or a file of them, or - for standard input")
      ->type_name("")
      ->required();
  add_goal(flags, arguments.board);
  add_formats(flags, arguments, false);
  flags.command().footer(R"(Examples:
  pegs replay english d2-d4 b3-d3
  pegs replay triangle --numbers 1 "4 to 1, 6 to 4"
  pegs solve english | pegs replay english -)");
}

void add_profile(const Flags& flags, Arguments& arguments) {
  ProfileArguments& profile = arguments.profile;
  add_board(flags, arguments.board);
  flags.choice<Workload>("--workload", profile.workload,
                         {{"first", Workload::kFirst},
                          {"proof", Workload::kProof},
                          {"depth", Workload::kDepth},
                          {"count", Workload::kCount}},
                         "What to time (the first solution, then a count to a depth)");
  flags
      .values("--memo", "A,B", "The strategies to compare (all): " + memo_names(),
              [&profile](const std::string& name) { profile.memos.emplace_back(memo_named(name).info.name); })
      ->delimiter(',');
  add_symmetry(flags, profile.symmetry, "only for counts");
  add_order(flags, profile.order, "compass");
  flags.number("--depth", profile.depth, 1, kLongestGame, "How many jumps the depth workload goes");
  flags
      .values(
          "--threads", "1,2", "The thread counts to compare (every core)",
          [&profile](const std::string& count) {
            profile.threads.push_back(static_cast<int>(whole_number(count, "--threads", 1, kMostThreads)));
          })
      ->delimiter(',');
  flags
      .values("--cache-size", "1M,64M", "The sizes to try for the cache (64M)",
              [&profile](const std::string& size) {
                profile.cache_sizes.push_back(parse_size(size, "--cache-size"));
              })
      ->delimiter(',');
  flags.number("--repeat", profile.repeat, 1, 1000, "Runs of each strategy (3)");
  flags.toggle("--by-level", profile.by_level, "Show the hit rate at each level")->group("Output");
  flags.text("--svg", "FILE", profile.svg_file, "Also draw a chart into this file")->group("Output");
  add_formats(flags, arguments, true);
  add_limits(flags, arguments, false);
  flags.command().get_option("--time-limit")->description("Stop a single run after this long (10s)");
  flags.command().footer(R"(Examples:
  pegs profile english
  pegs profile english --workload depth --depth 11 --memo hash,bitfield --threads 1,2
  pegs profile english --workload first --memo cache --cache-size 1K,16K,1M --svg cache.svg
  pegs profile triangle:6 --workload count --by-level)");
}

void add_serve(const Flags& flags, Arguments& arguments) {
  flags.number("--port", arguments.port, 0, 65535, "The port on this machine, or 0 for any free one (8337)");
  add_formats(flags, arguments, false);
  flags.command().footer("Example:\n  pegs serve --port 9000");
}

void add_verify(const Flags& flags, Arguments& arguments) {
  flags.text("BOARD", "", arguments.board.board, "Only this board's figures");
  flags.toggle("--full", arguments.full, "Also the long counts and the whole catalogue");
  add_formats(flags, arguments, true);
  add_limits(flags, arguments);
  flags.text("--work-dir", "DIR", arguments.count.work_folder, "Where counts that do not fit in memory go")
      ->group("Limits");
  flags.command().footer("Examples:\n  pegs verify\n  pegs verify french --full");
}

void add_boards(const Flags& flags, Arguments& arguments) { add_formats(flags, arguments, true); }

struct CommandEntry {
  const char* name;
  Command command;
  const char* summary;
  void (*declare)(const Flags&, Arguments&);
};

constexpr std::array kCommands{
    CommandEntry{"count", Command::kCount, "Count every game, solution and position, exactly", add_count},
    CommandEntry{"solve", Command::kSolve, "Find a solution, or prove that there is none", add_solve},
    CommandEntry{"replay", Command::kReplay, "Check a list of jumps", add_replay},
    CommandEntry{"profile", Command::kProfile, "Compare memo strategies", add_profile},
    CommandEntry{"verify", Command::kVerify, "Recompute the published figures", add_verify},
    CommandEntry{"boards", Command::kBoards, "List the boards that have names", add_boards},
    CommandEntry{"serve", Command::kServe, "Play, watch and explore in a browser", add_serve},
};

std::vector<std::string> flag_names(const CLI::App& command) {
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) {
    if (!option->get_lnames().empty()) names.push_back("--" + option->get_lnames().front());
  }
  return names;
}

void refuse_idle_flags(const Arguments& arguments) {
  const CountOptions& count = arguments.count.options;
  const auto memo = count.memo ? count.memo : arguments.solve.memo;
  if ((count.cache_bytes || arguments.solve.cache_bytes) && !(memo && memo_named(*memo).info.bounded)) {
    throw InputError("--cache-size goes with --memo cache");
  }
  if (arguments.count.levels &&
      (count.memo || count.method == Method::kDepthFirst || count.question == Question::kSolutions)) {
    throw InputError("the depth-first search and --only solutions give no table for --levels to show");
  }
  if (arguments.solve.limit && !arguments.solve.all && !arguments.solve.trace)
    throw InputError("--limit goes with --all or --trace");
}

void refuse_extras(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining(true);
  if (extras.empty()) return;
  const std::string& word = extras.front();
  if (app.get_subcommands().empty()) {
    std::vector<std::string> names;
    names.reserve(kCommands.size());
    for (const CommandEntry& entry : kCommands) names.emplace_back(entry.name);
    throw InputError(
        fmt::format("there is no command {}; {}", in_quotes(word), suggest_or_list(word, names)));
  }
  const CLI::App& command = *app.get_subcommands().front();
  const auto flag = closest(word.substr(0, word.find('=')), flag_names(command));
  throw InputError(
      fmt::format("'pegs {}' does not take {}; {}", command.get_name(), in_quotes(word),
                  flag ? "did you mean " + *flag + "?" : "see 'pegs " + command.get_name() + " --help'"));
}

}  // namespace

std::vector<CommandHelp> describe_commands() {
  std::vector<CommandHelp> commands;
  for (const CommandEntry& entry : kCommands) {
    Arguments unused;
    CLI::App command;
    entry.declare(Flags(command), unused);
    CommandHelp& help = commands.emplace_back(CommandHelp{entry.name, entry.summary, command.get_footer()});
    for (const CLI::Option* option : command.get_options()) {
      help.flags.push_back({option->get_name(), option->get_type_name(), option->get_description()});
    }
  }
  return commands;
}

Arguments parse_command_line(const std::vector<std::string>& words) {
  Arguments arguments;
  CLI::App app("Exact counts and solutions for peg solitaire.", "pegs");
  app.allow_extras()->require_subcommand(0, 1)->get_formatter()->column_width(34);
  app.set_version_flag("--version", fmt::format("pegs {} (commit {}, {})", version(), commit(), compiler()),
                       "Print the version");
  for (const CommandEntry& entry : kCommands) {
    CLI::App& command = *app.add_subcommand(entry.name, entry.summary)->group("Commands");
    command.preparse_callback([&](size_t) { arguments.command = entry.command; });
    entry.declare(Flags(command), arguments);
  }
  app.footer(R"(Examples:
  pegs count english
  pegs solve triangle --start a1 --shortest
  pegs count --help

Exit codes: 0 done, 1 a definite no, 2 bad input, 3 a limit was reached, 130 interrupted.)");
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::CallForVersion& call) {
    return {.help = std::string(call.what()) + '\n'};
  } catch (const CLI::CallForHelp&) {
    return {.help = app.help()};
  } catch (const CLI::ParseError& error) {
    refuse_extras(app);
    throw InputError(printable(error.what()) + "; --help shows how to use the command");
  }
  refuse_extras(app);
  refuse_idle_flags(arguments);
  if (arguments.command == Command::kHelp) arguments.help = app.help();
  return arguments;
}

}  // namespace pegs::app
