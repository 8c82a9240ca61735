/* A fragment is a source that has statements, methods or fields outside any class. It is compiled inside a wrapper
 * class. The wrapper is only inserted into existing lines, so every line keeps its number. */
#pragma once

#include "program/java_source.h"

/* If `source` is a fragment, sets its `wrapped_text` and makes the wrapper its only top-level type; or sets its `flaw`.
 * With `allows_compact_source`, a compact source file (JLS 7.3) is left to javac. */
void fragment_wrap(JavaSource *source, bool allows_compact_source);

/* Removes the wrapper from a `line` that javac has quoted, and moves the caret in `caret_line` to match. Changes
 * neither if `line` has no part of a wrapper. `caret_line` may be nullptr. */
void fragment_unwrap_line(char *line, char *caret_line);
