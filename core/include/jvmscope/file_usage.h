/* Which files a run has read, and whether it has modified any. */
#pragma once

#include "jvmscope/vm.h"

typedef struct FileUsage {
    Strings read_paths; /* each regular file that the program has opened for reading; relative paths stay relative */
    bool modified_files;
    bool read_entropy; /* from the system, not from the seed */
} FileUsage;

/* Covers the whole run so far, whatever the current position. Empty without VmOptions.history. */
FileUsage vm_get_file_usage(const Vm *vm);
