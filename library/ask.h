// A request for a front end that wants values and not text: Python, and the command "verify".
#pragma once

#include "library/request/report.h"

namespace pegs::library {

// As `ask`, but `take` gets the fields of each report, even those of the starts that finished before a limit.
Result ask_for_fields(const Request& request, const Client& client, const std::function<void(Json)>& take);

}  // namespace pegs::library
