set(stamp "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
add_custom_target(pegs_stamp
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DVERSION=${PROJECT_VERSION}" "-DOUTPUT=${stamp}"
          "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
          -P "${PROJECT_SOURCE_DIR}/cmake/stamp.cmake"
  BYPRODUCTS "${stamp}"
  VERBATIM)

# The programs link this directly, so that they start without loading the shared library.
set(profile "${PROJECT_SOURCE_DIR}/bench/profile")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp "${profile}/*.cpp")
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/pegs.cpp")
add_library(pegs_commands STATIC "${stamp}")
add_dependencies(pegs_commands pegs_stamp)
target_include_directories(pegs_commands PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(pegs_commands PUBLIC pegs_formats pegs_solve $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  PRIVATE $<BUILD_INTERFACE:pegs_header_libraries>)
target_sources(pegs_commands PRIVATE ${sources})
pegs_embed(pegs_commands result_files "${PROJECT_SOURCE_DIR}/results" *.jsonl catalogue/*.jsonl)
pegs_compile(pegs_commands COLD)
set_source_files_properties("${stamp}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # It changes with each commit.

# The shared library hides everything but include/pegs/, so that its users need none of its dependencies' headers.
add_library(pegs_library SHARED pegs.cpp)
add_library(pegs::pegs ALIAS pegs_library)
target_compile_features(pegs_library PUBLIC cxx_std_17)
target_include_directories(pegs_library PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(pegs_library PRIVATE -Wl,--whole-archive pegs_commands -Wl,--no-whole-archive)
pegs_compile(pegs_library COLD)

# The public headers hold every layout that a program compiles in. So the soname is a digest of them, without
# their comments and spacing, and a program is never loaded with a library whose types differ.
file(GLOB headers CONFIGURE_DEPENDS ../include/pegs/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(declarations "")
foreach(header IN LISTS headers)
  file(READ "${header}" text)
  string(REGEX REPLACE "//[^\n]*|[ \t\r\n]" "" text "${text}")
  string(APPEND declarations "${text}")
endforeach()
string(SHA256 layout "${declarations}")
string(SUBSTRING "${layout}" 0 8 layout)
set_target_properties(pegs_library PROPERTIES
  OUTPUT_NAME pegs EXPORT_NAME pegs SOVERSION ${PROJECT_VERSION_MAJOR}.${layout})

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/pegs")
write_basic_package_version_file(pegs-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS pegs_library EXPORT pegs)
install(DIRECTORY ../include/pegs TYPE INCLUDE)
install(EXPORT pegs NAMESPACE pegs:: FILE pegs-targets.cmake DESTINATION "${package_folder}")
install(FILES ../cmake/clp.cmake ../cmake/pegs-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/pegs-config-version.cmake"
  DESTINATION "${package_folder}")
