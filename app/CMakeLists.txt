set(stamp "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
add_custom_target(pegs_stamp
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DVERSION=${PROJECT_VERSION}" "-DOUTPUT=${stamp}"
          "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
          -P "${PROJECT_SOURCE_DIR}/cmake/stamp.cmake"
  BYPRODUCTS "${stamp}"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp count/*.cpp profile/*.cpp solve/*.cpp verify/*.cpp)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")
add_library(pegs_app STATIC ${sources} "${stamp}")
add_dependencies(pegs_app pegs_stamp)
target_link_libraries(pegs_app PUBLIC pegs_enumerate nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)
pegs_embed(pegs_app result_files "${PROJECT_SOURCE_DIR}/results" published.jsonl catalogue/*.jsonl)
# Parsing and printing take no time, so this trades speed that nobody would notice for a quicker build.
target_compile_options(pegs_app PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(pegs main.cpp)
target_link_libraries(pegs PRIVATE pegs_app)

if(NOT CMAKE_CROSSCOMPILING)
  add_executable(pegs-manual manual/main.cpp)
  target_link_libraries(pegs-manual PRIVATE pegs_app)
  add_custom_command(TARGET pegs-manual POST_BUILD COMMAND pegs-manual "${PROJECT_BINARY_DIR}/manual" VERBATIM)
endif()

cmake_path(RELATIVE_PATH PEGS_HELPER_DIR BASE_DIRECTORY "${CMAKE_INSTALL_BINDIR}" OUTPUT_VARIABLE helper_folder)
set_source_files_properties(commands.cpp PROPERTIES COMPILE_DEFINITIONS "PEGS_HELPER_FOLDER=\"${helper_folder}\"")

if(PEGS_MPI AND MPI_CXX_FOUND)
  add_executable(pegs-mpi mpi/main.cpp)
  target_link_libraries(pegs-mpi PRIVATE pegs_app MPI::MPI_CXX)
  add_dependencies(pegs pegs-mpi)
endif()

add_subdirectory(serve)
