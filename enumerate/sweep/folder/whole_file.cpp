#include "enumerate/sweep/folder/whole_file.h"

#include <fmt/format.h>
#include <unistd.h>

#include "engine/messages/messages.h"

namespace pegs {
namespace {

File begin_partial(const std::filesystem::path& target, std::string_view suffix) {
  const std::filesystem::path partial = target.string() + std::string(suffix);
  const std::string name = in_quotes(target.string());
  if (access(target.c_str(), W_OK) != 0 && errno != ENOENT) throw InputError(failure("write", name));
  const auto lock = [&](const File& file) {
    const File::Lock locked = file.try_lock();
    if (locked == File::Lock::kHeldByAnother || !file.is_at_its_path())
      throw InputError("another process is building " + name + "; wait for it, or choose another name");
    return locked;
  };
  if (std::error_code error; std::filesystem::exists(partial, error)) {
    const File remnant(partial, File::Mode::kLock);
    if (lock(remnant) == File::Lock::kNotOffered) {
      throw InputError(
          fmt::format("the file system has no locks, so another process may be building {}; if none is, "
                      "remove {}",
                      name, in_quotes(partial.string())));
    }
    std::filesystem::remove(partial, error);
  }
  File file(partial, File::Mode::kCreate, name);
  lock(file);
  file.take_permissions_of(target);
  return file;
}

}  // namespace

std::vector<std::filesystem::path> follow_links(const std::filesystem::path& name) {
  constexpr size_t kMostLinks = 40;
  std::vector names{name};
  for (std::error_code error; std::filesystem::is_symlink(names.back(), error);) {
    if (names.size() > kMostLinks)
      throw InputError(in_quotes(name.string()) + " is a link that leads back to itself");
    names.push_back(names.back().parent_path() / std::filesystem::read_symlink(names.back(), error));
  }
  return names;
}

WholeFile::WholeFile(const std::filesystem::path& name, std::string_view suffix)
    : target_(follow_links(name).back()), partial_(begin_partial(target_, suffix)) {}

WholeFile::~WholeFile() {
  if (!finished_) unlink(partial_.path().c_str());
}

void WholeFile::append(std::string_view bytes) {
  partial_.write(size_, bytes);
  size_ += bytes.size();
}

void WholeFile::finish() {
  partial_.sync();
  finished_ = std::rename(partial_.path().c_str(), target_.c_str()) == 0;
  if (!finished_) throw LimitReached(LimitKind::kDisk, failure("write", in_quotes(target_.string())));
}

}  // namespace pegs
