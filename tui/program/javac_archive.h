/* HotSpot's archive of javac's own classes, which takes a third off each compilation.
 *
 * Making it doubles the time of one compilation. So the first only leaves a mark in the cache, the second makes the
 * archive, and the later ones use it. */
#pragma once

#include "program/cache.h"
#include "program/jdk.h"

/* Adds flags to javac's command. NULL if it added none; else to be closed when javac has ended. */
CacheEntry *javac_archive_open(const Jdk *jdk, GPtrArray *command);

/* An archive that javac did not work with is thrown away. */
void javac_archive_close(CacheEntry *archive, const Jdk *jdk, bool worked);
