find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(pegs-bench questions.cpp memos.cpp primitives.cpp)
  target_link_libraries(pegs-bench PRIVATE pegs_commands benchmark::benchmark_main)
  set_source_files_properties(questions.cpp PROPERTIES COMPILE_OPTIONS -O0)  # They only ask.
endif()
