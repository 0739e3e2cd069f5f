// The command "verify": makes each claim's request, as any client would, and compares its fields with the
// figure.
#include <cmath>
#include <filesystem>
#include <map>

#include "commands/commands.h"
#include "commands/verify/verify.h"
#include "engine/puzzle.h"

namespace pegs::command {
namespace {

constexpr double kQuickSeconds = 0.5;

constexpr size_t kMostSavedBytes = size_t{256} << 20;

bool same_board(const std::string& wanted, const std::string& name, RequestContext& context) {
  const auto board = [&](const std::string& text) {
    const Problem problem = load_job({.board = text, .or_first_hole = true}, context).positions.front();
    return std::pair(problem->kind(), problem->board());
  };
  if (lower_case(wanted) == name.substr(0, name.find(':')) || lower_case(wanted) == name) return true;
  return board(wanted) == board(name);
}

// Empty if the words are a board's name or its diagram.
std::optional<std::vector<Claim>> claims_of_file(const std::string& words, RequestContext& context) {
  std::error_code ignored;
  const auto is_name = [&](const NamedBoard& board) {
    return board.name == lower_case(words.substr(0, words.find(':')));
  };
  if (words.empty() || std::ranges::any_of(named_boards(), is_name)) return std::nullopt;
  if (context.client().opens_files && words != "-" && !std::filesystem::exists(words, ignored))
    return std::nullopt;
  const Input input = read_input(words, context, kMostSavedBytes);
  const std::string name = input.name.empty() ? "the result" : input.name;
  if (const std::optional<Json> saved = saved_result_in(input)) return claims_in(*saved, name, context);
  if (words == "-" || input.bytes.find("\"schema\"") != std::string::npos)
    throw InputError(name + " is not the whole JSON of count, solve or pairs");
  return std::nullopt;
}

std::vector<Claim> chosen_claims(const Arguments& arguments, RequestContext& context) {
  const std::string& board = arguments.board.board;
  if (auto saved = claims_of_file(board, context)) return *std::move(saved);
  std::vector<Claim> claims = all_claims();
  if (!board.empty())
    std::erase_if(claims, [&](const Claim& claim) {
      return !same_board(board, claim.request.options.find("board")->second, context);
    });
  if (claims.empty()) throw InputError("there are no recorded figures for " + in_quotes(board));
  for (Claim& claim : claims)
    claim.computes = arguments.full || (!claim.only_in_full && claim.needs.seconds <= kQuickSeconds);
  std::ranges::stable_sort(
      claims, {}, [](const Claim& claim) { return std::pair(!claim.computes, claim.needs.seconds); });
  return claims;
}

void announce_needs(const std::vector<Claim>& claims, bool has_folder, RequestContext& context) {
  std::map<std::string, Needs> by_command;
  for (const Claim& claim : claims) {
    if (claim.computes) by_command[claim.command] = claim.needs;
  }
  Needs total;
  for (const auto& [command, needs] : by_command) total += needs;
  if (total.seconds < 60) return;
  context.note(format_message(
      "this takes about {} on two cores and up to {} of memory; a count that does not fit needs "
      "{}, or is shown as unknown",
      describe_seconds(total.seconds), describe_bytes(total.bytes), option("work_folder")));
  const auto on_disk = std::ranges::count_if(by_command, [](const auto& each) { return each.second.disk; });
  if (on_disk > 0 && !has_folder)
    context.note(format_message("{} went past that memory, to disk; give {}",
                                plural(on_disk, "recorded count"), option("work_folder")));
}

// The limits are the user's. A long count goes to a folder of its own if it would not fit in memory, and a
// saved one if there is a folder.
Request request_for(const Claim& claim, const Arguments& arguments, RequestContext& context) {
  Request request = claim.request;
  if (request.command == "replay") return request;
  for (const char* limit : {"threads", "memory", "time_limit"}) {
    request.options.erase(limit);
    const auto [first, last] = context.request().options.equal_range(limit);
    request.options.insert(first, last);
  }
  const u64 free_bytes = Run(context.watched(arguments.resources)).budget().left();
  const bool fits =
      claim.place.empty() && !claim.needs.disk && claim.needs.bytes <= static_cast<double>(free_bytes);
  if (request.command == "count" && arguments.work_folder && !fits) {
    const std::string name = claim.place.empty() ? replaced(claim.command, " ", "_") : "saved";
    request.options.emplace("work_folder", *arguments.work_folder + "/" + name);
    if (arguments.unshared) request.options.emplace("unshared", "");
  }
  return request;
}

struct Answer {  // NOLINT(bugprone-exception-escape): moving JSON does not throw.
  Json fields;
  std::string limit;  // If it reached one. A solver's bounds hold even so.
};

Answer answer_to(const Claim& claim, const Arguments& arguments, RequestContext& context) {
  Client client = context.client();
  client.write = nullptr;
  client.opens_files = false;
  client.on_progress = [&](const Client::Progress& inner) {
    context.on_progress({inner.stage, inner.fraction});
  };
  Answer answer;
  try {
    const Result result = run_request(
        request_for(claim, arguments, context), client,
        [&](Json fields) { answer.fields = std::move(fields); }, claim.enough_moves);
    if (result.status == Status::kLimit) answer.limit = answer.fields.at("reason");
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::kLimit) throw;
    answer.limit = error.what();
  }
  if (claim.whole && answer.fields.contains("pairs")) {  // A saved result's jumps are replayed instead.
    for (Json& finishes : answer.fields["pairs"]) {
      for (Json& pair : finishes) pair.erase("jumps");
    }
  }
  return answer;
}

Verdict judge(Claim claim, const Answer& answer) {
  Json computed = claim.found.value_or(pick(answer.fields, claim.field));
  if (claim.relation != Relation::kEqual && computed.is_number() &&
      (claim.relation == Relation::kAtLeast ? computed >= claim.expected : computed <= claim.expected))
    return {claim, Finding::kOk, computed};
  if (!answer.limit.empty()) return {.claim = claim, .finding = Finding::kUnknown, .limit = answer.limit};
  if (!claim.whole) computed = trimmed_like(computed, claim.expected);
  if (claim.one_in > 0)
    computed =
        Count(std::llround(1 / computed.get<double>() / static_cast<double>(claim.one_in)) * claim.one_in);
  claim.expected = typed_like(claim.expected, computed);
  if (claim.printed) claim.printed = typed_like(*claim.printed, computed);
  const auto found = differences(claim.expected, computed,
                                 claim.place.empty() ? claim.command + ": " + claim.field : claim.place);
  return {claim,
          !found.empty()  ? Finding::kFailed
          : claim.printed ? Finding::kErratum
                          : Finding::kOk,
          computed, found};
}

std::vector<Verdict> judge_all(const std::vector<Claim>& claims, const Arguments& arguments,
                               RequestContext& context) {
  std::map<std::tuple<std::string, decltype(Request::options), std::optional<int>>, Answer> answers;
  std::vector<Verdict> verdicts;
  for (const Claim& claim : claims) {
    if (!claim.computes || claim.found) {
      verdicts.push_back(claim.computes ? judge(claim, {}) : Verdict{claim, Finding::kNotChecked});
      continue;
    }
    const std::tuple question(claim.request.command, claim.request.options, claim.enough_moves);
    if (!answers.contains(question)) {
      context.begin(claim.command_for_people(),
                    static_cast<double>(verdicts.size()) / static_cast<double>(claims.size()));
      answers.emplace(question, answer_to(claim, arguments, context));
    }
    verdicts.push_back(judge(claim, answers[question]));
  }
  return verdicts;
}

}  // namespace

Status run_verify(const Arguments& arguments, RequestContext& context) {
  const std::vector<Claim> claims = chosen_claims(arguments, context);
  announce_needs(claims, arguments.work_folder.has_value(), context);
  VerifyReport report;
  report.verdicts = judge_all(claims, arguments, context);
  const Status status = context.show(report);
  for (std::string last; const Verdict& verdict : report.verdicts) {
    if (!verdict.limit.empty() && std::exchange(last, verdict.claim.command) != verdict.claim.command)
      context.note(verdict.claim.command_for_people() + ": " + verdict.limit);
  }
  return status;
}

}  // namespace pegs::command
