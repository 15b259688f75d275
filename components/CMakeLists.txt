# The message vocabulary, and the public header of each skill.
add_library(attune_messages INTERFACE)
attune_export(attune_messages messages)
target_include_directories(attune_messages INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(attune_messages INTERFACE attune::framework)

# A library of components, as for attune_library. Its header attune/NAME.hpp declares add_NAME.
function(attune_skill name)
  attune_library(${name} ${ARGN} PUBLIC attune::messages)
  target_include_directories(attune_${name} PRIVATE ${PROJECT_SOURCE_DIR}/components)
  set_property(GLOBAL APPEND PROPERTY attune_skills ${name})
endfunction()

attune_add_subdirectories()

get_property(skills GLOBAL PROPERTY attune_skills)
attune_write_registration(stock.cpp attune/stock.hpp add_stock_components attune/@.hpp add_@ ${skills})
list(TRANSFORM skills PREPEND attune::)
attune_library(attune SOURCES ${CMAKE_CURRENT_BINARY_DIR}/stock.cpp PUBLIC ${skills})
