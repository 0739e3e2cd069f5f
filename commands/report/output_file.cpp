#include "commands/report/output_file.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "commands/report/json.h"
#include "enumerate/sweep/folder/work_folder.h"

namespace pegs::command {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPartialSuffix = ".pegs-partial";

void refuse_other_formats(const std::string& kind, const fs::path& name) {
  const std::string ending = lower_case(name.extension().string());
  for (const char* other :
       {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".pdf", ".eps", ".svgz"}) {
    if (ending == other)
      throw InputError(format_message("{} writes no such file, so its name must not end in {}; use .{}",
                                      option(kind), ending, kind));
  }
}

fs::path folder_of(const fs::path& name) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(name, ignored).parent_path(), ignored);
}

// As /dev/stderr and /dev/fd/3 do. Whoever opened that file keeps it, so it must not be replaced.
bool leads_to_descriptor(const std::vector<fs::path>& names) {
  return std::ranges::any_of(names, [](const fs::path& name) {
    const fs::path folder = folder_of(name);
    return folder.string().starts_with("/proc/") && folder.filename() == "fd";
  });
}

}  // namespace

OutputFile::OutputFile(const std::string& kind, const std::optional<std::string>& name,
                       RequestContext& context)
    : option_(kind == "table" ? "the table" : option(kind)), name_(name.value_or("")), context_(context) {
  if (!name) return;
  if (name_.empty()) throw InputError(option_ + " needs the name of a file");
  if (kind == "svg" || kind == "html") refuse_other_formats(kind, name_);
  choose_place();
  if (place_ == Place::kStandardOutput) context.give_output_to(option_);
  if (is_regular()) const WholeFile trial(name_, kPartialSuffix);
}

OutputFile::~OutputFile() {
  // A reader that waits at a named pipe must see it end, even after an error.
  if (place_ == Place::kStream && stream_ < 0)
    stream_ = open(name_.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  if (stream_ >= 0) close(stream_);
}

void OutputFile::choose_place() {
  const bool has_streams = context_.client().opens_files;
  const std::string output = has_streams ? identity_of(STDOUT_FILENO) : "";
  if (name_ == "-") {
    place_ = Place::kStandardOutput;
    return context_.files().add_output(output, option_);
  }
  const std::vector<fs::path> names = follow_links(name_);
  const fs::path folder = folder_of(names.back());
  const std::string base = names.back().filename(), identity = identity_of(name_);
  std::error_code error;
  const fs::file_status status = fs::status(name_, error);
  if (is_directory(status)) throw InputError("cannot write " + in_quotes(name_) + ": it is a folder");
  if (is_other(status) || (exists(status) && leads_to_descriptor(names))) {
    place_ = !identity.empty() && identity == output ? Place::kStandardOutput : Place::kStream;
    if (place_ == Place::kStream && access(name_.c_str(), W_OK) != 0)
      throw InputError(failure("write", in_quotes(name_)));
    return context_.files().add_output(identity, option_);
  }
  place_ = Place::kRegular;
  if (has_streams && !identity.empty() && (identity == output || identity == identity_of(STDERR_FILENO))) {
    throw InputError(format_message("{} names the file that standard {} goes to; choose another name",
                                    option_, identity == output ? "output" : "error"));
  }
  const auto work = context_.request().options.find("work_folder");
  if (work != context_.request().options.end() && base.starts_with(WorkFolder::kPrefix) &&
      fs::equivalent(work->second, folder, error))
    throw InputError(option_ + " names one of the work folder's own files; choose another name");
  context_.files().add_output(exists(status) ? identity : identity_of(folder) + '/' + base, option_);
}

// Only for a moment, so that the caller can cancel.
void OutputFile::wait(int descriptor) const {
  if (context_.cancelled()) throw Interrupted();
  pollfd ready{descriptor, POLLOUT, 0};
  poll(&ready, 1, 20);
}

void OutputFile::open_stream() {
  constexpr int kTriesInASecond = 50;
  for (int tries = 1; stream_ < 0; ++tries) {
    stream_ = open(name_.c_str(), O_WRONLY | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (stream_ >= 0) return;
    if (std::error_code error; errno != ENXIO || !fs::is_fifo(name_, error))
      throw LimitReached(LimitKind::kDisk, failure("write", in_quotes(name_)));
    if (tries == kTriesInASecond) context_.note("waiting for a program to read the pipe " + in_quotes(name_));
    wait(-1);
  }
}

void OutputFile::append(std::string_view bytes) {
  if (place_ == Place::kStandardOutput) context_.write_file(std::string(bytes));
  if (is_regular()) (whole_ ? *whole_ : whole_.emplace(name_, kPartialSuffix)).append(bytes);
  if (place_ != Place::kStream) return;
  for (open_stream(); !bytes.empty();) {
    const ssize_t count = ::write(stream_, bytes.data(), bytes.size());
    if (count < 0 && errno != EAGAIN && errno != EINTR)
      throw LimitReached(LimitKind::kDisk, failure("write", in_quotes(name_)));
    if (count < 0) wait(stream_);
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

void OutputFile::finish() {
  append("");
  if (whole_) whole_->finish();
  if (stream_ >= 0) close(std::exchange(stream_, -1));
  place_ = Place::kNowhere;
}

void OutputFile::write(absl::FunctionRef<std::string()> text) {
  if (place_ != Place::kNowhere) append(text());
  finish();
}

void OutputFile::skip(const std::string& reason) {
  if (place_ != Place::kNowhere) context_.note(reason + ", so " + option_ + " wrote nothing");
  if (place_ == Place::kStream) finish();
}

// JSON is one object, so it waits to learn whether it has an error too.
Status show_with_files(const Report& report, RequestContext& context, absl::FunctionRef<void()> write_files) {
  if (!context.prints_json()) {
    const Status status = context.show(report);
    write_files();
    return status;
  }
  try {
    translating_errors(context, write_files);
  } catch (const Error& error) {
    Json document = report.fields();
    document["error"] = error_fields(error);
    throw Error(error.kind(), error.what(),
                {error.limit(), error.cause(), to_text(document, context.one_line())});
  }
  return context.show(report);
}

}  // namespace pegs::command
