/* Asking the user before a lesson that is not bundled builds or runs native code.
 *
 * A yes is stored as an empty file in $XDG_STATE_HOME/jvmscope/trusted-lessons-v1, named for the SHA-256 digest of the
 * lesson's files other than its script. */
#pragma once

#include "lesson/lesson.h"

/* Returns false, with `error` set, if the user declines. Without a terminal nobody is asked, and it returns true.
 * The full-screen display must not be open. */
[[nodiscard]] bool trust_confirm_lesson(const Lesson *lesson, Error *error);
