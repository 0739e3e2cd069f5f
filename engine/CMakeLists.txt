file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(pegs_engine STATIC ${sources})
target_link_libraries(pegs_engine PUBLIC fmt::fmt PRIVATE Iconv::Iconv)
