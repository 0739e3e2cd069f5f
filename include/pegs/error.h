// What every function of Pegs throws when it has no answer.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#pragma GCC visibility push(default)

namespace pegs::v1 {

class Error : public std::runtime_error {
 public:
  enum class Kind {
    kBadInput,
    kLimit,  // Memory, disk or time ran out, or plainly would.
    kCancelled,
    kFault,  // A cross-check failed: a bug or faulty hardware.
  };

  enum class Limit {
    kNone,
    kMemory,
    kDisk,
    kTime,
    kNodes,
    kSize,  // A fixed limit of Pegs' own.
  };

  struct Details {
    Limit limit = Limit::kNone;
    std::string cause;     // The message without its advice.
    std::string finished;  // When a limit stops a request about several starts: the output for the others.
  };

  Error(Kind kind, const std::string& message) : Error(kind, message, {Limit::kNone, message, ""}) {}
  Error(Kind kind, const std::string& message, const Details& details)
      : std::runtime_error(message), kind_(kind), details_(std::make_shared<Details>(details)) {}

  Kind kind() const { return kind_; }
  Limit limit() const { return details_->limit; }
  const std::string& cause() const { return details_->cause; }
  const std::string& finished() const { return details_->finished; }

 private:
  Kind kind_;
  std::shared_ptr<const Details> details_;  // Shared, since copying an exception must not throw.
};

}  // namespace pegs::v1

namespace pegs {
using namespace v1;  // NOLINT(google-build-using-namespace): the engine has its own types by these names.
}

#pragma GCC visibility pop
