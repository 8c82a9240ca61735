/* The JDK's module image, lib/modules, mapped read-only inside the arena. */
#pragma once

#include "runtime/boot_class_source.h"

extern const BootClassSourceOps jimage_source_ops;

/* The reader behind that source. It lies wholly in the arena, and is freed with it. */
typedef struct Jimage Jimage;

Jimage *jimage_open(Host *host, const char *java_home, VmError *error);
Bytes jimage_get_bytes(const Jimage *image);

/* As boot_source_find_module and boot_source_find_class. */
const char *jimage_find_module(const Jimage *image, const char *package, size_t length);
Bytes jimage_find_class(Jimage *image, const char *module, const char *name);
