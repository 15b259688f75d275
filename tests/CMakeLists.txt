find_package(Catch2 REQUIRED)
include(Catch)

add_library(test_support STATIC support/main.cpp support/support.cpp)
attune_compile_options(test_support)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/components)
target_compile_definitions(test_support PRIVATE ATTUNE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support
  PUBLIC attune::audio attune::cli attune::neural attune::worlds Boost::headers Catch2::Catch2 Eigen3::Eigen
         PkgConfig::highway Threads::Threads)

attune_precompile(test_headers <support/catch.hpp>)
target_include_directories(test_headers PRIVATE .)
target_link_libraries(test_headers PRIVATE Catch2::Catch2)
target_compile_options(test_headers PRIVATE -O0)

set(timeout 900)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(timeout 5400)
endif()

# The libraries do the heavy work, so the tests themselves are compiled for a quick build.
function(attune_test name)
  add_executable(test_${name} ${ARGN})
  attune_compile_options(test_${name})
  target_compile_options(test_${name} PRIVATE -O0)
  attune_compile_by_folder(test_${name} ${ARGN})
  target_precompile_headers(test_${name} REUSE_FROM test_headers)
  target_link_libraries(test_${name} PRIVATE test_support)
  catch_discover_tests(test_${name} TEST_PREFIX "${name}: "
    PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped for want of" TIMEOUT ${timeout})
endfunction()

# Each folder of tests is one program, test_FOLDER.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true agents components/* framework scenarios)
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    attune_test(${name} ${sources})
  endif()
endforeach()
add_subdirectory(fuzz)
target_compile_options(test_support PRIVATE -O0)

find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()

# ./dev interop builds this outside the tree. The target only tells the linter how to read it.
add_library(interop_host OBJECT EXCLUDE_FROM_ALL interop/package/host/host.cpp)
attune_compile_options(interop_host)
target_link_libraries(interop_host PRIVATE attune::worlds Eigen3::Eigen)
