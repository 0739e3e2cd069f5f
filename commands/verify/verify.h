// The command "verify": the claims that it checks, and what it found.
#pragma once

#include "commands/report/json.h"

namespace pegs::command {

struct Needs {
  double seconds = 0;  // On two cores.
  double bytes = 0;
  bool disk = false;  // The recorded run used a work folder, so `bytes` is not enough without one.

  // For one job after another.
  Needs& operator+=(const Needs& next) {
    return *this = {seconds + next.seconds, std::max(bytes, next.bytes), disk || next.disk};
  }
};

// What the computed figure must be, against the expected one.
enum class Relation { kEqual, kAtLeast, kAtMost };

struct Claim {  // NOLINT(bugprone-exception-escape): moving JSON does not throw.
  std::string source;
  std::string url;
  Request request;
  std::string command;  // The same as a person would type it, without "pegs".
  std::string brief;    // If that is too long for a table.
  std::string field;    // A dotted path into the result's JSON: see `pick`.
  std::string place;    // Where a saved result has the figure.
  Json expected;
  bool whole = false;  // If not, an expected list may stop short, and an object may leave fields out.
  Relation relation = Relation::kEqual;
  std::optional<int> enough_moves;  // A proof may stop at this bound.
  std::optional<Json> found;        // The figure, if it took no request to work it out.
  std::optional<Json> printed;      // What the source says instead, where it is a known misprint.
  u64 one_in = 0;  // If not zero, the field is a chance, given as "1 in N" rounded to this unit.
  bool only_in_full = false;
  bool computes = true;  // If not, it is reported as not checked.
  Needs needs;           // Zero for a quick published figure.

  const std::string& command_for_people() const { return brief.empty() ? command : brief; }
};

// From the data in results/: the published figures, and then the catalogue's.
std::vector<Claim> all_claims();

// What a saved result of `count`, `solve` or `pairs` says. Throws InputError if the JSON is no such result,
// or does not say what its board was.
std::vector<Claim> claims_in(const Json& saved, const std::string& file, RequestContext& context);

// Over a list, `*` follows the rest of the path in every item, and `first` gives the index of the first
// item in which it is not "0". Null if the path leads nowhere.
Json pick(const Json& value, std::string_view path);

// A figure from the JSON of results/, with the types of the computed figure.
Json typed_like(const Json& stored, const Json& computed);

// The part of `computed` that `expected` speaks of.
Json trimmed_like(const Json& computed, const Json& expected);

enum class Finding { kOk, kErratum, kFailed, kUnknown, kNotChecked };

struct Verdict {  // NOLINT(bugprone-exception-escape): moving JSON does not throw.
  Claim claim;
  Finding finding;
  Json computed = {};
  std::vector<Difference> differences = {};
  std::string limit = {};
};

struct VerifyReport : Report {
  std::vector<Verdict> verdicts;

  Json fields() const override;

  // Plain text has only the summary and the exceptions.
  std::string text(Format format) const override;
  Status status() const override;
};

}  // namespace pegs::command
