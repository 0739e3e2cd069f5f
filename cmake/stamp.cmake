# A script that runs at every build and writes the version and the commit, if they have changed.

set(commit "")
if(EXISTS "${SOURCE}/.git")
  execute_process(COMMAND git -C "${SOURCE}" describe --always --dirty --abbrev=12 --exclude=*
                  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(NOT commit)
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT [[
#include "library/report/version.h"

std::string_view pegs::library::version() { return "@VERSION@"; }
std::string_view pegs::library::commit() { return "@commit@"; }
std::string_view pegs::library::compiler() { return "@COMPILER@"; }
]] @ONLY)
