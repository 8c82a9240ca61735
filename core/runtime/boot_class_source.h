/* Where the bootstrap loader finds the classes of the JDK. A source hides the format of the JDK's files.
 *
 * All the text and bytes that a source returns lie in the arena, and so does its mutable state. It never aborts a tick.
 */
#pragma once

#include "host/host.h"

typedef struct BootClassSource BootClassSource;

typedef struct BootClassSourceOps {
    /* The address space that `open` will take from the arena; 0 if it will fail. */
    size_t (*get_reservation)(const char *java_home);
    bool (*open)(BootClassSource *source, Host *host, const char *java_home, VmError *error);
    const char *(*find_module)(const BootClassSource *source, const char *package, size_t length);
    Bytes (*find_class)(const BootClassSource *source, const char *module, const char *name);
} BootClassSourceOps;

struct BootClassSource {
    const BootClassSourceOps *ops;
    /* The other members are set by `open`. */
    void *reader;
    Bytes mapping;    /* the source's file, which the class library also reads through Unsafe */
    Bytes class_list; /* lib/classlist, a line for each class of HotSpot's default CDS archive; no data if it is missing
                       */
};

/* The module that has the package named by the first `length` bytes of `package`, such as java/lang; or null. */
static inline const char *boot_source_find_module(const BootClassSource *source, const char *package, size_t length) {
    return source->ops->find_module(source, package, length);
}

/* A class file, such as java/lang/Object of java.base; no data if there is none. */
static inline Bytes boot_source_find_class(const BootClassSource *source, const char *module, const char *name) {
    return source->ops->find_class(source, module, name);
}
