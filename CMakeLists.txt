cmake_minimum_required(VERSION 3.22)
project(pegs VERSION 1.0.0 DESCRIPTION "Exact counts and solutions for peg solitaire" LANGUAGES CXX)

include(cmake/settings.cmake)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)

add_subdirectory(engine)
add_subdirectory(enumerate)
add_subdirectory(app)
