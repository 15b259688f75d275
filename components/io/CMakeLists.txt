attune_skill(io PRIVATE attune::formats attune::ros_messages)
