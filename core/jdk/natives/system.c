/* java.lang.System, and the small natives by which the library asks about the VM and its process. */
#include "host/platform.h"
#include "host/signals.h"
#include "jdk/natives/addresses.h"

/* ---- System.arraycopy ---- */

/* As HotSpot's messages name an array: int, or object array. */
static const char *element_name(Vm *vm, const Class *array) {
    return array->component->primitive ? class_source_name(vm, array->component) : "object array";
}

static void check_copy_types(Vm *vm, const Class *from, const Class *to) {
    const char *exception = "java/lang/ArrayStoreException";
    if (!from->component)
        throw_new(vm, exception, "arraycopy: source type %s is not an array", class_java_name(vm, from));
    if (!to->component)
        throw_new(vm, exception, "arraycopy: destination type %s is not an array", class_java_name(vm, to));
    if (from->component->primitive != to->component->primitive)
        throw_new(vm, exception, "arraycopy: type mismatch: can not copy %s[] into %s[]", element_name(vm, from),
                  element_name(vm, to));
}

static _Noreturn void throw_copy_index(Vm *vm, const char *which, int64_t index, Ref array) {
    throw_new(vm, "java/lang/ArrayIndexOutOfBoundsException", "arraycopy: %s index %lld out of bounds for %s[%d]",
              which, (long long)index, element_name(vm, object_class(vm, array)), array_length(vm, array));
}

static _Noreturn void throw_copy_element(Vm *vm, const Class *from, const Class *to) {
    const char *source = class_java_name(vm, from), *destination = class_java_name(vm, to);
    if (!class_is_assignable(to, from))
        throw_new(vm, "java/lang/ArrayStoreException", "arraycopy: type mismatch: can not copy %s[] into %s[]", source,
                  destination);
    throw_new(vm, "java/lang/ArrayStoreException",
              "arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of the "
              "destination array, %s",
              source, destination);
}

/* How many of the elements, from the first on, may be stored in an array of `component`. */
static int32_t count_storable(const Vm *vm, const Ref *elements, int32_t length, const Class *component) {
    int32_t count = 0;
    while (count < length && (!elements[count] || object_is_instance(vm, elements[count], component)))
        count++;
    return count;
}

static Slot arraycopy(Vm *vm, Slot *args) {
    Ref source = require_non_null(vm, args[0].ref), destination = require_non_null(vm, args[2].ref);
    int64_t from = args[1].i, to = args[3].i;
    int32_t length = args[4].i;
    const Class *from_type = object_class(vm, source), *to_type = object_class(vm, destination);
    if (from_type != to_type || !from_type->component)
        check_copy_types(vm, from_type, to_type);
    if (from < 0)
        throw_copy_index(vm, "source", from, source);
    if (to < 0)
        throw_copy_index(vm, "destination", to, destination);
    if (length < 0)
        throw_new(vm, "java/lang/ArrayIndexOutOfBoundsException", "arraycopy: length %d is negative", length);
    if (from + length > array_length(vm, source))
        throw_copy_index(vm, "last source", from + length, source);
    if (to + length > array_length(vm, destination))
        throw_copy_index(vm, "last destination", to + length, destination);

    int shift = from_type->layout.element_shift;
    const void *elements = (char *)array_data(vm, source) + (from << shift);
    bool fits = from_type == to_type || class_is_assignable(from_type, to_type);
    int32_t count = fits ? length : count_storable(vm, elements, length, to_type->component);
    if (count > 0) {
        access_copy_elements(vm->heap, &object_class(vm, destination)->layout,
                             (char *)array_data(vm, destination) + (to << shift), elements, (size_t)count);
        array_written(vm, destination, (int32_t)to, count);
    }
    if (count < length)
        throw_copy_element(vm, from_type->component, to_type->component);
    return SLOT_VOID;
}

/* ---- The rest of System ---- */

static Slot current_time_millis(Vm *vm, Slot *args) {
    return slot_long(io_now(vm->host) / 1000000);
}

static Slot nano_time(Vm *vm, Slot *args) {
    return slot_long(io_now(vm->host));
}

/* Nanoseconds since the given second, or -1 if that is more than 2^32 seconds away. */
static Slot nano_time_adjustment(Vm *vm, Slot *args) {
    int64_t now = io_now(vm->host), seconds = now / 1000000000 - args[0].j;
    if (seconds >= INT64_C(1) << 32 || seconds <= -(INT64_C(1) << 32))
        return slot_long(-1);
    return slot_long(seconds * 1000000000 + now % 1000000000);
}

static Slot identity_hash_code(Vm *vm, Slot *args) {
    return slot_int(args[0].ref ? object_hash(vm, args[0].ref) : 0);
}

static Slot set_in(Vm *vm, Slot *args) {
    well_known_put(vm, 0, WK_System_in, args[0]);
    return SLOT_VOID;
}

