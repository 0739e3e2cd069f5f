// pegs-serve: what `pegs serve` becomes. It prints its address, and serves the page until Ctrl-C.
#include "app/program.h"
#include "app/serve/server.h"
#include "engine/messages/messages.h"

namespace pegs::app {
namespace {

int port_of(const Request& request) {
  const auto given = request.options.find("port");
  if (given == request.options.end()) return 8337;
  const auto port = parse_number(given->second);
  if (port && *port <= 65535 && request.options.count("port") == 1) return static_cast<int>(*port);
  throw Error(Error::Kind::kBadInput,
              "--port takes one whole number from 0 to 65535, not " + in_quotes(given->second));
}

Exit run_serve(const std::vector<std::string>& words) {
  const Request request = parse_command_line(words).request;
  if (request.command != "serve")
    throw Error(Error::Kind::kBadInput, "this program is started by 'pegs serve'");
  serve::serve_http(port_of(request), [&](const std::string& url) {
    print(request.options.contains("json") ? R"({"schema":1,"url":")" + url + "\"}\n"
                                           : "Open " + url + " in a browser. Ctrl-C stops the server.\n");
  });
  throw Error(Error::Kind::kCancelled, "interrupted");
}

}  // namespace
}  // namespace pegs::app

int main(int argc, char** argv) { return pegs::app::run_main(argc, argv, pegs::app::run_serve); }
