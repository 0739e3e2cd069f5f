// From a request to the command that answers it.
#include "commands/ask.h"

#include <fmt/format.h>

#include "commands/count/forecast.h"
#include "commands/count/pairs.h"
#include "commands/count/report.h"
#include "commands/play/reports.h"
#include "commands/report/version.h"
#include "commands/request/commands.h"
#include "engine/messages/quoting.h"
#include "engine/messages/suggest.h"
#include "enumerate/core/machine.h"

namespace pegs::command {
namespace {

struct Command {
  const char* name;
  const char* summary;
  void (*declare)(Options&, Arguments&);
  Status (*run)(const Arguments&, RequestContext&);
};

template <class BoardReport>
Status about_board(const Arguments& arguments, RequestContext& context) {
  return context.show(BoardReport(load_job(arguments.board, context), arguments, context));
}

constexpr std::array kCommands{
    Command{"count", "Count every game, solution and position, exactly", declare_count,
            about_board<CountReport>},
    Command{"forecast", "Guess the size of a count from its first levels", declare_forecast,
            about_board<ForecastReport>},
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
            about_board<GameReport>},
    Command{"hints", "Count the solutions that remain after each legal jump", declare_hints,
            about_board<HintsReport>},
    Command{"puzzle", "Make up a position that can be solved", declare_puzzle, about_board<PuzzleReport>},
    Command{"search", "List some events of the plain search", declare_search, run_search},
};

const Command& read_request(const Request& request, const Client& client, Arguments& arguments) {
  std::vector<std::string> names;
  for (const Command& command : kCommands) {
    if (names.emplace_back(command.name) != request.command) continue;
    if (client.ranks != nullptr && request.command != "count")
      throw InputError("only a count can run on ranks");
    Options options;
    command.declare(options, arguments);
    options.read(request);
    refuse_ineffective_options(arguments);
    return command;
  }
  throw InputError(fmt::format("there is no command {}; {}", in_quotes(request.command),
                               suggest_or_list(request.command, names)));
}

}  // namespace

Arguments arguments_of(const Request& request) {
  Arguments arguments;
  read_request(request, {}, arguments);
  return arguments;
}

Result run_request(const Request& request, const Client& client, const std::function<void(Json)>& take,
                   std::optional<int> enough_moves) {
  RequestContext context(request, client, take);
  Status status{};
  translating_errors(context, [&] {
    Arguments arguments;
    const Command& command = read_request(request, client, arguments);
    arguments.solve.enough_moves = enough_moves;
    if (take) arguments.format = Format::kJson;
    context.choose_format(arguments.format, arguments.one_line);
    status = command.run(arguments, context);
  });
  return context.finish(status);
}

}  // namespace pegs::command

namespace pegs::v1 {

Result ask(const Request& request, const Client& client) {
  return command::run_request(request, client, nullptr);
}

void check(const Request& request, const Client& client) {
  Client silent = client;
  silent.note = nullptr;
  command::RequestContext context(request, silent);
  translating_errors(context, [&] {
    command::Arguments arguments;
    command::read_request(request, client, arguments);
    if (request.options.contains("board") && request.command != "verify") load_job(arguments.board, context);
  });
}

std::vector<CommandHelp> commands() {
  std::vector<CommandHelp> all;
  for (const command::Command& command : command::kCommands) {
    command::Options options;
    command::Arguments unused;
    command.declare(options, unused);
    all.push_back({command.name, command.summary, options.help()});
  }
  return all;
}

std::string error_json(const Error& error) {
  return command::to_text({{"schema", command::kSchema}, {"error", command::error_fields(error)}}, true);
}

std::uint64_t free_memory() { return std::min(available_memory(), address_space_left().value_or(~u64{0})); }

std::string version_in_full() {
  return fmt::format("{} (commit {}, {})", command::version(), command::commit(), command::compiler());
}

}  // namespace pegs::v1
