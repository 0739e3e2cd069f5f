// The ways in which a job ends without an answer. Each has its own exit code in the program.
#pragma once

#include <stdexcept>
#include <string>

namespace pegs {

// The board, a hole or an option makes no sense. The message names the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// kSize is a fixed limit of Pegs' own. kTimeSlice is one start's part of the time limit.
enum class LimitKind { kMemory, kDisk, kTime, kNodes, kSize, kTimeSlice };

// A limit was reached, or plainly would be. The answer is unknown.
class LimitReached : public std::runtime_error {
 public:
  LimitReached(LimitKind kind, const std::string& cause, const std::string& advice = "")
      : std::runtime_error(advice.empty() ? cause : cause + "; " + advice),
        kind_(kind),
        cause_size_(cause.size()) {}

  // As a memo of the user's own may throw it.
  explicit LimitReached(const std::string& cause) : LimitReached(LimitKind::kSize, cause) {}

  LimitKind kind() const { return kind_; }
  std::string cause() const { return {what(), cause_size_}; }
  std::string advice() const { return what()[cause_size_] == 0 ? "" : what() + cause_size_ + 2; }

 private:
  LimitKind kind_;
  size_t cause_size_;
};

// The caller asked the job to stop.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

// A method's own cross-check failed: a bug or faulty hardware. No figure is reported.
class CheckFailed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace pegs
