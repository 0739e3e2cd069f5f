// The function that runs every request.
#pragma once

#include "commands/request/arguments.h"
#include "commands/request/report.h"

namespace pegs::command {

// With a null `take` this is `ask`. Otherwise no text is made, and `take` gets the fields of each report,
// even those of the starts that finished before a limit. Python and the command "verify" use it so. With
// `enough_moves`, a search for the fewest moves stops once it has proved that bound.
Result run_request(const Request& request, const Client& client, const std::function<void(Json)>& take,
                   std::optional<int> enough_moves = std::nullopt);

// What the table of options makes of a request. Throws InputError.
Arguments arguments_of(const Request& request);

}  // namespace pegs::command
