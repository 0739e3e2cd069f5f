// From a request to the command that answers it.
#include <fmt/format.h>

#include "commands/commands.h"
#include "commands/report/json.h"
#include "enumerate/core/machine.h"

namespace pegs::command {
namespace {

const Command& read_request(const Request& request, const Client& client, Arguments& arguments) {
  for (const Command& command : all_commands()) {
    if (command.name != request.command) continue;
    if (client.ranks != nullptr && request.command != "count")
      throw InputError("only a count can run on ranks");
    Options options;
    command.declare(options, arguments);
    options.read(request);
    refuse_ineffective_options(arguments);
    return command;
  }
  throw InputError(fmt::format("there is no command {}; {}", in_quotes(request.command),
                               suggest_or_list(request.command, strings_of(all_commands(), &Command::name))));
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
    arguments.solve.options.enough_moves = enough_moves;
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
  for (const command::Command& command : command::all_commands()) {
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
