// The ways to write a profile.
#pragma once

#include "bench/profile/experiment.h"
#include "commands/report/json.h"
#include "commands/report/output_file.h"
#include "commands/report/table.h"

namespace pegs::command {

struct TraceSummary {
  u64 look_ups = 0, stores = 0;
  std::string xxh3;  // Of the whole file: 64 bits, as 16 hexadecimal digits.
};

// Throws InputError unless the studies are one count, on a board whose keys leave the top bit free.
TraceSummary write_trace(std::span<const Study> studies, const Resources& limits, OutputFile& file);

struct Machine {
  std::string date, processor, instruction_set;
  int cores = 1;

  std::string in_words() const;
};

struct ProfileReport : Report {
  Job job;
  std::vector<Study> studies;
  std::optional<TraceSummary> trace;
  Machine machine;
  std::string command;  // As it would be typed at a shell.
  bool by_level = false;
  bool with_html = false;  // Whether the fields include the web page, and the CSV's cells.

  ProfileReport(Job given, const Arguments& arguments, OutputFile& trace_file, RequestContext& context);
  Json fields() const override;
  std::string text(Format format) const override;  // What follows the studies' own.
  Status status() const override;
  std::string drawing() const { return job.drawing_of_starts(!job.several); }
};

// The table that shows a metric. Plain text has only the first.
enum class Section { kWork, kSplit, kMemory, kInside, kNone };

// A form is empty if the metric is not known or does not apply.
struct Metric {
  std::string column;  // In CSV. Some metrics have none.
  std::string path;    // In JSON, as a pointer. Some have none.
  Json json;
  std::string exact, readable;
  Section section = Section::kNone;
  const char* title = "";
  const char* meaning = "";
};

// Always the same ones, in the order of the CSV's columns.
std::vector<Metric> metrics_of(const std::string& start, const Experiment& experiment, const Trial& trial);

// Without their values.
std::vector<Metric> all_metrics();

// Up to three lines: who won, by how much, and where the others lost.
std::vector<std::string> summary(const Experiment& experiment);

// The runs that were stopped, what a memo saves, and any warning.
std::vector<std::string> remarks(const Experiment& experiment);

std::vector<std::string> verdict(const Experiment& experiment);  // Both of those.
std::string answer_in_words(const Experiment& experiment);
std::string method_in_words();
std::string ratio_text(const Ratio& ratio);  // "1.88 (1.29 to 2.75)"

// With their titles. The first has the main figures, apart from the times.
std::vector<std::pair<std::string, Table>> study_tables(const Study& study, bool by_level);

// Text, Markdown and CSV are written in parts, as the studies finish.
std::string opening_text(const ProfileReport& report, Format format);
std::string study_text(const Study& study, Format format, bool by_level);
std::string csv_heading(bool by_level);
std::string csv_rows(const Study& study, const Experiment& experiment, bool by_level);

std::string profile_svg(const ProfileReport& report);
std::string profile_html(const ProfileReport& report);

// An SVG that grows downward.
class Chart {
 public:
  static constexpr int kWidth = 760, kRow = 24;
  static constexpr const char *kInk = "#23211d", *kFaint = "#6b665c";

  // Each draws below what is there.
  void heading(std::string_view words, const char* colour = kInk);
  void bars(const Experiment& experiment, double longest_seconds);  // A bar for each time, in its parts.
  void curves(const Study& study);                         // The time against the first thing that varies.
  bool time_against_memory(const Experiment& experiment);  // False if too few peaks are known.

  // A file has a namespace and a white ground. Within a page, it has neither.
  std::string svg(std::string_view title, bool as_file) const;

  void text(double x, double y, std::string_view words, const char* anchor = "start",
            const char* colour = kInk, int size = 13);
  void line(double from_x, double from_y, double to_x, double to_y, const char* colour, bool dashed = false);
  void grid_line(double from_x, double from_y, double to_x, double to_y);
  void dot(double x, double y, const char* colour, bool hollow = false);

 private:
  void box(double x, double y, double width, const char* colour);

  std::string shapes_;
  double bottom_ = 4;
};

}  // namespace pegs::command
