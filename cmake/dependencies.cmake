# The libraries. scripts/packages lists the packages that hold them.

find_package(absl REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(TBB REQUIRED)
include("${CMAKE_CURRENT_LIST_DIR}/clp.cmake")
find_path(PEGS_CLP_HEADERS Clp_C_Interface.h PATH_SUFFIXES coin coin-or REQUIRED)

# xxHash is used from its header alone.
find_path(PEGS_XXHASH_HEADERS xxhash.h REQUIRED)

if(PEGS_PROGRAM)
  find_package(CLI11 2.1 REQUIRED)
  option(PEGS_MPI "Build the helper for mpirun, if MPI is found" ON)
  if(PEGS_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI COMPONENTS CXX)
  endif()
endif()
