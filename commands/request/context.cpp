#include "commands/request/context.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/errors.h"

namespace pegs::command {
namespace {

using FileStatus = struct stat;

std::string identity_in(const FileStatus& status) {
  return S_ISCHR(status.st_mode) ? "" : fmt::format("{}:{}", status.st_dev, status.st_ino);
}

constexpr double kLongJobSeconds = 600;

// How long a rate is measured before it is shown, and before a job is called long. A sweep's first levels are
// slow for their size.
constexpr double kSecondsToShow = 0.5;
constexpr double kSecondsToWarn = 3;

// A fork copies oneTBB's locks as they are, but not the threads that would release them. One thread needs
// none.
bool forked_after_a_job() {
  static const pid_t first_process = getpid();
  return getpid() != first_process;
}

}  // namespace

std::string identity_of(const std::string& name) {
  FileStatus status{};
  return stat(name.c_str(), &status) == 0 ? identity_in(status) : "";
}

std::string identity_of(int descriptor) {
  FileStatus status{};
  return fstat(descriptor, &status) == 0 ? identity_in(status) : "";
}

void FileUses::add_input(int descriptor, const std::string& name) {
  FileStatus status{};
  if (fstat(descriptor, &status) != 0 || S_ISSOCK(status.st_mode)) return;  // A socket goes both ways.
  refuse_both(inputs_.emplace(identity_in(status), name).first->first);
}

void FileUses::add_output(const std::string& identity, const Message& option) {
  if (identity.empty()) return;
  if (const auto [other, is_new] = outputs_.emplace(identity, option); !is_new)
    throw InputError(
        format_message("{} and {} name the same file; give each its own", other->second, option));
  refuse_both(identity);
}

void FileUses::refuse_both(const std::string& identity) const {
  if (!inputs_.contains(identity) || !outputs_.contains(identity)) return;
  throw InputError(format_message("{} would write over {}, which this run reads; choose another name",
                                  outputs_.at(identity), inputs_.at(identity)));
}

Resources RequestContext::watched(Resources limits) {
  if (forked_after_a_job()) limits.threads = 1;
  limits.observer = this;
  limits.whole_process = client_.whole_process;
  ends_soon_ = limits.time_limit && *limits.time_limit <= kLongJobSeconds;
  return limits;
}

Resources RequestContext::resources(Resources limits) {
  const int wanted = limits.threads.value_or(usable_cores());
  if (wanted > kMostThreads || forked_after_a_job()) return watched(limits);
  limits.threads = threads_that_fit(limits);
  if (*limits.threads < wanted)
    note(fmt::format("using {} and not {}, to leave room in the memory", plural(*limits.threads, "thread"),
                     wanted));
  return watched(limits);
}

void RequestContext::begin(std::string task, double tasks_done) {
  progress_ = {std::move(task), tasks_done};
  if (client_.on_progress) client_.on_progress(progress_);
}

void RequestContext::on_progress(const Progress& progress) {
  progress_.stage = progress.stage;
  progress_.fraction = progress.fraction;
  const auto left = time_left_.update(progress_, now() - began_);
  progress_.seconds_left =
      left && left->watched >= kSecondsToShow ? std::optional(left->stage) : std::nullopt;
  const bool is_long = left && left->watched >= kSecondsToWarn && left->job > kLongJobSeconds;
  if (is_long && !ends_soon_ && !std::exchange(said_long_, true)) {
    note(fmt::format("this is a long job: by its forecast, about {} more{}", describe_seconds(left->job),
                     progress_.task.empty() ? " in this stage (" + progress_.stage + ")" : ""));
  }
  if (client_.on_progress) client_.on_progress(progress_);
}

// Empty if the caller takes the fields themselves.
std::string RequestContext::as_output(Json fields) {
  if (!takes_fields()) return to_text(fields, one_line_);
  write_fields(std::move(fields));
  return "";
}

void RequestContext::conclude(const std::string& output) {
  if (!output.empty()) write(output);
  if (displaced_) note(displaced_->substr(0, displaced_->find_last_not_of('\n') + 1));
}

Status RequestContext::show(const Report& report) {
  std::string output;
  if (client_.ranks == nullptr || client_.ranks->rank() == 0)
    output = format_ == Format::kJson ? as_output(report.fields()) : report.text(format_);
  if (report.unfinished) throw report.unfinished->error(output);
  conclude(output);
  return report.status();
}

Status RequestContext::show_fields(Json fields, std::string text) {
  if (format_ == Format::kJson) text = as_output(std::move(fields));
  conclude(text);
  return Status::kDone;
}

void RequestContext::show_line(Json fields) {
  one_line_ = true;
  show_fields(std::move(fields));
}

void RequestContext::show_early(absl::FunctionRef<std::string(Format)> text) {
  if (format_ != Format::kJson) write(text(format_));
}

void RequestContext::write(const std::string& text) {
  if (!displaced_) return write_file(text);
  *displaced_ += text;
}

void RequestContext::give_output_to(const Message& option) {
  if (displaced_ || format_ != Format::kText) {
    throw InputError(format_message("{} cannot share the output with {}; name a file", option,
                                    displaced_ ? "another file" : "the result"));
  }
  displaced_.emplace();
}

void RequestContext::write_file(const std::string& bytes) {
  if (client_.write) return client_.write(bytes);
  result_.output += bytes;
}

void RequestContext::note(const Message& message) {
  if (client_.ranks != nullptr && client_.ranks->rank() != 0) return;
  if (client_.note) return client_.note(spell_options(message));
  result_.notes.push_back(spell_options(message));
}

std::string RequestContext::spell_options(const Message& message) const {
  if (client_.spelling) return message.spelled(client_.spelling);
  return message.spelled([](const std::string& name, const std::string& value) {
    return "'" + name + (value.empty() ? "" : "=") + value + "'";
  });
}

Result RequestContext::finish(Status status) {
  result_.status = status;
  return std::move(result_);
}

Error::Limit public_kind(const LimitReached& limit) {
  using enum Error::Limit;
  return std::array{kMemory, kDisk, kTime, kNodes, kSize, kTime}[static_cast<size_t>(limit.kind())];
}

void translating_errors(const RequestContext& context, absl::FunctionRef<void()> work) {
  try {
    work();
  } catch (const InputError& error) {
    throw Error(Error::Kind::kBadInput, context.spell_options(error.message()));
  } catch (const LimitReached& error) {
    throw Error(Error::Kind::kLimit, context.spell_options(error.message()),
                {public_kind(error), context.spell_options(error.cause())});
  } catch (const std::bad_alloc&) {
    const std::string cause = "the system ran out of memory";
    throw Error(Error::Kind::kLimit, cause, {Error::Limit::kMemory, cause});
  } catch (const Interrupted& error) {
    throw Error(Error::Kind::kCancelled, error.what());
  } catch (const CheckFailed& error) {
    throw Error(Error::Kind::kFault, error.what());
  }
}

}  // namespace pegs::command
