# A user's memo is compiled into the search, so it needs the search's own headers and the static libraries.
set(inner_headers "${CMAKE_INSTALL_INCLUDEDIR}/pegs/inner")

add_library(pegs_memo STATIC profile_main.cpp)
add_library(pegs::memo ALIAS pegs_memo)
set_target_properties(pegs_memo PROPERTIES EXPORT_NAME memo)
target_link_libraries(pegs_memo PUBLIC pegs_app)
target_compile_features(pegs_memo PUBLIC cxx_std_20)
target_include_directories(pegs_memo PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include;${PROJECT_SOURCE_DIR}>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR};${inner_headers}>")
pegs_compile(pegs_memo COLD)

# The race is fair only if the user's memo is compiled as ours are.
target_compile_options(pegs_memo INTERFACE "$<$<CONFIG:>:${PEGS_HOT};-DNDEBUG>")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(pegs_memo INTERFACE -mpopcnt -mprfchw)
endif()

install(TARGETS pegs_memo pegs_app pegs_commands pegs_solve pegs_enumerate pegs_formats pegs_engine
  EXPORT pegs-memo DESTINATION "${CMAKE_INSTALL_LIBDIR}/pegs")
install(EXPORT pegs-memo NAMESPACE pegs:: DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/pegs")
install(DIRECTORY include/pegs TYPE INCLUDE)
install(DIRECTORY ../../engine DESTINATION "${inner_headers}" FILES_MATCHING PATTERN *.h)
install(DIRECTORY ../../enumerate/core ../../enumerate/memo ../../enumerate/search DESTINATION "${inner_headers}/enumerate"
  FILES_MATCHING PATTERN *.h)

# The manual's example, so that a memo can be raced from a checkout.
add_executable(hash-memo EXCLUDE_FROM_ALL ../../examples/hash_memo/main.cpp)
target_link_libraries(hash-memo PRIVATE pegs::memo)
