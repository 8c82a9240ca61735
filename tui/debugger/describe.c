#include "debugger/describe.h"

#include <string.h>

#include "base/translate.h"
#include "debugger/big_numbers.h"
#include "debugger/code.h"

#define NAME_SIZE 512

const char *describe_plainly(const char *text) {
    if (g_utf8_validate(text, -1, NULL))
        return text;
    size_t size = 3 * strlen(text) + 1;
    char *out = text_alloc(size);
    inspect_plain_text(text, out, size);
    return out;
}

static const char *class_name(const Class *type, NameStyle style) {
    char *name = text_alloc(NAME_SIZE);
    inspect_class_name(type, style, name, NAME_SIZE);
    return describe_plainly(name);
}

const char *describe_class(const Class *type) {
    return class_name(type, NAME_SIMPLE);
}

const char *describe_binary_class(const Class *type) {
    return class_name(type, NAME_BINARY);
}

const char *describe_class_name(const char *name, NameStyle style) {
    char *text = text_alloc(NAME_SIZE);
    inspect_internal_name(name, style, text, NAME_SIZE);
    return text;
}

const char *describe_loader(const Vm *vm, const Loader *loader) {
    LoaderView view = inspect_loader(vm, loader);
    if (view.kind != LOADER_CUSTOM)
        return view.title ? view.title : "bootstrap";
    return view.object_id == NO_OBJECT_ID ? view.title : text_format("%s #%u", view.title, view.object_id);
}

const char *describe_stage(ClassStage stage) {
    static const char *const stages[] = {N_("loaded"), N_("linked"), N_("initialising"), N_("initialised"),
                                         N_("failed")};
    return _(stages[stage]);
}

const char *describe_type(const char *descriptor) {
    char *name = text_alloc(NAME_SIZE);
    inspect_type_name(descriptor, NAME_SIMPLE, name, NAME_SIZE);
    return name;
}

const char *describe_nested_name(const char *name) {
    const char *nested = strrchr(name, '$');
    if (!nested)
        return name;
    nested += 1 + strspn(nested + 1, "0123456789");
    return *nested && *nested != '[' ? nested : name;
}

const char *describe_local(const Vm *vm, const Frame *frame, uint32_t slot) {
    const char *name = inspect_local(vm, frame, slot).name;
    return name ? name : text_format(_("slot %u"), slot);
}

const char *describe_position(PositionName position) {
    char *name = text_alloc(POSITION_NAME_SIZE);
    position_name_format(position, name);
    return name;
}

const char *describe_method(const Method *method) {
    MethodView view = inspect_method(method);
    const char *name = describe_plainly(view.name);
    return view.owner && !view.is_vm_procedure ? text_format("%s.%s", describe_class(view.owner), name) : name;
}

const char *describe_field(const Vm *vm, const Class *type, const Field *field) {
    FieldView view = inspect_field(field);
    if (type == view.owner || inspect_find_field(type, view.name) == field || !inspect_class(vm, view.owner).is_user)
        return view.name;
    return text_format("%s.%s", describe_nested_name(describe_class(view.owner)), view.name);
}

const char *describe_string(const Vm *vm, Ref string, size_t bytes) {
    char *text = text_alloc(bytes + 1);
    return inspect_string(vm, string, text, bytes + 1) ? text : text_format("%s…", text);
}

const char *describe_thread(const Vm *vm, const Thread *thread) {
    ThreadView view = inspect_thread(vm, thread);
    const char *name = view.name ? describe_string(vm, view.name, NAME_SIZE) : "";
    return *name ? name : text_format("thread-%u", view.id);
}

const char *describe_quoted(const char *text) {
    static const char special[] = "\"\\\n\r\t";
    char *escaped = text_alloc(2 * strlen(text));
    for (char *out = escaped; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            *out++ = '\\';
        *out++ = *(found ? &"\"\\nrt"[found - special] : text);
    }
    return text_format("\"%s\"", escaped);
}

const char *describe_constant_as(const Vm *vm, const Class *type, uint32_t index, NameStyle style) {
    char *text = text_alloc(NAME_SIZE);
    inspect_constant_text(vm, type, index, style, text, NAME_SIZE);
    return describe_plainly(text);
}

const char *describe_constant(const Vm *vm, const Class *type, uint32_t index) {
    return describe_constant_as(vm, type, index, NAME_SIMPLE);
}

const char *describe_space(const Vm *vm, SpaceId id) {
    SpaceView space = inspect_space(vm, id);
    switch (space.kind) {
    case SPACE_KIND_FRAME: return C_("space", "its frame");
    case SPACE_KIND_PERMANENT: return _("PermGen");
    case SPACE_KIND_OLD: return C_("space", "Old");
    default: return space.name;
    }
}

const char *describe_space_of_kind(const Vm *vm, SpaceKind kind) {
    return describe_space(vm, inspect_find_space(vm, kind));
}

const char *describe_method_area(const Vm *vm) {
    return inspect_metaspace(vm).model == MODEL_JDK8 ? _("Metaspace") : _("PermGen");
}

Style style_of_space(const Vm *vm, SpaceId id) {
    static const Style styles[] = {[SPACE_KIND_EDEN] = STYLE_EDEN,
                                   [SPACE_KIND_SURVIVOR] = STYLE_SURVIVOR,
                                   [SPACE_KIND_OLD] = STYLE_OLD,
                                   [SPACE_KIND_PERMANENT] = STYLE_METASPACE,
                                   [SPACE_KIND_FRAME] = STYLE_STACK};
    return styles[inspect_space(vm, id).kind];
}

