# A shared library that hides everything but <pegs/pegs.h>, so that its users need none of its dependencies'
# headers.
add_library(pegs_library SHARED pegs.cpp)
add_library(pegs::pegs ALIAS pegs_library)
target_compile_features(pegs_library PUBLIC cxx_std_17)
target_compile_definitions(pegs_library PRIVATE "PEGS_VERSION=\"${PROJECT_VERSION}\"")
target_include_directories(pegs_library PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(pegs_library PRIVATE pegs_enumerate)
set_target_properties(pegs_library PROPERTIES
  OUTPUT_NAME pegs EXPORT_NAME pegs VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/pegs")
write_basic_package_version_file(pegs-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS pegs_library EXPORT pegs)
install(DIRECTORY include/pegs TYPE INCLUDE)
install(EXPORT pegs NAMESPACE pegs:: FILE pegs-config.cmake DESTINATION "${package_folder}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/pegs-config-version.cmake" DESTINATION "${package_folder}")
