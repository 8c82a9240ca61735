/* Escape analysis on screen: its verdict on each allocation, and the objects that frames keep. */
#include "base/translate.h"
#include "debugger/code.h"
#include "debugger/describe.h"
#include "views/engine/engine.h"
#include "views/frames/frames.h"

static bool allocates(const Method *method, uint32_t pc) {
    return opcode_allocates_one_object(inspect_method(method).code.data[pc]);
}

int engine_count_allocations(const Method *method) {
    int count = 0;
    Bytes code = method && !inspect_method(method).is_native ? inspect_method(method).code : (Bytes){0};
    for (uint32_t pc = 0; pc < code.size; pc += bytecode_length(code.data, pc))
        count += allocates(method, pc);
    return count;
}

static Style style_of(EscapeView escape) {
    return escape.reason == NO_ESCAPE ? STYLE_STACK : escape.reason >= ESCAPE_NOT_LOADED ? STYLE_QUIET : STYLE_EDEN;
}

static const char *verdict(const Method *method, EscapeView escape) {
    if (escape.reason == NO_ESCAPE)
        return escape.is_stack_allocated ? _("kept in the frame") : _("does not escape");
    if (escape.reason == ESCAPES_LOOP_ITERATION || escape.reason == ESCAPES_TO_COLLECTOR)
        return _("needs the heap");
    if (escape.reason >= ESCAPE_NOT_LOADED)
        return _("may escape");
    return text_format(_("escapes: %u %s"), escape.pc, opcode_info(code_instruction_at(method, escape.pc).op)->name);
}

static const char *describe_escape_reason(const Vm *vm, const Method *method) {
    EngineView engine = inspect_engine(vm);
    MethodView view = inspect_method(method);
    if (!engine.has_stack_allocation)
        return _("but only -XX:+DoEscapeAnalysis would keep it out of Eden");
    if (view.invocations + view.backedges < engine.threshold)
        return _("so it will stay out of Eden once the method is hot");
    return _("but that was not known when the method became hot");
}

static const char *reason(const Vm *vm, const Method *method, EscapeView escape) {
    static const char *const reasons[] = {
        [NO_ESCAPE] = N_("so it stays out of Eden, up to 272 bytes"),
        [ESCAPES_RETURNED] = N_("it is returned"),
        [ESCAPES_THROWN] = N_("it is thrown"),
        [ESCAPES_TO_STATIC] = N_("it is stored in a static field"),
        [ESCAPES_TO_FIELD] = N_("it is stored in an object"),
        [ESCAPES_TO_ARRAY] = N_("it is stored in an array"),
        [ESCAPES_TO_NATIVE] = N_("it is passed to a native method"),
        [ESCAPES_TO_UNKNOWN] = N_("it is passed to a call whose target is not known in advance"),
        [ESCAPES_LOOP_ITERATION] = N_("a slot still holds it when the next one is made"),
        [ESCAPES_TO_COLLECTOR] = N_("the collector has to see it"),
        [ESCAPE_NOT_LOADED] = N_("a class that it depends on has not been linked yet"),
        [ESCAPE_TOO_COMPLEX] = N_("the code is too long or too deep to follow"),
    };
    if (escape.reason == NO_ESCAPE && !escape.is_stack_allocated)
        return describe_escape_reason(vm, method);
    const char *text = _(reasons[escape.reason]);
    return escape.callee ? text_format(_("in %s, %s"), describe_method(escape.callee), text) : text;
}

void engine_add_escape_row(const Scene *scene, RowBuffer *buffer, const Method *method, uint32_t pc) {
    Line *row = scene->view_state->shows_escapes && allocates(method, pc) ? row_buffer_add_row(buffer) : NULL;
    if (!row)
        return;
    EscapeView escape = inspect_escape(scene->run->vm, method, pc);
    const char *text = verdict(method, escape);
    line_pad(row, MAX(MIN(5, buffer->width - text_width(text) - 2), 0));
    line_format(row, style_of(escape), "└ %s", text);
}

/* ---- The panel ---- */

