# What find_package(attune) reads. The libraries are shared and their headers name no third party,
# so there is nothing else to find.
if(NOT TARGET attune::framework)
  include(${CMAKE_CURRENT_LIST_DIR}/attuneTargets.cmake)
endif()

foreach(attune_part IN LISTS attune_FIND_COMPONENTS)
  if(TARGET attune::${attune_part})
    set(attune_${attune_part}_FOUND TRUE)
  elseif(attune_FIND_REQUIRED_${attune_part})
    set(attune_FOUND FALSE)
    set(attune_NOT_FOUND_MESSAGE "This Attune has no attune::${attune_part}.")
  endif()
endforeach()
unset(attune_part)
