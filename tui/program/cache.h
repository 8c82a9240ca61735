/* The user's private cache of compiled classes.
 *
 * An entry is a directory named for a hash of everything that went into it, so it cannot be stale. It appears whole, by
 * a rename, and its files are checked against their digest at each use. Whoever uses an entry holds a shared lock on
 * it, and only an entry that nobody holds is removed. The least recently used go when there are too many. */
#pragma once

#include "base/util.h"

#define CACHE_MAX_ENTRIES 200
#define CACHE_MAX_MEGABYTES 128

typedef struct CacheEntry {
    char *directory; /* a draft may keep scratch files here */
    char *classes;   /* a directory inside it */
    int lock;
    bool is_draft; /* it is this process's alone, and is removed when closed */
} CacheEntry;

GChecksum *cache_key_new(void);

/* Adds one of an entry's ingredients to its key. */
void cache_key_add(GChecksum *key, const void *data, size_t size);
void cache_key_add_text(GChecksum *key, const char *text);

/* Adds what tells whether a file has changed, without reading it. */
void cache_key_add_file(GChecksum *key, const char *path);

/* NULL if there is no such entry, or if it is damaged. */
CacheEntry *cache_open(GChecksum *key);

/* A new entry with an empty `classes`. If the home is full or read-only, it lies in the temporary directory. */
CacheEntry *cache_draft(VmError *error);

/* Gives a draft its key. If that cannot be done, as when another process was first, it stays a draft and is as good. */
void cache_publish(CacheEntry *entry, GChecksum *key);

void cache_close(CacheEntry *entry);
