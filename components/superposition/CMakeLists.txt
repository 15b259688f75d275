attune_skill(superposition PRIVATE attune::neural Boost::headers Eigen3::Eigen)
