// What "verify" found, and the ways to write it.
#pragma once

#include "commands/report/differences.h"
#include "commands/request/report.h"
#include "commands/verify/claims.h"

namespace pegs::command {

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
