find_package(fastcdr REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml_cpp REQUIRED IMPORTED_TARGET yaml-cpp)

attune_library(framework
  FOLDERS src/config src/report src/runtime src/store src/sweep
  PRIVATE Boost::headers fastcdr nlohmann_json::nlohmann_json PkgConfig::utf8proc PkgConfig::xxhash
          PkgConfig::yaml_cpp PNG::PNG Threads::Threads ZLIB::ZLIB ${CMAKE_DL_LIBS})
target_include_directories(attune_framework
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src ${CMAKE_CURRENT_BINARY_DIR})

pkg_check_modules(zeromq REQUIRED IMPORTED_TARGET libzmq)
attune_library(transport FOLDERS src/transport PUBLIC attune::framework
  PRIVATE PkgConfig::zeromq Threads::Threads)
target_include_directories(attune_transport PRIVATE src)

attune_library(cli FOLDERS src/cli PUBLIC attune::framework attune::transport
  PRIVATE Boost::program_options)
target_include_directories(attune_cli PRIVATE src)

# The report's page is compiled in, with each {{file}} in it replaced by that file. Its
# scripts become one module, so their imports go.
file(GLOB page_files CONFIGURE_DEPENDS src/report/page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
file(READ src/report/page/page.html page)
foreach(file IN LISTS page_files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  string(REGEX REPLACE "import {[^\n]*\n" "" text "${text}")
  string(REPLACE "{{${name}}}" "${text}" page "${page}")
endforeach()
file(CONFIGURE OUTPUT report_page.hpp @ONLY
  CONTENT "#pragma once\nconstexpr char report_page[] = R\"page(@page@)page\";\n")
