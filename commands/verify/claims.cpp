// The claims in results/, and how a claim finds its figure in a result.
#include "cmake/embedded.h"
#include "commands/verify/verify.h"

namespace pegs::command {
namespace {

std::vector<Json> result_records(std::string_view prefix) {
  std::vector<Json> records;
  for (const EmbeddedFile& file : result_files()) {
    if (!file.name.starts_with(prefix)) continue;
    for (const std::string& line : split(file.bytes, '\n')) {
      if (!line.empty()) records.push_back(Json::parse(line));
    }
  }
  return records;
}

Needs needs_of(const Json& record) {
  // The catalogue's runs shared their machine, so their processor time is the better guide.
  const double seconds = record.contains("processor_seconds") ? record["processor_seconds"].get<double>() / 2
                                                              : record.at("seconds").get<double>();
  return {seconds, record.at("peak_memory_bytes"), record.value("on_disk", false)};
}

Claim claim_for(const Json& request) {
  Claim claim;
  for (const auto& [name, value] : request.items()) {
    const bool bare = name == "command" || name == "board";
    claim.command += (claim.command.empty() ? "" : " ") +
                     (bare || name == "moves" ? value.get<std::string>() : as_flag(name, value));
    if (name == "command") {
      claim.request.command = value;
    } else {
      claim.request.options.emplace(name, value);
    }
  }
  return claim;
}

// For a problem whose fewest moves are still open.
Claim bound_claim(const Json& record) {
  Json request = record.at("request");
  request["prove_only"] = "";
  const Claim brief = claim_for(request);
  request["known"] = record.at("solution");
  Claim claim = claim_for(request);
  claim.brief = brief.command + " --known ...";
  claim.source = "the catalogue";
  claim.only_in_full = true;
  claim.field = "moves_at_least";
  claim.expected = record.at("moves_at_least");
  claim.enough_moves = claim.expected.get<int>();
  claim.relation = Relation::kAtLeast;
  claim.needs = needs_of(record);
  return claim;
}

// A solution is replayed at once, and its proof or its bound is repeated only in full.
// A published figure for the same problem takes the place of the catalogue's own.
void add_fewest_moves(const Json& record, std::vector<Claim>& claims) {
  Claim proof = claim_for(record.at("request"));
  proof.source = "the catalogue";
  proof.only_in_full = true;
  proof.field = "moves";
  proof.expected = record.at("moves");
  if (const auto published = std::ranges::find(claims, proof.command, &Claim::command);
      published != claims.end()) {
    // Where Pegs has found no solution as short, it has nothing to set beside the figure.
    const bool unsettled =
        record.at("moves_at_least") <= published->expected && published->expected < record.at("moves");
    if (!unsettled) proof = *published;
    claims.erase(published);
  }
  proof.needs = needs_of(record);
  claims.push_back(record.at("moves_at_least") == record.at("moves") ? proof : bound_claim(record));

  Json request = record.at("request");
  request.erase("shortest");
  request["command"] = "replay";
  const Claim brief = claim_for(request);
  request["moves"] = record.at("solution");
  Claim& replay = claims.emplace_back(claim_for(request));
  replay.brief = brief.command + " ...";
  replay.source = proof.source;
  replay.url = proof.url;
  replay.expected = {{"solved", true}, {"moves", proof.expected}};
}

}  // namespace

std::vector<Claim> all_claims() {
  std::vector<Claim> claims;
  for (const Json& record : result_records("published")) {
    Claim& claim = claims.emplace_back(claim_for(record.at("request")));
    claim.source = record.at("source");
    claim.url = record.value("url", "");
    claim.field = record.at("field");
    claim.expected = record.at("value");
    if (record.contains("printed")) claim.printed = record["printed"];
    claim.one_in = record.value("one_in_rounded_to", 0);
    if (record.contains("needs")) claim.needs = needs_of(record["needs"]);
  }
  for (const Json& record : result_records("shortest")) add_fewest_moves(record, claims);
  std::vector<Json> counts = result_records("catalogue/");
  std::ranges::move(result_records("questions"), std::back_inserter(counts));
  for (const Json& record : counts) {
    Claim& claim = claims.emplace_back(claim_for(record.at("request")));
    claim.source = "the catalogue";
    claim.field = record.value("field", "results.0");
    claim.expected = record.at("figures");
    claim.needs = needs_of(record);
  }
  return claims;
}

Json pick(const Json& value, std::string_view path) {  // NOLINT(misc-no-recursion)
  if (path.empty()) return value;
  const std::string head(path.substr(0, path.find('.')));
  const std::string_view rest = path.substr(std::min(path.size(), head.size() + 1));
  const auto index = parse_number(head);
  if (value.is_object()) return value.contains(head) ? pick(value[head], rest) : Json();
  if (!value.is_array()) return {};
  if (index) return *index < value.size() ? pick(value[*index], rest) : Json();
  Json all = Json::array();
  for (const Json& item : value) all.push_back(pick(item, rest));
  if (head != "first") return all;
  return std::find_if(all.begin(), all.end(), [](const Json& item) { return item != Json(Count(0)); }) -
         all.begin();
}

Json typed_like(const Json& stored, const Json& computed) {  // NOLINT(misc-no-recursion)
  if (const auto count =
          count_in(computed) && stored.is_string() ? Count::parse(stored.get<std::string>()) : std::nullopt)
    return *count;
  if (!stored.is_structured() || stored.type() != computed.type()) return stored;
  Json typed(stored.type());
  for (const auto& item : stored.items())
    (stored.is_array() ? typed.emplace_back() : typed[item.key()]) =
        typed_like(item.value(), pick(computed, item.key()));
  return typed;
}

Json trimmed_like(const Json& computed, const Json& expected) {
  if (expected.is_array() && computed.is_array() && computed.size() > expected.size()) {
    return Json::array_t(computed.begin(), computed.begin() + std::ssize(expected));
  }
  if (!expected.is_object() || !computed.is_object()) return computed;
  Json part = Json::object();
  for (const auto& [name, value] : expected.items()) part[name] = computed.value(name, Json());
  return part;
}

}  // namespace pegs::command
