/* The lesson menu, and taking a lesson on the terminal. */
#pragma once

#include "lesson/lesson.h"

/* Opens the terminal, and takes `first` unless it is NULL. Then shows the menu for as long as the learner likes. */
int menu_run(const Options *options, const Lesson *first);
