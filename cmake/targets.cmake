# How every Attune target is built, and the libraries that several of them use.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

function(attune_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  # Designated initialisers leave fields at their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
  # The first two let loops with square roots or comparisons be vectorised, and change no result.
  # Every target has all three, or it could not share the precompiled headers.
  target_compile_options(${target} PRIVATE -fno-math-errno -fno-trapping-math -pthread)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # It warns falsely about strings in nested aggregates, and takes sources for headers when they
    # are compiled as one.
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized -Wno-subobject-linkage)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${ATTUNE_WARNINGS_AS_ERRORS})
  target_link_libraries(${target} PRIVATE fmt::fmt)
  if(fmt_VERSION VERSION_GREATER_EQUAL 12)
    # There fmt/core.h lacks fmt::format unless asked. Before, it is the quicker header by far.
    target_compile_definitions(${target} PRIVATE FMT_DEPRECATED_HEAVY_CORE)
  endif()
endfunction()

# A target whose precompiled headers others reuse. Parsing these took a third of the build.
function(attune_precompile target)
  file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp)
  attune_compile_options(${target})
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <optional>
    <set> <span> <string> <vector> <fmt/core.h> ${ARGN})
endfunction()

# Compiles each folder's sources as one, which shortens a clean build. So two files of one folder
# cannot give one name to different things. Highway's kernels include themselves, and stay apart.
function(attune_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ATTUNE_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    file(STRINGS ${source} kernels REGEX foreach_target)
    if(group AND NOT kernels)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

attune_precompile(attune_headers)
set_target_properties(attune_headers PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Makes a target part of the package, where it is attune::NAME as it is here.
function(attune_export target name)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    add_executable(attune::${name} ALIAS ${target})
  else()
    add_library(attune::${name} ALIAS ${target})
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY attune_exported ${target})
endfunction()

# attune_library(NAME [FOLDERS dir... | SOURCES file...] [PUBLIC target...] [PRIVATE target...])
# Makes the shared library attune::NAME, by default from all the sources under the current folder.
# It is installed and exported, so whatever is not Attune's own must be PRIVATE.
function(attune_library name)
  cmake_parse_arguments(arg "" "" "FOLDERS;SOURCES;PUBLIC;PRIVATE" ${ARGN})
  if(NOT arg_SOURCES)
    if(NOT arg_FOLDERS)
      set(arg_FOLDERS ${CMAKE_CURRENT_SOURCE_DIR})
    endif()
    list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
    file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS ${arg_FOLDERS})
  endif()
  add_library(attune_${name} SHARED ${arg_SOURCES})
  attune_export(attune_${name} ${name})
  attune_compile_options(attune_${name})
  attune_compile_by_folder(attune_${name} ${arg_SOURCES})
  target_precompile_headers(attune_${name} REUSE_FROM attune_headers)
  target_link_libraries(attune_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  # Clang leaves a sanitizer's own symbols for the program to define.
  if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    target_link_options(attune_${name} PRIVATE LINKER:--no-undefined)
  endif()
  set_target_properties(attune_${name} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()

# Adds each folder below this one that has a CMakeLists.txt.
function(attune_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Writes the source of `void FUNCTION(Registry&)`, declared in HEADER, which registers each of the
# parts that follow. In PART_HEADER and PART_FUNCTION, @ stands for a part's name.
function(attune_write_registration file header function part_header part_function)
  set(includes "#include \"${header}\"\n")
  foreach(part IN LISTS ARGN)
    string(REPLACE @ ${part} include ${part_header})
    string(REPLACE @ ${part} call ${part_function})
    string(APPEND includes "#include \"${include}\"\n")
    string(APPEND calls "  ${call}(registry);\n")
  endforeach()
  file(CONFIGURE OUTPUT ${file}
    CONTENT "${includes}\nvoid attune::${function}([[maybe_unused]] Registry& registry) {\n${calls}}\n")
endfunction()
