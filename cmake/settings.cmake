# The options, and the compiler flags that every target of this project shares.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
set(PEGS_HELPER_DIR "${CMAKE_INSTALL_LIBEXECDIR}/pegs")

option(PEGS_PROGRAM "Build the program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(PEGS_UNITY "Compile groups of files as one, which is quicker from scratch and slower after an edit" ON)
option(PEGS_FUZZ "Build the fuzzers, with Clang" OFF)
option(PEGS_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)
set(PEGS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)  # Libraries outside the system folders stay found.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)  # A library need not wait for those that it links.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
include_directories("${PROJECT_SOURCE_DIR}")

# A project that fetches this one and sets no build type still wants it fast.
add_compile_options($<$<CONFIG:>:-O2>)

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(PEGS_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-restrict)  # GCC 12 warns falsely about std::string's operator+.
  # GCC is several percent faster, for a third more memory, if it collects no garbage below 1 GiB.
  add_compile_options(--param=ggc-min-heapsize=1048576)
endif()

# Every x86-64 processor since 2008 counts bits in one instruction. Anything newer is chosen at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-mpopcnt)
endif()

if(PEGS_SANITIZE)
  add_compile_options(-fsanitize=${PEGS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${PEGS_SANITIZE})
endif()

# How hard each kind of code is optimised in a release build. Most code is never where the time goes, and a
# newcomer waits for all of it.
set(PEGS_HOT -O3)
set(PEGS_WARM -O2)
set(PEGS_COLD -Og)

# Most of a small file's compile time goes on its headers, so a target's files are compiled as one.
function(pegs_compile target heat)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${PEGS_${heat}}>)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Sanitize>,$<STREQUAL:${heat},COLD>>:-O0>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PEGS_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# pegs_part(LIBRARY NAME HEAT PATTERN...) takes the matching files out of the variable `sources`, and compiles them
# as one for the library. Files that are left for the library itself are compiled singly.
macro(pegs_part library name heat)
  file(GLOB matches CONFIGURE_DEPENDS ${ARGN})
  add_library(${library}_${name} OBJECT)
  foreach(file IN LISTS matches)
    if(file IN_LIST sources)
      list(REMOVE_ITEM sources "${file}")
      target_sources(${library}_${name} PRIVATE "${file}")
    endif()
  endforeach()
  get_target_property(used ${library} LINK_LIBRARIES)
  target_link_libraries(${library}_${name} PRIVATE ${used})
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:${library}_${name}>)
  pegs_compile(${library}_${name} ${heat})
endmacro()
