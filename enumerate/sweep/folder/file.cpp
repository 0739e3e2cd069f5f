#include "enumerate/sweep/folder/file.h"

#define XXH_INLINE_ALL
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <tuple>
#include <utility>

namespace pegs {
namespace {

int flags_for(File::Mode mode) {
  if (mode == File::Mode::kFolder) return O_RDONLY | O_DIRECTORY;
  if (mode == File::Mode::kCreate) return O_NOFOLLOW | O_WRONLY | O_CREAT | O_EXCL;
  return O_NOFOLLOW | O_NONBLOCK | (mode == File::Mode::kLock ? O_RDWR | O_CREAT : O_RDONLY);
}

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

u64 checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::string fingerprint(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

InputError damaged(const std::filesystem::path& file) {
  return InputError{printable(file.string()) +
                    " is damaged or missing, so the job cannot resume from it; restore the file, or start "
                    "again in an empty folder"};
}

std::string failure(std::string_view action, std::string_view name) {
  return fmt::format("cannot {} {}: {}", action, name, std::generic_category().message(errno));
}

File::File(std::filesystem::path path, Mode mode, std::string name)
    : path_(std::move(path)),
      name_(std::move(name)),
      descriptor_(open(path_.c_str(), flags_for(mode) | O_CLOEXEC, 0666)) {
  if (descriptor_ >= 0) return;
  if (mode == Mode::kRead && errno == ENOENT) throw damaged(path_);
  fail(mode == Mode::kCreate ? "create" : "open");
}

File::File(File&& other) noexcept
    : path_(std::move(other.path_)),
      name_(std::move(other.name_)),
      descriptor_(std::exchange(other.descriptor_, -1)) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

void File::fail(std::string_view action) const {
  const int cause = errno;
  const std::string message = failure(action, name_.empty() ? printable(path_.string()) : name_);
  if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
    throw LimitReached(LimitKind::kDisk, message, "make space, and run the same command again");
  if (action == "write") throw LimitReached(LimitKind::kDisk, message);
  throw InputError(message);
}

u64 File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return status.st_size;
}

std::string File::read(u64 offset, u64 bytes) const {
  if (const u64 whole = size(); offset > whole || bytes > whole - offset) throw damaged(path_);
  std::string text(bytes, '\0');
  for (size_t done = 0; done < bytes;) {
    const ssize_t count =
        pread(descriptor_, text.data() + done, bytes - done, static_cast<off_t>(offset + done));
    if (count == 0) throw damaged(path_);
    if (count < 0 && errno != EINTR) fail("read");
    done += std::max<ssize_t>(count, 0);
  }
  return text;
}

void File::expect_read(u64 offset, u64 bytes) const {
  posix_fadvise(descriptor_, static_cast<off_t>(offset), static_cast<off_t>(bytes), POSIX_FADV_WILLNEED);
}

void File::write(u64 offset, std::string_view bytes) const {
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        pwrite(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) fail("write");
    done += std::max<ssize_t>(count, 0);
  }
  // Only a hint: the disk starts now, so that `sync` has less to wait for.
  sync_file_range(descriptor_, static_cast<off_t>(offset), static_cast<off_t>(bytes.size()),
                  SYNC_FILE_RANGE_WRITE);
}

void File::sync() const {
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail("write");  // Some file systems cannot sync a folder.
}

bool File::is_at_its_path() const {
  struct stat own {
  }, named{};
  return fstat(descriptor_, &own) == 0 && stat(path_.c_str(), &named) == 0 && own.st_ino == named.st_ino;
}

void File::take_permissions_of(const std::filesystem::path& other) const {
  struct stat status {};
  if (stat(other.c_str(), &status) != 0) return;
  if (fchown(descriptor_, status.st_uid, status.st_gid) != 0)
    std::ignore = fchown(descriptor_, -1, status.st_gid);
  fchmod(descriptor_, status.st_mode & ACCESSPERMS);  // Some file systems have none.
}

File::Lock File::try_lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return Lock::kTaken;
  // Lustre and NFS may have no locks, or none for a folder, which cannot be opened for writing.
  if (errno == ENOSYS || errno == ENOLCK || errno == EOPNOTSUPP || errno == EBADF) return Lock::kNotOffered;
  if (errno != EWOULDBLOCK) fail("lock");
  return Lock::kHeldByAnother;
}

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
