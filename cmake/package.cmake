# The CMake package, what is installed, and the .deb. The build folder is a package too.
#
# The framework finds the stock files in attune/ beside its own library, so both the build folder
# and an installation can be moved.

get_property(targets GLOBAL PROPERTY attune_exported)
set(package_folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cmake/attune)

file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/attune)
foreach(folder agents scenarios)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/attune/${folder} SYMBOLIC)
endforeach()

include(CMakePackageConfigHelpers)
configure_file(cmake/attuneConfig.cmake ${package_folder}/attuneConfig.cmake COPYONLY)
write_basic_package_version_file(${package_folder}/attuneConfigVersion.cmake COMPATIBILITY SameMinorVersion)
export(TARGETS ${targets} NAMESPACE attune:: FILE ${package_folder}/attuneTargets.cmake)

if(NOT ATTUNE_INSTALL)
  return()
endif()

include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR}/attune)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# Builds all that is installed, and no test.
add_custom_target(attune_package)
add_dependencies(attune_package ${targets})

file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
foreach(target IN LISTS targets)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${to_libraries})
  else()
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN)
  endif()
endforeach()
# For dependencies outside the system's folders, such as conda's.
set_target_properties(${targets} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS ${targets} EXPORT attune INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT attune NAMESPACE attune:: FILE attuneTargets.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/attune)
install(FILES ${package_folder}/attuneConfig.cmake ${package_folder}/attuneConfigVersion.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/attune)

install(DIRECTORY framework/include/attune components/include/attune TYPE INCLUDE)
install(FILES scenarios/worlds/worlds.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/attune/scenarios/worlds)
target_include_directories(attune_worlds
  INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/attune/scenarios>)

install(DIRECTORY agents DESTINATION ${data} PATTERN build EXCLUDE PATTERN runs EXCLUDE)
install(DIRECTORY scenarios DESTINATION ${data}
  PATTERN worlds EXCLUDE PATTERN runs EXCLUDE PATTERN *.cpp EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_DATADIR}/attune)
file(CREATE_LINK ${to_data} ${generated}/link SYMBOLIC)
install(FILES ${generated}/link TYPE LIB RENAME attune)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/attune)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/attune RENAME copyright)

# Installs what the program prints for the arguments that follow.
function(attune_install_output folder name)
  set(file ${generated}/${folder}/${name})
  file(MAKE_DIRECTORY ${generated}/${folder})
  list(JOIN ARGN " " arguments)
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:attune>]] ${arguments}
    OUTPUT_FILE [[${file}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  attune_install_output(attune schema.json schema)
  attune_install_output(bash-completion/completions attune completion bash)
  attune_install_output(fish/vendor_completions.d attune.fish completion fish)
  attune_install_output(zsh/vendor-completions _attune completion zsh)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Attune project")
  set(CPACK_PACKAGE_DESCRIPTION "The attune program, its libraries and headers, and the stock agents and scenarios.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The voices from which an agent learns a list of words.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "espeak-ng, flite")
  include(CPack)
endif()