static Slot set_out(Vm *vm, Slot *args) {
    well_known_put(vm, 0, WK_System_out, args[0]);
    return SLOT_VOID;
}

static Slot set_err(Vm *vm, Slot *args) {
    well_known_put(vm, 0, WK_System_err, args[0]);
    return SLOT_VOID;
}

static Slot available_processors(Vm *vm, Slot *args) {
    return slot_int(VM_PROCESSORS);
}

static Slot begin_shutdown(Vm *vm, Slot *args) {
    signals_note_shutdown();
    return SLOT_VOID;
}

static Slot halt(Vm *vm, Slot *args) {
    vm_halt(vm, args[0].i);
}

/* ---- jdk.internal.misc.VM ---- */

static Slot runtime_arguments(Vm *vm, Slot *args) {
    return slot_ref(strings_from_texts(vm, vm->options->flags.items, vm->options->flags.count));
}

static Slot latest_user_defined_loader(Vm *vm, Slot *args) {
    for (const Frame *frame = vm->thread->top; frame; frame = frame->caller) {
        const Class *owner = frame->method->owner;
        if (owner && !owner->loader->is_library && !strstr(owner->name, "jdk/internal/reflect/"))
            return slot_ref(loader_object(owner->loader));
    }
    return slot_ref(0);
}

#define ID_NATIVE(name, which)                                                                                         \
    static Slot name(Vm *vm, Slot *args) {                                                                             \
        return slot_long(platform_get_id(vm->host, which));                                                            \
    }
ID_NATIVE(user_id, PLATFORM_UID)
ID_NATIVE(effective_user_id, PLATFORM_EUID)
ID_NATIVE(group_id, PLATFORM_GID)
ID_NATIVE(effective_group_id, PLATFORM_EGID)
ID_NATIVE(process_id, PLATFORM_PID)

/* ---- The process ---- */

/* Its start time, which is 0 for not known; or -1 for any other process, which the program cannot see. */
static Slot process_is_alive(Vm *vm, Slot *args) {
    return slot_long(args[0].j == platform_get_id(vm->host, PLATFORM_PID) ? 0 : -1);
}

/* Names and values alternate. */
static Slot environment(Vm *vm, Slot *args) {
    size_t total = 0;
    int32_t count = 0;
    for (const char *entry; (entry = platform_get_environment_entry(vm->host, total)); total++)
        count += strchr(entry, '=') ? 2 : 0;
    Ref array = array_new(vm, well_known_class(vm, WK_byte_array_array), count);
    for (size_t i = 0, index = 0; i < total; i++) {
        const char *entry = platform_get_environment_entry(vm->host, i), *equals = strchr(entry, '=');
        if (!equals)
            continue;
        Bytes name = {(const uint8_t *)entry, (size_t)(equals - entry)};
        array_set(vm, array, (int32_t)index++, array_from_bytes(vm, name));
        array_set(vm, array, (int32_t)index++, bytes_from_text(vm, equals + 1));
    }
    return slot_ref(array);
}

static Slot time_zone_id(Vm *vm, Slot *args) {
    const char *zone = platform_get_time_zone(vm->host);
    return slot_ref(zone ? string_new(vm, zone) : 0);
}

static Slot time_zone_offset_id(Vm *vm, Slot *args) {
    int east = (int)(platform_get_zone_offset(vm->host) / 60), minutes = east < 0 ? -east : east;
    const char *id = host_format(vm->host, "GMT%c%02d:%02d", east < 0 ? '-' : '+', minutes / 60, minutes % 60);
    return slot_ref(string_new(vm, east ? id : "GMT"));
}

/* ---- Signals ---- */

static Slot find_signal(Vm *vm, Slot *args) {
    return slot_int(abi_find_signal(string_to_utf8(vm, args[0].ref)));
}

/* A handler is 0 for the default, 1 to ignore the signal, or 2 for one in Java. Gives the old one, or -1 for a signal
 * that HotSpot keeps to itself. */
static Slot handle_signal(Vm *vm, Slot *args) {
    int number = args[0].i;
    bool is_reserved = number == GUEST_SIGKILL || number == GUEST_SIGSTOP || number == GUEST_SIGQUIT ||
                       number == GUEST_SIGSEGV || number == GUEST_SIGFPE || number == GUEST_SIGILL;
    uint8_t *handlers = vm->state->signal_handlers;
    if (is_reserved || (size_t)number >= sizeof vm->state->signal_handlers)
        return slot_long(-1);
    if (!signals_set_disposition(number, (SignalDisposition)args[1].j))
        return slot_long(SIGNAL_IGNORED);
    Slot old = slot_long(handlers[number]);
    handlers[number] = (uint8_t)args[1].j;
    return old;
}

static Slot raise_signal(Vm *vm, Slot *args) {
    if (native_phase(vm) == 0)
        native_call(vm, 1, well_known_method(vm, WK_Signal_dispatch), args);
    return SLOT_VOID;
}

/* ---- jdk.internal.perf.Perf, whose counters are plain direct memory that no other process sees ---- */

