#include "app/commands.h"

#include "app/terminal.h"
#include "engine/errors.h"

namespace pegs::app {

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
