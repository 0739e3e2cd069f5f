// Whoever made the request, as a command sees them: their limits, their progress line and their output.
#pragma once

#include <pegs/request.h>

#include "library/request/arguments.h"
#include "library/request/long_job.h"

namespace pegs::library {

using Status = Result::Status;

class Caller : public Observer {
 public:
  Caller(const Request& request, const Client& client) : request_(request), client_(client) {}

  const Request& request() const { return request_; }
  const Client& client() const { return client_; }

  // The limits, watched by this object.
  Resources watched(Resources limits);

  // The same, with fewer threads and a note if their buffers would not fit.
  Resources resources(Resources limits);

  // Starts one of several pieces of work, such as "start d4 (7 of 7)".
  void begin(std::string task, double tasks_done);

  void write(const std::string& text);
  void note(const std::string& text);

  // A message with its options in the caller's spelling. One that enters the output must pass through here.
  std::string in_own_words(std::string_view message) const;

  Result finish(Status status);

  void on_progress(const Progress& progress) override;
  bool cancelled() const override { return client_.cancelled && client_.cancelled(); }

 private:
  const Request& request_;
  const Client& client_;
  Client::Progress progress_;
  Result result_;
  LongJob long_job_;
  bool ends_soon_ = false;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

// Runs `work`, and turns the engine's exceptions into Error.
void translating_errors(const Caller& caller, absl::FunctionRef<void()> work);

}  // namespace pegs::library
