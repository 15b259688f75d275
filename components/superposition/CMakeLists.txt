attune_skill(superposition PRIVATE attune::neural Boost::headers Eigen3::Eigen)
# Lets the camera's loops be vectorised.
target_compile_options(attune_superposition PRIVATE -fno-math-errno -fno-trapping-math)
