// Every command and option, declared once. The flags, the help, the man page and the completions all come
// from here.
#include "commands/commands.h"

#include "commands/count/reports.h"
#include "commands/solve/reports.h"
#include "enumerate/memo/registry.h"

namespace pegs::command {
namespace {

constexpr u64 kHuge = 999'999'999'999'999'999;
constexpr u64 kLongestGame = 10'000;

constexpr std::string_view kReading = "Reading a board";
constexpr std::string_view kOutput = "Output";
constexpr std::string_view kLimits = "Limits";
constexpr std::string_view kPrograms = "Programs";

template <class Target>
std::function<void(u64)> into(Target& target) {
  return [&target](u64 value) { target = value; };
}

void add_numbers(Options& options, BoardArguments& board) {
  options
      .choice<int>("numbers", board.first_number, {{"0", 0}, {"1", 1}},
                   "Name the holes by number, from 0 or from 1")
      .in(kReading);
}

void add_shape(Options& options, BoardArguments& board) {
  options
      .value("board", "", "A name from 'pegs boards', a file, - for standard input, or a game ID",
             [&board](const std::string& given) { board.board = given; })
      .is_required();
  options
      .choice<Lattice>("lattice", board.reading.lattice,
                       {{"square", Lattice::kSquare},
                        {"triangular", Lattice::kTriangular},
                        {"diagonal", Lattice::kDiagonal}},
                       "4, 6 or 8 jump directions")
      .in(kReading);
  add_numbers(options, board);
  options.text("peg", "SYMBOL", board.reading.peg, "The diagram's symbol for a peg").in(kReading);
  options.text("empty", "SYMBOL", board.reading.empty, "Its symbol for an empty hole").in(kReading);
  options.text("off", "SYMBOL", board.reading.off, "Its symbol for a cell off the board").in(kReading);
}

void add_board(Options& options, BoardArguments& board) {
  add_shape(options, board);
  options.texts(
      "start", "HOLES|POSITION", board.starts,
      "The empty holes, such as d4 or d4,d5; x or . for each hole; or all. Repeat for separate runs");
  options.text("finish", "HOLE|start|any", board.finish, "Where the last peg must stand (any)");
  options.texts("jumps", "JUMP", board.jumps, "Jumps such as d2-d4 that have been played already")
      .in(kPrograms);
  options.toggle("or_first_hole", board.or_first_hole, "Start a board that has no centre from its first hole")
      .in(kPrograms);
}

void add_goal(Options& options, BoardArguments& board) {
  options.text("goal", "FILE", board.goal, "A diagram of the position to reach").excludes({"finish"});
}

void add_one_line(Options& options, Arguments& arguments) {
  options.toggle("one_line", arguments.one_line, "Put the JSON on one line").in(kPrograms);
}

void add_formats(Options& options, Arguments& arguments, bool tables) {
  const auto add = [&](const char* name, Format format, const std::string& help) -> Options::Option& {
    return options.toggle(name, arguments.format, help, format).in(kOutput);
  };
  add("json", Format::kJson, "Print JSON");
  add_one_line(options, arguments);
  if (!tables) return;
  add("csv", Format::kCsv, "Print CSV").excludes({"json"});
  add("markdown", Format::kMarkdown, "Print Markdown tables").excludes({"json", "csv"});
}

void add_memory(Options& options, Resources& resources) {
  options.size("memory", "The most memory to use, such as 8G (most of what is free)", into(resources.memory))
      .in(kLimits);
}

void add_limits(Options& options, Resources& resources) {
  options.number("threads", 1, kMostThreads, "How many threads to use (every core)", into(resources.threads))
      .in(kLimits);
  add_memory(options, resources);
  options.time("time_limit", resources.time_limit, "Give up after this long, such as 30s or 2h").in(kLimits);
}

template <class Target>
Options::Option& add_symmetry(Options& options, Target& target, const std::string& usual) {
  return options.choice<bool>("symmetry", target, {{"on", true}, {"off", false}},
                              "Store one position for all of its mirror images (" + usual + ")");
}

void add_memo(Options& options, std::optional<std::string>& memo, std::optional<u64>& cache_bytes,
              const char* needed = nullptr) {
  options
      .value("memo", "NAME", "The search's memo: " + joined(memo_names()),
             [&memo](const std::string& name) { memo = memo_named(name).info.name; })
      .needs(needed);
  options.size("cache_size", "The size of the memo 'cache' (64M)", into(cache_bytes)).needs(needed);
}

Options::Option& add_order(Options& options, JumpOrder& order, const std::string& usual) {
  return options.choice<JumpOrder>("order", order,
                                   {{"reading", JumpOrder::kReading}, {"compass", JumpOrder::kCompass}},
                                   "The order in which a peg's jumps are tried (" + usual + ")");
}

Options::Option& add_coordinates(Options& options, Arguments& arguments) {
  return options
      .choice<int>("coordinates", arguments.first_coordinate, {{"0", 0}, {"1", 1}},
                   "The jumps name a hole by its row and then its column, from 0 or from 1")
      .excludes({"numbers"})
      .in(kReading);
}

Options::Option& add_svg(Options& options, Arguments& arguments) {
  return options.text("svg", "FILE", arguments.svg_file, "Also draw the game into this file").in(kOutput);
}

void add_work_folder(Options& options, Arguments& arguments, const char* help, const char* needed = nullptr) {
  options.text("work_folder", "DIR", arguments.work_folder, help).needs(needed).in(kLimits);
  options.toggle("unshared", arguments.unshared, "No other run uses that folder, so it needs no file locks")
      .needs("work_folder")
      .in(kLimits);
}

void add_game(Options& options, Arguments& arguments) {
  arguments.format = Format::kJson;
  add_board(options, arguments.board);
  add_one_line(options, arguments);
}

void add_table(Options& options, Arguments& arguments, const char* help = "A file from 'table build'") {
  options.text("table", "", arguments.table.file, help).is_required();
}

void declare_count(Options& options, Arguments& arguments) {
  CountOptions& count = arguments.count.options;
  add_board(options, arguments.board);
  add_goal(options, arguments.board);
  options.choice<Question>(
      "only", count.question,
      {{"solutions", Question::kSolutions},
       {"positions", Question::kPositions},
       {"winning", Question::kWinning},
       {"chance", Question::kChance},
       {"moves", Question::kMoves}},
      "Answer one question: chance is of winning at random, and moves gives the solutions by moves");
  options.number("depth", 0, kLongestGame, "Stop after this many jumps, and count the sequences",
                 into(count.depth));
  options.choice<Method>("method", count.method,
                         {{"auto", Method::kAuto},
                          {"sweep", Method::kSweep},
                          {"sparse", Method::kSparse},
                          {"dfs", Method::kDepthFirst}},
                         "How to count (auto); a memo implies dfs");
  add_memo(options, count.memo, count.cache_bytes);
  add_symmetry(options, count.symmetry, "on");
  options.text("kernel", "avx512|avx2|simd128|portable", count.kernel,
               "The instruction set (the best there is)");
  options.choice<blocks::Tuning>("split", arguments.count.tuning,
                                 {{"usual", {}}, {"other", blocks::kOtherTuning}},
                                 "How the block sweep cuts the board (usual)");
  options.toggle("confirm", arguments.count.confirm,
                 "Count again by different work, and compare every figure");
  options.toggle("levels", arguments.count.levels, "Show the table of levels").in(kOutput);
  options.toggle("by_finish", arguments.count.by_finish, "Show the solutions for each last hole")
      .excludes({"only", "depth", "goal"})
      .in(kOutput);
  add_formats(options, arguments, true);
  add_limits(options, arguments.resources);
  add_work_folder(options, arguments, "Keep the levels in this folder, and resume from it");
}

void declare_forecast(Options& options, Arguments& arguments) {
  add_board(options, arguments.board);
  add_formats(options, arguments, true);
  add_limits(options, arguments.resources);
}

void declare_solve(Options& options, Arguments& arguments) {
  SolveArguments& solve = arguments.solve;
  add_board(options, arguments.board);
  add_goal(options, arguments.board);
  options.toggle("shortest", solve.options.shortest, "Find the fewest moves, and prove it");
  options
      .toggle("fewest_pegs", solve.options.fewest_pegs,
              "Find a game that leaves the fewest pegs, and prove it")
      .excludes({"finish", "goal", "shortest", "all", "plain"});
  options
      .toggle("most_pegs", solve.options.most_pegs, "Find a game that ends with the most pegs, and prove it")
      .excludes({"finish", "goal", "shortest", "all", "plain", "fewest_pegs"});
  options
      .toggle("longest_finish", solve.options.longest_finish,
              "Find a solution whose last move has the most jumps, and prove it")
      .excludes({"goal", "shortest", "all", "plain", "fewest_pegs", "most_pegs"});
  options.toggle("all", solve.all,
                 "List every solution, one a line; with --shortest, those of the fewest moves");
  options.texts("known", "FILE", arguments.moves, "A solution for --shortest to start from")
      .needs("shortest");
  add_coordinates(options, arguments).needs("known");
  options
      .toggle("prove_only", solve.options.prove_only,
              "Only raise the bound, for a solution that is --known or in the work folder")
      .needs("shortest");
  options
      .number("seed", 0, kHuge, "Look for shorter solutions with other random choices (0)",
              into(solve.options.seed))
      .needs("shortest")
      .excludes({"prove_only"});
  options.number("limit", 1, kHuge,
                 "The most solutions that --all lists (every one), or events that --trace prints (10000)",
                 into(solve.limit));
  options.toggle("plain", solve.plain, "Textbook backtracking: one thread, no pruning")
      .excludes({"shortest", "all"});
  add_order(options, solve.plain_options.order, "reading").needs("plain");
  add_memo(options, solve.plain_options.memo, solve.plain_options.cache_bytes, "plain");
  add_symmetry(options, solve.plain_options.symmetry, "off").needs("plain");
  options.toggle("trace", solve.trace, "Print each event of the plain search").needs("plain");
  options.toggle("boards", solve.boards, "Show the board after each jump").excludes({"all"}).in(kOutput);
  add_svg(options, arguments).excludes({"all", "trace"});
  add_formats(options, arguments, false);
  add_limits(options, arguments.resources);
  options.number("max_nodes", 0, kHuge, "Give up after this many positions", into(solve.options.max_nodes))
      .in(kLimits);
  add_work_folder(options, arguments, "Keep the search for --shortest in this folder, and resume from it",
                  "shortest");
}

void declare_replay(Options& options, Arguments& arguments) {
  add_board(options, arguments.board);
  options.texts("moves", "", arguments.moves, "The jumps, or a file of them, or - for standard input")
      .is_required();
  add_coordinates(options, arguments);
  add_goal(options, arguments.board);
  add_svg(options, arguments);
  add_formats(options, arguments, false);
}

void declare_pairs(Options& options, Arguments& arguments) {
  arguments.board.any_start = true;
  add_shape(options, arguments.board);
  options.toggle("shortest", arguments.solve.options.shortest, "Also find the fewest moves of each pair");
  add_formats(options, arguments, true);
  add_limits(options, arguments.resources);
}

void declare_table_build(Options& options, Arguments& arguments) {
  arguments.board.any_start = true;
  add_shape(options, arguments.board);
  add_table(options, arguments, "The file to write");
  options.text("finish", "HOLE|any", arguments.board.finish, "Where the last peg must stand (any)");
  add_goal(options, arguments.board);
  add_formats(options, arguments, false);
  add_limits(options, arguments.resources);
}

void declare_table_ask(Options& options, Arguments& arguments) {
  add_table(options, arguments);
  options.text("positions", "", arguments.table.positions,
               "A file with a position on each line (standard input)");
  add_numbers(options, arguments.board);
  add_formats(options, arguments, true);
  add_limits(options, arguments.resources);
}

void declare_table_sample(Options& options, Arguments& arguments) {
  TableArguments& table = arguments.table;
  add_table(options, arguments);
  options.text("start", "HOLES|POSITION", table.start,
               "Draw solutions from these empty holes, or this position");
  options.number("pegs", 1, kMostHoles,
                 "Draw solvable positions of this many pegs; with a start, winning ones",
                 into(arguments.pegs));
  options.number("limit", 1, kHuge, "How many to draw (1)", into(table.limit));
  options.number("seed", 0, kHuge, "The same seed gives the same draws (a new one each time)",
                 into(arguments.seed));
  add_numbers(options, arguments.board);
  add_formats(options, arguments, false);
  add_limits(options, arguments.resources);
}

void declare_table_export(Options& options, Arguments& arguments) {
  add_table(options, arguments);
  options.text("start", "HOLES|POSITION", arguments.table.start, "The empty holes, or x or . for each hole")
      .is_required();
  add_numbers(options, arguments.board);
  add_formats(options, arguments, true);
  add_limits(options, arguments.resources);
}

void declare_profile(Options& options, Arguments& arguments) {
  ProfileArguments& profile = arguments.profile;
  add_board(options, arguments.board);
  options.choice<Workload>("workload", profile.workload,
                           {{"first", Workload::kFirst},
                            {"proof", Workload::kProof},
                            {"depth", Workload::kDepth},
                            {"count", Workload::kCount}},
                           "What to time (the first solution, then a count to a depth)");
  options
      .value("memo", "NAME",
             "The strategies to compare (all): " + joined(memo_names()) +
                 "; the program also has tbb, cuckoo, boost and boost-concurrent",
             [&profile](const std::string& name) { profile.memos.emplace_back(memo_named(name).info.name); })
      .with_commas();
  add_symmetry(options, profile.symmetries, "only for counts").with_commas();
  options
      .choice<bool>("presize", profile.presizings, {{"on", true}, {"off", false}},
                    "Tell every memo its exact number of entries beforehand (off)")
      .with_commas();
  options
      .choice<bool>("prefetch", profile.prefetchings, {{"on", true}, {"off", false}},
                    "Announce keys to the memos that can load them early (on)")
      .with_commas();
  add_order(options, profile.order, "compass");
  options.numbers("depth", 1, kLongestGame, "How many jumps the depth workload goes", profile.depths);
  options.numbers("threads", 1, kMostThreads, "The thread counts to compare (every core)", profile.threads);
  options.sizes("cache_size", "The sizes to try for the cache (64M); a range doubles", profile.cache_sizes);
  options.number("repeat", 1, 1000, "Runs of each strategy (3, and up to 64 while a race is undecided)",
                 into(profile.repeat));
  options.toggle("by_level", profile.by_level, "Show every figure, and the hit rate at each level")
      .in(kOutput);
  options.text("svg", "FILE", arguments.svg_file, "Also draw a chart into this file").in(kOutput);
  options.text("html", "FILE", profile.html_file, "Also write the whole report as one web page").in(kOutput);
  options
      .text("save_trace", "FILE", profile.trace_file,
            "Also write one count's look-ups and stores, as 64-bit words")
      .in(kOutput);
  options.toggle("report", profile.with_report, "Put the web page in the JSON").in(kPrograms);
  add_formats(options, arguments, true);
  add_memory(options, arguments.resources);
  options
      .time("time_limit", arguments.resources.time_limit,
            "Stop a single run after this long (10s; 2m for a whole count)")
      .in(kLimits);
}

void declare_verify(Options& options, Arguments& arguments) {
  options.value("board", "", "Only this board's figures; or a file with the JSON of count, solve or pairs",
                [&arguments](const std::string& given) { arguments.board.board = given; });
  options.toggle("full", arguments.full, "Also the long counts and the whole catalogue");
  add_formats(options, arguments, true);
  add_limits(options, arguments.resources);
  add_work_folder(options, arguments, "Where counts that do not fit in memory go");
}

void declare_boards(Options& options, Arguments& arguments) { add_formats(options, arguments, true); }

void declare_game(Options& options, Arguments& arguments) {
  add_game(options, arguments);
  add_goal(options, arguments.board);
  options.toggle("picture", arguments.picture, "Also draw the game, as SVG");
}

void declare_hints(Options& options, Arguments& arguments) {
  add_game(options, arguments);
  add_limits(options, arguments.resources);
}

void declare_puzzle(Options& options, Arguments& arguments) {
  declare_hints(options, arguments);
  options.number("pegs", 1, kMostHoles, "How many pegs it has", into(arguments.pegs)).is_required();
  options.number("seed", 0, kHuge, "The same seed gives the same puzzle (a new one each time)",
                 into(arguments.seed));
}

void declare_search(Options& options, Arguments& arguments) {
  SolveArguments& search = arguments.solve;
  search.plain = search.trace = true;
  declare_hints(options, arguments);
  add_order(options, search.plain_options.order, "reading");
  add_memo(options, search.plain_options.memo, search.plain_options.cache_bytes);
  options.number("skip", 0, kHuge, "Pass over this many events (0)", into(search.skip));
  options.number("limit", 0, kHuge, "List this many events (10000)", into(search.limit));
}

template <class BoardReport>
Status about_board(const Arguments& arguments, RequestContext& context) {
  return context.show(BoardReport(load_job(arguments.board, context), arguments, context));
}

template <auto kFields>
Status only_json(const Arguments& arguments, RequestContext& context) {
  return context.show_fields(kFields(load_job(arguments.board, context), arguments, context));
}

constexpr std::array kCommands{
    Command{"count", "Count every game, solution and position, exactly", declare_count,
            about_board<CountReport>},
    Command{"forecast", "Guess the size of a count from its first levels", declare_forecast, run_forecast},
    Command{"solve", "Find a solution, or prove that there is none", declare_solve, run_solve},
    Command{"replay", "Check a list of jumps", declare_replay, run_replay},
    Command{"pairs", "Count the solutions from every vacancy to every last hole", declare_pairs,
            about_board<PairsReport>},
    Command{"table build", "Store the solutions from every arrangement of pegs", declare_table_build,
            run_table_build},
    Command{"table ask", "Look positions up in a table", declare_table_ask, run_table_ask},
    Command{"table sample", "Draw solutions or solvable positions at random", declare_table_sample,
            run_table_sample},
    Command{"table export", "List the winning positions of a start", declare_table_export, run_table_export},
    Command{"profile", "Compare memo strategies", declare_profile, run_profile},
    Command{"verify", "Recompute the published figures, or a saved result", declare_verify, run_verify},
    Command{"boards", "List the boards that have names", declare_boards, run_boards},
    Command{"game", "Describe a board and each position of a game on it", declare_game,
            only_json<game_fields>},
    Command{"hints", "Count the solutions that remain after each legal jump", declare_hints,
            only_json<hint_fields>},
    Command{"puzzle", "Make up a position that can be solved", declare_puzzle, only_json<puzzle_fields>},
    Command{"search", "List some events of the plain search", declare_search, only_json<search_fields>},
};

}  // namespace

std::span<const Command> all_commands() { return kCommands; }

void refuse_ineffective_options(const Arguments& arguments) {
  const CountOptions& count = arguments.count.options;
  const auto memo = count.memo ? count.memo : arguments.solve.plain_options.memo;
  if ((count.cache_bytes || arguments.solve.plain_options.cache_bytes) &&
      !(memo && memo_named(*memo).info.bounded))
    throw InputError(option("cache_size") + " goes with " + option("memo", "cache"));
  if (arguments.count.levels &&
      (count.memo || count.method == Method::kDepthFirst || count.question == Question::kSolutions ||
       count.question == Question::kMoves)) {
    throw InputError("the depth-first search, " + option("only", "solutions") + " and " +
                     option("only", "moves") + " give no table for " + option("levels") + " to show");
  }
  if (arguments.count.by_finish && (count.memo || count.method == Method::kDepthFirst))
    throw InputError(option("by_finish") + " needs " + option("method", "sweep"));
  if (arguments.solve.limit && !arguments.solve.all && !arguments.solve.trace)
    throw InputError(option("limit") + " goes with " + option("all") + " or " + option("trace"));
  if (!arguments.profile.depths.empty() &&
      arguments.profile.workload.value_or(Workload::kDepth) != Workload::kDepth)
    throw InputError(option("depth") + " goes with " + option("workload", "depth"));
}

}  // namespace pegs::command
