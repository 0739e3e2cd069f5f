// A profile's charts, as SVG. Every shape carries its own attributes, since office programs ignore most CSS.
#pragma once

#include "bench/profile/experiment.h"

namespace pegs::command {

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
