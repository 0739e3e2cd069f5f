// The memo comparison. It forks for each sample, which a process with threads cannot do safely, so the server
// has the `pegs` program run it. The board goes to its standard input; no request text becomes an argument.
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include "app/child.h"
#include "app/commands.h"
#include "app/serve/limits.h"
#include "app/serve/routes.h"
#include "engine/play.h"
#include "engine/reading/writer.h"

namespace pegs::app::serve {
namespace {

// A file without a name. Unlike a pipe, it needs nobody at the other end.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view text = "") : descriptor_(memfd_create("pegs", MFD_CLOEXEC)) {
    if (pwrite(descriptor_, text.data(), text.size(), 0) == std::ssize(text)) return;
    const std::string cause = std::generic_category().message(errno);
    close(descriptor_);
    throw LimitReached("cannot start the comparison: " + cause);
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }

  std::string first_line() const {
    std::array<char, 1024> bytes{};
    const std::string text(bytes.data(),
                           std::max<ssize_t>(pread(descriptor_, bytes.data(), bytes.size(), 0), 0));
    return text.substr(0, text.find('\n'));
  }

 private:
  int descriptor_;
};

std::string pegs_program() {
  const std::filesystem::path folder = own_program().parent_path();
  for (const std::filesystem::path& program : {folder / "pegs", folder / PEGS_PROGRAM_FOLDER / "pegs"}) {
    if (access(program.c_str(), X_OK) == 0) return program;
  }
  throw std::runtime_error("the program 'pegs' was not found near " + folder.string());
}

std::vector<std::string> command_for(const Game& game, const std::string& workload) {
  std::vector<std::string> words{pegs_program(), "profile"};
  if (const auto* pegs = std::get_if<PegProblem>(&game.now())) {
    words.insert(words.end(), {"-", "--lattice", std::string(lattice_name(pegs->board.lattice())), "--peg",
                               "x", "--finish", game.job.finish(game.now())});
  } else {
    words.push_back("frogs:" + position_text(game.now()));
  }
  words.insert(words.end(), {"--workload", workload, "--threads", "1", "--repeat", "3", "--time-limit", "2s",
                             "--memory", std::to_string(task_memory()), "--json"});
  return words;
}

Json compare(const Game& game, const std::string& workload, Observer& observer) {
  const auto* pegs = std::get_if<PegProblem>(&game.now());
  const MemoryFile input(pegs != nullptr ? write_diagram(pegs->board, pegs->start) : "");
  const MemoryFile errors;
  std::vector<std::string> words = command_for(game, workload);
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

  observer.on_progress({"timing each memo three times", 0});
  const Run run(task_resources(observer, kProfileSeconds));
  const ChildResult child = run_child(
      [&] {
        dup2(input.descriptor(), STDIN_FILENO);
        dup2(errors.descriptor(), STDERR_FILENO);
        // Older versions of cpp-httplib let a child inherit their connections.
        for (int descriptor = STDERR_FILENO + 1; descriptor < 1024; ++descriptor) close(descriptor);
        execv(pointers.front(), pointers.data());
        return 127;
      },
      run);

  Json document = Json::parse(child.output, nullptr, false);
  if (document.is_object()) {
    document["board"]["name"] = game.job.name;
    return document;
  }
  if (child.exit_code == static_cast<int>(Exit::kBadInput)) throw InputError(errors.first_line());
  if (child.exit_code == static_cast<int>(Exit::kLimit)) throw LimitReached(errors.first_line());
  throw std::runtime_error("the comparison ended with code " + std::to_string(child.exit_code) + ". " +
                           errors.first_line());
}

}  // namespace

Work profile_route(const Json& request) {
  return [game = read_game(request),
          workload = choice_field(request, "workload", {"first", "depth", "count"})](Observer& observer) {
    return compare(game, workload, observer);
  };
}

}  // namespace pegs::app::serve
