#include "enumerate/sweep/folder/work_folder.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

namespace pegs {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostSavedBytes = size_t{64} << 20;
constexpr std::string_view kMark = "pegs work file, format ";
constexpr std::string_view kFormat1Line = "pegs work file, format 1\n";

std::string seal_of(std::string_view text) { return fmt::format("checksum {:016x}\n", checksum(text)); }

std::string head_of(const File& file, size_t bytes) {
  return file.read(0, std::min<u64>(file.size(), bytes));
}

// A kill can leave a new file empty, and a power cut can leave zeros in place of its mark.
bool written_by_us(const fs::path& path) {
  const std::string head = head_of(File(path, File::Mode::kRead), kMark.size());
  return kMark.starts_with(head) || head.find_first_not_of('\0') == std::string::npos;
}

}  // namespace

std::string describe_job(std::span<const Problem> problems, std::string_view question, bool symmetry,
                         bool usual_split) {
  const Notation notation(problems.front()->board());
  const Board& board = notation.board();
  std::string text = fmt::format("holes {}\nlattice {}\ncount {}\nsymmetry {}\nsplit {}\n",
                                 joined(notation.names(board.full()), " "), lattice_name(board.lattice()),
                                 question, symmetry ? "on" : "off", usual_split ? "usual" : "other");
  for (const Problem& problem : problems) {
    text += fmt::format("start {} finish {}\n", joined(notation.names(problem->vacancies()), ","),
                        problem->finish() ? joined(notation.names(*problem->finish()), ",") : "any");
  }
  return text;
}

std::string name_in_folder(const PegProblem& problem) {
  return fmt::format("start{:x}{}", problem.start.bits(),
                     problem.goal ? fmt::format("-goal{:x}", problem.goal->bits()) : "");
}

WorkFolder::WorkFolder(fs::path path, std::string job, Communicator& ranks, bool unshared)
    : path_(std::move(path)),
      job_(std::move(job)),
      fingerprint_(fingerprint(job_)),
      first_line_(first_line(kWorkFormat)) {
  if (ranks.rank() == 0) claim(unshared);
  ranks.gather("");
  if (ranks.rank() == 0) return;
  if (std::error_code error; !fs::exists(path_of("job"), error))
    throw InputError("every process must see the same work folder, " + printable(path_.string()));
  check_job_file();
}

std::string WorkFolder::first_line(int format) const {
  return format == 1 ? std::string(kFormat1Line) : fmt::format("{}{}, job {}\n", kMark, format, fingerprint_);
}

