// From a route's JSON to the library's request. docs/page.md describes each route. Only the fields listed
// there get through, so no request can name a file or raise its own limits.
#pragma once

#include <nlohmann/json.hpp>
#include <pegs/request.h>

#include <algorithm>
#include <chrono>
#include <span>

namespace pegs::app::serve {

// What a request may cost. docs/page.md lists the same figures.
inline constexpr size_t kMostBodyBytes = size_t{256} << 10;
inline constexpr int kMostTasks = 4;
inline constexpr int kMostTables = 2;
inline constexpr std::uint64_t kMostEvents = 5000;

inline constexpr const char* kWholeCountLimit = "30s";  // For each run of a profile.
inline constexpr std::chrono::seconds kLongestProfile{300};

// Every task and every kept table can take this much at once, and the machine still has some to spare.
inline std::uint64_t task_memory() {
  static const std::uint64_t bytes =
      std::min(std::uint64_t{2} << 30, free_memory() / (kMostTasks + kMostTables + 1));
  return bytes;
}

struct BadBody : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Route {
  enum class Starts { kOne, kOneOrAll, kNone };

  const char* name;        // The command's too.
  const char* time_limit;  // Null for a route that answers at once, and is no job.
  Starts starts;
  void (*add_fields)(const nlohmann::ordered_json& fields, Request& request);
};

std::span<const Route> routes();

// Throws BadBody unless the body is a JSON object, and Error, naming the field.
Request request_for(const Route& route, const std::string& body);

// What every request is made with.
Client page_client();

// {"schema": 1, "error": {"kind": …, "message": …}}, on one line.
std::string error_line(std::string_view kind, std::string_view message);
std::string error_line(const std::exception& error);

std::string progress_line(const Client::Progress& progress);

}  // namespace pegs::app::serve
