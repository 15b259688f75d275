# The suite runs the targets over their seeds. ./dev fuzz builds `fuzzer`, with Clang.
find_package(ZLIB REQUIRED)
add_library(fuzz_targets STATIC targets.cpp)
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/framework/src)
target_compile_definitions(fuzz_targets PRIVATE ATTUNE_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures/format-1")
target_compile_options(fuzz_targets PRIVATE -O0)
target_link_libraries(fuzz_targets PUBLIC attune::attune attune::audio attune::transport zmq ZLIB::ZLIB)
attune_compile_options(fuzz_targets)

attune_test(fuzz seeds_test.cpp)
target_link_libraries(test_fuzz PRIVATE fuzz_targets)

add_executable(fuzzer EXCLUDE_FROM_ALL main.cpp)
attune_compile_options(fuzzer)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