typedef struct CounterContinuation {
    int64_t address; /* in direct memory; 0 until it is allocated */
} CounterContinuation;

static Slot new_counter(Vm *vm, Bytes value, size_t size) {
    if (native_phase(vm) > 0)
        return slot_ref(native_roots(vm)[0]);
    int64_t *address = &NATIVE_CONTINUATION(vm, CounterContinuation)->address;
    if (!*address)
        *address = (int64_t)memory_allocate(vm, size);
    memcpy(memory_at(vm, *address, (int64_t)size, true), value.data, value.size < size ? value.size : size);
    memory_wrap(vm, 1, (uint64_t)*address, size);
}

static Slot create_long(Vm *vm, Slot *args) {
    return new_counter(vm, (Bytes){(const uint8_t *)&args[4].j, sizeof(int64_t)}, sizeof(int64_t));
}

static Slot create_byte_array(Vm *vm, Slot *args) {
    Ref value = require_non_null(vm, args[4].ref);
    return new_counter(vm, (Bytes){array_data(vm, value), (size_t)array_length(vm, value)}, (uint32_t)args[5].i);
}

static Slot ticks_per_second(Vm *vm, Slot *args) {
    return slot_long(1000000000);
}

const Native natives_system[] = {
    {"java/lang/System.arraycopy:(Ljava/lang/Object;ILjava/lang/Object;II)V", arraycopy, 0},
    {"java/lang/System.currentTimeMillis:()J", current_time_millis, 0},
    {"java/lang/System.nanoTime:()J", nano_time, 0},
    {"java/lang/System.identityHashCode:(Ljava/lang/Object;)I", identity_hash_code, NATIVE_PURE},
    {"java/lang/System.setIn0:(Ljava/io/InputStream;)V", set_in, 0},
    {"java/lang/System.setOut0:(Ljava/io/PrintStream;)V", set_out, 0},
    {"java/lang/System.setErr0:(Ljava/io/PrintStream;)V", set_err, 0},
    {"java/lang/Runtime.availableProcessors:()I", available_processors, NATIVE_PURE},
    {"java/lang/Shutdown.beforeHalt:()V", begin_shutdown, NATIVE_PURE},
    {"java/lang/Shutdown.halt0:(I)V", halt, 0},
    {"java/lang/ProcessEnvironment.environ:()[[B", environment, 0},
    {"java/lang/ProcessHandleImpl.initNative:()V", native_nothing, NATIVE_PURE},
    {"java/lang/ProcessHandleImpl.getCurrentPid0:()J", process_id, 0},
    {"java/lang/ProcessHandleImpl.isAlive0:(J)J", process_is_alive, 0},
    {"java/util/TimeZone.getSystemTimeZoneID:(Ljava/lang/String;)Ljava/lang/String;", time_zone_id, 0},
    {"java/util/TimeZone.getSystemGMTOffsetID:()Ljava/lang/String;", time_zone_offset_id, 0},
    {"java/util/concurrent/atomic/AtomicLong.VMSupportsCS8:()Z", native_true, NATIVE_PURE},
    {"jdk/internal/misc/VM.initialize:()V", native_nothing, NATIVE_PURE},
    {"jdk/internal/misc/VM.getNanoTimeAdjustment:(J)J", nano_time_adjustment, 0},
    {"jdk/internal/misc/VM.getRuntimeArguments:()[Ljava/lang/String;", runtime_arguments, 0},
    {"jdk/internal/misc/VM.latestUserDefinedLoader0:()Ljava/lang/ClassLoader;", latest_user_defined_loader, 0},
    {"jdk/internal/misc/VM.getuid:()J", user_id, 0},
    {"jdk/internal/misc/VM.geteuid:()J", effective_user_id, 0},
    {"jdk/internal/misc/VM.getgid:()J", group_id, 0},
    {"jdk/internal/misc/VM.getegid:()J", effective_group_id, 0},
    {"jdk/internal/misc/Signal.findSignal0:(Ljava/lang/String;)I", find_signal, 0},
    {"jdk/internal/misc/Signal.handle0:(IJ)J", handle_signal, NATIVE_PURE},
    {"jdk/internal/misc/Signal.raise0:(I)V", raise_signal, 0},
    {"jdk/internal/perf/Perf.createLong:(Ljava/lang/String;IIJ)Ljava/nio/ByteBuffer;", create_long, 0},
    {"jdk/internal/perf/Perf.createByteArray:(Ljava/lang/String;II[BI)Ljava/nio/ByteBuffer;", create_byte_array, 0},
    {"jdk/internal/perf/Perf.highResCounter:()J", nano_time, 0},
    {"jdk/internal/perf/Perf.highResFrequency:()J", ticks_per_second, NATIVE_PURE},
    {"jdk/internal/platform/CgroupMetrics.isUseContainerSupport:()Z", native_nothing, NATIVE_PURE},
    {0},
};
