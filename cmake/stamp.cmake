# A script that runs at every build and writes the version and the commit, if they have changed.

set(commit "")
if(EXISTS "${SOURCE}/.git")
  execute_process(COMMAND git -C "${SOURCE}" describe --always --abbrev=12 --exclude=*
                  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  # The manual and the recorded timings are not in the program, so one commit can be measured in several runs.
  execute_process(COMMAND git -C "${SOURCE}" --no-optional-locks status --porcelain --untracked-files=no
                          -- . :!README.md :!docs :!results/*.json
                  OUTPUT_VARIABLE changes ERROR_QUIET)
  if(commit AND changes)
    string(APPEND commit -dirty)
  endif()
endif()
if(NOT commit)
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT [[
#include <string_view>

namespace pegs::command {
std::string_view version() { return "@VERSION@"; }
std::string_view commit() { return "@commit@"; }
std::string_view compiler() { return "@COMPILER@"; }
}
]] @ONLY)
