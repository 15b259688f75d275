# These build as part of Attune, and also by themselves against an installed one.
cmake_minimum_required(VERSION 4.4)
project(attune_examples LANGUAGES CXX)

find_package(attune 0.1 REQUIRED)
enable_testing()

add_executable(example_greeter greeter/greeter.cpp)
target_link_libraries(example_greeter PRIVATE attune::cli attune::worlds)
add_test(NAME "examples: a component of one's own"
  COMMAND example_greeter run ${CMAKE_CURRENT_SOURCE_DIR}/greeter/greeting.yaml)

add_executable(example_embedding embedding/embedding.cpp)
target_link_libraries(example_embedding PRIVATE attune::attune attune::formats)
add_test(NAME "examples: an embedded agent" COMMAND example_embedding
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/../..)

add_executable(example_skills skills/skills.cpp)
target_link_libraries(example_skills PRIVATE attune::intention attune::planner)
add_test(NAME "examples: the forks and the planner alone" COMMAND example_skills)
add_test(NAME "examples: they load no audio library or ZeroMQ" COMMAND ldd $<TARGET_FILE:example_skills>)
set_tests_properties("examples: they load no audio library or ZeroMQ" PROPERTIES
  PASS_REGULAR_EXPRESSION libattune_planner
  FAIL_REGULAR_EXPRESSION "lib(attune_audio|asound|portaudio|samplerate|sndfile|zmq);not found")

add_subdirectory(plugin)

if(COMMAND attune_compile_options)
  foreach(target example_embedding example_greeter example_skills parrot_plugin parrot_test)
    attune_compile_options(${target})
  endforeach()
endif()
