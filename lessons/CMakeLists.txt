# The course is compiled with the program, so that a lesson starts at once. Without a JDK at hand it is not, and each
# lesson is compiled when it is first taken.
install(DIRECTORY ./ DESTINATION ${CMAKE_INSTALL_DATADIR}/jvmscope/lessons PATTERN CMakeLists.txt EXCLUDE)
find_package(Java 17 QUIET COMPONENTS Development)
if(NOT Java_FOUND)
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.java *.j *.c)
set(compiled ${PROJECT_BINARY_DIR}/compiled-lessons)
add_custom_command(
  OUTPUT compiled.stamp
  COMMAND ${Java_JAVA_EXECUTABLE} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${CMAKE_CURRENT_SOURCE_DIR}/Compile.java
          course ${CMAKE_CURRENT_SOURCE_DIR} ${compiled}
  COMMAND ${CMAKE_COMMAND} -E touch compiled.stamp
  DEPENDS ${sources}
  COMMENT "Compiling the lessons"
  VERBATIM)
add_custom_target(course DEPENDS compiled.stamp)
add_dependencies(jvmscope course)
install(DIRECTORY ${compiled} DESTINATION ${CMAKE_INSTALL_DATADIR}/jvmscope)
