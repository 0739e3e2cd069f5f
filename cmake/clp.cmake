# COIN-OR Clp has no CMake package, so this makes the target pegs::clp. The installed package includes it too.
find_library(PEGS_CLP_LIBRARY Clp REQUIRED)
if(NOT TARGET pegs::clp)
  add_library(pegs::clp UNKNOWN IMPORTED)
  set_target_properties(pegs::clp PROPERTIES IMPORTED_LOCATION "${PEGS_CLP_LIBRARY}")
endif()