static const char *describe_char(gunichar code) {
    static const char special[] = "'\\\n\r\t";
    const char *found = code > 0 && code < 0x80 ? strchr(special, (int)code) : NULL;
    if (found)
        return text_format("\\%c", "'\\nrt"[found - special]);
    if (!g_unichar_isprint(code) || g_unichar_iszerowidth(code))
        return text_format("\\u%04x", code);
    char *text = text_alloc(4);
    g_unichar_to_utf8(code, text);
    return text;
}

const char *describe_snapshot(const ValueSnapshot *snapshot) {
    Value value = snapshot->value;
    if (value.kind == KIND_UNSET)
        return "·";
    if (value.kind == KIND_REFERENCE)
        return !value.slot.ref                       ? "null"
               : snapshot->object_id == NO_OBJECT_ID ? snapshot->type_name
                                                     : text_format("#%u", snapshot->object_id);
    char *number = text_alloc(NUMBER_TEXT_SIZE);
    value_format_number(value, number);
    if (value.kind == KIND_RETURN_ADDRESS)
        return text_format("PC %s", number);
    if (value.type == 'C')
        return text_format("%s '%s'", number, describe_char((uint16_t)value.slot.i));
    if (value.type == 'Z')
        return text_format("%s %s", number, value.slot.i ? "true" : "false");
    return number;
}

void describe_value(Line *line, const Vm *vm, Value value) {
    ValueSnapshot snapshot = value_snapshot_create(vm, value);
    if (snapshot.type_name)
        line_format(line, style_of_space(vm, snapshot.space), "→%s", describe_snapshot(&snapshot));
    else
        line_add(line, value.kind == KIND_UNSET ? STYLE_QUIET : STYLE_FIGURE, describe_snapshot(&snapshot));
}

Style style_of_constant(const Vm *vm, const Class *type, uint32_t index) {
    ConstantTag tag = inspect_constant(vm, type, index).tag;
    return tag >= CONSTANT_INTEGER && tag <= CONSTANT_DOUBLE ? STYLE_FIGURE : 0;
}

const char *describe_primitive(Value value) {
    const char *text = describe_snapshot(&(ValueSnapshot){.value = value});
    return value.kind != KIND_UNSET && (value.type == 'C' || value.type == 'Z') ? strchr(text, ' ') + 1 : text;
}

const char *describe_boxed(const Vm *vm, Ref object) {
    ValueSnapshot box = {.value = inspect_box(vm, object)};
    return box.value.kind == KIND_UNSET ? big_number_text(vm, object) : describe_snapshot(&box);
}

Style style_of_object(const Vm *vm, Ref object) {
    return describe_boxed(vm, object) ? STYLE_FIGURE : 0;
}

const char *describe_object(const Vm *vm, Ref object) {
    ObjectView view = inspect_object(vm, object);
    const char *name = describe_class(view.type);
    if (view.is_array) {
        int element = (int)strcspn(name, "[");
        return text_format("%.*s[%d%s", element, name, view.length, name + element + 1);
    }
    if (view.mirrored)
        return text_format("Class<%s>", describe_class(view.mirrored));
    const char *lambda = inspect_class(vm, view.type).is_hidden ? strstr(name, "$$Lambda") : NULL;
    if (lambda)
        return text_format("%.*s$$Lambda", (int)(lambda - name), name);
    if (inspect_is_string(vm, object))
        return text_format("%s %s", name, describe_quoted(describe_string(vm, object, NAME_SIZE)));
    const char *boxed = describe_boxed(vm, object);
    return boxed ? text_format("%s %s", name, boxed) : name;
}

static void describe_variable(Line *line, const Method *method, const Instruction *instruction) {
    if (opcode_info(instruction->op)->operands != OPERANDS_NONE)
        line_format(line, STYLE_PLAIN, " %u", instruction->local);
    if (instruction->op == OP_iinc)
        line_format(line, STYLE_PLAIN, ", %d", instruction->immediate);
    uint32_t after = instruction->pc + instruction->length;
    const char *name = code_writes_local(instruction) ? inspect_variable(method, instruction->local, after).name : NULL;
    if (!name)
        name = inspect_variable(method, instruction->local, instruction->pc).name;
    if (name)
        line_format(line, STYLE_QUIET, " %s", name);
}

void describe_operands(Line *line, const Vm *vm, const Method *method, const Instruction *instruction) {
    OperandFormat format = opcode_info(instruction->op)->operands;
    if (code_uses_local(instruction)) {
        describe_variable(line, method, instruction);
    } else if (instruction->index) {
        line_format(line, STYLE_METASPACE, " cp%u", instruction->index);
        if (format == OPERANDS_DIMENSIONS)
            line_format(line, STYLE_PLAIN, ", %d", instruction->immediate);
        const Class *owner = inspect_method(method).owner;
        line_format(line, STYLE_QUIET | style_of_constant(vm, owner, instruction->index), " %s",
                    describe_constant(vm, owner, instruction->index));
    } else if (format == OPERANDS_BYTE || format == OPERANDS_SHORT) {
        line_format(line, STYLE_PLAIN, " %d", instruction->immediate);
    } else if (format == OPERANDS_BRANCH || format == OPERANDS_FAR_BRANCH) {
        line_format(line, STYLE_PLAIN, " %u", instruction->target);
        line_add(line, STYLE_QUIET, instruction->target > instruction->pc ? " ↓" : " ↑");
    } else if (format == OPERANDS_ARRAY_TYPE && opcode_array_type(instruction->immediate)) {
        line_format(line, STYLE_PLAIN, " %s", describe_type(opcode_array_type(instruction->immediate) + 1));
    }
}

const char *describe_catch_type(const char *name) {
    return name ? describe_type(text_format("L%s;", name)) : C_("catch type", "any");
}

const char *join_sentences(const char *first, const char *second) {
    return second ? text_format(C_("two sentences", "%s %s"), first, second) : first;
}
