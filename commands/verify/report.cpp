// The ways to write what "verify" found.
#include <fmt/format.h>

#include <map>

#include "commands/report/table.h"
#include "commands/verify/verify.h"

namespace pegs::command {
namespace {

const char* word_for(Finding finding) {
  return std::array{"ok", "erratum", "FAILED", "unknown", "not checked"}[static_cast<size_t>(finding)];
}

// A list or a whole result is too long for a cell, except in CSV.
std::string shown(const Json& typed, Format format) {
  const Json value = as_plain_json(typed);
  if (value.is_null()) return "";
  return value.is_structured() && format == Format::kCsv ? value.dump() : figure_in_words(value);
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
    const std::string figure = !claim.place.empty() ? claim.place
                               : claim.field.starts_with("results.0")
                                   ? claim.field.substr(std::min<size_t>(claim.field.size(), 10))
                                   : claim.field;
    table.add({claim.source, format == Format::kCsv ? claim.command : claim.command_for_people(),
               claim.one_in > 0 ? figure + ", 1 in" : figure,
               shown(claim.printed.value_or(claim.expected), format), shown(verdict.computed, format),
               word_for(verdict.finding)});
  }
  return table.render(format);
}

std::string difference_lines(const std::vector<Verdict>& verdicts) {
  std::string lines;
  for (const Verdict& verdict : verdicts) {
    for (const auto& [path, expected, computed] : verdict.differences) {
      lines += fmt::format("FAILED {}: {} has {}, and Pegs finds {}\n", printable(path), verdict.claim.source,
                           figure_in_words(expected), figure_in_words(computed));
    }
  }
  return lines;
}

// A row for each command; or if those are many, for each board.
std::string unchecked_table(const std::vector<Verdict>& verdicts) {
  constexpr size_t kMostCommands = 12;
  struct Row {
    size_t claims = 0;
    Needs needs;
  };
  std::map<std::string, std::vector<const Claim*>> by_command;
  for (const Verdict& verdict : verdicts) {
    if (verdict.finding == Finding::kNotChecked) by_command[verdict.claim.command].push_back(&verdict.claim);
  }
  if (by_command.empty()) return "";
  std::map<std::string, Row> rows;
  for (const auto& [command, claims] : by_command) {
    const Claim& claim = *claims.front();
    Row& row = rows[by_command.size() <= kMostCommands
                        ? claim.command_for_people()
                        : "verify " + claim.request.options.find("board")->second + " --full"];
    row.claims += claims.size();
    row.needs += claim.needs;
  }
  Table table({{"not checked"}, {"what would check them", kWords}, {"time on two cores"}, {"memory"}});
  for (const auto& [command, row] : rows) {
    const bool known = row.needs.bytes > 0;
    table.add({std::to_string(row.claims), "pegs " + command,
               known ? describe_seconds(row.needs.seconds) : "",
               known ? describe_bytes(row.needs.bytes) + (row.needs.disk ? " and disk" : "") : ""});
  }
  return table.render();
}

}  // namespace

Json VerifyReport::fields() const {
  Json document = json_document();
  for (const Verdict& verdict : verdicts) {
    const Claim& claim = verdict.claim;
    Json& figure =
        document["figures"].emplace_back(Json{{"source", claim.source},
                                              {"url", claim.url},
                                              {"command", claim.command},
                                              {"field", claim.place.empty() ? claim.field : claim.place},
                                              {"expected", claim.printed.value_or(claim.expected)},
                                              {"computed", verdict.computed},
                                              {"verdict", lower_case(word_for(verdict.finding))}});
    if (verdict.finding == Finding::kNotChecked && claim.needs.bytes > 0)
      figure.update({{"likely_seconds", claim.needs.seconds}, {"likely_memory_bytes", claim.needs.bytes}});
    for (const auto& [path, expected, computed] : verdict.differences)
      figure["differences"].push_back({{"field", path}, {"expected", expected}, {"computed", computed}});
  }
  return document;
}

std::string VerifyReport::text(Format format) const {
  if (format != Format::kText) return verdict_table(verdicts, format);
  std::vector<Verdict> exceptions = verdicts;
  std::erase_if(exceptions, [](const Verdict& one) {
    return one.finding == Finding::kOk || one.finding == Finding::kNotChecked;
  });
  const auto tally = [&](Finding finding) {
    return std::ranges::count(verdicts, finding, &Verdict::finding);
  };
  std::vector<std::string> parts{
      exceptions.empty() ? "" : verdict_table(exceptions, format), difference_lines(verdicts),
      unchecked_table(verdicts),
      fmt::format("{} ok, {} errata (known misprints in the source), {} failed, {} unknown, {} not checked\n",
                  tally(Finding::kOk), tally(Finding::kErratum), tally(Finding::kFailed),
                  tally(Finding::kUnknown), tally(Finding::kNotChecked))};
  std::erase(parts, "");
  return joined(parts, "\n");
}

Status VerifyReport::status() const {
  const auto any = [&](Finding finding) {
    return std::ranges::count(verdicts, finding, &Verdict::finding) > 0;
  };
  return any(Finding::kFailed) ? Status::kNo : any(Finding::kUnknown) ? Status::kLimit : Status::kDone;
}

}  // namespace pegs::command
