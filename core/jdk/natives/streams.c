/* java.io: FileInputStream, FileOutputStream, RandomAccessFile, FileDescriptor and Console. */
#include "jdk/natives/streams.h"

#include "host/platform.h"
#include "runtime/system_threads.h"

int descriptor_get_fd(Vm *vm, Ref descriptor) {
    return well_known_get(vm, require_non_null(vm, descriptor), WK_FileDescriptor_fd).i;
}

int64_t stream_check(Vm *vm, int64_t result) {
    if (result < 0)
        throw_new(vm, "java/io/IOException", "%s", abi_get_error_text((int)-result));
    return result;
}

typedef struct OpenContinuation {
    int64_t fd; /* positive once the file is open */
} OpenContinuation;

int stream_open(Vm *vm, int directory_fd, const char *path, int flags, uint32_t mode) {
    int64_t *fd = &NATIVE_CONTINUATION(vm, OpenContinuation)->fd;
    if (*fd <= 0)
        *fd = file_open(vm->host, directory_fd, path, flags, mode);
    if (*fd == -GUEST_EAGAIN || file_awaits_writer(vm->host, (int)*fd))
        stream_pause(vm, 0);
    int result = (int)*fd;
    *fd = 0; /* the caller may close it, and be attempted again */
    return result;
}

int64_t stream_read(Vm *vm, int fd, void *buffer, size_t size, int64_t position) {
    int64_t count = file_read(vm->host, fd, buffer, size, position);
    if (count == -GUEST_EAGAIN && file_get_kind(vm->host, fd) == FILE_INPUT)
        thread_block(vm, WAIT_INPUT, IO_NO_DEADLINE);
    return count;
}

int64_t stream_write(Vm *vm, int fd, Bytes bytes, int64_t position) {
    int64_t count = file_write(vm->host, fd, bytes, position);
    /* PrintStream hides errors, so a program that prints for ever would outlive its reader. */
    if (count < 0 && io_take_output_overflow(vm->host)) {
        int status = io_get_output_error(vm->host) == GUEST_EPIPE ? 128 + GUEST_SIGPIPE : 1;
        if (!thread_start_exit(vm, status))
            vm_halt(vm, status);
    }
    return count;
}

void stream_pause(Vm *vm, int phase) {
    enum { PAUSE_NANOS = 2000000 };
    native_enter_phase(vm, phase);
    thread_block(vm, WAIT_FILE, thread_deadline(vm, PAUSE_NANOS));
}

FileStatus stream_get_status(Vm *vm, int fd) {
    FileStatus status;
    stream_check(vm, file_get_status(vm->host, fd, NULL, 0, &status));
    return status;
}

int32_t stream_count_available(Vm *vm, int fd) {
    int64_t count = stream_check(vm, file_count_available(vm->host, fd));
    return count < INT32_MAX ? (int32_t)count : INT32_MAX;
}

void stream_close(Vm *vm, int fd) {
    if (fd != -1)
        stream_check(vm, file_close(vm->host, fd));
}

/* ---- The three streams, which differ in little but the class that declares `fd` ---- */

static Ref get_descriptor(Vm *vm, Ref stream) {
    return field_get(vm, stream, class_declared_field(vm->thread->top->method->owner, "fd", DESCRIPTOR)).ref;
}

static int require_open_fd(Vm *vm, Ref stream) {
    int fd = descriptor_get_fd(vm, get_descriptor(vm, stream));
    if (fd == -1)
        throw_new(vm, "java/io/IOException", "Stream Closed");
    return fd;
}

static Slot open_stream(Vm *vm, Slot *args, int flags) {
    const char *path = string_to_platform(vm, args[1].ref);
    Ref descriptor = require_non_null(vm, get_descriptor(vm, args[0].ref));
    int fd = stream_open(vm, GUEST_AT_FDCWD, path, flags, 0666);
    FileStatus status;
    if (fd >= 0 && file_get_status(vm->host, fd, NULL, 0, &status) == 0 &&
        abi_has_file_type(status.mode, GUEST_S_IFDIR)) {
        file_close(vm->host, fd);
        fd = -GUEST_EISDIR;
    }
    if (fd < 0)
        throw_new(vm, "java/io/FileNotFoundException", "%s (%s)", string_to_utf8(vm, args[1].ref),
                  abi_get_error_text(-fd));
    well_known_put(vm, descriptor, WK_FileDescriptor_fd, slot_int(fd));
    well_known_put(vm, descriptor, WK_FileDescriptor_append, slot_int((flags & GUEST_O_APPEND) != 0));
    return SLOT_VOID;
}

static Slot open_input(Vm *vm, Slot *args) {
    return open_stream(vm, args, GUEST_O_RDONLY);
}

