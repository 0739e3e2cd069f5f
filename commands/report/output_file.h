// The one writer of the files that a user asks for, such as a chart or a table.
//
// A regular file appears whole or not at all. A pipe, a device or "-" for standard output gets the bytes as
// they come. docs/commands.md gives the rules.
#pragma once

#include "commands/request/context.h"
#include "enumerate/sweep/folder/file.h"

namespace pegs::command {

class OutputFile {
 public:
  // `kind` is the option's name; without a `name`, nothing was asked for and nothing is written. Make it
  // before the work: it throws InputError if the file cannot be written, or is another file of this request.
  // It leaves a file that is there as it is.
  OutputFile(const std::string& kind, const std::optional<std::string>& name, RequestContext& context);
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();  // Before `finish`, it leaves any earlier file.

  bool is_regular() const { return place_ == Place::kRegular; }

  // A large file is written in pieces, each with a system call. These throw LimitReached.
  void append(std::string_view bytes);
  void finish();

  // Both at once. It does not call `text` unless a file was asked for.
  void write(absl::FunctionRef<std::string()> text);

  // Leaves any earlier file, and says why: "there is no game to draw".
  void skip(const std::string& reason);

 private:
  enum class Place { kNowhere, kRegular, kStream, kStandardOutput };

  void choose_place();
  void open_stream();
  void wait(int descriptor) const;

  Message option_;
  std::string name_;
  RequestContext& context_;
  Place place_ = Place::kNowhere;
  std::optional<WholeFile> whole_;
  int stream_ = -1;
};

// Shows the report and writes the files that go with it. A write that fails does not cost the report.
Status show_with_files(const Report& report, RequestContext& context, absl::FunctionRef<void()> write_files);

}  // namespace pegs::command
