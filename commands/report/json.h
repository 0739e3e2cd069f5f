// What every command's fields have in common.
#pragma once

#include "commands/request/job.h"

namespace pegs::command {

// Fields are only ever added, so this stays 1.
inline constexpr int kSchema = 1;

// A hole as a key: its name, or its number.
std::string hole_key(const Notation& notation, Hole hole);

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

std::vector<std::string> jump_names(const Notation& notation, std::span<const Jump> jumps);

// Bytes that are not UTF-8 become U+FFFD.
std::string as_valid_utf8(std::string_view text);

}  // namespace pegs::command
