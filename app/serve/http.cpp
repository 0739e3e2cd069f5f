// pegs-serve: what `pegs serve` becomes. It prints its address, and serves the page until Ctrl-C. This file
// has the HTTP side: the socket, the guards, the page's files and the table of routes.
//
// Loopback alone does not keep other web sites out: any page can send requests to it, and can point a name of
// its own at it. The first shows in Origin and the second in Host, so both are checked before anything else.
#include <fmt/format.h>
#include <httplib.h>

#include <system_error>
#include <thread>

#include "app/program.h"
#include "app/serve/server.h"
#include "cmake/embedded.h"
#include "engine/messages/messages.h"

namespace pegs::app::serve {
namespace {

using HttpRequest = httplib::Request;
using httplib::Response;
using Handled = httplib::Server::HandlerResponse;

constexpr const char* kLoopback = "127.0.0.1";

// A connection may stay silent for seconds, so a fixed number of threads would keep later ones waiting.
class ThreadForEach : public httplib::TaskQueue {
 public:
  using Accepted = decltype(std::declval<TaskQueue>().enqueue({}));  // Older versions return nothing.

  Accepted enqueue(std::function<void()> connection) override {
    std::erase_if(threads_, [](const auto& one) {
      return one.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    threads_.push_back(std::async(std::launch::async, std::move(connection)));
    return static_cast<Accepted>(true);
  }
  void shutdown() override { threads_.clear(); }

 private:
  std::vector<std::future<void>> threads_;
};

void reply(Response& response, int status, const std::string& json) {
  response.status = status;
  response.set_content(json, "application/json");
}

// Any port will do, since a tunnel may forward another one to ours.
bool is_local(const std::string& host) {
  const size_t colon = host.find(':');
  const std::string name = lower_case(host.substr(0, colon));
  return (name == kLoopback || name == "localhost") &&
         (colon == std::string::npos || parse_number(std::string_view(host).substr(colon + 1)));
}

Handled guard(const HttpRequest& request, Response& response) {
  const auto refuse = [&](int status, std::string_view message) {
    reply(response, status, error_line("refused", message));
    return Handled::Handled;
  };
  const std::string host = request.get_header_value("Host");
  if (!is_local(host)) return refuse(403, "the Host must be 127.0.0.1 or localhost");
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    return refuse(403, "the Origin must be this server's own page");
  const bool post = request.method == "POST";
  if (!post && request.method != "GET" && request.method != "HEAD")
    return refuse(405, "the method must be GET, HEAD or POST");
  // The library's limit on a body's size holds only for a plain body of a stated length.
  if (request.has_header("Transfer-Encoding") || (post && !request.has_header("Content-Length")))
    return refuse(411, "a body needs a Content-Length");
  if (request.has_header("Content-Encoding") ||
      (post && !request.get_header_value("Content-Type").starts_with("application/json")))
    return refuse(415, "a body must be uncompressed, with the Content-Type application/json");

  // Compression only wastes time on loopback, and ranges multiply a reply's size. The library has no switch
  // for either, but its request is not really constant.
  auto& own = const_cast<HttpRequest&>(request);
  own.headers.erase("Accept-Encoding");
  own.ranges.clear();
  return Handled::Unhandled;
}

// Gives the library's own refusals a cause.
Handled explain(const HttpRequest& request, Response& response) {
  if (!response.body.empty()) return Handled::Unhandled;
  std::string message = "the request is not valid HTTP";
  if (response.status == 404) message = "there is no " + printable(request.method + " " + request.path);
  if (response.status == 413)
    message = fmt::format("the request is over the limit of {} KiB", kMostBodyBytes >> 10);
  reply(response, response.status, error_line("refused", message));
  return Handled::Handled;
}

const char* content_type(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

void send_file(const HttpRequest& request, Response& response) {
  const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
  const std::span<const EmbeddedFile> files = page_files();
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  response.status = file == files.end() ? 404 : 200;
  if (file != files.end()) response.set_content(file->bytes.data(), file->bytes.size(), content_type(name));
}

void send_task(Request request, Response& response) {
  const std::shared_ptr<Task> task = Task::start(std::move(request));
  if (!task) {
    reply(response, 429,
          error_line("busy",
                     fmt::format("{} jobs are running already; wait for one, or cancel it", kMostTasks)));
    return;
  }
  response.status = 200;
  response.set_chunked_content_provider("application/x-ndjson", [task](size_t, httplib::DataSink& sink) {
    const auto [text, last] = task->next_line();
    if (interrupted() || !sink.write(text.data(), text.size())) return false;
    if (last) sink.done();
    return true;
  });
}

// A job's request is checked at once, so that bad input never takes a task's slot.
void answer(const Route& route, const HttpRequest& http, Response& response) {
  try {
    Request request = request_for(route, http.body);
    if (route.time_limit == nullptr) return reply(response, 200, ask(request, page_client()).output);
    check(request, page_client());
    send_task(std::move(request), response);
  } catch (const BadBody& error) {
    reply(response, 400, error_line("input", error.what()));
  } catch (const Error& error) {
    // A browser logs every 4xx reply as an error, and a mistyped diagram is an ordinary answer for a game.
    const int for_input = route.time_limit == nullptr ? 200 : 400;
    reply(response, error.kind() == Error::Kind::kBadInput ? for_input : 500, error_line(error));
  } catch (const std::exception& error) {
    reply(response, 500, error_line(error));
  }
}

void add_routes(httplib::Server& server) {
  for (const Route& route : routes())
    server.Post(std::string("/api/") + route.name,
                [route](const HttpRequest& http, Response& response) { answer(route, http, response); });
  server.Get("/api/boards", [](const HttpRequest&, Response& response) {
    reply(response, 200, ask({"boards", {{"json", ""}, {"one_line", ""}}}).output);
  });
  server.Get("/[a-z.-]{0,40}", send_file);
}

void configure(httplib::Server& server) {
  server.new_task_queue = [] { return new ThreadForEach; };
  // A refused request's body is left unread, and must not be taken for the next request.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(kMostBodyBytes);
  server.set_default_headers({{"Content-Security-Policy",
                               "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action "
                               "'none'; frame-ancestors 'none'"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler(guard);
  server.set_error_handler(httplib::Server::HandlerWithResponse(explain));
}

int bind_port(httplib::Server& server, int port) {
  errno = 0;
  if (port == 0) {
    if (const int free = server.bind_to_any_port(kLoopback); free > 0) return free;
  } else if (server.bind_to_port(kLoopback, port)) {
    return port;
  }
  const std::string cause = errno == EADDRINUSE ? "it is in use, perhaps by another 'pegs serve'"
                                                : std::generic_category().message(errno);
  throw Error(
      Error::Kind::kBadInput,
      fmt::format("cannot listen on port {}: {}; choose another with --port N, or any free one with --port 0",
                  port, cause));
}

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
  httplib::Server server;
  configure(server);
  add_routes(server);
  // The library's default, SO_REUSEPORT, would let two servers share a port in silence.
  int listener = -1;
  server.set_socket_options([&](int socket) {
    const int yes = 1;
    setsockopt(listener = socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });
  const std::string url = fmt::format("http://{}:{}/", kLoopback, bind_port(server, port_of(request)));
  // Its queue of five connections can overflow as a browser fetches the page, and a retry takes a second.
  listen(listener, SOMAXCONN);
  print(request.options.contains("json") ? R"({"schema":1,"url":")" + url + "\"}\n"
                                         : "Open " + url + " in a browser. Ctrl-C stops the server.\n");

  // A signal handler may only set a flag, so a thread watches it.
  std::atomic<bool> ended = false;
  std::thread watcher([&] {
    while (!ended && !(interrupted() && server.is_running()))
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    server.stop();
  });
  server.listen_after_bind();
  ended = true;
  watcher.join();
  if (!interrupted()) throw Error(Error::Kind::kLimit, "the server can accept no more connections");
  throw Error(Error::Kind::kCancelled, "interrupted");
}

}  // namespace
}  // namespace pegs::app::serve

int main(int argc, char** argv) { return pegs::app::run_main(argc, argv, pegs::app::serve::run_serve); }
