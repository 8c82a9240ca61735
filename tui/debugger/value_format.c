#include "debugger/value_format.h"

#include <inttypes.h>
#include <string.h>

#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/time_format.h"

static constexpr size_t MAX_PARTS = 100;      /* elements, entries or fields of one object */
static constexpr int MAX_TOTAL_PARTS = 400;   /* after so many, nested objects are not expanded */
static constexpr int MAX_DEPTH = 5;           /* of nested objects */
static constexpr size_t MAX_TEXT_BYTES = 512; /* of a summary */
static constexpr size_t MAX_PART_BYTES = 120; /* of a nested one */
static constexpr int32_t MAX_BIT_SET_WORDS = 1 << 16;

static ClassView get_class(const Vm *vm, Ref object) {
    return inspect_class(vm, inspect_object(vm, object).type);
}

static bool is_library_class(ClassView type, const char *name) {
    return type.is_trusted && g_str_equal(type.name, name);
}

bool is_record_class(const Vm *vm, const Class *type) {
    const Class *super = inspect_class(vm, type).super;
    return super && is_library_class(inspect_class(vm, super), "java/lang/Record");
}

/* ---- Summaries ---- */

/* The enum that declares a constant, whose own class is a subclass if it has a body. NULL for any other object. */
static const Class *find_enum_class(const Vm *vm, Ref object) {
    for (const Class *type = inspect_object(vm, object).type; type;) {
        ClassView view = inspect_class(vm, type);
        if (!(view.access & ACC_ENUM) || !view.super)
            break;
        if (is_library_class(inspect_class(vm, view.super), "java/lang/Enum"))
            return type;
        type = view.super;
    }
    return nullptr;
}

static const char *format_uuid(const Vm *vm, Ref uuid) {
    const char *digits = text_format("%016" PRIx64 "%016" PRIx64, inspect_named_field(vm, uuid, "mostSigBits").slot.j,
                                     inspect_named_field(vm, uuid, "leastSigBits").slot.j);
    return text_format("%.8s-%.4s-%.4s-%.4s-%s", digits, digits + 8, digits + 12, digits + 16, digits + 20);
}

const char *format_symbolic_value(const Vm *vm, Ref object) {
    if (find_enum_class(vm, object)) {
        Ref name = inspect_named_field(vm, object, "name").slot.ref; /* null until the constructor has run */
        return name ? describe_string(vm, name, MAX_PART_BYTES) : nullptr;
    }
    return is_library_class(get_class(vm, object), "java/util/UUID") ? format_uuid(vm, object)
                                                                     : format_time_value(vm, object);
}

const char *format_literal(const Vm *vm, Ref object, size_t max_bytes) {
    if (inspect_is_string(vm, object))
        return describe_quoted(describe_string(vm, object, max_bytes));
    Value box = inspect_box(vm, object);
    if (box.kind != KIND_UNSET)
        return describe_primitive(box);
    const char *number = describe_boxed(vm, object);
    return number ? number : format_symbolic_value(vm, object);
}

static const char *format_bit_set(const Vm *vm, Ref set, size_t max_bytes) {
    Ref words = inspect_named_field(vm, set, "words").slot.ref;
    if (!words || inspect_object(vm, words).element_type != 'J')
        return nullptr;
    int32_t word_count = MIN(inspect_named_field(vm, set, "wordsInUse").slot.i, inspect_object(vm, words).length);
    bool is_truncated = word_count > MAX_BIT_SET_WORDS;
    g_autoptr(GString) bits = g_string_new(nullptr);
    for (int32_t i = 0; i < MIN(word_count, MAX_BIT_SET_WORDS); i++) {
        uint64_t word = (uint64_t)inspect_element(vm, words, i).slot.j;
        for (; word && bits->len <= max_bytes; word &= word - 1)
            g_string_append_printf(bits, ", %d", i * 64 + __builtin_ctzll(word));
        if (word) {
            is_truncated = true;
            break;
        }
    }
    g_string_append(bits, is_truncated ? ", …" : "");
    return text_format("{%s}", bits->len ? bits->str + 2 : "");
}

static bool is_bit_set(const Vm *vm, Ref object) {
    const Field *field = inspect_library_field(vm, object, "wordsInUse");
    return field && is_library_class(inspect_class(vm, inspect_field(field).owner), "java/util/BitSet");
}

const char *format_summary(const Vm *vm, Ref object, size_t max_bytes) {
    const char *literal = format_literal(vm, object, max_bytes);
    if (literal)
        return literal;
    ClassView type = get_class(vm, object);
    if (is_library_class(type, "java/lang/StringBuilder") || is_library_class(type, "java/lang/StringBuffer"))
        return describe_quoted(describe_string(vm, object, max_bytes));
    return is_bit_set(vm, object) ? format_bit_set(vm, object, max_bytes) : format_legacy_date(vm, object);
}

