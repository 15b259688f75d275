# Each folder of worlds/ with a components.hpp has add_FOLDER_worlds, which registers its own.
file(GLOB topics CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/worlds worlds/*/components.hpp)
list(TRANSFORM topics REPLACE /.* "")
attune_write_registration(worlds.cpp worlds/worlds.hpp add_worlds worlds/@/components.hpp add_@_worlds ${topics})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS worlds/*.cpp)
attune_library(worlds SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/worlds.cpp
  PUBLIC attune::attune PRIVATE attune::audio Boost::headers Eigen3::Eigen)
target_include_directories(attune_worlds PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/.>)

add_executable(attune main.cpp)
attune_export(attune program)
attune_compile_options(attune)
target_link_libraries(attune PRIVATE attune::cli attune::worlds)
