// Whoever made the request, as a command sees them: their limits, their progress line and their output.
#pragma once

#include <pegs/request.h>

#include "library/request/arguments.h"

namespace pegs::library {

using Status = Result::Status;

class Caller : public Observer {
 public:
  Caller(const Request& request, const Client& client) : request_(request), client_(client) {}

  const Request& request() const { return request_; }
  const Client& client() const { return client_; }

  // The limits, watched by this object, less the memory that a whole process takes already.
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
};

// Runs `work`, and turns the engine's exceptions into Error.
void translating_errors(const Caller& caller, absl::FunctionRef<void()> work);

}  // namespace pegs::library
