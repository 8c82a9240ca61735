/* Strings, and the table of interned ones (JVMS 5.1). A string is Latin-1 if it can be, else UTF-16. */
#include "runtime/exceptions.h"
#include "runtime/frame.h"
#include "runtime/no_abort_scope.h"
#include "runtime/objects.h"

#define REPLACEMENT_CHARACTER 0xfffd

typedef struct InternedString {
    Ref string; /* weak; null in a free entry */
    uint32_t hash;
    uint32_t permanent_words; /* what it takes of JDK 6's PermGen, in units of 8 bytes */
} InternedString;

typedef struct Chars {
    uint16_t *data;
    size_t length;
} Chars;

static Ref value_of(const Vm *vm, Ref string) {
    return access_load_reference(object_address(vm, string, vm->state->string_value));
}

static int8_t *coder_of(const Vm *vm, Ref string) {
    return object_address(vm, string, vm->state->string_coder);
}

/* A String from Unsafe.allocateInstance has no value. */
int32_t string_length(const Vm *vm, Ref string) {
    return value_of(vm, string) ? array_length(vm, value_of(vm, string)) >> (*coder_of(vm, string) & 1) : 0;
}

uint16_t string_char(const Vm *vm, Ref string, int32_t index) {
    const void *data = array_data(vm, value_of(vm, string));
    return *coder_of(vm, string) & 1 ? ((const uint16_t *)data)[index] : ((const uint8_t *)data)[index];
}

static Ref create(Vm *vm, const uint16_t *chars, size_t length, bool is_permanent) {
    bool wide = false;
    for (size_t i = 0; i < length; i++)
        wide |= chars[i] > 0xff;
    Class *bytes = class_array_of(vm, class_primitive(vm, 'B')), *type = vm->state->string_class;
    int32_t size = (int32_t)(length << wide);
    Ref value =
        is_permanent ? object_new_permanent(vm, bytes, array_size(&bytes->layout, size)) : array_new(vm, bytes, size);
    object_at(vm->arena, value)->length = size;
    uint8_t *data = array_data(vm, value);
    if (wide)
        memcpy(data, chars, length * 2);
    for (size_t i = 0; !wide && i < length; i++)
        data[i] = (uint8_t)chars[i];
    Ref string = is_permanent ? object_new_permanent(vm, type, type->layout.size) : object_new(vm, type);
    access_store_reference(vm->heap, object_address(vm, string, vm->state->string_value), value);
    *coder_of(vm, string) = (int8_t)wide;
    return string;
}

Ref string_from_chars(Vm *vm, const uint16_t *chars, size_t length) {
    return create(vm, chars, length, false);
}

/* Modified UTF-8 (JVMS 4.4.7) encodes zero in two bytes, and each half of a surrogate pair by itself. */
static Chars decode(Vm *vm, const char *text) {
    Chars chars = {host_scratch(vm->host, strlen(text) * sizeof(uint16_t)), 0};
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        uint32_t code = *at++;
        if (code >= 0x80) {
            int more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : code >= 0xc0 ? 1 : -1;
            code &= more > 0 ? 0x3fU >> more : 0;
            for (; more > 0 && (*at & 0xc0) == 0x80; more--)
                code = code << 6 | (*at++ & 0x3fU);
            code = more || code > 0x10ffff ? REPLACEMENT_CHARACTER : code;
        }
        if (code > 0xffff) {
            chars.data[chars.length++] = (uint16_t)(0xd7c0 + (code >> 10));
            code = 0xdc00 | (code & 0x3ff);
        }
        chars.data[chars.length++] = (uint16_t)code;
    }
    return chars;
}

char *string_encode_char(char *out, uint32_t code) {
    int more = code > 0xffff ? 3 : code > 0x7ff ? 2 : code > 0x7f || !code;
    *out++ = (char)(more ? (0xff80U >> more) | code >> (6 * more) : code);
    while (more--)
        *out++ = (char)(0x80 | (code >> (6 * more) & 0x3f));
    return out;
}

static char *encode(Vm *vm, Ref string, bool join_pairs) {
    int32_t length = string_length(vm, require_instance(vm, string, vm->state->string_class));
    char *text = host_scratch(vm->host, (size_t)length * 3 + 1), *out = text;
    for (int32_t i = 0; i < length; i++) {
        uint32_t code = string_char(vm, string, i);
        if (join_pairs && code >> 10 == 0x36 && i + 1 < length && string_char(vm, string, i + 1) >> 10 == 0x37)
            code = (code - 0xd7c0) << 10 | (string_char(vm, string, ++i) & 0x3ffU);
        else if (join_pairs && code >> 11 == 0x1b)
            code = '?'; /* UTF-8 has no encoding for an unpaired surrogate */
        out = string_encode_char(out, code);
    }
    return text;
}

Ref string_new(Vm *vm, const char *text) {
    Chars chars = decode(vm, text);
    return string_from_chars(vm, chars.data, chars.length);
}

char *string_to_utf8(Vm *vm, Ref string) {
    return encode(vm, string, true);
}

