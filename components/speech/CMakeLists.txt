attune_skill(speech PRIVATE attune::audio attune::neural PkgConfig::highway)
