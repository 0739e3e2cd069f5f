add_library(pegs_solve STATIC)
target_link_libraries(pegs_solve PUBLIC pegs_enumerate)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
pegs_part(pegs_solve searches WARM beam.cpp every_solution.cpp fewest/*.cpp parts/*.cpp stepper.cpp)
pegs_part(pegs_solve rest COLD *.cpp)