static Slot open_output(Vm *vm, Slot *args) {
    return open_stream(vm, args, GUEST_O_WRONLY | GUEST_O_CREAT | (args[2].i ? GUEST_O_APPEND : GUEST_O_TRUNC));
}

static Slot open_random_access(Vm *vm, Slot *args) {
    enum { READ_ONLY = 1, SYNC = 4, DATA_SYNC = 8 };
    int mode = args[2].i, sync = mode & SYNC ? GUEST_O_SYNC : mode & DATA_SYNC ? GUEST_O_DSYNC : 0;
    return open_stream(vm, args, mode & READ_ONLY ? GUEST_O_RDONLY : GUEST_O_RDWR | GUEST_O_CREAT | sync);
}

static int64_t read_some(Vm *vm, int fd, void *buffer, size_t size) {
    int64_t count = stream_read(vm, fd, buffer, size, FILE_CURRENT_POSITION);
    if (count == -GUEST_EAGAIN)
        stream_pause(vm, 0);
    return stream_check(vm, count);
}

typedef struct WriteContinuation {
    int64_t written_size; /* in bytes */
} WriteContinuation;

/* A write to a named pipe may take several attempts. */
static void write_all(Vm *vm, int fd, Bytes bytes) {
    for (int64_t *written_size = &NATIVE_CONTINUATION(vm, WriteContinuation)->written_size;
         (size_t)*written_size < bytes.size;) {
        int64_t count = stream_write(vm, fd, (Bytes){bytes.data + *written_size, bytes.size - (size_t)*written_size},
                                     FILE_CURRENT_POSITION);
        if (count == -GUEST_EAGAIN)
            stream_pause(vm, 0);
        *written_size += stream_check(vm, count);
    }
}

static Slot read_byte(Vm *vm, Slot *args) {
    uint8_t byte = 0;
    int64_t count = read_some(vm, require_open_fd(vm, args[0].ref), &byte, 1);
    return slot_int(count ? byte : -1);
}

static Slot read_bytes(Vm *vm, Slot *args) {
    uint8_t *buffer = memory_of_array(vm, args[1].ref, args[2].i, args[3].i);
    if (args[3].i == 0)
        return slot_int(0);
    int fd = require_open_fd(vm, args[0].ref);
    int32_t count = (int32_t)read_some(vm, fd, buffer, (size_t)args[3].i);
    if (count == 0)
        return slot_int(-1);
    array_written(vm, args[1].ref, args[2].i, count);
    return slot_int(count);
}

static Slot write_byte(Vm *vm, Slot *args) {
    uint8_t byte = (uint8_t)args[1].i;
    write_all(vm, require_open_fd(vm, args[0].ref), (Bytes){&byte, 1});
    return SLOT_VOID;
}

static Slot write_bytes(Vm *vm, Slot *args) {
    Bytes bytes = {memory_of_array(vm, args[1].ref, args[2].i, args[3].i), (size_t)args[3].i};
    if (bytes.size > 0)
        write_all(vm, require_open_fd(vm, args[0].ref), bytes);
    return SLOT_VOID;
}

static Slot count_available(Vm *vm, Slot *args) {
    return slot_int(stream_count_available(vm, require_open_fd(vm, args[0].ref)));
}

static Slot get_length(Vm *vm, Slot *args) {
    return slot_long((int64_t)stream_get_status(vm, require_open_fd(vm, args[0].ref)).size);
}

static Slot get_position(Vm *vm, Slot *args) {
    return slot_long(stream_check(vm, file_seek(vm->host, require_open_fd(vm, args[0].ref), 0, GUEST_SEEK_CUR)));
}

static Slot seek(Vm *vm, Slot *args) {
    stream_check(vm, file_seek(vm->host, require_open_fd(vm, args[0].ref), args[1].j, GUEST_SEEK_SET));
    return SLOT_VOID;
}

static Slot skip(Vm *vm, Slot *args) {
    int fd = require_open_fd(vm, args[0].ref);
    if (file_get_kind(vm->host, fd) == FILE_INPUT && args[1].j > 0) {
        uint8_t skipped[4096];
        size_t size = (uint64_t)args[1].j < sizeof skipped ? (size_t)args[1].j : sizeof skipped;
        return slot_long(read_some(vm, fd, skipped, size));
    }
    int64_t before = get_position(vm, args).j;
    return slot_long(stream_check(vm, file_seek(vm->host, fd, args[1].j, GUEST_SEEK_CUR)) - before);
}

static Slot set_length(Vm *vm, Slot *args) {
    stream_check(vm, file_truncate(vm->host, require_open_fd(vm, args[0].ref), args[1].j));
    return get_position(vm, args).j > args[1].j ? seek(vm, args) : SLOT_VOID;
}

