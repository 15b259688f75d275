option(ATTUNE_MICROPHONE "Build sound.microphone, if PortAudio is found" ON)
if(ATTUNE_MICROPHONE)
  pkg_check_modules(portaudio IMPORTED_TARGET portaudio-2.0)
endif()

attune_skill(sound SOURCES components.cpp raw_input.cpp speaker.cpp PRIVATE attune::audio)
if(ATTUNE_MICROPHONE AND portaudio_FOUND)
  target_sources(attune_sound PRIVATE microphone.cpp)
  # GCC warns falsely in the destructor of Boost 1.74's queue.
  set_source_files_properties(microphone.cpp PROPERTIES
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds;-Wno-stringop-overflow>")
  target_compile_definitions(attune_sound PRIVATE ATTUNE_HAS_PORTAUDIO)
  target_link_libraries(attune_sound PRIVATE Boost::headers PkgConfig::portaudio)
endif()
