attune_library(ros_messages PUBLIC attune::messages)
