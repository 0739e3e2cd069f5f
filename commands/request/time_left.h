// Estimates the time that a job still needs, from the rate of its progress so far.
#pragma once

#include <pegs/request.h>

#include <algorithm>
#include <optional>

namespace pegs::command {

class TimeLeft {
 public:
  struct Estimate {
    double stage;    // Seconds until the present stage ends.
    double job;      // The same for the whole job, as far as its finished tasks show.
    double watched;  // For how many seconds the rate has been measured.
  };

  // `seconds` is the job's time so far. Empty until the stage has made enough progress to measure.
  std::optional<Estimate> update(const Client::Progress& now, double seconds) {
    if (now.stage != first_.stage || now.task != first_.task || first_.fraction == 0) {
      first_ = now;
      began_ = seconds;
    }
    const double done = now.fraction - first_.fraction;
    if (done <= 0) return std::nullopt;
    const double stage = (seconds - began_) * (1 - now.fraction) / done;
    const double by_tasks = now.tasks_done > 0 ? began_ / now.tasks_done - seconds : 0;
    return Estimate{stage, std::max(stage, by_tasks), seconds - began_};
  }

 private:
  Client::Progress first_;  // Of the present stage.
  double began_ = 0;
};

}  // namespace pegs::command
