/* sun.nio.ch: file channels, the files that they map, and pipes. */
#include <inttypes.h>

#include "host/mappings.h"
#include "jdk/natives/streams.h"

/* From sun.nio.ch.IOStatus. */
enum { STATUS_EOF = -1, STATUS_UNAVAILABLE = -2, STATUS_INTERRUPTED = -3, STATUS_UNSUPPORTED = -4 };

/* An iovec, as the library lays it out in direct memory. */
typedef struct Vector {
    int64_t address, size;
} Vector;

#define CONSTANT(name, value)                                                                                          \
    static Slot name(Vm *vm, Slot *args) {                                                                             \
        return value;                                                                                                  \
    }
CONSTANT(get_page_size, slot_long(ARENA_PAGE))
CONSTANT(get_max_vector_count, slot_int(GUEST_IOV_MAX))
CONSTANT(get_max_transfer_size, slot_int(INT32_MAX))
CONSTANT(get_fd_limit, slot_int(FILE_LIMIT))
/* The library then transfers by way of a buffer. */
CONSTANT(decline_transfer, slot_long(STATUS_UNSUPPORTED))

static int get_fd(Vm *vm, const Slot *args) {
    return descriptor_get_fd(vm, args[0].ref);
}

/* ---- Reading and writing ---- */

static int64_t convert_io_status(Vm *vm, int64_t result) {
    return result == -GUEST_EAGAIN ? STATUS_UNAVAILABLE : stream_check(vm, result);
}

/* The native is attempted again after a pause, unless its channel is being closed. */
static int64_t wait_for_pipe(Vm *vm) {
    if (!vm->thread->is_signalled)
        stream_pause(vm, 0);
    return STATUS_INTERRUPTED;
}

static int64_t read_at(Vm *vm, int fd, Vector into, int64_t position) {
    void *buffer = memory_at(vm, into.address, into.size, true);
    int64_t count = convert_io_status(vm, stream_read(vm, fd, buffer, (size_t)into.size, position));
    if (count == STATUS_UNAVAILABLE && file_is_blocking(vm->host, fd))
        return wait_for_pipe(vm);
    if (count > 0)
        memory_commit_write(vm, into.address, count);
    return count == 0 ? STATUS_EOF : count;
}

typedef struct TransferContinuation {
    int64_t written_size; /* of the current vector */
    int64_t vector_index;
} TransferContinuation;

/* A write to a blocking pipe may take several attempts. */
static int64_t write_at(Vm *vm, int fd, Vector from, int64_t position) {
    int64_t *written_size = &NATIVE_CONTINUATION(vm, TransferContinuation)->written_size;
    Bytes rest = memory_bytes(vm, from.address + *written_size, from.size - *written_size);
    int64_t count = convert_io_status(vm, stream_write(vm, fd, rest, position));
    if (!file_is_blocking(vm->host, fd))
        return count;
    *written_size += count > 0 ? count : 0;
    return *written_size < from.size ? wait_for_pipe(vm) : *written_size;
}

#define TRANSFER(name, function, position)                                                                             \
    CONSTANT(name, slot_int((int32_t)function(vm, get_fd(vm, args), (Vector){args[1].j, args[3].i}, position)))
TRANSFER(read_sequential, read_at, FILE_CURRENT_POSITION)
TRANSFER(read_positional, read_at, args[4].j)
TRANSFER(write_sequential, write_at, FILE_CURRENT_POSITION)
TRANSFER(write_positional, write_at, args[4].j)

static Vector get_vector(Vm *vm, const Slot *args, int index) {
    Vector vector;
    memcpy(&vector, memory_at(vm, args[1].j + index * (int64_t)sizeof vector, sizeof vector, false), sizeof vector);
    return vector;
}

/* Stops at the first that is not done whole, and a read that has something does not wait for more. A write that must
 * wait goes on, in its next attempt, from the vector that it had come to. */
static Slot transfer_vectors(Vm *vm, Slot *args, int64_t (*transfer)(Vm *, int, Vector, int64_t)) {
    int fd = get_fd(vm, args);
    bool may_wait = file_get_kind(vm->host, fd) == FILE_INPUT || file_is_blocking(vm->host, fd);
    TransferContinuation *state = NATIVE_CONTINUATION(vm, TransferContinuation);
    int64_t total = 0;
    for (int i = 0; i < args[3].i; i++) {
        Vector vector = get_vector(vm, args, i);
        int64_t count = i < state->vector_index ? vector.size : transfer(vm, fd, vector, FILE_CURRENT_POSITION);
        if (count < 0)
            return slot_long(total ? total : count);
        total += count;
        if (count < vector.size || (may_wait && transfer == read_at))
            break;
        if (i == state->vector_index) {
            state->written_size = 0;
            state->vector_index++;
        }
    }
    return slot_long(total);
}

