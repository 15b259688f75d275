attune_library(neural PUBLIC attune::framework PRIVATE Boost::headers Eigen3::Eigen PkgConfig::highway)
target_include_directories(attune_neural PRIVATE ${PROJECT_SOURCE_DIR}/components)

# oneDNN's own CMake package fails without OpenCL.
find_library(onednn_library dnnl)
find_package(OpenMP COMPONENTS CXX)
if(onednn_library AND OpenMP_CXX_FOUND)
  set_source_files_properties(gemm.cpp PROPERTIES
    COMPILE_DEFINITIONS ATTUNE_HAS_ONEDNN COMPILE_OPTIONS ${OpenMP_CXX_FLAGS} SKIP_PRECOMPILE_HEADERS ON)
  target_link_libraries(attune_neural PRIVATE ${onednn_library} ${OpenMP_CXX_LIBRARIES})
endif()
