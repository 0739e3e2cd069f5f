#include "app/commands.h"

#include <unistd.h>

#include "app/terminal.h"
#include "engine/errors.h"

namespace pegs::app {

void run_helper(const std::string& name, const std::vector<std::string>& words) {
  const std::filesystem::path folder = own_program().parent_path();
  for (const std::filesystem::path& helper : {folder / name, folder / PEGS_HELPER_FOLDER / name}) {
    std::vector<char*> pointers{const_cast<char*>(helper.c_str())};
    for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
    pointers.push_back(nullptr);
    execv(helper.c_str(), pointers.data());
  }
  throw InputError("this needs the helper program " + name +
                   ", which was left out of the build because its library was not found");
}

std::filesystem::path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

Exit guarded(absl::FunctionRef<Exit()> work) {
  const auto fail = [](Exit exit, std::string_view message) {
    note(message);
    return exit;
  };
  try {
    return work();
  } catch (const InputError& error) {
    return fail(Exit::kBadInput, error.what());
  } catch (const LimitReached& error) {
    return fail(Exit::kLimit, error.what());
  } catch (const std::bad_alloc&) {
    return fail(Exit::kLimit, "the system ran out of memory");
  } catch (const Interrupted& error) {
    return fail(Exit::kInterrupted, error.what());
  } catch (const std::exception& error) {
    return fail(Exit::kFault, std::string("internal fault, so there is no result: ") + error.what());
  }
}

}  // namespace pegs::app
