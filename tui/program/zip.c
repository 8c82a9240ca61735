#include "program/zip.h"

#include <unzip.h>

#include "program/files.h"

/* minizip seeks for each entry of the directory. Through stdio that is a system call each, so it is given a mapping. */
typedef struct Mapping {
    GMappedFile *file;
    const char *data;
    uint64_t size, at;
} Mapping;

static void *mapping_open(void *opaque, const void *path, int mode) {
    GMappedFile *file = g_mapped_file_new(path, false, NULL);
    if (!file)
        return NULL;
    Mapping mapping = {file, g_mapped_file_get_contents(file), g_mapped_file_get_length(file), 0};
    return g_memdup2(&mapping, sizeof mapping);
}

static uLong mapping_read(void *opaque, void *stream, void *buffer, uLong requested_size) {
    Mapping *mapping = stream;
    size_t size = MIN(requested_size, mapping->size - mapping->at);
    if (size > 0)
        memcpy(buffer, mapping->data + mapping->at, size);
    mapping->at += size;
    return size;
}

static ZPOS64_T mapping_tell(void *opaque, void *stream) {
    return ((Mapping *)stream)->at;
}

static long mapping_seek(void *opaque, void *stream, ZPOS64_T offset, int origin) {
    Mapping *mapping = stream;
    offset += origin == ZLIB_FILEFUNC_SEEK_END ? mapping->size : origin == ZLIB_FILEFUNC_SEEK_CUR ? mapping->at : 0;
    if (offset > mapping->size)
        return -1;
    mapping->at = offset;
    return 0;
}

static int mapping_close(void *opaque, void *stream) {
    g_mapped_file_unref(((Mapping *)stream)->file);
    g_free(stream);
    return 0;
}

static int mapping_error(void *opaque, void *stream) {
    return 0;
}

static unzFile zip_open(const char *path) {
    zlib_filefunc64_def functions = {mapping_open, mapping_read,  NULL,          mapping_tell,
                                     mapping_seek, mapping_close, mapping_error, NULL};
    return unzOpen2_64(path, &functions);
}

static GBytes *read_current_member(unzFile zip) {
    unz_file_info64 info;
    if (unzGetCurrentFileInfo64(zip, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK ||
        info.uncompressed_size > FILE_MAX_SIZE || unzOpenCurrentFile(zip) != UNZ_OK)
        return NULL;
    int size = (int)info.uncompressed_size;
    g_autofree char *data = g_malloc0((size_t)size + 1);
    bool whole = unzReadCurrentFile(zip, data, (unsigned)size) == size;
    return unzCloseCurrentFile(zip) == UNZ_OK && whole ? g_bytes_new_take(g_steal_pointer(&data), (size_t)size) : NULL;
}

GBytes *zip_read(const char *path, const char *name) {
    unzFile zip = zip_open(path);
    if (!zip)
        return NULL;
    GBytes *member = unzLocateFile(zip, name, 1) == UNZ_OK ? read_current_member(zip) : NULL;
    unzClose(zip);
    return member;
}

struct ZipIndex {
    unzFile zip;
    GHashTable *locations;
};

ZipIndex *zip_index_new(const char *path) {
    ZipIndex *index = g_new(ZipIndex, 1);
    *index = (ZipIndex){zip_open(path), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    for (int found = unzGoToFirstFile(index->zip); found == UNZ_OK; found = unzGoToNextFile(index->zip)) {
        char name[512] = "";
        unz64_file_pos location;
        unzGetCurrentFileInfo64(index->zip, NULL, name, sizeof name - 1, NULL, 0, NULL, 0);
        if (strchr(name, '/') && unzGetFilePos64(index->zip, &location) == UNZ_OK)
            g_hash_table_insert(index->locations, g_strdup(strchr(name, '/') + 1),
                                g_memdup2(&location, sizeof location));
    }
    return index;
}

GBytes *zip_index_read(ZipIndex *index, const char *name) {
    const unz64_file_pos *location = g_hash_table_lookup(index->locations, name);
    return location && unzGoToFilePos64(index->zip, location) == UNZ_OK ? read_current_member(index->zip) : NULL;
}

void zip_index_free(ZipIndex *index) {
    unzClose(index->zip);
    g_hash_table_unref(index->locations);
    g_free(index);
}
