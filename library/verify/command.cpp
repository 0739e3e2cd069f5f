// The command "verify": makes each claim's request, as any client would, and compares its fields with the
// figure.
#include <fmt/format.h>

#include <cmath>
#include <map>

#include "engine/errors.h"
#include "library/ask.h"
#include "library/report/table.h"
#include "library/request/commands.h"
#include "library/verify/claims.h"
#include "words/option.h"
#include "words/quoting.h"
#include "words/text.h"
#include "words/units.h"

namespace pegs::library {
namespace {

constexpr double kQuickSeconds = 0.5;

enum class Finding { kOk, kErratum, kFailed, kUnknown };

struct Verdict {
  Claim claim;
  Json computed;
  Finding finding;
  std::string limit;

  const char* word() const {
    return std::array{"ok", "erratum", "FAILED", "unknown"}[static_cast<size_t>(finding)];
  }
};

bool same_board(const std::string& wanted, const std::string& name, Caller& caller) {
  const auto board = [&](const std::string& text) {
    const Problem problem = load_job({.board = text, .or_first_hole = true}, caller).positions.front();
    return std::pair(problem->kind(), problem->board());
  };
  if (lower_case(wanted) == name.substr(0, name.find(':')) || lower_case(wanted) == name) return true;
  return board(wanted) == board(name);
}

std::vector<Claim> chosen_claims(const Arguments& arguments, Caller& caller) {
  std::vector<Claim> claims = all_claims();
  const std::string& board = arguments.board.board;
  if (!board.empty())
    std::erase_if(claims, [&](const Claim& claim) {
      return !same_board(board, claim.request.options.find("board")->second, caller);
    });
  if (claims.empty()) throw InputError("there are no recorded figures for " + in_quotes(board));
  if (!arguments.full)
    std::erase_if(
        claims, [](const Claim& claim) { return claim.only_in_full || claim.needs.seconds > kQuickSeconds; });
  if (claims.empty())
    throw InputError("the figures for " + in_quotes(board) + " take longer; add " + option("full"));
  std::ranges::stable_sort(claims, {}, [](const Claim& claim) { return claim.needs.seconds; });
  return claims;
}

void announce_needs(const std::vector<Claim>& claims, bool has_folder, Caller& caller) {
  std::map<std::string, Needs> by_command;
  for (const Claim& claim : claims) by_command[claim.command] = claim.needs;
  Needs total;
  for (const auto& [command, needs] : by_command)
    total = {total.seconds + needs.seconds, std::max(total.bytes, needs.bytes)};
  if (total.seconds < 60) return;
  caller.note(
      fmt::format("this takes about {} on two cores and up to {} of memory; a count that does not fit needs "
                  "{}, or is shown as unknown",
                  describe_seconds(total.seconds), describe_bytes(total.bytes), option("work_folder")));
  const auto on_disk = std::ranges::count_if(by_command, [](const auto& each) { return each.second.disk; });
  if (on_disk > 0 && !has_folder)
    caller.note(fmt::format("{} went past that memory, to disk; give {}", plural(on_disk, "recorded count"),
                            option("work_folder")));
}

// The limits are the user's. A long count goes to a folder of its own if it would not fit in memory.
Request request_for(const Claim& claim, const Arguments& arguments, Caller& caller) {
  Request request = claim.request;
  if (request.command == "replay") return request;
  for (const char* limit : {"threads", "memory", "time_limit"}) {
    request.options.erase(limit);
    const auto [first, last] = caller.request().options.equal_range(limit);
    request.options.insert(first, last);
  }
  const u64 room = Run(caller.watched(arguments.resources)).budget().left();
  const bool fits = !claim.needs.disk && claim.needs.bytes <= static_cast<double>(room);
  if (request.command == "count" && arguments.count.work_folder && !fits) {
    std::string name = claim.command;
    std::ranges::replace(name, ' ', '_');
    request.options.emplace("work_folder", *arguments.count.work_folder + "/" + name);
    if (arguments.unshared) request.options.emplace("unshared", "");
  }
  return request;
}

Json answer_to(const Claim& claim, const Arguments& arguments, Caller& caller) {
  Client client = caller.client();
  client.write = nullptr;
  client.opens_files = false;
  client.on_progress = [&](const Client::Progress& inner) {
    caller.on_progress({inner.stage, inner.fraction});
  };
  Json answer;
  const Result result = run_request(request_for(claim, arguments, caller), client,
                                    [&](Json fields) { answer = std::move(fields); });
  if (result.status == Status::kLimit) throw Error(Error::Kind::kLimit, answer.at("reason"));
  return answer;
}

std::vector<Verdict> judge(const std::vector<Claim>& claims, const Arguments& arguments, Caller& caller) {
  std::map<std::string, Json> answers;
  std::vector<Verdict> verdicts;
  for (Claim claim : claims) {
    try {
      caller.begin(claim.command, static_cast<double>(verdicts.size()) / static_cast<double>(claims.size()));
      if (!answers.contains(claim.command))
        answers.emplace(claim.command, answer_to(claim, arguments, caller));
      Json computed = trimmed_like(pick(answers[claim.command], claim.field), claim.expected);
      if (claim.one_in > 0)
        computed = Count(std::llround(1 / computed.get<double>() / static_cast<double>(claim.one_in)) *
                         claim.one_in);
      claim.expected = typed_like(claim.expected, computed);
      if (claim.printed) claim.printed = typed_like(*claim.printed, computed);
      verdicts.push_back({claim, computed,
                          !agree(computed, claim.expected) ? Finding::kFailed
                          : claim.printed                  ? Finding::kErratum
                                                           : Finding::kOk});
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::kLimit) throw;
      verdicts.push_back({claim, Json(), Finding::kUnknown, error.what()});
    }
  }
  return verdicts;
}

// A list or a whole result is too long for a cell, except in CSV.
std::string shown(const Json& typed, Format format) {
  const Json value = as_plain_json(typed);
  if (value.is_null()) return "";
  if (value.is_string()) return value;
  if (value.is_primitive() || format == Format::kCsv) return value.dump();
  return plural(value.flatten().size(), "figure");
}

std::string verdict_table(const std::vector<Verdict>& verdicts, Format format) {
  Table table({{"source", kWords},
               {"command", kWords},
               {"figure", kWords},
               {"expected"},
               {"computed"},
               {"verdict", kWords}});
  for (const Verdict& verdict : verdicts) {
    const Claim& claim = verdict.claim;
    const std::string figure = claim.field.starts_with("results.0")
                                   ? claim.field.substr(std::min<size_t>(claim.field.size(), 10))
                                   : claim.field;
    const bool too_long = !claim.brief.empty() && format != Format::kCsv;
    table.add({claim.source, too_long ? claim.brief : claim.command,
               claim.one_in > 0 ? figure + ", 1 in" : figure,
               shown(claim.printed.value_or(claim.expected), format), shown(verdict.computed, format),
               verdict.word()});
  }
  return table.render(format);
}

struct VerifyReport : Report {
  std::vector<Verdict> verdicts;

