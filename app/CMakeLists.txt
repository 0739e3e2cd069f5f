# The helpers are targets of their own, so that the first count does not wait for them.
add_library(pegs_app STATIC command_line.cpp processes.cpp terminal.cpp)
target_link_libraries(pegs_app PUBLIC pegs_commands PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
pegs_compile(pegs_app COLD)

cmake_path(RELATIVE_PATH PEGS_HELPER_DIR BASE_DIRECTORY "${CMAKE_INSTALL_BINDIR}" OUTPUT_VARIABLE helper_folder)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_BINDIR BASE_DIRECTORY "${PEGS_HELPER_DIR}" OUTPUT_VARIABLE program_folder)
target_compile_definitions(pegs_app PRIVATE
  "PEGS_HELPER_FOLDER=\"${helper_folder}\"" "PEGS_PROGRAM_FOLDER=\"${program_folder}\"")

add_executable(pegs main.cpp)
target_link_libraries(pegs PRIVATE pegs_app)
pegs_compile(pegs COLD)

if(NOT CMAKE_CROSSCOMPILING)
  add_executable(pegs-manual manual/main.cpp)
  target_link_libraries(pegs-manual PRIVATE pegs_app)
  pegs_compile(pegs-manual COLD)
  add_custom_command(TARGET pegs-manual POST_BUILD COMMAND pegs-manual "${PROJECT_BINARY_DIR}/manual" VERBATIM)
endif()

if(PEGS_MPI AND MPI_CXX_FOUND)
  add_executable(pegs-mpi mpi/main.cpp)
  target_link_libraries(pegs-mpi PRIVATE pegs_app MPI::MPI_CXX)
  pegs_compile(pegs-mpi COLD)
endif()
