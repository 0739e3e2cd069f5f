add_library(pegs_solve STATIC)
target_link_libraries(pegs_solve PUBLIC pegs_enumerate)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
target_sources(pegs_solve PRIVATE ${sources})
pegs_compile(pegs_solve WARM)
