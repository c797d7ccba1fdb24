# cmake -B build && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.16)
project(scale_tiling CXX)
set(CMAKE_CXX_STANDARD 17)
find_program(TILERULES tilerules REQUIRED)

# Runs again whenever the rules change.
add_custom_command(
  OUTPUT scale_tiling.h scale_glue.h scale_structs.h scale_examples.cpp
  COMMAND ${TILERULES} export my.scale --rules ${CMAKE_CURRENT_SOURCE_DIR}/scale.yaml
          -o scale_tiling.h --gert scale_glue.h --structs scale_structs.h --tests scale_examples.cpp
  DEPENDS scale.yaml
  VERBATIM)
add_custom_target(scale_export DEPENDS scale_tiling.h)
include_directories(${CMAKE_CURRENT_BINARY_DIR})
include_directories(stand_in)  # in an operator project, the toolkit's headers

add_executable(scale_launch launch.cpp op_host.cpp)
add_executable(scale_examples scale_examples.cpp)
add_dependencies(scale_launch scale_export)
add_dependencies(scale_examples scale_export)

enable_testing()
add_test(NAME launch COMMAND scale_launch)
add_test(NAME examples COMMAND scale_examples)
