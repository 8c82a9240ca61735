# The picture libraries take longer to load than the simulator takes to start, so they are in a module of their own.
pkg_check_modules(PICTURES REQUIRED IMPORTED_TARGET pangocairo>=1.46 cairo-pdf cgif)
file(GLOB picture_sources CONFIGURE_DEPENDS pictures/*.c)
add_library(jvmscope-pictures MODULE ${picture_sources})
target_include_directories(jvmscope-pictures PRIVATE ..)
target_link_libraries(jvmscope-pictures PRIVATE PkgConfig::PICTURES m)
set_target_properties(jvmscope-pictures PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(jvmscope jvmscope-pictures)
install(TARGETS jvmscope-pictures DESTINATION ${CMAKE_INSTALL_LIBDIR}/jvmscope)

# What the module calls in the program.
foreach(symbol translate meter_show
               sink_fail rgb_blend screen_snapshot_copy screen_snapshot_free screen_snapshot_is_unchanged
               shapes_of shapes_of_snapshot shapes_underline)
  target_link_options(jvmscope PRIVATE "LINKER:--undefined=${symbol},--export-dynamic-symbol=${symbol}")
endforeach()

file(RELATIVE_PATH modules_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/jvmscope)
set_source_files_properties(export_file.c DIRECTORY .. PROPERTIES COMPILE_DEFINITIONS
                            "MODULES_FROM_BIN=\"${modules_from_bin}\";PICTURES_MODULE=\"jvmscope-pictures.so\"")
