add_library(pegs_solve STATIC)
target_link_libraries(pegs_solve PUBLIC pegs_enumerate)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
pegs_part(pegs_solve searches WARM every_solution.cpp fewest/bound.cpp fewest/geometry.cpp fewest/search.cpp
  longest_finish.cpp stepper.cpp widening_beam.cpp)
pegs_part(pegs_solve rest COLD *.cpp fewest/*.cpp parts/*.cpp)
