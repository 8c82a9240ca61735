/* java.util.zip, on zlib. A stream and all that zlib allocates for it are metadata, so a checkpoint holds them. */
#define ZLIB_CONST
#include <zlib.h>

#include "jdk/natives/addresses.h"

/* Java holds its number. */
typedef struct ZipStream {
    uint32_t number;
    bool deflates;
    z_stream z;
} ZipStream;

typedef struct Window {
    uint8_t *data;
    int32_t size;
    Ref array; /* null for direct memory */
    int32_t offset;
    int64_t address; /* of direct memory */
} Window;

/* ---- Arguments: (byte[], int, int) and (long, int) both take three slots ---- */

typedef Window WindowReader(Vm *vm, const Slot *args, bool to_write);

static Window get_array_window(Vm *vm, const Slot *args, bool to_write) {
    return (Window){memory_of_array(vm, args[0].ref, args[1].i, args[2].i), args[2].i, args[0].ref, args[1].i, 0};
}

static Window get_buffer_window(Vm *vm, const Slot *args, bool to_write) {
    return (Window){.data = memory_at(vm, args[0].j, args[2].i, to_write), .size = args[2].i, .address = args[0].j};
}

/* ---- Streams ---- */

/* metadata_free needs the size, which is stored before the block. */
static void *zip_allocate(void *metadata, unsigned count, unsigned size) {
    size_t total = sizeof(size_t) + (size_t)count * size;
    size_t *block = metadata_allocate(metadata, total);
    *block = total;
    return block + 1;
}

static void zip_free(void *metadata, void *memory) {
    size_t *block = (size_t *)memory - 1;
    metadata_free(metadata, block, *block);
}

static ZipStream *new_stream(Vm *vm, bool deflates) {
    MetadataAllocator *metadata = vm->host->metadata;
    if (!metadata_has_capacity(metadata))
        throw_new(vm, "java/lang/OutOfMemoryError", "cannot allocate another zlib stream");
    ZipStream *stream = metadata_allocate(metadata, sizeof *stream);
    stream->number = registry_add(&vm->state->zip_streams, metadata, stream);
    stream->deflates = deflates;
    stream->z = (z_stream){.zalloc = zip_allocate, .zfree = zip_free, .opaque = metadata};
    return stream;
}

static ZipStream *find_stream(Vm *vm, Slot handle) {
    ZipStream *stream = registry_find(&vm->state->zip_streams, handle.j);
    if (!stream)
        throw_new(vm, "java/lang/InternalError", "not an open zlib stream");
    return stream;
}

static Slot end_stream(Vm *vm, Slot *args) {
    ZipStream *stream = find_stream(vm, args[0]);
    (stream->deflates ? deflateEnd : inflateEnd)(&stream->z);
    registry_remove(&vm->state->zip_streams, stream->number);
    metadata_free(vm->host->metadata, stream, sizeof *stream);
    return SLOT_VOID;
}

static Slot check_initialization(Vm *vm, const ZipStream *stream, int status) {
    Slot handle = slot_long(stream->number);
    if (status != Z_OK) {
        end_stream(vm, &handle);
        throw_new(vm, "java/lang/IllegalArgumentException", NULL);
    }
    return handle;
}

static Slot new_inflater(Vm *vm, Slot *args) {
    ZipStream *stream = new_stream(vm, false);
    return check_initialization(vm, stream, inflateInit2(&stream->z, args[0].i ? -MAX_WBITS : MAX_WBITS));
}

static Slot new_deflater(Vm *vm, Slot *args) {
    ZipStream *stream = new_stream(vm, true);
    int window_bits = args[2].i ? -MAX_WBITS : MAX_WBITS, memory_level = 8;
    return check_initialization(vm, stream,
                                deflateInit2(&stream->z, args[0].i, Z_DEFLATED, window_bits, memory_level, args[1].i));
}

static Slot reset_stream(Vm *vm, Slot *args) {
    ZipStream *stream = find_stream(vm, args[0]);
    (stream->deflates ? deflateReset : inflateReset)(&stream->z);
    return SLOT_VOID;
}

static Slot adler(Vm *vm, Slot *args) {
    return slot_int((int32_t)find_stream(vm, args[0])->z.adler);
}

static Slot set_dictionary(Vm *vm, const Slot *args, Window dictionary) {
    ZipStream *stream = find_stream(vm, args[0]);
    if ((stream->deflates ? deflateSetDictionary : inflateSetDictionary)(&stream->z, dictionary.data,
                                                                         (uInt)dictionary.size))
        throw_new(vm, "java/lang/IllegalArgumentException", stream->z.msg ? "%s" : NULL, stream->z.msg);
    return SLOT_VOID;
}

static Slot dictionary_from_array(Vm *vm, Slot *args) {
    return set_dictionary(vm, args, get_array_window(vm, args + 2, false));
}

static Slot dictionary_from_buffer(Vm *vm, Slot *args) {
    return set_dictionary(vm, args, get_buffer_window(vm, args + 2, false));
}

/* One call of zlib. The result packs the counts of bytes read and written, whether the stream is finished, and whether
 * an inflater needs a dictionary or a deflater must be given its new parameters again. */
