find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(pegs-bench answers.cpp memos.cpp primitives.cpp questions.cpp)
  target_link_libraries(pegs-bench PRIVATE pegs_commands benchmark::benchmark_main)
  set_source_files_properties(answers.cpp questions.cpp PROPERTIES COMPILE_OPTIONS -O0)  # They only ask.
endif()
