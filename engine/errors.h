// The ways in which a job ends without an answer. Each has its own exit code in the program.
#pragma once

#include <memory>
#include <stdexcept>

#include "engine/messages/messages.h"

namespace pegs {

// The board, a hole or an option makes no sense. The message names the cause. Here and below, `what` spells
// its options as flags, and the parts are shared, since copying an exception must not throw.
class InputError : public std::runtime_error {
 public:
  [[gnu::noinline]] explicit InputError(const Message& message)
      : std::runtime_error(message.spelled()), message_(std::make_shared<Message>(message)) {}

  const Message& message() const { return *message_; }

 private:
  std::shared_ptr<const Message> message_;
};

// kSize is a fixed limit of Pegs' own. kTimeSlice is one start's part of the time limit.
enum class LimitKind { kMemory, kDisk, kTime, kNodes, kSize, kTimeSlice };

// A limit was reached, or plainly would be. The answer is unknown.
class LimitReached : public std::runtime_error {
 public:
  [[gnu::noinline]] LimitReached(LimitKind kind, const Message& cause, const Message& advice = {})
      : std::runtime_error(whole(cause, advice).spelled()),
        kind_(kind),
        cause_(std::make_shared<Message>(cause)),
        advice_(std::make_shared<Message>(advice)) {}

  // As a memo of the user's own may throw it.
  explicit LimitReached(const Message& cause) : LimitReached(LimitKind::kSize, cause) {}

  LimitKind kind() const { return kind_; }
  const Message& cause() const { return *cause_; }
  const Message& advice() const { return *advice_; }
  Message message() const { return whole(cause(), advice()); }

 private:
  static Message whole(const Message& cause, const Message& advice) {
    return advice.empty() ? cause : cause + "; " + advice;
  }

  LimitKind kind_;
  std::shared_ptr<const Message> cause_, advice_;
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
