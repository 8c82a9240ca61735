# What `cmake --install` and `cpack` deliver.

function(install_manual format file destination)
  set(made ${PROJECT_BINARY_DIR}/manual/${file})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
  add_custom_command(OUTPUT ${made} COMMAND jvmscope --manual ${format} > ${made} DEPENDS jvmscope VERBATIM)
  add_custom_target(manual-${format} ALL DEPENDS ${made})
  install(FILES ${made} DESTINATION ${destination})
endfunction()

install(TARGETS jvmscope jvmscope-core)
install(DIRECTORY core/include/jvmscope TYPE INCLUDE)
install(DIRECTORY docs/ TYPE DOC)
install_manual(man jvmscope.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_manual(bash jvmscope ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh looks in vendor-completions only under /usr. The prefix may be given as late as `cmake --install`.
install(CODE [[
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "/usr/?$")
    set(zsh_folder vendor-completions)
  endif()
]])
install_manual(zsh _jvmscope "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}")

# The core is a static library, so its pkg-config file names what it links in turn.
get_target_property(core_libraries jvmscope-core LINK_LIBRARIES)
list(TRANSFORM core_libraries REPLACE "^ZLIB::ZLIB$" z)
list(TRANSFORM core_libraries REPLACE "^PkgConfig::FFI$" ffi)
list(TRANSFORM core_libraries PREPEND -l)
list(JOIN core_libraries " " core_libraries)
file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/jvmscope.pc.in jvmscope.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/jvmscope.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
# As a component, it leaves alone the install_manifest.txt that `sudo cmake --install` has given to root.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_COMPONENTS_ALL Unspecified)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The jvmscope maintainers")
set(CPACK_PACKAGE_DESCRIPTION "A Java virtual machine for teaching. It shows frames, the heap, classes and threads
in the terminal, and comes with a course of lessons.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openjdk-17-jdk-headless | openjdk-21-jdk-headless | openjdk-25-jdk-headless, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openjdk-17-source | openjdk-21-source | openjdk-25-source, fonts-noto-cjk")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, fonts-noto-color-emoji")
include(CPack)
