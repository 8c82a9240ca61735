find_package(ZLIB REQUIRED)
pkg_check_modules(XXHASH REQUIRED libxxhash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/core/(host|jni)/[^/]+/[^/]+$")
add_library(jvmscope-core STATIC ${sources})
target_include_directories(jvmscope-core PUBLIC include PRIVATE .)
target_link_libraries(jvmscope-core PUBLIC ZLIB::ZLIB m)

# Each platform has a subdirectory of host/, which implements host/os.h, and one of jni/, which defines jni_native_main.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  file(GLOB platform_sources CONFIGURE_DEPENDS host/linux/*.c jni/linux/*.c)
  pkg_check_modules(FFI REQUIRED IMPORTED_TARGET libffi)
  target_link_libraries(jvmscope-core PUBLIC PkgConfig::FFI)
else()
  message(FATAL_ERROR "core/host/os.h has no implementation for ${CMAKE_SYSTEM_NAME}")
endif()
target_sources(jvmscope-core PRIVATE ${platform_sources})

# A native's signature is fixed, and many have no use for the VM or for their arguments.
file(GLOB natives CONFIGURE_DEPENDS jdk/natives/*.c)
set_source_files_properties(${natives} PROPERTIES COMPILE_OPTIONS -Wno-unused-parameter)

# Enables DEBUG_ASSERT and the IR verifier.
if(JVMSCOPE_SANITIZE OR CMAKE_BUILD_TYPE STREQUAL Debug)
  target_compile_definitions(jvmscope-core PRIVATE JVMSCOPE_DEBUG)
endif()

set(register_interpreter compiler/register_interpreter/execute.c)

# Each instruction of register code keeps its own jump to the next, which the first two optimisations would merge.
# The others hoist values out of the dispatch loop, which then have to be restored after each call of a C function.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(${register_interpreter} PROPERTIES COMPILE_OPTIONS
    "-fno-gcse;-fno-crossjumping;-fno-move-loop-invariants;-fno-tree-vectorize;-fno-tree-pre")
endif()

# No fuzzer is about the register interpreter, and clang takes minutes to instrument it.
if(JVMSCOPE_FUZZ)
  set_property(SOURCE ${register_interpreter} APPEND PROPERTY COMPILE_OPTIONS -O0 -fno-sanitize=all)
endif()
