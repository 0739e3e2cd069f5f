// Tells a long job from its first seconds, so that its user need not wait to find out.
#pragma once

#include <pegs/request.h>

#include <optional>

namespace pegs::library {

class LongJob {
 public:
  static constexpr double kLongSeconds = 600;

  // Gives the seconds that are left, the first time that they seem to be that many.
  std::optional<double> see(const Client::Progress& now, double seconds) {
    if (now.stage != first_.stage || now.task != first_.task || first_.fraction == 0) {
      first_ = now;
      began_ = seconds;
    }
    const double done = now.fraction - first_.fraction;
    if (told_ || seconds - began_ < kWatchSeconds || done <= 0) return std::nullopt;
    const double stage_left = (seconds - began_) * (1 - now.fraction) / done;
    const double left = std::max(stage_left, now.tasks_done > 0 ? began_ / now.tasks_done - seconds : 0);
    told_ = left > kLongSeconds;
    return told_ ? std::optional(left) : std::nullopt;
  }

 private:
  static constexpr double kWatchSeconds = 3;  // Small levels are slow for their size.

  Client::Progress first_;  // Of the present stage.
  double began_ = 0;
  bool told_ = false;
};

}  // namespace pegs::library