char *string_to_name(Vm *vm, Ref string) {
    return encode(vm, string, false);
}

static size_t get_first_index(const StringTable *table, uint32_t hash) {
    return (size_t)((hash * UINT64_C(0x9e3779b97f4a7c15)) >> 32) & (table->capacity - 1);
}

static void insert(StringTable *table, InternedString entry) {
    size_t index = get_first_index(table, entry.hash);
    while (table->entries[index].string)
        index = (index + 1) & (table->capacity - 1);
    table->entries[index] = entry;
    table->count++;
}

static void rebuild(Vm *vm, uint32_t capacity) {
    NO_ABORT_SCOPE(vm->host);
    StringTable *table = &vm->state->strings, old = *table;
    *table = (StringTable){metadata_allocate(vm->host->metadata, capacity * sizeof(InternedString)), capacity, 0};
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].string)
            insert(table, old.entries[i]);
    }
    metadata_free(vm->host->metadata, old.entries, old.capacity * sizeof(InternedString));
}

static bool has_chars(const Vm *vm, Ref string, Chars chars) {
    if ((size_t)string_length(vm, string) != chars.length)
        return false;
    for (size_t i = 0; i < chars.length; i++) {
        if (string_char(vm, string, (int32_t)i) != chars.data[i])
            return false;
    }
    return true;
}

static uint32_t hash_of(Chars chars) {
    uint32_t hash = 0;
    for (size_t i = 0; i < chars.length; i++)
        hash = hash * 31 + chars.data[i];
    return hash;
}

static Ref find(const Vm *vm, Chars chars, uint32_t hash) {
    const StringTable *table = &vm->state->strings;
    for (size_t i = get_first_index(table, hash); table->entries[i].string; i = (i + 1) & (table->capacity - 1)) {
        if (table->entries[i].hash == hash && has_chars(vm, table->entries[i].string, chars))
            return table->entries[i].string;
    }
    return 0;
}

/* JDK 6 interns a copy, which it makes in PermGen. Only the user's code gets OutOfMemoryError, so that the library can
 * still report the error. */
static InternedString copy_to_permgen(Vm *vm, Chars chars, uint32_t hash) {
    const Frame *top = vm->thread->top;
    if (vm->state->phase == PHASE_RUNNING && (frame_is_user(top) || (top->caller && frame_is_user(top->caller))))
        metaspace_ensure_capacity(vm);
    Ref string = create(vm, chars.data, chars.length, true);
    uint64_t size =
        vm->state->string_class->layout.size + object_size(vm->arena, object_at(vm->arena, value_of(vm, string)));
    vm->state->metaspace.strings += size;
    return (InternedString){string, hash, (uint32_t)(size / 8)};
}

/* The interned string with these characters. If there is none, `string` or else a new one becomes it. */
static Ref intern(Vm *vm, Chars chars, Ref string) {
    StringTable *table = &vm->state->strings;
    if (table->count * 2 >= table->capacity)
        rebuild(vm, table->capacity ? table->capacity * 2 : 4096);
    InternedString entry = {.hash = hash_of(chars)};
    entry.string = find(vm, chars, entry.hash);
    if (entry.string)
        return entry.string;
    if (vm->options->model == MODEL_JDK6)
        entry = copy_to_permgen(vm, chars, entry.hash);
    else
        entry.string = string ? string : string_from_chars(vm, chars.data, chars.length);
    insert(table, entry);
    return entry.string;
}

Ref string_intern(Vm *vm, Ref string) {
    Chars chars = {.length = (size_t)string_length(vm, string)};
    chars.data = host_scratch(vm->host, chars.length * sizeof(uint16_t));
    for (size_t i = 0; i < chars.length; i++)
        chars.data[i] = string_char(vm, string, (int32_t)i);
    return intern(vm, chars, string);
}

bool string_is_interned(const Vm *vm, Ref string) {
    const StringTable *table = &vm->state->strings;
    if (!value_of(vm, string))
        return false;
    uint32_t hash = 0;
    for (int32_t i = 0, length = string_length(vm, string); i < length; i++)
        hash = hash * 31 + string_char(vm, string, i);
    for (size_t i = get_first_index(table, hash); table->entries[i].string; i = (i + 1) & (table->capacity - 1)) {
        if (table->entries[i].hash == hash && heap_follow(vm->heap, table->entries[i].string) == string)
            return true;
    }
    return false;
}

Ref string_intern_text(Vm *vm, const char *text) {
    return intern(vm, decode(vm, text), 0);
}

void string_table_sweep(Vm *vm, WeakVisitor *visit, void *context) {
    StringTable *table = &vm->state->strings;
    bool any_died = false;
    for (InternedString *entry = table->entries; entry < table->entries + table->capacity; entry++) {
        if (entry->string && !visit(context, &entry->string)) {
            entry->string = 0;
            vm->state->metaspace.strings -= (uint64_t)entry->permanent_words * 8;
            any_died = true;
        }
    }
    if (any_died)
        rebuild(vm, table->capacity);
}
