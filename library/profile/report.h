// The ways to write a profile.
#pragma once

#include "library/profile/experiment.h"
#include "library/report/json.h"
#include "library/report/table.h"

namespace pegs::library {

inline constexpr std::array kHardware{"cycles", "instructions", "cache_misses", "branch_misses"};

inline constexpr std::string_view kRatioNote =
    "A ratio to the best is of set-up and search together, with a 98% interval from the runs of each round. "
    "If "
    "the interval reaches 1, it is a tie.";

struct Machine {
  std::string date, processor, instruction_set;
  int cores = 1;

  static Machine this_one();
  std::string in_words() const;
};

struct ProfileReport : Report {
  Job job;
  std::vector<Study> studies;
  Machine machine;
  std::string command;  // As it would be typed at a shell.
  bool by_level = false;
  bool with_html = false;  // Whether the fields include the web page.

  ProfileReport(Job given, const Arguments& arguments, Caller& caller);
  Json fields() const override;
  std::string text(Format format) const override;  // What follows the studies' own.
  Status status() const override;
  std::string drawing() const { return job.drawing_of_starts(!job.several); }
};

// A figure that says why a strategy did as it did. The name is the same in JSON and CSV.
struct Reason {
  enum class Kind { kCount, kNumber, kFraction };

  const char* name;
  const char* title;
  Kind kind;
  std::optional<double> value;  // Empty if the strategy has no such figure.

  std::string exact() const;
  std::string readable() const;
};

// Always the same ones, in the same order.
std::vector<Reason> reasons(const Experiment& experiment, const Trial& trial);

// A paragraph for each point: what a memo saves, who won, and where each of the others lost its time.
std::vector<std::string> verdict(const Experiment& experiment);
std::string times_text(double ratio);
std::string interval_text(const Ratio& ratio);

bool has_hardware_counters(const std::vector<Study>& studies);

std::vector<std::pair<std::string, Table>> study_tables(const Study& study,
                                                        bool by_level);  // With their titles.
Table starts_table(const std::vector<Study>& studies);

// Text, Markdown and CSV are written in parts, as the studies finish.
std::string opening_text(const ProfileReport& report, Format format);
std::string study_text(const Study& study, Format format, bool by_level);
std::string csv_heading(bool by_level);
std::string csv_rows(const Study& study, const Experiment& experiment, bool by_level);

std::string profile_svg(const ProfileReport& report);
std::string profile_html(const ProfileReport& report);

}  // namespace pegs::library
