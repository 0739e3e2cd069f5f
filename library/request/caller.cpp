#include "library/request/caller.h"

#include "enumerate/core/machine.h"
#include "words/option.h"

namespace pegs::library {

Resources Caller::resources(Resources limits) {
  limits.observer = this;
  if (limits.memory && client_.whole_process) limits.memory_in_use = resident_memory();
  return limits;
}

void Caller::begin(std::string task, double tasks_done) {
  progress_ = {std::move(task), tasks_done};
  if (client_.on_progress) client_.on_progress(progress_);
}

void Caller::on_progress(const Progress& progress) {
  progress_.stage = progress.stage;
  progress_.fraction = progress.fraction;
  if (client_.on_progress) client_.on_progress(progress_);
}

void Caller::write(const std::string& text) {
  if (client_.write) return client_.write(text);
  result_.output += text;
}

void Caller::note(const std::string& text) {
  if (client_.note) return client_.note(in_own_words(text));
  result_.notes.push_back(in_own_words(text));
}

std::string Caller::in_own_words(std::string_view message) const {
  if (client_.spelling) return spelled(message, client_.spelling);
  return spelled(message, [](const std::string& name, const std::string& value) {
    return "'" + name + (value.empty() ? "" : "=") + value + "'";
  });
}

Result Caller::finish(Status status) {
  result_.status = status;
  return std::move(result_);
}

void translating_errors(const Caller& caller, absl::FunctionRef<void()> work) {
  try {
    work();
  } catch (const InputError& error) {
    throw Error(Error::Kind::kBadInput, caller.in_own_words(error.what()));
  } catch (const LimitReached& error) {
    throw Error(Error::Kind::kLimit, caller.in_own_words(error.what()));
  } catch (const std::bad_alloc&) {
    throw Error(Error::Kind::kLimit, "the system ran out of memory");
  } catch (const Interrupted& error) {
    throw Error(Error::Kind::kCancelled, error.what());
  } catch (const CheckFailed& error) {
    throw Error(Error::Kind::kFault, error.what());
  }
}

}  // namespace pegs::library
