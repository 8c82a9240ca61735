/* Creating a VM and running it.
 *
 * A run is a sequence of positions, numbered by `position_index`. There is a position before every tick (an attempt at
 * a bytecode, or at a native method) and at every stop event (see observer.h). The VM can go on from a position
 * before a tick. At a stop event it is in the middle of something: it can be inspected, and then only restored. */
#pragma once

#include "jvmscope/types.h"

typedef struct Strings {
    const char **items;
    size_t count;
} Strings;

typedef enum CollectorKind { COLLECTOR_SERIAL } CollectorKind;

/* HotSpot's flags for the heap. Sizes are in bytes. */
typedef struct HeapOptions {
    CollectorKind collector;
    uint64_t initial_size;           /* -Xms; 0 for 20M, or the maximum if that is less */
    uint64_t max_size;               /* -Xmx; 0 for 256M, or the initial size if that is more */
    uint64_t young_size;             /* -XX:NewSize; 0 to use new_ratio. -Xmn sets this and the next */
    uint64_t max_young_size;         /* -XX:MaxNewSize; 0 to use new_ratio */
    uint64_t min_free_ratio;         /* -XX:MinHeapFreeRatio */
    uint64_t max_free_ratio;         /* -XX:MaxHeapFreeRatio */
    uint64_t pretenure_threshold;    /* 0 for none */
    uint64_t new_ratio;              /* -XX:NewRatio */
    uint64_t survivor_ratio;         /* -XX:SurvivorRatio */
    uint64_t max_tenuring_threshold; /* -XX:MaxTenuringThreshold */
    uint64_t target_survivor_ratio;  /* -XX:TargetSurvivorRatio */
    uint64_t soft_ms_per_mb;         /* -XX:SoftRefLRUPolicyMSPerMB */
    bool use_tlab;
    bool disable_explicit_gc;
    bool startup_in_eden;             /* leave out the collection before the user's first bytecode */
    bool collect_at_every_allocation; /* of the user's code: finds missed roots */
    bool log_gc, log_heap, log_age;   /* -Xlog:gc, gc+heap, gc+age */
    bool print_details;               /* -XX:+PrintGCDetails */
} HeapOptions;

typedef enum InputSource {
    INPUT_EMPTY,  /* at its end from the start */
    INPUT_STREAM, /* the process's own standard input */
    INPUT_FED,    /* what vm_feed_input gives */
} InputSource;

typedef enum MethodAreaModel { MODEL_JDK8, MODEL_JDK7, MODEL_JDK6 } MethodAreaModel;

/* What the main thread does once the class library has booted. */
typedef enum LaunchAction {
    LAUNCH_RUN,
    LAUNCH_DRY_RUN, /* load the main class, and exit */
    /* These need no main class. */
    LAUNCH_LIST_MODULES,
    LAUNCH_DESCRIBE_MODULE,
    LAUNCH_VALIDATE_MODULES,
} LaunchAction;

