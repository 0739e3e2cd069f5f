// The HTTP side of `pegs serve`: the socket, the guards, the page's files and the table of routes.
#pragma once

#include <absl/functional/function_ref.h>

#include <string>

#include "enumerate/core/run.h"

namespace pegs::app::serve {

// Listens on loopback, tells `announce` the address, and serves until `stop` is cancelled. Port 0 is any free
// one. Throws InputError if the port cannot be had.
void serve_http(int port, absl::FunctionRef<void(const std::string& url)> announce, const Observer& stop);

}  // namespace pegs::app::serve
