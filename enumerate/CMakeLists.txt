add_library(pegs_header_libraries INTERFACE)
target_link_libraries(pegs_header_libraries INTERFACE Boost::headers)
target_include_directories(pegs_header_libraries SYSTEM INTERFACE "${PEGS_XXHASH_HEADERS}" "${PEGS_CLP_HEADERS}")

add_library(pegs_enumerate STATIC)
target_link_libraries(pegs_enumerate
  PUBLIC pegs_engine TBB::tbb absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::inlined_vector
  PRIVATE $<BUILD_INTERFACE:pegs_header_libraries> pegs::clp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB replaced_in_tests core/scheduler.cpp sweep/blocks/kernel_*.cpp)
list(REMOVE_ITEM sources ${replaced_in_tests})

# A new memo is in no part, so its names cannot clash with ours.
pegs_part(pegs_enumerate hot HOT core/forecast.cpp memo/bitfield.cpp memo/cache.cpp memo/hash.cpp memo/lock_free.cpp
  memo/none.cpp memo/std.cpp sweep/blocks/addend_finder.cpp sweep/blocks/block.cpp sweep/blocks/builder.cpp
  sweep/folder/block_format.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(pegs_enumerate_hot PRIVATE -mprfchw)  # Processors that lack it ignore it.
endif()
pegs_part(pegs_enumerate warm WARM core/count.cpp core/huge_heap.cpp core/memory.cpp core/run.cpp pagoda/*.cpp
  questions/moves.cpp search/*.cpp sweep/blocks/*.cpp sweep/stores/hash_store.cpp table/*.cpp)
pegs_part(pegs_enumerate rest COLD core/*.cpp memo/registry.cpp questions/*.cpp sweep/*.cpp
  sweep/folder/*.cpp sweep/stores/*.cpp)
target_sources(pegs_enumerate PRIVATE ${sources} ${replaced_in_tests})