const char *format_heading(const Vm *vm, Ref object) {
    const char *summary = format_summary(vm, object, MAX_TEXT_BYTES);
    if (!summary)
        return describe_object(vm, object);
    const Class *enum_class = find_enum_class(vm, object);
    return enum_class ? text_format("%s.%s", describe_class(enum_class), summary)
                      : text_format("%s %s", describe_class(inspect_object(vm, object).type), summary);
}

/* ---- Objects that hold other values ---- */

typedef struct Formatter {
    const Vm *vm;
    GString *text;
    Ref path[MAX_DEPTH]; /* the objects that are being expanded, the outermost first */
    int depth;
    int part_count;
} Formatter;

static void append_value(Formatter *formatter, Value value);

static void append_text(Formatter *formatter, const char *text) {
    g_string_append(formatter->text, text);
}

static void append_reference(Formatter *formatter, Ref object) {
    append_value(formatter, inspect_value(formatter->vm, 'L', (Slot){.ref = object}));
}

static void append_separator(Formatter *formatter, size_t index) {
    append_text(formatter, index > 0 ? ", " : "");
}

static void append_ellipsis(Formatter *formatter, size_t index) {
    append_separator(formatter, index);
    append_text(formatter, "…");
}

static void append_object_id(Formatter *formatter, Ref object) {
    uint32_t object_id = inspect_object_id(formatter->vm, object);
    if (object_id != NO_OBJECT_ID)
        g_string_append_printf(formatter->text, "#%u ", object_id);
}

static void append_elements(Formatter *formatter, ObjectView array) {
    append_text(formatter, "{");
    for (size_t i = 0; i < MIN((size_t)array.length, MAX_PARTS); i++) {
        append_separator(formatter, i);
        append_value(formatter, inspect_element(formatter->vm, array.ref, (int32_t)i));
    }
    if ((size_t)array.length > MAX_PARTS)
        append_ellipsis(formatter, MAX_PARTS);
    append_text(formatter, "}");
}

static bool is_collection(const Vm *vm, Ref object) {
    return inspect_contents(vm, object, nullptr, 0).kind != CONTENTS_NONE;
}

static void append_contents(Formatter *formatter, Ref collection) {
    ContentEntry entries[MAX_PARTS];
    Contents contents = inspect_contents(formatter->vm, collection, entries, MAX_PARTS);
    bool has_braces = contents.kind == CONTENTS_MAP && !contents.is_entry_set;
    append_text(formatter, has_braces ? "{" : "[");
    for (size_t i = 0; i < contents.count; i++) {
        append_separator(formatter, i);
        if (contents.kind == CONTENTS_MAP) {
            append_reference(formatter, entries[i].key);
            append_text(formatter, "=");
        }
        append_reference(formatter, entries[i].value);
    }
    if (contents.kind == CONTENTS_NONE || contents.is_size_lower_bound || (size_t)contents.size > contents.count)
        append_ellipsis(formatter, contents.count);
    append_text(formatter, has_braces ? "}" : "]");
}

/* Appends name=value for each field between `opening` and `closing`, or nothing if there is no field to show. */
static void append_fields(Formatter *formatter, Ref object, bool includes_library, const char *opening,
                          const char *closing) {
    const Vm *vm = formatter->vm;
    const Class *type = inspect_object(vm, object).type;
    const Field *fields[MAX_PARTS];
    size_t field_count = inspect_instance_fields(type, fields, MAX_PARTS), shown_count = 0;
    for (size_t i = 0; i < MIN(field_count, MAX_PARTS); i++) {
        FieldView field = inspect_field(fields[i]);
        if (field.is_injected || (!includes_library && inspect_class(vm, field.owner).is_trusted))
            continue;
        g_string_append_printf(formatter->text, "%s%s=", shown_count++ ? ", " : opening,
                               describe_field(vm, type, fields[i]));
        append_value(formatter, inspect_field_value(vm, object, fields[i]));
    }
    if (shown_count > 0 && field_count > MAX_PARTS)
        append_ellipsis(formatter, shown_count);
    append_text(formatter, shown_count > 0 ? closing : "");
}

static bool is_optional(ClassView type) {
    return is_library_class(type, "java/util/Optional") || is_library_class(type, "java/util/OptionalInt") ||
           is_library_class(type, "java/util/OptionalLong") || is_library_class(type, "java/util/OptionalDouble");
}

