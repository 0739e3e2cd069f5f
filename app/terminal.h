// The program's side of a running job: the progress line, and Ctrl-C.
#pragma once

#include <chrono>
#include <string>

#include "app/arguments.h"

namespace pegs::app {

// From now on Ctrl-C cancels jobs. If the program has not ended 0.7 s later, it exits with 130 anyway.
void catch_interrupts();

// Writes results to standard output. Throws LimitReached if they cannot be written.
void print(std::string_view text);

// Writes a line that is not a result to standard error.
void note(std::string_view text);

class Terminal : public Observer {
 public:
  explicit Terminal(const Arguments& arguments, bool speaks = true);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() override { clear(); }

  // The user's limits, less the memory that the program itself takes.
  Resources resources();

  // Starts a new piece of work, such as "start d4 (7 of 7)".
  void begin(std::string task);
  void clear();

  void on_progress(const Progress& progress) override;
  bool cancelled() const override;

 private:
  using Clock = std::chrono::steady_clock;

  Resources resources_;
  bool rewrites_line_;
  bool shows_progress_;
  bool line_shown_ = false;
  std::string task_;
  std::string stage_;
  double first_fraction_ = 0;
  Clock::time_point stage_began_;
  Clock::time_point next_line_ = Clock::now() + std::chrono::seconds(1);
};

}  // namespace pegs::app
