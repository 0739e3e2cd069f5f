file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(pegs_enumerate STATIC ${sources})
target_link_libraries(pegs_enumerate
  PUBLIC pegs_engine TBB::tbb absl::flat_hash_map absl::flat_hash_set absl::function_ref
  PRIVATE Boost::headers ${CMAKE_DL_LIBS})
target_include_directories(pegs_enumerate SYSTEM PRIVATE "${PEGS_XXHASH_HEADERS}" "${PEGS_CLP_HEADERS}")
set_source_files_properties(pagoda/linear_program.cpp PROPERTIES
  COMPILE_DEFINITIONS "PEGS_CLP_NAME=\"${clp_name}\";PEGS_CLP_PATH=\"${clp_path}\"")