static void title(const Scene *scene, Line *line) {
    EngineView engine = inspect_engine(scene->run->vm);
    line_add(line, STYLE_TITLE, _("Escape analysis"));
    line_format(line, STYLE_QUIET, " · %s",
                engine.has_stack_allocation
                    ? text_format(_("%s objects kept out of Eden"), text_number(engine.stack_allocation_count))
                    : _("not applied"));
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    CodeLocation location = frames_get_location(scene);
    Bytes code = engine_count_allocations(location.method) ? inspect_method(location.method).code : (Bytes){0};
    if (code.size == 0)
        row_buffer_add_text(buffer, STYLE_QUIET, _("This method makes no object."));
    for (uint32_t pc = 0; pc < code.size; pc += bytecode_length(code.data, pc)) {
        if (!allocates(location.method, pc))
            continue;
        Line *row = row_buffer_add_row(buffer);
        row_buffer_add_region(buffer, (Target){TARGET_INSTRUCTION, .method = location.method, .index = pc});
        if (pc <= location.pc)
            row_buffer_set_anchor(buffer);
        if (!row)
            continue;
        Instruction at = bytecode_decode(code.data, pc);
        const Class *owner = inspect_method(location.method).owner;
        EscapeView escape = inspect_escape(scene->run->vm, location.method, pc);
        line_format(row, STYLE_QUIET, "%3u ", pc);
        line_format(row, STYLE_PLAIN, "%s%s ",
                    at.index ? describe_constant(scene->run->vm, owner, at.index)
                             : describe_type(opcode_array_type(at.immediate)),
                    at.op == OP_anewarray ? "[]" : "");
        line_add(row, style_of(escape), verdict(location.method, escape));
        line_format(row, STYLE_QUIET, " · %s", reason(scene->run->vm, location.method, escape));
    }
}

const Panel escapes_panel = {
    .name = "escapes",
    .title = title,
    .fill = fill,
    .help =
        N_("For each object that the method makes: whether anything but this frame and its callees can come to hold "
           "it, and by which instruction. With -XX:+DoEscapeAnalysis, a hot method makes those that do not escape in "
           "its frame. The specification puts every object on the heap; this is an optimisation that nobody can "
           "observe. HotSpot's compiler goes further, and replaces the object by its fields, in registers. Here it "
           "keeps its header, and the interpreter uses it too (this simulator's simplification)."),
};

/* ---- In a frame ---- */

int engine_count_stack_allocated(const Vm *vm, const Frame *frame) {
    int count = 0;
    while (inspect_stack_object(vm, frame, (uint32_t)count))
        count++;
    return count;
}

static void add_fields(Line *row, const Vm *vm, Ref object, const Class *type) {
    ClassView view = inspect_class(vm, type);
    if (view.super)
        add_fields(row, vm, object, view.super);
    for (uint32_t i = 0; i < view.field_count; i++) {
        const Field *field = inspect_class_field(type, i);
        if (inspect_field(field).is_static)
            continue;
        line_format(row, STYLE_QUIET, " %s=", inspect_field(field).name);
        describe_value(row, vm, inspect_field_value(vm, object, field));
    }
}

void engine_add_stack_allocated_rows(const Vm *vm, RowBuffer *buffer, const Frame *frame) {
    for (uint32_t i = (uint32_t)engine_count_stack_allocated(vm, frame); i-- > 0;) {
        ObjectView object = inspect_object(vm, inspect_stack_object(vm, frame, i));
        Line *row = row_buffer_add_row(buffer);
        row_buffer_add_region(buffer, (Target){TARGET_OBJECT, .object = object.ref});
        if (!row)
            continue;
        if (object.object_id != NO_OBJECT_ID)
            line_format(row, STYLE_STACK | STYLE_BOLD, " #%u", object.object_id);
        line_format(row, STYLE_STACK, " %s", describe_object(vm, object.ref));
        add_fields(row, vm, object.ref, object.type);
        for (int32_t k = 0; k < object.length; k++) {
            line_add(row, STYLE_PLAIN, " ");
            describe_value(row, vm, inspect_element(vm, object.ref, k));
        }
    }
}
