// Tells whether two names are one file.
#include <fmt/format.h>
#include <sys/stat.h>

#include "commands/request/context.h"
#include "engine/errors.h"

namespace pegs::command {
namespace {

using FileStatus = struct stat;

std::string identity_in(const FileStatus& status) {
  return S_ISCHR(status.st_mode) ? "" : fmt::format("{}:{}", status.st_dev, status.st_ino);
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

}  // namespace pegs::command
