/* The VM, and the state of it that lies in the arena.
 *
 * The runtime works in ticks. A tick either completes or aborts (host.h): to throw, to have Java code run first, to
 * block, or to have the heap collected. Unless it throws, it is later attempted again from its start. So:
 *   - any function here that loads, links, initialises, resolves, allocates or locks may not return;
 *   - a tick does all that before it changes anything that must not be changed twice, and debug builds check
 *     this where the code declares a NO_ABORT_SCOPE;
 *   - nothing is collected during a tick, so a Ref in a C variable needs no care. */
#pragma once

#include "gc/collector.h"
#include "runtime/boot_class_source.h"
#include "runtime/class.h"
#include "runtime/delegation.h"
#include "runtime/jdk_profile.h"
#include "runtime/metaspace.h"
#include "runtime/thread.h"

typedef struct StringTable {
    struct InternedString *entries;
    uint32_t capacity, count;
} StringTable;

typedef enum Phase { PHASE_BOOTING, PHASE_LAUNCHING, PHASE_RUNNING, PHASE_EXITED } Phase;

typedef struct VmState {
    VmProgress progress;
    Phase phase;
    int exit_status;
    int64_t start_time; /* by io_now */

    Loader *boot_loader; /* the first of the list of all loaders, which is in order of their numbers */
    Class *object_class, *class_class, *string_class;
    Class *primitives[26]; /* by descriptor letter */
    Class *main_class;
    uint32_t method_count;
    uint32_t hidden_class_count;
    uint64_t classes_loaded, classes_unloaded;
    uint32_t loaders_made, loader_count;
    Class *loader_class;  /* java.lang.ClassLoader, once the VM has registered one */
    uint32_t loader_data; /* the offset of the field in which a ClassLoader has its Loader */
    Metaspace metaspace;
    Inquiries inquiries;
    Method *procedures; /* vm_procedure.h */
    Ref *main_group;
    StringTable strings;
    uint32_t string_value, string_coder; /* the offsets of those fields of String */
    /* The same for the way from a MethodHandle to its Method, once a signature-polymorphic call has been resolved. */
    uint32_t handle_form, form_entry, member_target;
    struct BasicTypes *basic_types; /* signature.c */
    struct OutOfMemory *out_of_memory;

    Scheduler scheduler;

    uint32_t hot_count;
    struct {
        struct StackObjectBlock *free;
        uint64_t user_objects;
    } stack_allocation;

    int attempt;          /* collections so far for the tick that is running */
    int next_attempt;     /* the same for the next tick; -1 after a collection that was only forced */
    uint64_t failed_size; /* of the allocation that aborted the tick; 0 to force a collection */
    uint32_t next_object_id;
    uint64_t hash_state;

    struct Modules *modules;               /* module.h */
    struct LoadingConstraint *constraints; /* constraints.h */
    struct MissingClass *missing_classes;  /* of the appended boot class path */
    struct Jni *jni;                       /* jni/jni.h; NULL until it is needed */
    Registry zip_streams;
    uint8_t signal_handlers[32]; /* by number, as Signal.handle0 sets them */
    NativeRefs native_globals, native_weaks;
} VmState;

struct Vm {
    Arena *arena;
    Heap *heap;
    VmState *state;
    Thread *thread; /* the one that runs; a copy of state->scheduler.current */
    Host *host;
    const VmOptions *options;
    HeapClient heap_client;
    const JdkProfile *profile;
    BootClassSource boot_source;
    struct Direct *direct; /* host/direct.h */

    /* Caches outside the arena, which vm_restored empties. */
    struct TypeFlow **type_flows; /* by method id */
    uint32_t type_flow_capacity;
    uint64_t type_flow_cost;
    struct CodeCache *code_cache;
    struct CallProfileTable *call_profiles;
    bool code_is_stale; /* an assumption of the compiled code may be false, so the code cache must be flushed */

    /* The compilation policy, which the runtime calls when a method's counters reach CompileThreshold. */
    void (*handle_counter_overflow)(Vm *vm, Method *method, bool is_backedge);

    /* Every native, and then every intrinsic. Method.native is an index into them. */
    const struct Native **natives;
    uint32_t native_count, first_intrinsic;
    Slot (*user_native)(Vm *vm, Slot *args); /* the body of every native that is not the JDK's */

    WellKnownCache well_known;
};

/* Visits every range of the arena that a checkpoint must hold. */
void vm_live_ranges(const Vm *vm, RangeVisitor *visit, void *context);

/* To be called after the arena has been put back to a checkpoint. */
void vm_restored(Vm *vm);

/* Every root but the handle groups. Looking through them changes nothing in the arena. */
void vm_visit_roots(Vm *vm, RootVisitor *visit, void *context);

/* A collection that the program or the runtime asks for. The caller holds no Ref in a C variable. */
void vm_collect(Vm *vm, CollectionRequest why);

/* Seconds since the VM was made. */
double vm_uptime(Vm *vm);

/* Ends the program. */
_Noreturn void vm_halt(Vm *vm, int status);
