// From a route's JSON to the library's request. docs/page.md describes each route. Only the fields listed
// there get through, so no request can name a file or raise its own limits.
#include "app/serve/server.h"
#include "engine/messages/messages.h"

namespace pegs::app::serve {
namespace {

using Json = nlohmann::ordered_json;

Error bad_field(const std::string& name, const std::string& fault) {
  return {Error::Kind::kBadInput, "'" + name + "' " + fault};
}

Json parse_body(const std::string& body) {
  // Copying a value recurses, so deep nesting could overflow the stack.
  const auto shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > 4) throw BadBody("the request's JSON is nested too deeply");
    return true;
  };
  Json fields = Json::parse(body, shallow, false);
  if (!fields.is_object()) throw BadBody("the request's body must be a JSON object");
  return fields;
}

std::optional<std::string> text_field(const Json& fields, const std::string& name) {
  if (!fields.contains(name)) return std::nullopt;
  if (!fields[name].is_string()) throw bad_field(name, "must be a string");
  return fields[name].get<std::string>();
}

// The first choice, if the field is absent.
std::string choice_field(const Json& fields, const std::string& name,
                         const std::vector<std::string>& choices) {
  std::string chosen = text_field(fields, name).value_or(choices.front());
  if (std::ranges::count(choices, chosen) == 1) return chosen;
  throw bad_field(name, "must be one of " + joined(choices) + ", not " + in_quotes(chosen));
}

// A decimal string or a number.
std::uint64_t count_field(const Json& fields, const std::string& name, std::uint64_t usual) {
  if (!fields.contains(name)) return usual;
  const auto count =
      parse_number(fields[name].is_string() ? fields[name].get<std::string>() : fields[name].dump());
  if (!count) throw bad_field(name, "must be a whole number of at most 18 digits");
  return *count;
}

// A curve and a whole count take long, so they have four memos, and a curve times each once.
void add_profile(const Json& fields, Request& request) {
  auto& options = request.options;
  const std::string workload =
      choice_field(fields, "workload", {"first", "depth", "count", "curve", "whole"});
  if (fields.value("report", Json()) == true) options.emplace("report", "");
  if (workload != "whole") options.emplace("threads", "1");
  // The runs that are usually short have profile's own limit, and so its verdict.
  if (workload != "count" && workload != "whole") options.erase("time_limit");
  if (workload != "curve" && workload != "whole") {
    options.emplace("workload", workload);
    return;
  }
  options.emplace("memo", "none,hash,bitfield,lock-free");
  if (workload == "curve") {
    const std::uint64_t last = count_field(fields, "depth", 11);
    const std::uint64_t first = std::max<std::uint64_t>(last, 6) - 5;
    options.insert({{"workload", "depth"},
                    {"repeat", "1"},
                    {"depth", std::to_string(first) + ".." + std::to_string(last)}});
  } else {
    options.find("time_limit")->second = kWholeCountLimit;
    options.emplace("workload", "count");
  }
}

void add_board(const Json& fields, Request& request) {
  if (!fields.contains("board"))
    throw bad_field("board", "is missing; give a name such as \"english\", or a diagram");
  for (const char* name : {"board", "lattice", "peg", "empty", "off", "start", "finish"}) {
    if (const auto text = text_field(fields, name)) request.options.emplace(name, *text);
  }
}

void add_jumps(const Json& fields, Request& request) {
  if (!fields.contains("jumps")) return;
  if (!fields["jumps"].is_array()) throw bad_field("jumps", "must be a list such as [\"d2-d4\"]");
  for (const Json& jump : fields["jumps"]) request.options.emplace("jumps", jump.is_string() ? jump : "");
}

void add_picture(const Json& fields, Request& request) {
  if (fields.value("picture", Json()) == true) request.options.emplace("picture", "");
}

void add_find(const Json& fields, Request& request) {
  if (choice_field(fields, "find", {"any", "shortest"}) == "shortest")
    request.options.emplace("shortest", "");
}

