// The HTTP side of `pegs serve`: the socket, the guards, the page's files and the table of routes.
#pragma once

#include <functional>
#include <string>

namespace pegs::app::serve {

// Listens on loopback, tells `announce` the address, and serves until Ctrl-C. Port 0 is any free
// one. Throws Error if the port cannot be had.
void serve_http(int port, const std::function<void(const std::string& url)>& announce);

}  // namespace pegs::app::serve