CONSTANT(read_vectors, transfer_vectors(vm, args, read_at))
CONSTANT(write_vectors, transfer_vectors(vm, args, write_at))

/* ---- Pipes ---- */

static Slot make_pipe(Vm *vm, Slot *args) {
    int ends[2];
    stream_check(vm, file_open_pipe(vm->host, ends));
    for (int i = 0; i < 2; i++)
        file_set_blocking(vm->host, ends[i], args[0].i);
    return slot_long((int64_t)ends[0] << 32 | ends[1]);
}

static Slot set_blocking(Vm *vm, Slot *args) {
    file_set_blocking(vm->host, get_fd(vm, args), args[1].i);
    return SLOT_VOID;
}

/* Before a channel is closed, releases the threads that wait for it. */
static Slot shut_down_pipe(Vm *vm, Slot *args) {
    file_shut_down_pipe(vm->host, get_fd(vm, args));
    return SLOT_VOID;
}

/* ---- The file as a whole ---- */

/* A negative offset only queries the position. */
static Slot seek(Vm *vm, Slot *args) {
    bool is_query = args[1].j < 0;
    return slot_long(stream_check(vm, file_seek(vm->host, get_fd(vm, args), is_query ? 0 : args[1].j,
                                                is_query ? GUEST_SEEK_CUR : GUEST_SEEK_SET)));
}

static Slot get_size(Vm *vm, Slot *args) {
    return slot_long((int64_t)stream_get_status(vm, get_fd(vm, args)).size);
}

static Slot truncate_file(Vm *vm, Slot *args) {
    return slot_int((int32_t)stream_check(vm, file_truncate(vm->host, get_fd(vm, args), args[1].j)));
}

static Slot force(Vm *vm, Slot *args) {
    return slot_int((int32_t)stream_check(vm, file_sync(vm->host, get_fd(vm, args))));
}

static Slot count_available(Vm *vm, Slot *args) {
    return slot_int(stream_count_available(vm, get_fd(vm, args)));
}

static Slot is_other(Vm *vm, Slot *args) {
    uint32_t mode = stream_get_status(vm, get_fd(vm, args)).mode;
    return slot_int(!abi_has_file_type(mode, GUEST_S_IFREG) && !abi_has_file_type(mode, GUEST_S_IFDIR) &&
                    !abi_has_file_type(mode, GUEST_S_IFLNK));
}

static int set_lock(Vm *vm, const Slot *args, int type, const Slot *range) {
    return file_lock(vm->host, get_fd(vm, args), type, range[0].j, range[2].j == INT64_MAX ? 0 : range[2].j);
}

/* A thread that must wait for another process sleeps for a while, and then returns INTERRUPTED, on which the library
 * retries. */
static Slot lock(Vm *vm, Slot *args) {
    enum { NO_LOCK = -1, LOCKED = 0, INTERRUPTED = 2 };
    if (native_phase(vm) > 0)
        return slot_int(INTERRUPTED);
    int result = set_lock(vm, args, args[6].i ? GUEST_F_RDLCK : GUEST_F_WRLCK, args + 2);
    if (result != -GUEST_EAGAIN && result != -GUEST_EACCES)
        return slot_int(LOCKED + (int32_t)stream_check(vm, result));
    if (!args[1].i)
        return slot_int(NO_LOCK);
    stream_pause(vm, 1);
}

static Slot release(Vm *vm, Slot *args) {
    stream_check(vm, set_lock(vm, args, GUEST_F_UNLCK, args + 1));
    return SLOT_VOID;
}

static Slot close_descriptor(Vm *vm, Slot *args) {
    stream_close(vm, get_fd(vm, args));
    return SLOT_VOID;
}

static Slot close_fd(Vm *vm, Slot *args) {
    stream_close(vm, args[0].i);
    return SLOT_VOID;
}

static Slot get_fd_value(Vm *vm, Slot *args) {
    return slot_int(get_fd(vm, args));
}

static Slot set_fd_value(Vm *vm, Slot *args) {
    well_known_put(vm, require_non_null(vm, args[0].ref), WK_FileDescriptor_fd, args[1]);
    return SLOT_VOID;
}

static Slot put_key_in_fields(Vm *vm, Slot *args) {
    FileStatus status = stream_get_status(vm, get_fd(vm, args + 1));
    well_known_put(vm, args[0].ref, WK_FileKey_st_dev, slot_long((int64_t)status.device));
    well_known_put(vm, args[0].ref, WK_FileKey_st_ino, slot_long((int64_t)status.inode));
    return SLOT_VOID;
}