static Slot run_stream(Vm *vm, Slot *args, WindowReader *source, WindowReader *destination) {
    ZipStream *stream = find_stream(vm, args[1]);
    Window input = source(vm, args + 3, false), output = destination(vm, args + 6, true);
    z_stream *z = &stream->z;
    z->next_in = input.data;
    z->avail_in = (uInt)input.size;
    z->next_out = output.data;
    z->avail_out = (uInt)output.size;
    int parameters = stream->deflates ? args[10].i : 0;
    int status = !stream->deflates ? inflate(z, Z_SYNC_FLUSH)
                 : parameters      ? deflateParams(z, parameters >> 3, parameters >> 1 & 3)
                                   : deflate(z, args[9].i);
    int32_t read = input.size - (int32_t)z->avail_in, written = output.size - (int32_t)z->avail_out;
    if (output.array && written > 0)
        array_written(vm, output.array, output.offset, written);
    memory_commit_write(vm, output.address, written);
    if (status == Z_DATA_ERROR && !stream->deflates) {
        well_known_put(vm, args[0].ref, WK_Inflater_inputConsumed, slot_int(read));
        well_known_put(vm, args[0].ref, WK_Inflater_outputConsumed, slot_int(written));
        throw_new(vm, "java/util/zip/DataFormatException", z->msg ? "%s" : NULL, z->msg);
    }
    if (status < 0 && status != Z_BUF_ERROR)
        throw_new(vm, "java/lang/InternalError", "%s", zError(status));
    uint64_t finished = status == Z_STREAM_END,
             needs_retry = status == Z_NEED_DICT || (parameters && status == Z_BUF_ERROR);
    return slot_long((int64_t)((uint64_t)read | (uint64_t)written << 31 | finished << 62 | needs_retry << 63));
}

#define STREAM_NATIVE(name, source, destination)                                                                       \
    static Slot name(Vm *vm, Slot *args) {                                                                             \
        return run_stream(vm, args, source, destination);                                                              \
    }
STREAM_NATIVE(array_to_array, get_array_window, get_array_window)
STREAM_NATIVE(array_to_buffer, get_array_window, get_buffer_window)
STREAM_NATIVE(buffer_to_array, get_buffer_window, get_array_window)
STREAM_NATIVE(buffer_to_buffer, get_buffer_window, get_buffer_window)

/* ---- Checksums ---- */

#define CHECKSUM(sum)                                                                                                  \
    static Slot sum##_of_byte(Vm *vm, Slot *args) {                                                                    \
        uint8_t byte = (uint8_t)args[1].i;                                                                             \
        return slot_int((int32_t)sum((uint32_t)args[0].i, &byte, 1));                                                  \
    }                                                                                                                  \
    static Slot sum##_of_array(Vm *vm, Slot *args) {                                                                   \
        return slot_int(                                                                                               \
            (int32_t)sum((uint32_t)args[0].i, get_array_window(vm, args + 1, false).data, (uInt)args[3].i));           \
    }                                                                                                                  \
    static Slot sum##_of_buffer(Vm *vm, Slot *args) {                                                                  \
        const uint8_t *data = memory_at(vm, args[1].j + args[3].i, args[4].i, false);                                  \
        return slot_int((int32_t)sum((uint32_t)args[0].i, data, (uInt)args[4].i));                                     \
    }
CHECKSUM(crc32)
CHECKSUM(adler32)

#define INFLATER "java/util/zip/Inflater."
#define DEFLATER "java/util/zip/Deflater."

const Native natives_zip[] = {
    {INFLATER "init:(Z)J", new_inflater, 0},
    {INFLATER "inflateBytesBytes:(J[BII[BII)J", array_to_array, 0},
    {INFLATER "inflateBytesBuffer:(J[BIIJI)J", array_to_buffer, 0},
    {INFLATER "inflateBufferBytes:(JJI[BII)J", buffer_to_array, 0},
    {INFLATER "inflateBufferBuffer:(JJIJI)J", buffer_to_buffer, 0},
    {INFLATER "setDictionary:(J[BII)V", dictionary_from_array, 0},
    {INFLATER "setDictionaryBuffer:(JJI)V", dictionary_from_buffer, 0},
    {INFLATER "getAdler:(J)I", adler, 0},
    {INFLATER "reset:(J)V", reset_stream, 0},
    {INFLATER "end:(J)V", end_stream, 0},
    {DEFLATER "init:(IIZ)J", new_deflater, 0},
    {DEFLATER "deflateBytesBytes:(J[BII[BIIII)J", array_to_array, 0},
    {DEFLATER "deflateBytesBuffer:(J[BIIJIII)J", array_to_buffer, 0},
    {DEFLATER "deflateBufferBytes:(JJI[BIIII)J", buffer_to_array, 0},
    {DEFLATER "deflateBufferBuffer:(JJIJIII)J", buffer_to_buffer, 0},
    {DEFLATER "setDictionary:(J[BII)V", dictionary_from_array, 0},
    {DEFLATER "setDictionaryBuffer:(JJI)V", dictionary_from_buffer, 0},
    {DEFLATER "getAdler:(J)I", adler, 0},
    {DEFLATER "reset:(J)V", reset_stream, 0},
    {DEFLATER "end:(J)V", end_stream, 0},
    {"java/util/zip/CRC32.update:(II)I", crc32_of_byte, NATIVE_PURE},
    {"java/util/zip/CRC32.updateBytes0:(I[BII)I", crc32_of_array, 0},
    {"java/util/zip/CRC32.updateByteBuffer0:(IJII)I", crc32_of_buffer, 0},
    {"java/util/zip/Adler32.update:(II)I", adler32_of_byte, NATIVE_PURE},
    {"java/util/zip/Adler32.updateBytes:(I[BII)I", adler32_of_array, 0},
    {"java/util/zip/Adler32.updateByteBuffer:(IJII)I", adler32_of_buffer, 0},
    {0},
};
