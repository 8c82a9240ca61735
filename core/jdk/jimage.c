/* The file is an index and then the resources. The index is a perfect hash table from a path, /module/parent/base.ext,
 * to a location: a list of attributes that give the path and the offset of the resource. */
#include "jdk/jimage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "host/unlogged_files.h"

#define IMAGE_MAGIC 0xcafedada
#define IMAGE_VERSION 0x10000
#define PACKED_MAGIC 0xcafefafa
#define HASH_MULTIPLIER 0x01000193
#define IMAGE_PATH "%s/lib/modules"
#define CLASS_LIST_PATH "%s/lib/classlist"
#define IMAGE_MAX_SIZE ((size_t)1 << 30)
#define LARGEST_CLASS ((size_t)64 << 20)

typedef struct Header {
    uint32_t magic, version, flags, resource_count, table_length, locations_size, strings_size;
} Header;

typedef struct __attribute__((packed)) PackedHeader {
    uint32_t magic;
    uint64_t packed_size, size;
    uint32_t method_name, configuration;
    uint8_t is_last;
} PackedHeader;

enum { END, MODULE, PARENT, BASE, EXTENSION, OFFSET, PACKED_SIZE, SIZE, ATTRIBUTE_COUNT };

typedef struct Location {
    uint64_t attributes[ATTRIBUTE_COUNT];
} Location;

/* A resource of a compressed image, cached in the metadata region after its first use. */
typedef struct Unpacked {
    struct Unpacked *next;
    uint64_t offset;
    uint8_t data[];
} Unpacked;

struct Jimage {
    MetadataAllocator *metadata;
    Bytes file, locations, strings, resources;
    Bytes class_list;
    uint32_t table_length;
    const int32_t *redirects;
    const uint32_t *offsets;
    Unpacked *unpacked;
};

static uint32_t hash_path(const char *path, uint32_t seed) {
    for (; *path; path++)
        seed = (seed * HASH_MULTIPLIER) ^ (uint8_t)*path;
    return seed & INT32_MAX;
}

static const char *string_at(const Jimage *image, uint64_t offset) {
    return offset < image->strings.size ? (const char *)image->strings.data + offset : "";
}

/* An attribute is a byte with its kind and length, and then its value with the high byte first. */
static Location read_location(const Jimage *image, size_t offset) {
    Location location = {0};
    Bytes stream = image->locations;
    while (offset < stream.size) {
        unsigned kind = stream.data[offset] >> 3, length = (stream.data[offset] & 7) + 1;
        if (kind == END || kind >= ATTRIBUTE_COUNT || length >= stream.size - offset)
            break;
        for (offset++; length > 0; length--)
            location.attributes[kind] = location.attributes[kind] << 8 | stream.data[offset++];
    }
    return location;
}

static bool take(const char **path, const char *part) {
    size_t length = strlen(part);
    if (strncmp(*path, part, length) != 0)
        return false;
    *path += length;
    return true;
}

static bool matches_path(const Jimage *image, const Location *location, const char *path) {
    const char *parent = string_at(image, location->attributes[PARENT]);
    const char *extension = string_at(image, location->attributes[EXTENSION]);
    return take(&path, "/") && take(&path, string_at(image, location->attributes[MODULE])) && take(&path, "/") &&
           (!*parent || (take(&path, parent) && take(&path, "/"))) &&
           take(&path, string_at(image, location->attributes[BASE])) &&
           (!*extension || (take(&path, ".") && take(&path, extension))) && !*path;
}

static bool locate(const Jimage *image, const char *path, Location *location) {
    int32_t redirect = image->redirects[hash_path(path, HASH_MULTIPLIER) % image->table_length];
    uint32_t index = redirect < 0 ? ~(uint32_t)redirect : hash_path(path, (uint32_t)redirect) % image->table_length;
    if (redirect == 0 || index >= image->table_length)
        return false;
    *location = read_location(image, image->offsets[index]);
    return matches_path(image, location, path);
}

/* As it lies in the file; no data if it lies outside. */
static Bytes stored_bytes(const Jimage *image, const Location *location) {
    const uint64_t *attributes = location->attributes;
    uint64_t offset = attributes[OFFSET], size = attributes[PACKED_SIZE] ? attributes[PACKED_SIZE] : attributes[SIZE];
    if (offset > image->resources.size || size > image->resources.size - offset)
        return (Bytes){0};
    return (Bytes){image->resources.data + offset, size};
}

static Bytes unpack(Jimage *image, const Location *location) {
    uint64_t offset = location->attributes[OFFSET], size = location->attributes[SIZE];
    for (const Unpacked *cached = image->unpacked; cached; cached = cached->next) {
        if (cached->offset == offset)
            return (Bytes){cached->data, size};
    }
    Bytes packed = stored_bytes(image, location);
    const PackedHeader *header = (const PackedHeader *)packed.data;
    if (packed.size < sizeof *header || header->magic != PACKED_MAGIC || size > LARGEST_CLASS ||
        strcmp(string_at(image, header->method_name), "zip") != 0)
        return (Bytes){0};
    Unpacked *unpacked = metadata_allocate(image->metadata, sizeof *unpacked + size);
    uLongf length = size;
    if (uncompress(unpacked->data, &length, packed.data + sizeof *header, packed.size - sizeof *header) != Z_OK ||
        length != size) {
        metadata_free(image->metadata, unpacked, sizeof *unpacked + size);
        return (Bytes){0};
    }
    unpacked->next = image->unpacked;
    unpacked->offset = offset;
    image->unpacked = unpacked;
    return (Bytes){unpacked->data, size};
}