static Slot put_key_in_array(Vm *vm, Slot *args) {
    FileStatus status = stream_get_status(vm, get_fd(vm, args));
    element_put(vm, args[1].ref, 0, slot_long((int64_t)status.device));
    element_put(vm, args[1].ref, 1, slot_long((int64_t)status.inode));
    return SLOT_VOID;
}

/* ---- Mappings ---- */

static Slot map(Vm *vm, Slot *args) {
    int64_t address = mapping_create(vm->host, vm->direct, get_fd(vm, args), args[1].i, args[2].j, (uint64_t)args[4].j);
    if (address == -GUEST_ENOSPC) {
        uint64_t capacity = vm->direct->end - vm->direct->start;
        /* After an OutOfMemoryError the library collects garbage, which may unmap other files, and retries. */
        throw_new(vm, (uint64_t)args[4].j > capacity ? "java/io/IOException" : "java/lang/OutOfMemoryError",
                  "Map failed: to step back, jvmscope copies mapped files to direct memory, which holds %" PRIu64
                  " MB; raise -XX:MaxDirectMemorySize",
                  capacity >> 20);
    }
    if (address == -GUEST_ENOMEM)
        throw_new(vm, "java/lang/OutOfMemoryError", "Map failed");
    return slot_long(stream_check(vm, address));
}

/* In JDK 17 the first argument is the channel. */
static Slot map_channel(Vm *vm, Slot *args) {
    Slot descriptor = well_known_get(vm, args[0].ref, WK_FileChannelImpl_fd);
    return map(vm, (Slot[]){descriptor, args[1], args[2], args[3], args[4]});
}

static Slot unmap(Vm *vm, Slot *args) {
    return slot_int((int32_t)stream_check(vm, mapping_destroy(vm->host, vm->direct, (uint64_t)args[0].j)));
}

static Slot force_mapping(Vm *vm, Slot *args) {
    stream_check(vm, mapping_force(vm->host, (uint64_t)args[1].j));
    return SLOT_VOID;
}

/* ---- Threads ---- */

/* The library asks at the start of each operation that can block. */
static Slot get_thread_id(Vm *vm, Slot *args) {
    vm->thread->is_signalled = false;
    return slot_long(vm->thread->id);
}

static Slot signal_thread(Vm *vm, Slot *args) {
    for (Thread *thread = vm->state->scheduler.threads; thread; thread = thread->next)
        thread->is_signalled |= thread->id == args[0].j;
    return SLOT_VOID;
}

/* The rows of a native of the file dispatcher, which JDK 21 moved to a superclass. */
// clang-format off
#define DISPATCHER(name, function)                                                                                     \
    {"sun/nio/ch/FileDispatcherImpl." name, function, 0}, {"sun/nio/ch/UnixFileDispatcherImpl." name, function, 0}
// clang-format on

