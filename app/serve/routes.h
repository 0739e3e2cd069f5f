// The JSON routes, apart from HTTP. docs/page.md describes each. Whatever takes a request checks it at once
// and throws InputError, so that bad input never takes a task's slot.
#pragma once

#include "app/serve/request.h"
#include "app/serve/task.h"

namespace pegs::app::serve {

Json boards_route();
Json game_route(const Json& request);

Work hints_route(const Json& request);
Work solve_route(const Json& request);
Work search_route(const Json& request);
Work count_route(const Json& request);
Work profile_route(const Json& request);

}  // namespace pegs::app::serve