void add_excerpt(const Json& fields, Request& request) {
  const std::uint64_t limit = count_field(fields, "limit", kMostEvents);
  if (limit > kMostEvents) throw bad_field("limit", "can be at most " + std::to_string(kMostEvents));
  request.options.insert({{"order", choice_field(fields, "order", {"reading", "compass"})},
                          {"memo", choice_field(fields, "memo", {"none", "hash"})},
                          {"skip", std::to_string(count_field(fields, "skip", 0))},
                          {"limit", std::to_string(limit)}});
}

void add_only(const Json& fields, Request& request) {
  const std::string only = choice_field(fields, "only", {"everything", "solutions", "chance"});
  if (only != "everything") request.options.emplace("only", only);
}

void add_pegs(const Json& fields, Request& request) {
  if (!fields.contains("pegs")) throw bad_field("pegs", "is missing; give the number of pegs in the puzzle");
  request.options.emplace("pegs", std::to_string(count_field(fields, "pegs", 0)));
}

using enum Route::Starts;

// A profile's time limit is for each of its runs, and kLongestProfile for them all.
constexpr std::array kRoutes{
    Route{"game", nullptr, kOne, add_picture},
    Route{"hints", "20s", kOne},
    Route{"solve", "30s", kOne, add_find},
    Route{"search", "30s", kOne, add_excerpt},
    Route{"count", "120s", kOneOrAll, add_only},
    Route{"forecast", "30s", kOneOrAll},
    Route{"pairs", "120s", kNone},
    Route{"puzzle", "30s", kOne, add_pegs},
    Route{"profile", "2s", kOne, add_profile},
};

std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::span<const Route> routes() { return kRoutes; }

Request request_for(const Route& route, const std::string& body) {
  const Json fields = parse_body(body);
  // The page must show a board before its user can choose the vacancy on it.
  Request request{route.name, {{"one_line", ""}, {"or_first_hole", ""}}};
  auto& options = request.options;
  add_board(fields, request);
  const bool all = lower_case(text_field(fields, "start").value_or("")) == "all";
  if (route.starts == kNone) {
    for (const char* idle : {"start", "finish", "or_first_hole"}) options.erase(idle);
  } else if (!all) {
    add_jumps(fields, request);
  } else if (route.starts == kOne) {
    throw Error(Error::Kind::kBadInput, R"(only /api/count and /api/forecast take "start": "all")");
  }
  if (route.time_limit != nullptr)
    options.insert({{"memory", std::to_string(task_memory())}, {"time_limit", route.time_limit}});
  static const std::vector<CommandHelp> kCommands = commands();
  const CommandHelp& command = *std::ranges::find(kCommands, route.name, &CommandHelp::name);
  if (std::ranges::count(command.options, "json", &OptionHelp::name) > 0) options.emplace("json", "");
  if (route.add_fields != nullptr) route.add_fields(fields, request);
  return request;
}

Client page_client() {
  static const HintTables kTables(kMostTables);
  return {.spelling = as_flag, .hint_tables = kTables};  // The page's fields are labelled with the flags.
}

std::string error_line(std::string_view kind, std::string_view message) {
  return line_of({{"schema", 1}, {"error", {{"kind", kind}, {"message", message}}}});
}

std::string error_line(const std::exception& error) {
  const auto* known = dynamic_cast<const Error*>(&error);
  if (known != nullptr && known->kind() <= Error::Kind::kLimit) return error_json(*known);
  return error_line("fault", std::string("internal fault, so there is no result: ") + error.what());
}

// Several starts show as one job.
std::string progress_line(const Client::Progress& progress) {
  const bool several = !progress.task.empty();
  return line_of({{"progress",
                   {{"stage", several ? progress.task : progress.stage},
                    {"fraction", several ? progress.tasks_done : progress.fraction}}}});
}

}  // namespace pegs::app::serve
