find_library(csv_library csv REQUIRED)
pkg_check_modules(samplerate REQUIRED IMPORTED_TARGET samplerate)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

attune_library(formats FOLDERS language maps series tables PUBLIC attune::messages PRIVATE ${csv_library} PkgConfig::utf8proc PNG::PNG)

# Apart, so that a robot that does not listen needs no audio library.
attune_library(audio FOLDERS audio PUBLIC attune::formats PRIVATE Boost::headers PkgConfig::samplerate PkgConfig::sndfile)
