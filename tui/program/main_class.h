/* Choosing the class to start, and offering other methods where there is no main. */
#pragma once

#include "base/util.h"
#include "program/program.h"

/* Of the candidates, given as p/Name with the likeliest first, the dotted name of the one that has `entry`, or a main
 * if that is NULL. `entry` may be Class.method. NULL, with an error, if none has; `what` names the program in it.
 * A class that cannot be found or read is the VM's to complain about, and is chosen. */
char *main_class_choose(const GPtrArray *candidates, const char *class_path, const char *entry, const char *what,
                        Error *error);

/* False, with an error, if the class file is too new for the JDK. */
bool main_class_check_release(GBytes *bytes, const Jdk *jdk, const char *what, Error *error);

/* Whether the class `name`, given as p/Name, declares or inherits a main method that java's launcher would call.
 * `allows_instance_main` selects the rules of JDK 25. */
bool main_class_is_launchable(const char *name, const char *class_path, bool allows_instance_main);
