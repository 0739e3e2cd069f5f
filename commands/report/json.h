// What every command's JSON has in common, and how that of `count`, `solve` or `pairs` is read back and
// compared.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "commands/request/job.h"
#include "commands/request/report.h"

namespace pegs::command {

// What this program was built from. The build writes the definitions.
std::string_view version();
std::string_view commit();
std::string_view compiler();

// Fields are only ever added, so this stays 1.
inline constexpr int kSchema = 1;

// An object with the schema, the version and the commit.
Json json_document();

// The same with the job's board.
Json json_document(const Job& job);
Json json_record(const Job& job);  // With enough of the board to ask the question again.

Json left_out_json(std::span<const Line> lines);
Json error_fields(const Error& error);

// Adds `reason`, and the `limit`'s kind and `cause`.
void describe_limit(const LimitReached& limit, Json& into);

// Adds `start` and `finish`, and the position where those do not give it.
void describe_problem(const Job& job, const Problem& problem, Json& into);

// Empty unless the input is a JSON object with a `schema`. Throws InputError for a schema that is too new.
std::optional<Json> saved_result_in(const Input& input);

// A result's start, as the option takes it, on a board of that many holes.
std::string saved_start(const Json& result, int holes);

struct Difference {         // NOLINT(bugprone-exception-escape): moving JSON does not throw.
  std::string path;         // Such as "levels.3.positions".
  Json expected, computed;  // Null where one side lacks the figure.
};

// Chances need agree only as far as they are promised to. Each path begins with `path`.
std::vector<Difference> differences(const Json& expected, const Json& computed, const std::string& path = "");

// A figure as a sentence would have it.
std::string figure_in_words(const Json& figure);

}  // namespace pegs::command
