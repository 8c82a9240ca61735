#include "commands/expression/subscript.h"

#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/value_format.h"

static constexpr size_t MAX_SEARCHED_ENTRIES = 1 << 20;
static constexpr size_t MAX_KEY_BYTES = 4096;
static constexpr int MAX_COMPARED_FIELDS = 256;

static bool fail_missing(Notice *notice, ExpressionValue value, ExpressionValue subscript) {
    return notice_fail(notice, _("%s has no \"%s\"."), value.text,
                       text_format("[%s]", expression_value_format(subscript)));
}

static bool fail_unreadable(Notice *notice, ExpressionValue value) {
    return notice_fail(notice, _("%s cannot be read that far: it is being modified, or it is too large."), value.text);
}

/* ---- Keys ---- */

/* NULL unless `object` is a String that fits in MAX_KEY_BYTES. */
static const char *get_string(const Vm *vm, Ref object) {
    if (!inspect_is_string(vm, object))
        return nullptr;
    char text[MAX_KEY_BYTES];
    return inspect_string(vm, object, text, sizeof text) ? text_format("%s", text) : nullptr;
}

/* As `equals`, where that needs no Java code: for strings, boxes, symbolic values and records of those. */
static bool are_equal(const Vm *vm, Value a, Value b, int *remaining_fields) {
    if (a.kind != KIND_REFERENCE)
        return g_str_equal(describe_primitive(a), describe_primitive(b));
    Ref x = a.slot.ref, y = b.slot.ref;
    if (x == y || !x || !y)
        return x == y;
    const Class *type = inspect_object(vm, x).type;
    if (type != inspect_object(vm, y).type)
        return false;
    if (inspect_is_string(vm, x))
        return get_string(vm, x) && g_strcmp0(get_string(vm, x), get_string(vm, y)) == 0;
    if (!is_record_class(vm, type)) {
        const char *literal = format_literal(vm, x, 0);
        bool is_exact = literal && !g_str_has_prefix(literal, "≈");
        return is_exact && g_strcmp0(literal, format_literal(vm, y, 0)) == 0;
    }
    for (uint32_t i = 0; i < inspect_class(vm, type).field_count; i++) {
        const Field *field = inspect_class_field(type, i);
        if (--*remaining_fields < 0 ||
            !are_equal(vm, inspect_field_value(vm, x, field), inspect_field_value(vm, y, field), remaining_fields))
            return false;
    }
    return true;
}

/* A number matches a box of any numeric type, since an expression has no literals of the narrower types. */
static bool matches_key(const Vm *vm, Ref key, ExpressionValue subscript) {
    if (subscript.kind == EXPRESSION_VALUE_TEXT)
        return key && g_strcmp0(get_string(vm, key), subscript.text) == 0;
    if (subscript.value.kind == KIND_REFERENCE)
        return are_equal(vm, subscript.value, inspect_value(vm, 'L', (Slot){.ref = key}), &(int){MAX_COMPARED_FIELDS});
    Value box = key ? inspect_box(vm, key) : (Value){.kind = KIND_UNSET};
    return box.kind != KIND_UNSET && g_str_equal(describe_primitive(box), describe_primitive(subscript.value));
}

/* ---- Lookups ---- */

/* The key that is the subscript itself comes before an equal one, which an IdentityHashMap may also have. */
static const ContentEntry *find_entry(const Vm *vm, const ContentEntry *entries, size_t count,
                                      ExpressionValue subscript) {
    for (size_t i = 0; i < count && subscript.value.kind == KIND_REFERENCE; i++) {
        if (entries[i].key == subscript.value.slot.ref)
            return &entries[i];
    }
    for (size_t i = 0; i < count; i++) {
        size_t mark = text_mark();
        bool is_match = matches_key(vm, entries[i].key, subscript);
        text_release(mark);
        if (is_match)
            return &entries[i];
    }
    return nullptr;
}

static bool read_mapped_value(const Vm *vm, Notice *notice, ExpressionValue *value, ExpressionValue subscript) {
    g_autofree ContentEntry *entries = g_new(ContentEntry, MAX_SEARCHED_ENTRIES);
    Contents contents = inspect_contents(vm, value->value.slot.ref, entries, MAX_SEARCHED_ENTRIES);
    const ContentEntry *entry = find_entry(vm, entries, contents.count, subscript);
    if (entry) {
        *value = expression_value_from_object(vm, entry->value);
        return true;
    }
    if (contents.is_size_lower_bound || (size_t)contents.size > contents.count)
        return fail_unreadable(notice, *value);
    Ref key = subscript.value.kind == KIND_REFERENCE ? subscript.value.slot.ref : 0;
    if (key && !format_literal(vm, key, 0))
        return notice_fail(notice, _("%s does not have %s itself as a key, and an expression cannot call equals."),
                           value->text, expression_value_format(subscript));
    return fail_missing(notice, *value, subscript);
}

static bool read_list_element(const Vm *vm, Notice *notice, ExpressionValue *value, ExpressionValue subscript,
                              int32_t index) {
    ContentEntry entry;
    Contents contents = inspect_contents_from(vm, value->value.slot.ref, index, &entry, 1);
    if (contents.count == 1) {
        *value = expression_value_from_object(vm, entry.value);
        return true;
    }
    return contents.is_size_lower_bound || index < contents.size ? fail_unreadable(notice, *value)
                                                                 : fail_missing(notice, *value, subscript);
}

bool subscript_apply(const Vm *vm, Notice *notice, ExpressionValue *value, ExpressionValue subscript) {
    Ref object = 0;
    if (!expression_value_object(notice, *value, &object))
        return false;
    Contents contents = inspect_contents(vm, object, nullptr, 0);
    if (contents.kind == CONTENTS_MAP && !contents.is_entry_set)
        return read_mapped_value(vm, notice, value, subscript);
    int64_t index = 0;
    if (!expression_value_integer(notice, expression_value_unbox(vm, subscript), &index))
        return false;
    if (contents.kind == CONTENTS_LIST && index >= 0 && index <= INT32_MAX)
        return read_list_element(vm, notice, value, subscript, (int32_t)index);
    if (index < 0 || index >= inspect_object(vm, object).length)
        return fail_missing(notice, *value, subscript);
    *value = expression_value_from_target(vm, (Target){TARGET_ELEMENT, .object = object, .index = index});
    return true;
}
