attune_skill(io PUBLIC attune::ros_messages PRIVATE attune::formats)
