// What every function of Pegs throws when it has no answer.
#pragma once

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

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

}  // namespace pegs::v1

namespace pegs {
using namespace v1;  // NOLINT(google-build-using-namespace): the engine has its own types by these names.
}

#pragma GCC visibility pop
