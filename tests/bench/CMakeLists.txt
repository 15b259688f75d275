# Each folder is one program, bench_FOLDER, which ./dev bench runs from the project's root.
# Its peers come from the Debian packages in its packages.txt, and from the conda-forge packages in
# its conda.txt, which go in build/tools/FOLDER.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
set(names ${sources})
list(TRANSFORM names REPLACE /.* "")
list(REMOVE_DUPLICATES names)
foreach(name IN LISTS names)
  set(own ${sources})
  list(FILTER own INCLUDE REGEX ^${name}/)
  add_executable(bench_${name} ${own})
  attune_compile_options(bench_${name})
  target_include_directories(bench_${name} PRIVATE . ${PROJECT_SOURCE_DIR}/components)
  target_link_libraries(bench_${name}
    PRIVATE attune::audio attune::neural attune::transport attune::worlds benchmark::benchmark
            Boost::headers Eigen3::Eigen zmq)
endforeach()
