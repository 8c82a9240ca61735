pkg_check_modules(NCURSES REQUIRED ncursesw)
pkg_check_modules(JANSSON REQUIRED jansson)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)
pkg_check_modules(MINIZIP REQUIRED IMPORTED_TARGET minizip)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/cli/main\\.c$|/export/pictures/")
add_library(jvmscope-tui STATIC ${sources})
target_include_directories(jvmscope-tui PUBLIC .)
target_compile_definitions(jvmscope-tui PUBLIC NCURSES_WIDECHAR=1 JVMSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(jvmscope-tui PUBLIC jvmscope-core ${NCURSES_LIBRARIES} ${JANSSON_LIBRARIES} PkgConfig::GLIB
                      PkgConfig::MINIZIP)

add_executable(jvmscope cli/main.c)
target_link_libraries(jvmscope PRIVATE jvmscope-tui)
set_target_properties(jvmscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The setters of options and the callbacks of minizip have fixed signatures, and few have a use for all of one.
set_source_files_properties(base/option_values.c program/zip.c PROPERTIES COMPILE_OPTIONS -Wno-unused-parameter)

# The Chinese catalogue is merged from a file for each area, and compiled into the program.
find_program(MSGCAT msgcat REQUIRED)
find_program(MSGFMT msgfmt REQUIRED)
file(GLOB translations CONFIGURE_DEPENDS base/zh/*.po)
set(catalogue ${CMAKE_CURRENT_BINARY_DIR}/zh.mo)
add_custom_command(
  OUTPUT ${catalogue}
  COMMAND ${MSGCAT} --use-first --force-po -o zh.po ${translations}
  COMMAND ${MSGFMT} --check-format --no-hash -o ${catalogue} zh.po
  DEPENDS ${translations})
target_sources(jvmscope-tui PRIVATE ${catalogue})
set_source_files_properties(base/translate.c PROPERTIES OBJECT_DEPENDS ${catalogue}
                            COMPILE_DEFINITIONS CHINESE_CATALOGUE="${catalogue}")

file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/jvmscope)
set_source_files_properties(base/data.c PROPERTIES COMPILE_DEFINITIONS
                            "DATA_FROM_BIN=\"${data_from_bin}\";CHECKOUT=\"${PROJECT_SOURCE_DIR}\"")

add_subdirectory(export)
