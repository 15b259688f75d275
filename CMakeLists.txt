cmake_minimum_required(VERSION 3.25)

set(version_file ${CMAKE_CURRENT_SOURCE_DIR}/framework/include/attune/version.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_file})
file(STRINGS ${version_file} version REGEX "define ATTUNE_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
set(host_version "${CMAKE_PROJECT_VERSION}")
project(attune VERSION ${version} DESCRIPTION "A cognitive architecture for social robots" LANGUAGES CXX)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT host_version)
  # CMake gives our version to a host that has none.
  foreach(part "" _MAJOR _MINOR _PATCH _TWEAK)
    unset(CMAKE_PROJECT_VERSION${part} CACHE)
  endforeach()
endif()

option(ATTUNE_TESTS "Build the tests, and offer the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(ATTUNE_INSTALL "Add Attune to what is installed" ${PROJECT_IS_TOP_LEVEL})
option(ATTUNE_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  # Only for our own targets: unoptimised, the skills cannot keep up with their sensors.
  string(PREPEND CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS_RELEASE} ")
endif()

include(cmake/targets.cmake)

add_subdirectory(framework)
add_subdirectory(components)
add_subdirectory(scenarios)
include(cmake/package.cmake)
if(ATTUNE_TESTS)
  enable_testing()
  set(attune_DIR ${package_folder})
  add_subdirectory(agents/examples)
  add_subdirectory(tests)
  add_dependencies(test_framework parrot_plugin)
endif()
