// The figures that "verify" recomputes, read from the data in results/.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "library/report/json.h"

namespace pegs::library {

struct Needs {
  double seconds = 0;  // On two cores.
  double bytes = 0;
  bool disk = false;  // The recorded run used a work folder, so `bytes` is not enough without one.
};

struct Claim {  // NOLINT(bugprone-exception-escape): moving JSON does not throw.
  std::string source;
  std::string url;
  Request request;
  std::string command;          // The same as a person would type it, without "pegs".
  std::string brief;            // If that is too long for a table.
  std::string field;            // A dotted path into the result's JSON: see `pick`.
  Json expected;                // A list may stop short, and an object may leave fields out.
  std::optional<Json> printed;  // What the source says instead, where it is a known misprint.
  u64 one_in = 0;               // If not zero, the field is a chance, given as "1 in N" rounded to this unit.
  bool only_in_full = false;
  Needs needs;  // Zero for a quick published figure.
};

// The published figures, and then the catalogue's.
std::vector<Claim> all_claims();

// Over a list, `*` follows the rest of the path in every item, and `first` gives the index of the first
// item in which it is not "0". Null if the path leads nowhere.
Json pick(const Json& value, std::string_view path);

// A figure from the JSON of results/, with the types of the computed figure.
Json typed_like(const Json& stored, const Json& computed);

// Chances need agree only as far as they are promised to.
bool agree(const Json& computed, const Json& expected);

// The part of `computed` that `expected` speaks of.
Json trimmed_like(const Json& computed, const Json& expected);

}  // namespace pegs::library