/* Strings are UTF-8, and must outlive the VM. */
typedef struct VmOptions {
    const char *java_home;
    const char *class_path;
    const char *boot_append; /* -Xbootclasspath/a, or NULL */
    const char *main_class;  /* a binary name, or NULL with `jar` */
    const char *jar;
    const char *entry;        /* a method to start at in place of main, or NULL */
    const char *runner_class; /* if not NULL, `main_class` is only loaded, and this class's main is called */
    Strings library_packages; /* prefixes, such as org/junit/, of classes that do not count as the user's code */
    Strings arguments;
    Strings properties; /* each NAME=VALUE */
    Strings assertions; /* the -ea, -da, -esa and -dsa flags, in their short form and in order */
    Strings flags;      /* the JVM flags as they were given, for RuntimeMXBean */

    LaunchAction action;
    const char *described_module; /* for LAUNCH_DESCRIBE_MODULE */

    bool preview;   /* --enable-preview */
    bool in_module; /* -m: main_class is MODULE or MODULE/CLASS */

    uint64_t max_trace_depth; /* -XX:MaxJavaStackTraceDepth; 0 for no limit */
    bool explain_null;        /* -XX:+ShowCodeDetailsInExceptionMessages */

    HeapOptions heap;
    uint64_t stack_size;         /* -Xss */
    uint64_t stack_budget;       /* what the stacks of all threads may take together */
    uint64_t max_direct_memory;  /* 0 for the heap's maximum */
    uint64_t metaspace_size;     /* the first trigger of a collection */
    uint64_t max_metaspace_size; /* 0 for no limit */
    uint64_t perm_size;          /* these two replace the Metaspace sizes in the models that have a PermGen */
    uint64_t max_perm_size;
    MethodAreaModel model;

    bool enable_contended;            /* -XX:+EnableContended */
    bool restrict_contended;          /* -XX:+RestrictContended: only the JDK's classes are padded */
    uint64_t contended_padding_width; /* -XX:ContendedPaddingWidth, a multiple of 8 */

    uint64_t seed;
    bool seeded_entropy; /* SecureRandom follows from `seed`; otherwise entropy comes from the system and is logged */
    bool real_clock;
    int64_t start_time_ms;  /* where the virtual clock starts; 0 for now */
    bool fixed_directory;   /* the program sees the working directory as /jvmscope/0 */
    uint32_t fixed_entries; /* and so many entries of the class path as /jvmscope/1 and so on */
    InputSource input;
    bool write_output; /* pass the program's output on to the process's own */
    bool history;      /* log what comes from the host, so that the run can be replayed */
    bool object_ids;   /* number the objects that the user's code holds, and record the console */

    bool interpret_only; /* -Xint: no compiled tier */
    uint64_t compile_threshold;
    bool print_compilation;
    bool escape_analysis; /* stack-allocate the objects that do not escape a hot method */
    bool verbose_class;
    bool switch_at_every_chance; /* finds natives that resume wrongly */
} VmOptions;

/* How far a run has come. */
typedef struct VmProgress {
    uint64_t clock;            /* ticks so far */
    uint64_t stop_event_count; /* stop events so far; the position index is the sum of the two */
    uint64_t steps;            /* bytecodes of the user's code begun so far */
} VmProgress;

#define VM_NEVER UINT64_MAX

/* Where vm_run stops: at the first of these that it comes to, which may be where it already is. */
typedef struct VmLimit {
    uint64_t position_index; /* this position, of either kind */
    uint64_t clock;          /* the position before the tick with this number */
    uint64_t step;           /* the position before the user's bytecode with this number */
} VmLimit;

#define VM_NO_LIMIT ((VmLimit){VM_NEVER, VM_NEVER, VM_NEVER})

typedef enum VmStop {
    VM_PAUSED,        /* before a tick */
    VM_AT_STOP_EVENT, /* vm_run must not be called again until a checkpoint is restored */
    VM_NEEDS_INPUT,   /* no thread can run until vm_feed_input is called */
    VM_DEADLOCKED,    /* no thread can ever run again */
    VM_EXITED,
    VM_FAILED, /* the VM itself cannot go on; vm_failure says why */
} VmStop;

VmOptions vm_default_options(void);

/* Boots the class library, and stops before the main class is loaded. NULL on failure. */
Vm *vm_create(const VmOptions *options, VmError *error);
void vm_destroy(Vm *vm);

VmStop vm_run(Vm *vm, VmLimit limit);

VmProgress vm_progress(const Vm *vm);
uint64_t vm_position_index(const Vm *vm);

/* Whether the next tick is a step: the first attempt at a bytecode of the user's. */
bool vm_at_step(const Vm *vm);

int vm_exit_status(const Vm *vm);
const char *vm_failure(const Vm *vm);

/* For a handler of SIGSEGV and SIGBUS. Does not return if `address` is in the running VM's arena (vm_run returns
 * VM_FAILED) or in a file that its program has mapped (the program gets an InternalError). */
void vm_rescue(const void *address);

/* The errno with which some of the program's output could not be passed on, or 0. */
int vm_output_error(const Vm *vm);

/* Adds to the program's standard input; no bytes mean the end of the file. For INPUT_FED. */
void vm_feed_input(Vm *vm, Bytes text);
