pkg_check_modules(CRITERION REQUIRED criterion)

# Each file under unit/ is a Criterion suite and a program of its own.
file(GLOB suites CONFIGURE_DEPENDS unit/*_test.c)
file(GLOB support CONFIGURE_DEPENDS unit/support/*.c)
add_library(test-support STATIC ${support})
target_include_directories(test-support PUBLIC unit ${PROJECT_SOURCE_DIR}/core)
target_compile_definitions(test-support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test-support PUBLIC jvmscope-tui ${CRITERION_LIBRARIES})
foreach(suite ${suites})
  get_filename_component(name ${suite} NAME_WE)
  add_executable(${name} ${suite})
  target_link_libraries(${name} PRIVATE test-support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

find_program(JAVAC javac REQUIRED)
file(REAL_PATH ${JAVAC} javac)
get_filename_component(jdk_home ${javac}/../.. ABSOLUTE)
target_compile_definitions(test-support PRIVATE TEST_JDK_HOME="${jdk_home}")

# Tests and lessons build their own JNI libraries. This only tells clang-tidy how.
file(GLOB jni_sources CONFIGURE_DEPENDS jni/*.c record/*/*.c ${PROJECT_SOURCE_DIR}/lessons/*/*.c)
add_library(jni-sources OBJECT EXCLUDE_FROM_ALL ${jni_sources})
target_include_directories(jni-sources SYSTEM PRIVATE ${jdk_home}/include ${jdk_home}/include/linux)
target_compile_options(jni-sources PRIVATE -Wno-unused-parameter)

# Each file under fuzz/ is a libFuzzer target. Other builds only compile them, so that they do not rot.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzz.c)
foreach(fuzzer ${fuzzers})
  get_filename_component(name ${fuzzer} NAME_WE)
  if(JVMSCOPE_FUZZ)
    add_executable(${name} ${fuzzer})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${fuzzer})
  endif()
  target_link_libraries(${name} PRIVATE test-support)
endforeach()

# Each C file under bench/ is a program that prints its timings. No test runs them.
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*_bench.c)
foreach(benchmark ${benchmarks})
  get_filename_component(name ${benchmark} NAME_WE)
  add_executable(${name} ${benchmark})
  target_link_libraries(${name} PRIVATE test-support)
endforeach()

add_executable(both_tiers tiers/both_tiers.c)
target_link_libraries(both_tiers PRIVATE test-support)

add_executable(random_walk walk/random_walk.c walk/actions.c walk/invariants.c)
target_link_libraries(random_walk PRIVATE test-support)
add_test(NAME random-walk COMMAND random_walk ${CMAKE_CURRENT_BINARY_DIR}/work/random-walk)

# A script is given the program and a folder of its own. It exits with 77 if it cannot run here.
function(add_script_test name script)
  add_test(NAME ${name} COMMAND ${script} $<TARGET_FILE:jvmscope> ${CMAKE_CURRENT_BINARY_DIR}/work/${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# Each file under shell/ is such a script. One that has the line "# Not under sanitizers." is left out of that build.
file(GLOB scripts CONFIGURE_DEPENDS LIST_DIRECTORIES false shell/*)
list(FILTER scripts EXCLUDE REGEX "\\.[a-z]+$")
foreach(script ${scripts})
  get_filename_component(name ${script} NAME)
  file(STRINGS ${script} plain_only REGEX "^# Not under sanitizers")
  if(NOT (JVMSCOPE_SANITIZE AND plain_only))
    add_script_test(${name} ${script})
  endif()
endforeach()

set(compare ${CMAKE_CURRENT_SOURCE_DIR}/compare-programs)
add_script_test(programs-17 ${compare})
if(NOT JVMSCOPE_SANITIZE)
  add_script_test(opcode-coverage ${CMAKE_CURRENT_SOURCE_DIR}/opcode-coverage)
  foreach(mode collect switch tiers)
    add_script_test(programs-17-${mode} ${compare} --mode ${mode})
  endforeach()
  foreach(version 21 25)
    add_script_test(programs-${version} ${CMAKE_CURRENT_SOURCE_DIR}/on-jdk ${version})
    add_script_test(programs-${version}-switch ${CMAKE_CURRENT_SOURCE_DIR}/on-jdk ${version} --mode switch)
  endforeach()
endif()

# ctest runs tests side by side, so each takes one core. Both builds share what java made of the compared programs.
get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 600 ENVIRONMENT
                     "JVMSCOPE_TEST_JOBS=1;JVMSCOPE_TEST_CACHE=${PROJECT_SOURCE_DIR}/build/tests/java-results")

# The longest tests start first, so that none is left to run alone at the end.
list(FILTER tests INCLUDE REGEX "^programs-")
set_tests_properties(${tests} PROPERTIES COST 1000)
