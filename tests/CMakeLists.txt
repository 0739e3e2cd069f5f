# The tests are built only on request, and offered only where GoogleTest is installed.

if(PEGS_FUZZ)
  foreach(part IN ITEMS pegs_engine_rest pegs_formats_positions pegs_formats_rest)
    target_compile_options(${part} PRIVATE -fsanitize=fuzzer-no-link -O1)  # std::regex is very slow at -O0.
  endforeach()
  foreach(reader IN ITEMS diagram moves)
    add_executable(fuzz-${reader} fuzz/${reader}.cpp)
    target_link_libraries(fuzz-${reader} PRIVATE pegs_formats)
    target_link_options(fuzz-${reader} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()

find_package(GTest CONFIG QUIET)
if(NOT TARGET GTest::gmock_main)
  return()
endif()
add_compile_options($<$<CONFIG:Release,Sanitize>:-O0>)  # The time goes in the code under test.
set(CMAKE_UNITY_BUILD ${PEGS_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

include(GoogleTest)
function(add_cases program)
  gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES ${ARGN})
endfunction()

# The slow counter is not under test, and sanitizers would make it most of the tests' time. Its objects come
# first on the link line, so that the linker keeps their optimised copies of std::string's functions.
add_library(oracles OBJECT support/slow_counter.cpp support/slow_prover.cpp)
set_target_properties(oracles PROPERTIES UNITY_BUILD OFF)
target_compile_options(oracles PRIVATE -O2 -fno-sanitize=all)
target_link_libraries(oracles PRIVATE Boost::headers)

add_library(test_support STATIC support/random_problems.cpp)
target_link_libraries(test_support PUBLIC pegs_formats pegs_solve GTest::gmock_main)

file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp enumerate/*.cpp)
add_executable(unit-tests $<TARGET_OBJECTS:oracles> ${sources} ../examples/sorted_memo.cpp)
target_link_libraries(unit-tests PRIVATE test_support)
set_source_files_properties(../examples/sorted_memo.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# These tests sync thousands of small files, which on a disk takes twice as long as all of their other work.
# The label "quick" leaves out the random boards from the tenth on, and whatever else takes seconds.
set(slow "Seeds/*/??:Seeds/*/???:LargeCounts.*:FewestMoves.*:Meddled*:Stopped*")
add_cases(unit-tests TEST_FILTER "-${slow}" PROPERTIES ENVIRONMENT TMPDIR=/dev/shm LABELS quick)
add_cases(unit-tests TEST_FILTER "${slow}" PROPERTIES ENVIRONMENT TMPDIR=/dev/shm)
add_custom_target(tests DEPENDS unit-tests)

add_executable(race-tests races/races_test.cpp races/plain_threads.cpp)
target_link_libraries(race-tests PRIVATE pegs_solve GTest::gtest_main)

if(PEGS_PROGRAM)
  file(GLOB sources CONFIGURE_DEPENDS app/*.cpp library/*.cpp)
  add_executable(program-tests ${sources} support/process.cpp)
  target_link_libraries(program-tests PRIVATE GTest::gmock_main nlohmann_json::nlohmann_json pegs::pegs
    pegs_header_libraries)
  target_compile_definitions(program-tests PRIVATE
    "PEGS_BUILD=\"${PROJECT_BINARY_DIR}\"" "PEGS_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
  add_executable(pegs-faulty ../app/main.cpp support/faulty_kernel.cpp)
  target_link_libraries(pegs-faulty PRIVATE pegs_app)
  add_executable(pegs-liar support/lying_memo.cpp)
  target_link_libraries(pegs-liar PRIVATE pegs::memo)
  add_executable(pegs-twins support/twin_memos.cpp)
  target_link_libraries(pegs-twins PRIVATE pegs::memo)
  add_executable(replay-trace ../examples/replay_trace.cpp)
  add_library(refusing-system MODULE support/refusing_system.cpp)
  set_target_properties(refusing-system PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  foreach(program IN ITEMS refusing-system replay-trace pegs pegs-faulty pegs-liar pegs-twins pegs-rivals pegs-mpi pegs-serve)
    if(TARGET ${program})
      add_dependencies(program-tests ${program})
    endif()
  endforeach()
  add_executable(verdict-tests profile/claims_test.cpp profile/verdict_test.cpp)
  target_link_libraries(verdict-tests PRIVATE pegs_commands GTest::gmock_main nlohmann_json::nlohmann_json)
  add_cases(verdict-tests PROPERTIES LABELS quick)
  set(quick "CountCommand.*:Library.*:Promises.*:Help.*")
  add_cases(program-tests TEST_FILTER "${quick}" PROPERTIES LABELS quick)
  add_cases(program-tests TEST_FILTER "-${quick}")
  add_dependencies(tests program-tests verdict-tests)

  add_test(NAME Scripts COMMAND python3 -m unittest discover -s "${CMAKE_CURRENT_SOURCE_DIR}/scripts")
  add_test(NAME Manual.ItsTablesAreCurrent COMMAND "${PROJECT_SOURCE_DIR}/scripts/publish" --check)
  set_tests_properties(Scripts Manual.ItsTablesAreCurrent PROPERTIES LABELS quick)

  # Google Benchmark's exit code does not show that a benchmark failed.
  add_test(NAME Benchmarks COMMAND "${PROJECT_BINARY_DIR}/pegs-bench" --benchmark_min_time=0.001)
  set_tests_properties(Benchmarks PROPERTIES ENVIRONMENT PEGS_BENCH_SMALL=1 FAIL_REGULAR_EXPRESSION "ERROR OCCURRED")

  add_test(NAME Page.Lint COMMAND "${PROJECT_SOURCE_DIR}/scripts/lint-page")
  set_tests_properties(Page.Lint PROPERTIES FIXTURES_SETUP node_modules)
  file(GLOB page_tests CONFIGURE_DEPENDS page/*.test.js)
  foreach(file IN LISTS page_tests)
    get_filename_component(name "${file}" NAME_WE)
    add_test(NAME Page.${name} COMMAND node --test --test-reporter=spec "${file}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    # With a cost, ctest starts these long tests first even on its first run.
    set_tests_properties(Page.${name} PROPERTIES
      ENVIRONMENT "PEGS=$<TARGET_FILE:pegs>" FIXTURES_REQUIRED node_modules COST 30)
  endforeach()
endif()
