// The table of the commands and their options, and the function that runs every request.
#pragma once

#include "commands/request/arguments.h"
#include "commands/request/job.h"
#include "commands/request/options.h"
#include "commands/request/report.h"

namespace pegs::command {

struct Command {
  const char* name;
  const char* summary;
  void (*declare)(Options&, Arguments&);
  Status (*run)(const Arguments&, RequestContext&);
};

std::span<const Command> all_commands();

// The commands that are not declared in their folders.
Status run_boards(const Arguments& arguments, RequestContext& context);
Status run_profile(const Arguments& arguments, RequestContext& context);
Status run_table_build(const Arguments& arguments, RequestContext& context);
Status run_table_ask(const Arguments& arguments, RequestContext& context);
Status run_table_sample(const Arguments& arguments, RequestContext& context);
Status run_table_export(const Arguments& arguments, RequestContext& context);
Status run_verify(const Arguments& arguments, RequestContext& context);

// The answers of the commands in play/, which serve a game in progress and have only JSON.
Json game_fields(const Job& job, const Arguments& arguments, RequestContext& context);
Json hint_fields(const Job& job, const Arguments& arguments, RequestContext& context);
Json puzzle_fields(const Job& job, const Arguments& arguments, RequestContext& context);
Json search_fields(const Job& job, const Arguments& arguments, RequestContext& context);

// Throws InputError for an option whose value the others would leave without effect.
void refuse_ineffective_options(const Arguments& arguments);

// With a null `take` this is `ask`. Otherwise no text is made, and `take` gets the fields of each report,
// even those of the starts that finished before a limit. Python and the command "verify" use it so. With
// `enough_moves`, a search for the fewest moves stops once it has proved that bound.
Result run_request(const Request& request, const Client& client, const std::function<void(Json)>& take,
                   std::optional<int> enough_moves = std::nullopt);

// What the table of options makes of a request. Throws InputError.
Arguments arguments_of(const Request& request);

}  // namespace pegs::command
