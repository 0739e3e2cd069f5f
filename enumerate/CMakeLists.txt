file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(pegs_enumerate STATIC ${sources})
target_link_libraries(pegs_enumerate
  PUBLIC pegs_engine TBB::tbb absl::flat_hash_map absl::flat_hash_set absl::function_ref
  PRIVATE Boost::headers ${CMAKE_DL_LIBS})
