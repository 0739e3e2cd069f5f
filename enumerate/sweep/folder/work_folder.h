// A work folder: it belongs to one job, serves one run at a time, and may hold the user's files too.
//
// Every file of ours has a name that starts with "pegs-", and a first line that gives its format and a
// fingerprint of its job. So a file identifies its job, wherever it is copied and whichever other files are
// deleted. Nothing else is ever removed or replaced. docs/large-counts.md describes the files.
#pragma once

#include <optional>
#include <vector>

#include "engine/problem.h"
#include "enumerate/core/communicator.h"
#include "enumerate/sweep/folder/file.h"

namespace pegs {

inline constexpr int kWorkFormat = 3;

// Two counts may share a folder's files exactly if these texts are equal. The text is part of the format.
std::string describe_job(std::span<const Problem> problems, std::string_view question, bool symmetry,
                         bool usual_split);

// What the names of a problem's files start with. It is part of the format too.
std::string name_in_folder(const PegProblem& problem);

class WorkFolder {
 public:
  struct Saved {
    std::string text;
    int format;
  };

  static constexpr std::string_view kPrefix = "pegs-";

  // Makes the folder if need be. Throws InputError if another run holds it, or a file in it is another job's.
  // Where there are no locks it throws too, unless the user has said that the folder is `unshared`.
  WorkFolder(std::filesystem::path path, std::string job, Communicator& ranks, bool unshared = false);

  std::filesystem::path path_of(std::string_view name) const {
    return path_ / (std::string(kPrefix) += name);
  }

  // A new file that holds only its first line.
  File create(std::string_view name) const;

  // Throws InputError unless the file is this job's.
  File open(std::string_view name) const;

  // Small files with a checksum. Each is put in place whole or not at all, even by a power cut.
  void save(std::string_view name, const std::string& text) const;
  std::optional<Saved> load(std::string_view name) const;

  // These are about our files whose names start with `prefix`.
  std::vector<std::string> names(std::string_view prefix) const;
  u64 space_for(std::string_view prefix) const;  // The free space, and what they take already.

  // Removes files of blocks and drafts, except those whose names start with one of `spared`.
  void remove(std::string_view prefix, const std::vector<std::string>& spared = {}) const;

 private:
  std::string first_line(int format) const;
  int format_of(const File& file) const;
  void claim(bool unshared);
  File::Lock hold(File file);
  void check_job_file();
  InputError another_job(const std::filesystem::path& evidence) const;

  std::filesystem::path path_;
  std::string job_;
  std::string fingerprint_;
  std::string first_line_;
  bool takes_format_1_ = false;  // Such files do not name their job, so they need a job file beside them.
  std::vector<File> locks_;
};

}  // namespace pegs
