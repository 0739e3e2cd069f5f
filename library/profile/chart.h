// What a profile's charts are drawn with. Times span powers of ten, so their axes are logarithmic.
#pragma once

#include "library/profile/experiment.h"

namespace pegs::library::chart {

inline constexpr int kWidth = 760;
inline constexpr int kRow = 26;

std::string text_at(double x, double y, std::string_view style, std::string_view words);
std::string line(double from_x, double from_y, double to_x, double to_y, std::string_view style);
std::string dot(double x, double y, std::string_view style, int radius = 5);

// The powers of ten that hold every time of a study.
struct Decades {
  int first = 9, last = -9;

  explicit Decades(const Study& study);
  double fraction(double seconds) const;  // From 0 at the first to 1 at the last.
};

// Each draws from `y` down, and moves it on.
std::string dot_panel(const Study& study, int& y);
std::string curve_panel(const Study& study, int& y);

}  // namespace pegs::library::chart