const Native natives_channels[] = {
    DISPATCHER("read0:(" DESCRIPTOR "JI)I", read_sequential),
    DISPATCHER("pread0:(" DESCRIPTOR "JIJ)I", read_positional),
    DISPATCHER("readv0:(" DESCRIPTOR "JI)J", read_vectors),
    DISPATCHER("write0:(" DESCRIPTOR "JI)I", write_sequential),
    DISPATCHER("pwrite0:(" DESCRIPTOR "JIJ)I", write_positional),
    DISPATCHER("writev0:(" DESCRIPTOR "JI)J", write_vectors),
    DISPATCHER("seek0:(" DESCRIPTOR "J)J", seek),
    DISPATCHER("size0:(" DESCRIPTOR ")J", get_size),
    DISPATCHER("truncate0:(" DESCRIPTOR "J)I", truncate_file),
    DISPATCHER("force0:(" DESCRIPTOR "Z)I", force),
    DISPATCHER("lock0:(" DESCRIPTOR "ZJJZ)I", lock),
    DISPATCHER("release0:(" DESCRIPTOR "JJ)V", release),
    DISPATCHER("closeIntFD:(I)V", close_fd),
    {"sun/nio/ch/FileDispatcherImpl.init:()V", native_nothing, NATIVE_PURE},
    {"sun/nio/ch/FileDispatcherImpl.init0:()V", native_nothing, NATIVE_PURE},
    {"sun/nio/ch/FileDispatcherImpl.close0:(" DESCRIPTOR ")V", close_descriptor, 0},
    {"sun/nio/ch/FileDispatcherImpl.canTransferToFromOverlappedMap0:()Z", native_true, NATIVE_PURE},
    {"sun/nio/ch/FileDispatcherImpl.transferTo0:(" DESCRIPTOR "JJ" DESCRIPTOR "Z)J", decline_transfer, NATIVE_PURE},
    {"sun/nio/ch/FileDispatcherImpl.transferFrom0:(" DESCRIPTOR DESCRIPTOR "JJZ)J", decline_transfer, NATIVE_PURE},
    {"sun/nio/ch/UnixDispatcher.init:()V", native_nothing, NATIVE_PURE},
    {"sun/nio/ch/UnixDispatcher.close0:(" DESCRIPTOR ")V", close_descriptor, 0},
    {"sun/nio/ch/UnixFileDispatcherImpl.available0:(" DESCRIPTOR ")I", count_available, 0},
    {"sun/nio/ch/UnixFileDispatcherImpl.isOther0:(" DESCRIPTOR ")Z", is_other, 0},
    {"sun/nio/ch/UnixFileDispatcherImpl.allocationGranularity0:()J", get_page_size, NATIVE_PURE},
    {"sun/nio/ch/UnixFileDispatcherImpl.map0:(" DESCRIPTOR "IJJZ)J", map, 0},
    {"sun/nio/ch/UnixFileDispatcherImpl.unmap0:(JJ)I", unmap, 0},
    {"sun/nio/ch/FileChannelImpl.initIDs:()J", get_page_size, NATIVE_PURE},
    {"sun/nio/ch/FileChannelImpl.maxDirectTransferSize0:()I", get_max_transfer_size, NATIVE_PURE},
    {"sun/nio/ch/FileChannelImpl.transferTo0:(" DESCRIPTOR "JJ" DESCRIPTOR ")J", decline_transfer, NATIVE_PURE},
    {"sun/nio/ch/FileChannelImpl.map0:(IJJZ)J", map_channel, 0},
    {"sun/nio/ch/FileChannelImpl.unmap0:(JJ)I", unmap, 0},
    {"sun/nio/ch/FileKey.init:(" DESCRIPTOR ")V", put_key_in_fields, 0},
    {"sun/nio/ch/FileKey.init:(" DESCRIPTOR "[J)V", put_key_in_array, 0},
    {"sun/nio/ch/IOUtil.makePipe:(Z)J", make_pipe, 0},
    {"sun/nio/ch/IOUtil.configureBlocking:(" DESCRIPTOR "Z)V", set_blocking, 0},
    {"sun/nio/ch/FileDispatcherImpl.preClose0:(" DESCRIPTOR ")V", shut_down_pipe, 0},
    {"sun/nio/ch/UnixDispatcher.preClose0:(" DESCRIPTOR ")V", shut_down_pipe, 0},
    /* JDK 25's pipes use these. */
    {"sun/nio/ch/SocketDispatcher.read0:(" DESCRIPTOR "JI)I", read_sequential, 0},
    {"sun/nio/ch/SocketDispatcher.readv0:(" DESCRIPTOR "JI)J", read_vectors, 0},
    {"sun/nio/ch/SocketDispatcher.write0:(" DESCRIPTOR "JI)I", write_sequential, 0},
    {"sun/nio/ch/SocketDispatcher.writev0:(" DESCRIPTOR "JI)J", write_vectors, 0},
    {"sun/nio/ch/IOUtil.iovMax:()I", get_max_vector_count, NATIVE_PURE},
    {"sun/nio/ch/IOUtil.writevMax:()J", get_max_transfer_size, NATIVE_PURE},
    {"sun/nio/ch/IOUtil.fdLimit:()I", get_fd_limit, NATIVE_PURE},
    {"sun/nio/ch/IOUtil.fdVal:(" DESCRIPTOR ")I", get_fd_value, 0},
    {"sun/nio/ch/IOUtil.setfdVal:(" DESCRIPTOR "I)V", set_fd_value, 0},
    {"sun/nio/ch/NativeThread.init:()V", native_nothing, NATIVE_PURE},
    {"sun/nio/ch/NativeThread.supportPendingSignals0:()Z", native_true, NATIVE_PURE},
    WITH_OR_WITHOUT_0("sun/nio/ch/NativeThread.current", "()J", get_thread_id),
    WITH_OR_WITHOUT_0("sun/nio/ch/NativeThread.signal", "(J)V", signal_thread),
    {"java/nio/MappedMemoryUtils.force0:(" DESCRIPTOR "JJ)V", force_mapping, 0},
    {"java/nio/MappedMemoryUtils.isLoaded0:(JJJ)Z", native_true, NATIVE_PURE},
    {"java/nio/MappedMemoryUtils.load0:(JJ)V", native_nothing, NATIVE_PURE},
    {"java/nio/MappedMemoryUtils.unload0:(JJ)V", native_nothing, NATIVE_PURE},
    {0},
};
