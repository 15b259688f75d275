cmake_minimum_required(VERSION 4.4)
project(parrot_plugin LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(attune REQUIRED)

add_library(parrot_plugin MODULE parrot.cpp)
target_link_libraries(parrot_plugin PRIVATE attune::messages)
# So that its copy of a library such as Eigen never mixes with another's.
set_target_properties(parrot_plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

enable_testing()
add_executable(parrot_test parrot_test.cpp)
target_link_libraries(parrot_test PRIVATE attune::messages)
add_test(NAME "my.parrot: by itself" COMMAND parrot_test $<TARGET_FILE:parrot_plugin>)
add_test(NAME "my.parrot: in its scenario"
  COMMAND attune::program run ${CMAKE_CURRENT_SOURCE_DIR}/scenario.yaml
          --set plugin=$<TARGET_FILE:parrot_plugin>)
