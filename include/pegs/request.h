// The one way in: a request, and its result. The `pegs` program, its server and its `verify` all come this
// way, so whatever they can do, a caller of `ask` can. docs/library.md has an example.
#pragma once

#include <pegs/error.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace pegs::v1 {

struct Request {
  std::string command;  // Such as "count".

  // Such as {"board", "english"}. `commands` lists them. A switch has an empty value, and a list is an option
  // that is given several times.
  std::multimap<std::string, std::string> options;
};

struct Result {
  enum class Status {
    kDone,
    kNo,     // An impossible position, an illegal jump, or a figure that did not verify.
    kLimit,  // The output says which limit left the answer unknown.
  };

  Status status = Status::kDone;
  std::string output;              // Text, or the format that the request chose. Empty with Client::write.
  std::vector<std::string> notes;  // Remarks that are not part of the result. Empty with Client::note.
};

// The processes that share one count, each of which makes the same request. The first gets the output.
class Ranks {
 public:
  struct Send {
    int peer;
    const void* data;
    std::size_t bytes;
  };
  struct Receive {
    int peer;
    void* data;
    std::size_t bytes;
  };

  virtual ~Ranks() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;
  virtual int on_this_machine() const = 0;

  // Returns once all are complete. The messages from one process to another are matched in order. Only the
  // thread that called `ask` calls it.
  virtual void exchange(const std::vector<Send>& sends, const std::vector<Receive>& receives) = 0;
};

// Keeps the tables that "hints" builds, so that a game's later hints take no time. Threads may share it.
class HintTables {
 public:
  explicit HintTables(std::size_t most);

 private:
  friend struct HintAccess;
  struct State;
  std::shared_ptr<State> state_;
};

// Whoever is asking. Everything here may be left as it is.
struct Client {
  struct Progress {
    std::string task;       // Such as "start d4 (7 of 7)", where there are several.
    double tasks_done = 0;  // A fraction, from 0 to 1.
    std::string stage;
    double fraction = 0;                                // Of the stage.
    std::optional<double> seconds_left = std::nullopt;  // In the stage, once its rate is known.
  };

  // Called from any of the job's threads, but never from two at once.
  std::function<void(const Progress&)> on_progress;

  // Polled often, from all of the job's threads at once. Returning true throws Error::Kind::kCancelled.
  std::function<bool()> cancelled;

  // These take the output and the notes as they come.
  std::function<void(const std::string&)> write;
  std::function<void(const std::string&)> note;

  // How a message writes an option, whose value may be empty. The usual way is 'only=solutions'.
  std::function<std::string(const std::string& name, const std::string& value)> spelling;

  // Whether "board", "goal", "moves", "known" and "positions" name files, with "-" for standard input. If
  // not, they hold the text.
  bool opens_files = false;

  // Whether the job has the process to itself. Then "memory" bounds all of it, and JSON has its costs.
  bool whole_process = false;

  // For "profile", whose runs otherwise share this process and its heap: hands the task to `run_profile_task`
  // in a fresh process, and gives back what that returned, or nothing if the system killed it.
  std::function<std::optional<std::string>(const std::string& task)> isolate;

  Ranks* ranks = nullptr;
  std::optional<HintTables> hint_tables;

  // Seconds from any fixed moment, for time limits and the times that are reported. It is polled as
  // `cancelled` is. A test can set it, and need not wait.
  std::function<double()> clock;
};

// Throws Error.
Result ask(const Request& request, const Client& client = {});

// Throws the Error that `ask` would for the options and the board, at no cost. It reads any input.
void check(const Request& request, const Client& client = {});

// {"schema": 1, "error": {"kind": …, "message": …}}, on one line.
std::string error_json(const Error& error);

// Runs one timed task of "profile" in this process, and returns its result. See Client::isolate.
std::string run_profile_task(const std::string& task);

struct OptionHelp {
  enum class Kind { kSwitch, kValue, kList };

  std::string name;
  Kind kind = Kind::kValue;
  std::string shape;  // Such as "N" or "on|off".
  std::string help;
  std::string group;  // A heading for the help. "Programs" marks what a person at a shell has no use for.
  bool required = false;
};

struct CommandHelp {
  std::string name;
  std::string summary;
  std::vector<OptionHelp> options;
};

std::vector<CommandHelp> commands();

// What the machine, and any container round this process, can give now.
std::uint64_t free_memory();

// "MAJOR.MINOR.PATCH (commit 1a2b3c4d5e6f, GNU 12.2.0)"
std::string version_in_full();

}  // namespace pegs::v1

#pragma GCC visibility pop