// A run that was killed keeps its locks until the disk has finished its last write.
File::Lock WorkFolder::hold(File file) {
  const File& held = locks_.emplace_back(std::move(file));
  for (int tries = 0; tries <= 30; ++tries) {
    if (const File::Lock locked = held.try_lock(); locked != File::Lock::kHeldByAnother) return locked;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  throw InputError("another run is using the work folder " + printable(path_.string()));
}

// The lock on the folder lasts whichever files are deleted, but over NFS only this machine sees it. Other
// machines see the locks on the lock file and on the job file, and either one keeps them out.
void WorkFolder::claim(bool unshared) {
  const std::string name = printable(path_.string());
  std::error_code error;
  fs::create_directories(path_, error);
  if (error)
    throw InputError(fmt::format("cannot use {} as a work folder: {}", in_quotes(name), error.message()));
  hold(File(path_, File::Mode::kFolder));
  if (hold(File(path_of("lock"), File::Mode::kLock)) == File::Lock::kNotOffered && !unshared) {
    throw InputError(format_message(
        "the file system of the work folder {} has no locks, so a second run could spoil it; if "
        "nothing else uses the folder, give {}",
        name, option("unshared")));
  }
  check_job_file();
  // A refusal must come before anything is written, so that the job whose files these are can still resume.
  for (const std::string& own : names("")) {
    if (!own.ends_with(".checkpoint") && !own.ends_with(".blocks")) continue;
    const File file(path_of(own), File::Mode::kRead);
    const std::string head = head_of(file, first_line_.size());
    if (head.starts_with(kMark) && head.find('\n') != std::string::npos) format_of(file);
  }
  if (!load("job")) save("job", job_);
  if (access(path_of("job").c_str(), W_OK) == 0) hold(File(path_of("job"), File::Mode::kLock));
}

void WorkFolder::check_job_file() {
  takes_format_1_ = true;  // For the job file itself, whose whole text is compared.
  const std::optional<Saved> saved = load("job");
  if (saved && saved->text != job_) throw another_job(path_of("job"));
  takes_format_1_ = saved && saved->format == 1;
}

int WorkFolder::format_of(const File& file) const {
  const std::string head = head_of(file, first_line_.size());
  const std::string name = printable(file.path().string());
  for (int format = 2; format <= kWorkFormat; ++format) {
    const std::string own = first_line(format);
    if (head == own) return format;
    if (head.starts_with(own.substr(0, own.rfind(' '))) && head.size() == own.size() && head.ends_with('\n'))
      throw another_job(file.path());
  }
  if (head.starts_with(kFormat1Line)) {
    if (takes_format_1_) return 1;
    throw InputError(
        name +
        " is from Pegs 1.0, and without that run's job file nothing says which job it is of; put "
        "that run's pegs-job back, or choose another folder");
  }
  throw InputError(
      name +
      " is damaged, or was not written by this version of Pegs or an earlier one; choose another folder");
}

InputError WorkFolder::another_job(const fs::path& evidence) const {
  return InputError{
      fmt::format("the work folder {} holds another job (or {} is damaged); choose another folder",
                  printable(path_.string()), printable(evidence.filename().string()))};
}

File WorkFolder::create(std::string_view name) const {
  File file(path_of(name), File::Mode::kCreate);
  file.write(0, first_line_);
  return file;
}

File WorkFolder::open(std::string_view name) const {
  File file(path_of(name), File::Mode::kRead);
  format_of(file);
  return file;
}

void WorkFolder::save(std::string_view name, const std::string& text) const {
  const std::string draft = std::string(name) + ".draft";
  remove(draft);
  const File file = create(draft);
  file.write(first_line_.size(), text + seal_of(first_line_ + text));
  file.sync();
  const File folder(path_, File::Mode::kFolder);
  folder.sync();  // The files that the text names must be in place before it is.
  std::error_code error;
  fs::rename(path_of(draft), path_of(name), error);
  if (error)
    throw LimitReached(LimitKind::kDisk, fmt::format("cannot write {}: {}", printable(path_of(name).string()),
                                                     error.message()));
  folder.sync();
}

std::optional<WorkFolder::Saved> WorkFolder::load(std::string_view name) const {
  if (std::error_code error; !fs::exists(fs::symlink_status(path_of(name), error))) return std::nullopt;
  const File file(path_of(name), File::Mode::kRead);
  const int format = format_of(file);
  const std::string bytes = head_of(file, kMostSavedBytes);
  const std::string line = first_line(format);
  const size_t around = line.size() + seal_of("").size();
  const std::string text = bytes.substr(line.size(), std::max(bytes.size(), around) - around);
  if (bytes != line + text + seal_of(format == 1 ? text : line + text)) throw damaged(file.path());
  return Saved{text, format};
}

std::vector<std::string> WorkFolder::names(std::string_view prefix) const {
  const std::string ours(kPrefix);
  std::vector<std::string> found;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_, error)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(ours + std::string(prefix)) && fs::is_regular_file(entry.symlink_status(error)))
      found.push_back(name.substr(ours.size()));
  }
  std::ranges::sort(found);
  return found;
}

u64 WorkFolder::space_for(std::string_view prefix) const {
  std::error_code error;
  u64 bytes = fs::space(path_, error).available;
  if (error) return u64{1} << 62;
  for (const std::string& name : names(prefix)) {
    const u64 size = fs::file_size(path_of(name), error);
    bytes += error ? 0 : size;  // Another rank may be replacing it.
  }
  return bytes;
}

void WorkFolder::remove(std::string_view prefix, const std::vector<std::string>& spared) const {
  for (const std::string& name : names(prefix)) {
    if (std::ranges::any_of(spared, [&](const std::string& start) { return name.starts_with(start); }))
      continue;
    std::error_code error;  // A file that stays takes space, but does no harm.
    if ((name.ends_with(".blocks") || name.ends_with(".draft")) && written_by_us(path_of(name)))
      fs::remove(path_of(name), error);
  }
}

}  // namespace pegs
