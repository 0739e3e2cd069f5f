// A regular file that appears whole or not at all. It is written under a second name, and then renamed.
//
// That name is always the same, so that the next writer removes what a killed one left. A lock tells such a
// remnant from the work of a writer that is still running.
#pragma once

#include <vector>

#include "enumerate/sweep/folder/file.h"

namespace pegs {

// The name, and each name that its symbolic links lead to. The last is no link, and need not exist.
std::vector<std::filesystem::path> follow_links(const std::filesystem::path& name);

class WholeFile {
 public:
  // Works beside the file that `name` leads to, whose permissions it keeps, under that file's name and
  // `suffix`. Throws InputError if it may not, or if another process is doing the same.
  WholeFile(const std::filesystem::path& name, std::string_view suffix);
  WholeFile(const WholeFile&) = delete;
  ~WholeFile();  // Before `finish`, it leaves the folder as it was.

  // These throw LimitReached. Each `append` is a system call.
  void append(std::string_view bytes);
  void finish();

 private:
  std::filesystem::path target_;
  File partial_;
  u64 size_ = 0;
  bool finished_ = false;
};

}  // namespace pegs
