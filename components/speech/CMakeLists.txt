attune_skill(speech PRIVATE attune::audio attune::neural Eigen3::Eigen PkgConfig::highway)
