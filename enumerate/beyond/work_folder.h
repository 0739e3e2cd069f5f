// A work folder: it belongs to one job, serves one run at a time, and may hold the user's files too.
//
// Every file of ours has a name that starts with "pegs-" and contents that start with kFileMark. Nothing
// else is ever removed or replaced. docs/large-counts.md describes the files.
#pragma once

#include <optional>
#include <vector>

#include "enumerate/beyond/file.h"
#include "enumerate/beyond/peers.h"

namespace pegs {

inline constexpr std::string_view kFileMark = "pegs work file, format 1\n";

class WorkFolder {
 public:
  // Makes the folder if need be. Throws InputError if another run holds it, or its job is another one.
  WorkFolder(std::filesystem::path path, const std::string& job, Peers& peers);

  std::filesystem::path path_of(std::string_view name) const { return path_ / ("pegs-" + std::string(name)); }
  u64 free_bytes() const;

  // A new file that holds the mark.
  File create(std::string_view name) const;

  // Small files with a checksum. Each is put in place whole or not at all, even by a power cut.
  void save(std::string_view name, const std::string& text) const;
  std::optional<std::string> load(std::string_view name) const;

  // Removes our files whose names start with `prefix`, except those that start with `spared`.
  void remove(std::string_view prefix, std::optional<std::string_view> spared = std::nullopt) const;

 private:
  void claim(const std::string& job);

  std::filesystem::path path_;
  std::optional<File> lock_;
};

}  // namespace pegs