  ptrdiff_t tally(Finding finding) const { return std::ranges::count(verdicts, finding, &Verdict::finding); }

  Json fields() const override {
    Json document = json_document();
    for (const Verdict& verdict : verdicts) {
      const Claim& claim = verdict.claim;
      document["figures"].push_back({{"source", claim.source},
                                     {"url", claim.url},
                                     {"command", claim.command},
                                     {"field", claim.field},
                                     {"expected", claim.printed.value_or(claim.expected)},
                                     {"computed", verdict.computed},
                                     {"verdict", lower_case(verdict.word())}});
    }
    return document;
  }

  std::string text(Format format) const override {
    if (format != Format::kText) return verdict_table(verdicts, format);
    return fmt::format("{}\n{} ok, {} errata (known misprints in the source), {} failed, {} unknown\n",
                       verdict_table(verdicts, format), tally(Finding::kOk), tally(Finding::kErratum),
                       tally(Finding::kFailed), tally(Finding::kUnknown));
  }

  Status status() const override {
    if (tally(Finding::kFailed) > 0) return Status::kNo;
    return tally(Finding::kUnknown) > 0 ? Status::kLimit : Status::kDone;
  }
};

}  // namespace

Status run_verify(const Arguments& arguments, Caller& caller) {
  const std::vector<Claim> claims = chosen_claims(arguments, caller);
  announce_needs(claims, arguments.count.work_folder.has_value(), caller);
  VerifyReport report;
  report.verdicts = judge(claims, arguments, caller);
  const Status status = caller.show(report);
  for (const Verdict& verdict : report.verdicts) {
    if (!verdict.limit.empty()) caller.note(verdict.claim.command + ": " + verdict.limit);
  }
  return status;
}

}  // namespace pegs::library
