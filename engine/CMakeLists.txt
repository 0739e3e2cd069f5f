add_library(pegs_engine STATIC)
target_link_libraries(pegs_engine PUBLIC fmt::fmt absl::strings)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
pegs_part(pegs_engine rules HOT board.cpp frogs.cpp invariants.cpp notation.cpp rules.cpp symmetry.cpp)
pegs_part(pegs_engine rest COLD *.cpp messages/*.cpp)