static Slot is_regular_file(Vm *vm, Slot *args) {
    FileStatus status;
    int fd = descriptor_get_fd(vm, args[1].ref);
    return slot_int(file_get_status(vm->host, fd, NULL, 0, &status) == 0 &&
                    abi_has_file_type(status.mode, GUEST_S_IFREG));
}

/* ---- FileDescriptor ---- */

static Slot close_fd(Vm *vm, Slot *args) {
    stream_close(vm, args[0].i);
    return SLOT_VOID;
}

static Slot close_descriptor(Vm *vm, Slot *args) {
    Slot fd = slot_int(descriptor_get_fd(vm, args[0].ref));
    well_known_put(vm, args[0].ref, WK_FileDescriptor_fd, slot_int(-1));
    return close_fd(vm, &fd);
}

static Slot sync_descriptor(Vm *vm, Slot *args) {
    if (file_sync(vm->host, descriptor_get_fd(vm, args[0].ref)) < 0)
        throw_new(vm, "java/io/SyncFailedException", "sync failed");
    return SLOT_VOID;
}

/* Only Windows has handles. */
static Slot get_windows_handle(Vm *vm, Slot *args) {
    return slot_long(-1);
}

/* ---- Console ---- */

static Slot is_terminal(Vm *vm, Slot *args) {
    return slot_int(platform_is_terminal(vm->host, 0) && platform_is_terminal(vm->host, 1));
}

/* A bit for each stream, from 1 for standard input up. */
static Slot get_terminal_status(Vm *vm, Slot *args) {
    int status = 0;
    for (int stream = 0; stream < 3; stream++)
        status |= platform_is_terminal(vm->host, stream) << stream;
    return slot_int(status);
}

static Slot set_echo(Vm *vm, Slot *args) {
    return slot_int((int32_t)stream_check(vm, platform_set_echo(vm->host, args[0].i)));
}

#define INPUT "java/io/FileInputStream."
#define OUTPUT "java/io/FileOutputStream."
#define RANDOM_ACCESS "java/io/RandomAccessFile."

const Native natives_streams[] = {
    {INPUT "open0:(Ljava/lang/String;)V", open_input, 0},
    {INPUT "read0:()I", read_byte, 0},
    {INPUT "readBytes:([BII)I", read_bytes, 0},
    {INPUT "available0:()I", count_available, 0},
    {INPUT "length0:()J", get_length, 0},
    {INPUT "position0:()J", get_position, 0},
    {INPUT "skip0:(J)J", skip, 0},
    {INPUT "isRegularFile0:(" DESCRIPTOR ")Z", is_regular_file, 0},
    {OUTPUT "open0:(Ljava/lang/String;Z)V", open_output, 0},
    {OUTPUT "write:(IZ)V", write_byte, 0},
    {OUTPUT "writeBytes:([BIIZ)V", write_bytes, 0},
    {RANDOM_ACCESS "open0:(Ljava/lang/String;I)V", open_random_access, 0},
    {RANDOM_ACCESS "read0:()I", read_byte, 0},
    {RANDOM_ACCESS "readBytes:([BII)I", read_bytes, 0},
    {RANDOM_ACCESS "readBytes0:([BII)I", read_bytes, 0},
    {RANDOM_ACCESS "write0:(I)V", write_byte, 0},
    {RANDOM_ACCESS "writeBytes:([BII)V", write_bytes, 0},
    {RANDOM_ACCESS "writeBytes0:([BII)V", write_bytes, 0},
    {RANDOM_ACCESS "getFilePointer:()J", get_position, 0},
    {RANDOM_ACCESS "seek0:(J)V", seek, 0},
    {RANDOM_ACCESS "length:()J", get_length, 0},
    {RANDOM_ACCESS "length0:()J", get_length, 0},
    {RANDOM_ACCESS "setLength:(J)V", set_length, 0},
    {RANDOM_ACCESS "setLength0:(J)V", set_length, 0},
    {"java/io/FileDescriptor.close0:()V", close_descriptor, 0},
    {"java/io/FileDescriptor.sync:()V", sync_descriptor, 0},
    {"java/io/FileDescriptor.sync0:()V", sync_descriptor, 0},
    {"java/io/FileDescriptor.getHandle:(I)J", get_windows_handle, NATIVE_PURE},
    {"java/io/FileDescriptor.getAppend:(I)Z", native_nothing, NATIVE_PURE},
    {"java/io/FileCleanable.cleanupClose0:(IJ)V", close_fd, 0},
    {"java/io/Console.istty:()Z", is_terminal, 0},
    {"java/io/Console.ttyStatus:()I", get_terminal_status, 0},
    {"java/io/Console.encoding:()Ljava/lang/String;", native_nothing, NATIVE_PURE},
    {"java/io/Console.echo:(Z)Z", set_echo, 0},
    {"jdk/internal/io/JdkConsoleImpl.echo:(Z)Z", set_echo, 0},
    {0},
};
