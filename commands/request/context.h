// What a command needs of the client while it answers one request: its limits, its progress line and its
// output.
#pragma once

#include <pegs/request.h>

#include <algorithm>
#include <map>
#include <optional>

#include "commands/request/report.h"

namespace pegs::command {

// The same for every name of a file. Empty if there is no such file, or if it is a device such as /dev/null
// or a terminal, which may serve for several.
std::string identity_of(const std::string& name);
std::string identity_of(int descriptor);

// The files that one request reads and writes, so that it writes over none of the others, by whatever name.
class FileUses {
 public:
  // Whichever of two uses that clash comes second throws InputError.
  void add_input(int descriptor, const std::string& name);
  void add_output(const std::string& identity, const Message& option);

 private:
  void refuse_both(const std::string& identity) const;

  std::map<std::string, Message> inputs_, outputs_;  // By identity.
};

// Estimates the time that a job still needs, from the rate of its progress so far.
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

class RequestContext : public Observer {
 public:
  // With `take_fields` there is no text: it gets each report's fields.
  RequestContext(const Request& request, const Client& client, std::function<void(Json)> take_fields = {})
      : request_(request), client_(client), take_fields_(std::move(take_fields)) {}

  void choose_format(Format format, bool one_line) { format_ = format, one_line_ = one_line; }
  bool prints_json() const { return format_ == Format::kJson && !takes_fields(); }
  bool one_line() const { return one_line_; }
  bool takes_fields() const { return take_fields_ != nullptr; }

  const Request& request() const { return request_; }
  const Client& client() const { return client_; }
  FileUses& files() { return files_; }

  // The limits, watched by this object.
  Resources watched(Resources limits);

  // The same, with fewer threads and a note if their buffers would not fit.
  Resources resources(Resources limits);

  // Starts one of several pieces of work, such as "start d4 (7 of 7)".
  void begin(std::string task, double tasks_done);

  // Gives the report in the caller's form, and returns its status. If a limit stopped some starts, it throws
  // an Error that carries the output.
  Status show(const Report& report);

  // The same for a short answer that needs no Report. A command that has only JSON gives no text.
  Status show_fields(Json fields, std::string text = "");
  void show_line(Json fields);  // One of many objects, which take a line each.

  // For a report whose text comes in parts, as the work goes on. JSON waits for the whole.
  void show_early(absl::FunctionRef<std::string(Format)> text);

  // For the commands whose rows come by the million, and are written without a report for each.
  void write(const std::string& text);
  void write_fields(Json fields) { take_fields_(std::move(fields)); }

  // Gives the output to the file that an option asks for. The report then comes as a note.
  void give_output_to(const Message& option);
  void write_file(const std::string& bytes);

  void note(const Message& message) override;

  // A message with its options in the caller's spelling. One that enters the output must pass through here.
  std::string spell_options(const Message& message) const;

  LimitReached spell_options(const LimitReached& limit) const {
    return {limit.kind(), spell_options(limit.cause()), spell_options(limit.advice())};
  }

  Result finish(Status status);

  void on_progress(const Progress& progress) override;
  bool cancelled() const override { return client_.cancelled && client_.cancelled(); }
  double now() const override { return client_.clock ? client_.clock() : steady_seconds(); }

 private:
  std::string as_output(Json fields);
  void conclude(const std::string& output);

  const Request& request_;
  const Client& client_;
  std::function<void(Json)> take_fields_;
  Format format_ = Format::kJson;
  bool one_line_ = false;
  Client::Progress progress_;
  Result result_;
  FileUses files_;
  std::optional<std::string> displaced_;  // The report so far, if a file has the output.
  TimeLeft time_left_;
  bool ends_soon_ = false;  // By its time limit.
  bool said_long_ = false;
  double began_ = RequestContext::now();
};

Error::Limit public_kind(const LimitReached& limit);

// Runs `work`, and turns the engine's exceptions into Error.
void translating_errors(const RequestContext& context, absl::FunctionRef<void()> work);

}  // namespace pegs::command
