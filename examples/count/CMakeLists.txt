cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)

# With -DPEGS_URL=... it fetches Pegs from that git repository. Otherwise it finds an installed copy.
if(PEGS_URL)
  include(FetchContent)
  FetchContent_Declare(pegs GIT_REPOSITORY "${PEGS_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(pegs)
else()
  find_package(pegs 1.0 REQUIRED)
endif()

add_executable(example main.cpp)
target_link_libraries(example PRIVATE pegs::pegs)
