// Files on disk, and those that must appear whole. Every failure throws, and names the file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/bits.h"
#include "engine/errors.h"

namespace pegs {

// The 64-bit XXH3 hash.
u64 checksum(std::string_view bytes);

// The 128-bit XXH3 hash, in 32 hexadecimal digits.
std::string fingerprint(std::string_view bytes);

InputError damaged(const std::filesystem::path& file);

// "cannot ACTION NAME: ", and what errno says.
std::string failure(std::string_view action, std::string_view name);

class File {
 public:
  enum class Mode { kRead, kCreate, kLock, kFolder };

  // No mode follows a link to a file, and kCreate refuses a file that is already there. Messages call it
  // `name`, or else by its path.
  File(std::filesystem::path path, Mode mode, std::string name = "");
  File(File&& other) noexcept;
  ~File();

  const std::filesystem::path& path() const { return path_; }
  u64 size() const;

  // Threads may read and write at once. A file that ends too soon is damaged.
  std::string read(u64 offset, u64 bytes) const;
  void expect_read(u64 offset, u64 bytes) const;  // Only a hint.
  void write(u64 offset, std::string_view bytes) const;

  // Returns once what was written would survive a power cut.
  void sync() const;

  // The lock lasts until the file is closed or the process dies.
  enum class Lock { kTaken, kHeldByAnother, kNotOffered };
  Lock try_lock() const;

  // False once another process has renamed or removed it.
  bool is_at_its_path() const;

  // And its owner and group, as far as this process may. It need not exist.
  void take_permissions_of(const std::filesystem::path& other) const;

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  std::string name_;
  int descriptor_;
};

// The name, and each name that its symbolic links lead to. The last is no link, and need not exist.
std::vector<std::filesystem::path> follow_links(const std::filesystem::path& name);

// A regular file that appears whole or not at all. It is written under a second name, and then renamed.
//
// That name is always the same, so that the next writer removes what a killed one left. A lock tells such a
// remnant from the work of a writer that is still running.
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
