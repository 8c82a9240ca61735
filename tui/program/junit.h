/* Recognising JUnit tests, and preparing to run them.
 *
 * The real JUnit runs the tests, inside the VM. A runner class, whose source is in runner/, starts it and prints the
 * results. */
#pragma once

#include "program/cache.h"
#include "program/program.h"

/* A set of versions. JUNIT_4 includes JUnit 3, whose classes are in the same jar. */
typedef unsigned JUnitVersions;
enum : JUnitVersions { JUNIT_4 = 1, JUNIT_5 = 2 };

/* The versions whose packages the Java source `text` names. */
JUnitVersions junit_find_imports(const char *text);

/* The versions of the tests that the class `name`, given as p/Name, declares or inherits. Unless `method` is nullptr,
 * only a method of that name counts; and not one whose modifiers JUnit would reject, if it has no fixtures and so can
 * be called directly. */
JUnitVersions junit_find_tests(const char *class_path, const char *name, const char *method);

/* Adds to `test_classes` the binary name of each of `candidates` (p/Name) that has tests, and returns their versions. A
 * class that is nested in a test class is omitted: JUnit decides whether it runs. */
JUnitVersions junit_select_classes(const char *class_path, const GPtrArray *candidates, GPtrArray *test_classes);

/* Returns, as a class path, those of Debian's jars for `versions` that `class_path` has no equivalent of. With
 * `runs_tests`, these include the engines. Returns nullptr with `error` set if a required jar is not installed. */
char *junit_find_missing_jars(const char *class_path, JUnitVersions versions, bool runs_tests, Error *error);

/* Compiles the runner for `versions` against the class path of `vm`, and sets its `runner_class` and
 * `library_packages`. Returns the entry that holds its classes, or nullptr with `error` set. */
CacheEntry *junit_prepare_runner(JUnitVersions versions, const Jdk *jdk, VmOptions *vm, Error *error);
