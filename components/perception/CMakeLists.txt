find_library(svm_library svm REQUIRED)
find_path(svm_include svm.h PATH_SUFFIXES libsvm REQUIRED)
pkg_check_modules(highway_sort REQUIRED IMPORTED_TARGET libhwy-contrib)
attune_skill(perception
  PRIVATE attune::audio attune::neural Boost::headers Eigen3::Eigen PkgConfig::highway_sort ${svm_library})
target_include_directories(attune_perception SYSTEM PRIVATE ${svm_include})
