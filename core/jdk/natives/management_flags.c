/* com.sun.management.HotSpotDiagnosticMXBean: the flags in force, which libraries such as JOL read to learn how objects
 * are laid out. None can be changed. */
#include <inttypes.h>

#include "gc/collector.h"
#include "jdk/natives/reflection.h"

#define FLAG "com/sun/management/internal/Flag"

typedef struct Flag {
    const char *name;
    bool is_switch;
    uint64_t value;
} Flag;

/* Has no name past the last. */
static Flag flag_at(const Vm *vm, size_t index) {
    const VmOptions *options = vm->options;
    const HeapOptions *heap = &options->heap;
    const CollectedHeap *collected = as_collected_heap(vm->heap);
    SpaceId old = heap_find_space(vm->heap, SPACE_KIND_OLD);
    uint64_t initial_heap_size = heap_initial_size(vm->heap), initial_old_size = collected->initial_capacities[old];
    uint64_t max_heap_size = (uint64_t)(vm->heap->reserved_end - vm->heap->reserved_start);
    const Flag flags[] = {
        {"CompileThreshold", false, options->compile_threshold},
        {"ContendedPaddingWidth", false, options->contended_padding_width},
        {"DisableExplicitGC", true, heap->disable_explicit_gc},
        {"DoEscapeAnalysis", true, options->escape_analysis},
        {"EnableContended", true, options->enable_contended},
        {"HeapDumpOnOutOfMemoryError", true, false},
        {"InitialHeapSize", false, initial_heap_size},
        {"MarkSweepDeadRatio", false, 0},
        {"MaxDirectMemorySize", false, options->max_direct_memory},
        {"MaxHeapFreeRatio", false, heap->max_free_ratio},
        {"MaxHeapSize", false, max_heap_size},
        {"MaxJavaStackTraceDepth", false, options->max_trace_depth},
        {"MaxMetaspaceSize", false, options->max_metaspace_size ? options->max_metaspace_size : UINT64_MAX},
        {"MaxNewSize", false, max_heap_size - collected->max_capacities[old]},
        {"MaxTenuringThreshold", false, heap->max_tenuring_threshold},
        {"MetaspaceSize", false, options->metaspace_size},
        {"MinHeapFreeRatio", false, heap->min_free_ratio},
        {"MinHeapSize", false, initial_heap_size},
        {"NewRatio", false, heap->new_ratio},
        {"NewSize", false, initial_heap_size - initial_old_size},
        {"ObjectAlignmentInBytes", false, 8},
        {"OldSize", false, initial_old_size},
        {"PretenureSizeThreshold", false, heap->pretenure_threshold},
        {"PrintCompilation", true, options->print_compilation},
        {"PrintGC", true, heap->log_gc},
        {"PrintGCDetails", true, heap->print_details},
        {"RestrictContended", true, options->restrict_contended},
        {"ShowCodeDetailsInExceptionMessages", true, options->explain_null},
        {"SoftRefLRUPolicyMSPerMB", false, heap->soft_ms_per_mb},
        {"SurvivorRatio", false, heap->survivor_ratio},
        {"TargetSurvivorRatio", false, heap->target_survivor_ratio},
        {"ThreadStackSize", false, options->stack_size / 1024},
        {"TieredCompilation", true, false},
        {"UseCompiler", true, !options->interpret_only},
        {"UseCompressedClassPointers", true, true},
        {"UseCompressedOops", true, true},
        {"UseG1GC", true, false},
        {"UseParallelGC", true, false},
        {"UseSerialGC", true, heap->collector == COLLECTOR_SERIAL},
        {"UseShenandoahGC", true, false},
        {"UseStringDeduplication", true, false},
        {"UseTLAB", true, heap->use_tlab},
        {"UseZGC", true, false},
        {0},
    };
    return flags[index];
}

static Slot count_flags(Vm *vm, Slot *args) {
    int32_t count = 0;
    while (flag_at(vm, (size_t)count).name)
        count++;
    return slot_int(count);
}

static Slot all_names(Vm *vm, Slot *args) {
    Ref names = array_new_of(vm, vm->state->string_class, count_flags(vm, args).i);
    for (int32_t i = 0; i < array_length(vm, names); i++)
        array_set(vm, names, i, string_new(vm, flag_at(vm, (size_t)i).name));
    return slot_ref(names);
}

/* Whether the flag `name` is on the command line, in its -XX: or its -X form. */
static bool was_given(const Vm *vm, const char *name) {
    static const struct {
        const char *prefix, *name;
    } short_forms[] = {{"-Xms", "InitialHeapSize"}, {"-Xms", "MinHeapSize"}, {"-Xmx", "MaxHeapSize"},
                       {"-Xmn", "NewSize"},         {"-Xmn", "MaxNewSize"},  {"-Xss", "ThreadStackSize"}};
    for (size_t i = 0; i < vm->options->flags.count; i++) {
        const char *flag = vm->options->flags.items[i];
        for (size_t j = 0; j < sizeof short_forms / sizeof *short_forms; j++) {
            if (strncmp(flag, short_forms[j].prefix, 4) == 0 && strcmp(name, short_forms[j].name) == 0)
                return true;
        }
        if (strncmp(flag, "-XX:", 4) != 0)
            continue;
        flag += 4 + strspn(flag + 4, "+-");
        if (strcspn(flag, "=") == strlen(name) && strncmp(flag, name, strlen(name)) == 0)
            return true;
    }
    return false;
}

/* The library only ever prints the value, so it can be a String. */
static Ref flag_object(Vm *vm, Flag flag) {
    const char *value = !flag.is_switch ? host_format(vm->host, "%" PRId64, (int64_t)flag.value)
                        : flag.value    ? "true"
                                        : "false";
    class_initialize(vm, well_known_class(vm, WK_VMOption_Origin));
    Ref object = reflect_instance(vm, WK_Flag);
    well_known_put(vm, object, WK_Flag_name, slot_ref(string_new(vm, flag.name)));
    well_known_put(vm, object, WK_Flag_value, slot_ref(string_new(vm, value)));
    well_known_put(
        vm, object, WK_Flag_origin,
        well_known_get(vm, 0, was_given(vm, flag.name) ? WK_VMOption_Origin_VM_CREATION : WK_VMOption_Origin_DEFAULT));
    return object;
}

static bool is_asked_for(Vm *vm, Ref names, const char *name) {
    for (int32_t i = 0; names && i < array_length(vm, names); i++) {
        host_free_scratch(vm->host);
        if (strcmp(string_to_utf8(vm, require_non_null(vm, array_get(vm, names, i))), name) == 0)
            return true;
    }
    return !names;
}

static Slot get_flags(Vm *vm, Slot *args) {
    int32_t count = 0, capacity = array_length(vm, require_non_null(vm, args[1].ref));
    for (size_t i = 0; flag_at(vm, i).name && count < capacity; i++) {
        if (is_asked_for(vm, args[0].ref, flag_at(vm, i).name))
            array_set(vm, args[1].ref, count++, flag_object(vm, flag_at(vm, i)));
    }
    return slot_int(count);
}

const Native natives_management_flags[] = {
    {FLAG ".initialize:()V", native_nothing, NATIVE_PURE},
    {FLAG ".getInternalFlagCount:()I", count_flags, 0},
    {FLAG ".getAllFlagNames:()[Ljava/lang/String;", all_names, 0},
    {FLAG ".getFlags:([Ljava/lang/String;[L" FLAG ";I)I", get_flags, 0},
    {0},
};