Bytes jimage_find_class(Jimage *image, const char *module, const char *name) {
    char path[GUEST_PATH_MAX];
    Location location;
    if (snprintf(path, sizeof path, "/%s/%s.class", module, name) >= GUEST_PATH_MAX || !locate(image, path, &location))
        return (Bytes){0};
    return location.attributes[PACKED_SIZE] ? unpack(image, &location) : stored_bytes(image, &location);
}

/* /packages/java.lang lists the modules that have such a directory, and says of each whether it is empty there. */
const char *jimage_find_module(const Jimage *image, const char *package, size_t length) {
    char path[GUEST_PATH_MAX] = "/packages/";
    size_t prefix = strlen(path);
    if (length >= sizeof path - prefix)
        return NULL;
    for (size_t i = 0; i < length; i++)
        path[prefix + i] = (char)(package[i] == '/' ? '.' : package[i]);
    Location location;
    Bytes list = locate(image, path, &location) ? stored_bytes(image, &location) : (Bytes){0};
    struct {
        uint32_t is_empty, name;
    } module;
    for (size_t offset = 0; offset + sizeof module <= list.size; offset += sizeof module) {
        memcpy(&module, list.data + offset, sizeof module);
        if (!module.is_empty)
            return string_at(image, module.name);
    }
    return NULL;
}

Bytes jimage_get_bytes(const Jimage *image) {
    return image->file;
}

static bool read_index(Jimage *image) {
    const Header *header = (const Header *)image->file.data;
    if (image->file.size < sizeof *header || header->magic != IMAGE_MAGIC || header->version != IMAGE_VERSION)
        return false;
    uint64_t locations = sizeof *header + (uint64_t)header->table_length * 8;
    uint64_t strings = locations + header->locations_size, resources = strings + header->strings_size;
    if (!header->table_length || !header->strings_size || resources > image->file.size)
        return false;
    image->table_length = header->table_length;
    image->redirects = (const int32_t *)(header + 1);
    image->offsets = (const uint32_t *)(image->redirects + header->table_length);
    image->locations = (Bytes){image->file.data + locations, header->locations_size};
    image->strings = (Bytes){image->file.data + strings, header->strings_size};
    image->resources = (Bytes){image->file.data + resources, image->file.size - resources};
    return image->strings.data[image->strings.size - 1] == '\0';
}

static size_t get_reservation(const char *java_home) {
    char path[GUEST_PATH_MAX];
    snprintf(path, sizeof path, IMAGE_PATH, java_home);
    int64_t size = unlogged_get_file_size(path);
    return size > 0 && (uint64_t)size <= IMAGE_MAX_SIZE ? (size_t)size : 0;
}

static Bytes read_class_list(MetadataAllocator *metadata, const char *java_home) {
    constexpr int64_t max_size = 1 << 20;
    char path[GUEST_PATH_MAX];
    snprintf(path, sizeof path, CLASS_LIST_PATH, java_home);
    int64_t size = unlogged_get_file_size(path);
    if (size < 0 || size > max_size)
        return (Bytes){};
    uint8_t *text = metadata_allocate(metadata, (size_t)size);
    size = unlogged_read_file(path, text, (size_t)size);
    return size < 0 ? (Bytes){} : (Bytes){text, (size_t)size};
}

Jimage *jimage_open(Host *host, const char *java_home, VmError *error) {
    char path[GUEST_PATH_MAX];
    snprintf(path, sizeof path, IMAGE_PATH, java_home);
    Jimage image = {.metadata = host->metadata};
    image.class_list = read_class_list(host->metadata, java_home);
    int result = arena_map_file(host->arena, path, IMAGE_MAX_SIZE, &image.file);
    if (result < 0)
        vm_error_set(error, "cannot read the class library %s: %s", path, abi_get_error_text(-result));
    else if (!read_index(&image) || !jimage_find_module(&image, "java/lang", strlen("java/lang")))
        vm_error_set(error, "the class library %s is damaged, or is not a module image", path);
    else if (!jimage_find_class(&image, "java.base", "java/lang/Object").data)
        vm_error_set(error, "the class library %s is damaged, or is compressed by a method other than zip", path);
    else
        return memcpy(metadata_allocate(host->metadata, sizeof image), &image, sizeof image);
    return NULL;
}

/* ---- The BootClassSource ---- */

static bool open_source(BootClassSource *source, Host *host, const char *java_home, VmError *error) {
    Jimage *image = source->reader = jimage_open(host, java_home, error);
    if (!image)
        return false;
    source->mapping = image->file;
    source->class_list = image->class_list;
    return true;
}

static const char *find_module(const BootClassSource *source, const char *package, size_t length) {
    return jimage_find_module(source->reader, package, length);
}

static Bytes find_class(const BootClassSource *source, const char *module, const char *name) {
    return jimage_find_class(source->reader, module, name);
}

const BootClassSourceOps jimage_source_ops = {get_reservation, open_source, find_module, find_class};
