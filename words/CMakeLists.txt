file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(pegs_words STATIC ${sources})
target_link_libraries(pegs_words PUBLIC fmt::fmt)
pegs_compile(pegs_words COLD)