static void append_optional(Formatter *formatter, Ref optional) {
    const Vm *vm = formatter->vm;
    Value value = inspect_named_field(vm, optional, "value");
    append_text(formatter, describe_class(inspect_object(vm, optional).type));
    if (value.kind == KIND_REFERENCE ? !value.slot.ref : !inspect_named_field(vm, optional, "isPresent").slot.i) {
        append_text(formatter, ".empty");
        return;
    }
    append_text(formatter, "[");
    append_value(formatter, value);
    append_text(formatter, "]");
}

/* The results of Map.entry, firstEntry and their like, which are no map's nodes. */
static bool is_detached_entry(ClassView type) {
    return is_library_class(type, "java/util/KeyValueHolder") ||
           is_library_class(type, "jdk/internal/util/NullableKeyValueHolder") ||
           is_library_class(type, "java/util/AbstractMap$SimpleEntry") ||
           is_library_class(type, "java/util/AbstractMap$SimpleImmutableEntry");
}

/* Appends a nested object that stands for its parts. Returns false, and appends nothing, for any other. */
static bool append_expanded(Formatter *formatter, ObjectView object) {
    const Vm *vm = formatter->vm;
    ClassView type = inspect_class(vm, object.type);
    if (object.is_array) {
        append_object_id(formatter, object.ref);
        append_elements(formatter, object);
    } else if (is_collection(vm, object.ref)) {
        append_object_id(formatter, object.ref);
        append_contents(formatter, object.ref);
    } else if (is_optional(type)) {
        append_optional(formatter, object.ref);
    } else if (is_record_class(vm, object.type)) {
        g_string_append_printf(formatter->text, "%s[", describe_nested_name(describe_class(object.type)));
        append_fields(formatter, object.ref, true, "", "");
        append_text(formatter, "]");
    } else if (is_detached_entry(type)) {
        append_value(formatter, inspect_named_field(vm, object.ref, "key"));
        append_text(formatter, "=");
        append_value(formatter, inspect_named_field(vm, object.ref, "value"));
    } else {
        return false;
    }
    return true;
}

static bool can_expand(const Formatter *formatter, Ref object) {
    for (int i = 0; i < formatter->depth; i++) {
        if (formatter->path[i] == object)
            return false;
    }
    return formatter->depth < MAX_DEPTH && formatter->part_count < MAX_TOTAL_PARTS;
}

/* A part of another value. An ordinary object is only named, by its object ID or else its class. */
static void append_value(Formatter *formatter, Value value) {
    const Vm *vm = formatter->vm;
    formatter->part_count++;
    if (value.kind != KIND_REFERENCE || !value.slot.ref) {
        append_text(formatter, describe_primitive(value));
        return;
    }
    ObjectView object = inspect_object(vm, value.slot.ref);
    const char *summary = format_summary(vm, object.ref, MAX_PART_BYTES);
    if (summary) {
        if (!format_literal(vm, object.ref, 0)) /* it is mutable, so its identity matters */
            append_object_id(formatter, object.ref);
        append_text(formatter, summary);
        return;
    }
    bool is_expanded = false;
    if (can_expand(formatter, object.ref)) {
        formatter->path[formatter->depth++] = object.ref;
        is_expanded = append_expanded(formatter, object);
        formatter->depth--;
    }
    if (!is_expanded) {
        ValueSnapshot snapshot = value_snapshot_create(vm, value);
        append_text(formatter, describe_snapshot(&snapshot));
    }
}

static void append_outermost(Formatter *formatter, ObjectView object) {
    const Vm *vm = formatter->vm;
    append_object_id(formatter, object.ref);
    if (is_optional(inspect_class(vm, object.type))) {
        append_optional(formatter, object.ref);
        return;
    }
    /* As in a frame, a Character or a Boolean has its number too. */
    append_text(formatter,
                describe_boxed(vm, object.ref) ? describe_object(vm, object.ref) : format_heading(vm, object.ref));
    if (object.is_array) {
        if (object.length > 0) {
            append_text(formatter, " ");
            append_elements(formatter, object);
        }
    } else if (is_collection(vm, object.ref)) {
        append_text(formatter, " ");
        append_contents(formatter, object.ref);
        append_fields(formatter, object.ref, false, ", ", "");
    } else if (!object.mirrored) {
        append_fields(formatter, object.ref, !format_summary(vm, object.ref, 0), " {", "}");
    }
}

const char *format_value(const Vm *vm, Value value) {
    if (value.kind == KIND_UNSET)
        return _("no value");
    if (value.kind != KIND_REFERENCE || !value.slot.ref)
        return describe_snapshot(&(ValueSnapshot){.value = value});
    g_autoptr(GString) text = g_string_new(nullptr);
    ObjectView object = inspect_object(vm, value.slot.ref);
    append_outermost(&(Formatter){.vm = vm, .text = text, .path = {object.ref}, .depth = 1}, object);
    return text_format("%s", text->str);
}
