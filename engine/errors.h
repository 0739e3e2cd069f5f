// The ways in which a job ends without an answer. Each has its own exit code in the program.
#pragma once

#include <stdexcept>

namespace pegs {

// The board, a hole or an option makes no sense. The message names the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A limit of memory, disk, nodes or time was reached, or plainly would be. The answer is unknown.
class LimitReached : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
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
