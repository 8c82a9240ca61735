/* The Call and Method table panels: how a call finds its method. */
#include "views/classes/classes.h"

#include "base/translate.h"
#include "debugger/code.h"
#include "debugger/describe.h"
#include "debugger/value_format.h"
#include "explain/class.h"
#include "jvmscope/descriptor.h"
#include "jvmscope/inspect_link.h"

#define REFLECTION_FRAMES 16

/* The call that the frame is about to make, or else the one that made the frame. */
typedef struct CallPath {
    Instruction instruction;
    const Class *caller; /* whose pool the instruction names; NULL if there is no such call */
    ConstantView named;
    Ref receiver;
    bool is_virtual, is_made;
    const Method *method;   /* NULL until it is known */
    const Class *reflected; /* what newInstance makes an instance of */
} CallPath;

static Ref reference_of(Value value) {
    return value.kind == KIND_REFERENCE ? value.slot.ref : 0;
}

static CallPath call_at(const Vm *vm, FrameView frame) {
    Instruction at = frame.is_native ? (Instruction){0} : code_instruction_at(frame.method, frame.pc);
    if (at.op < OP_invokevirtual || at.op > OP_invokeinterface)
        return (CallPath){0};
    CallPath call = {at, inspect_method(frame.method).owner,
                     .is_virtual = at.op == OP_invokevirtual || at.op == OP_invokeinterface};
    call.named = inspect_constant(vm, call.caller, at.index);
    return call;
}

static const Class *reflected_class(const Vm *vm, Ref receiver) {
    ObjectView object = inspect_object(vm, receiver);
    if (g_str_equal(inspect_class(vm, object.type).name, "java/lang/reflect/Constructor"))
        receiver = inspect_named_field(vm, receiver, "clazz").slot.ref;
    return receiver ? inspect_object(vm, receiver).mirrored : NULL;
}

static CallPath next_call(const Vm *vm, const Frame *frame) {
    FrameView view = inspect_frame(vm, frame);
    CallPath call = call_at(vm, view);
    if (!call.caller)
        return call;
    uint32_t arguments = (uint32_t)descriptor_argument_slots(call.named.descriptor);
    if (call.instruction.op != OP_invokestatic && view.operand_count > arguments)
        call.receiver = reference_of(inspect_operand(vm, frame, view.operand_count - arguments - 1));
    if (call.receiver || call.instruction.op == OP_invokestatic)
        call.method = inspect_call_target(vm, call.caller, &call.instruction,
                                          call.receiver ? inspect_object(vm, call.receiver).type : NULL);
    if (call.receiver && g_str_equal(call.named.name, "newInstance"))
        call.reflected = reflected_class(vm, call.receiver);
    return call;
}

static CallPath call_that_made(const Vm *vm, const Frame *frame) {
    FrameView view = inspect_frame(vm, frame);
    MethodView method = inspect_method(view.method);
    CallPath call = view.caller && !view.is_interposed ? call_at(vm, inspect_frame(vm, view.caller)) : (CallPath){0};
    if (call.caller && !g_str_equal(call.named.name, method.name))
        call = (CallPath){0};
    call.is_made = true;
    call.method = view.method;
    call.receiver = method.is_static ? 0 : reference_of(inspect_local_value(vm, frame, 0));
    if (call.receiver && !inspect_is_subclass(inspect_object(vm, call.receiver).type, method.owner))
        call.receiver = 0;
    const Frame *below = g_str_equal(method.name, "<init>") ? view.caller : NULL;
    for (int i = 0; below && i < REFLECTION_FRAMES && !(view = inspect_frame(vm, below)).is_user;
         i++, below = view.caller)
        if (g_str_equal(inspect_method(view.method).name, "newInstance"))
            call.reflected = method.owner;
    return call;
}

static CallPath current_call(const Scene *scene) {
    const Frame *frame = scene_get_frame(scene);
    if (!frame)
        return (CallPath){0};
    bool is_top = frame == inspect_thread(scene->run->vm, scene_get_thread(scene)).top;
    CallPath call = is_top ? next_call(scene->run->vm, frame) : (CallPath){0};
    return call.caller ? call : call_that_made(scene->run->vm, frame);
}

static void add_order_note(RowBuffer *buffer) {
    row_buffer_add_text(buffer, STYLE_QUIET, _(" ≈ HotSpot's order may differ"));
}

/* ---- The call ---- */

static void add_object(const Vm *vm, RowBuffer *buffer, const char *label, Ref ref) {
    ObjectView object = inspect_object(vm, ref);
    const char *text = format_heading(vm, ref);
    classes_add_link(buffer, label, style_of_space(vm, object.space),
                     object.object_id == NO_OBJECT_ID ? text : text_format("#%u %s", object.object_id, text),
                     describe_space(vm, object.space), (Target){TARGET_OBJECT, .object = ref});
}

static void add_method(RowBuffer *buffer, const Method *method) {
    classes_add_link(buffer, _("→ method"), method ? STYLE_GOOD | STYLE_BOLD : STYLE_QUIET,
                     method ? describe_method(method) : "?", "",
                     method ? (Target){TARGET_METHOD, .method = method} : (Target){0});
}

static void add_reflection(const Vm *vm, RowBuffer *buffer, const CallPath *call) {
    ClassView view = inspect_class(vm, call->reflected);
    if (!call->is_made && call->receiver != view.mirror)
        add_object(vm, buffer, C_("call", "receiver"), call->receiver);
    add_object(vm, buffer, _("Class object"), view.mirror);
    classes_add_link(buffer, _("→ metadata"), STYLE_METASPACE, describe_class(call->reflected),
                     describe_method_area(vm), (Target){TARGET_CLASS, .type = call->reflected});
    classes_add_link(buffer, _("→ size"), STYLE_PLAIN, text_format(_("%u bytes for each instance"), view.instance_size),
                     "", (Target){0});
    if (call->is_made && call->receiver)
        add_object(vm, buffer, _("→ instance"), call->receiver);
    if (call->is_made)
        add_method(buffer, call->method);
}

/* The slot that the call selects through. Its index is -1 if there is none, or if the named class is not loaded. */
static SlotView get_call_slot(const Vm *vm, const CallPath *call) {
    const Method *declared = call->is_virtual ? inspect_linked_method(vm, call->caller, call->instruction.index) : NULL;
    return declared ? inspect_slot(inspect_named_class(vm, call->caller, call->instruction.index), declared)
                    : (SlotView){.index = -1};
}

static const char *slot_text(const Vm *vm, const CallPath *call) {
    if (call->is_virtual && !inspect_linked_method(vm, call->caller, call->instruction.index))
        return "?";
    SlotView slot = get_call_slot(vm, call);
    if (slot.index < 0)
        return _("none: there is no choice");
    return slot.interface ? text_format(_("%s of its table for %s"), explain_slot_index(slot),
                                        describe_class(slot.interface))
                          : text_format(_("%s of its method table"), explain_slot_index(slot));
}

static void fill_call(const Scene *scene, RowBuffer *buffer) {
    const Vm *vm = scene->run->vm;
    CallPath call = current_call(scene);
    if (call.reflected) {
        add_reflection(vm, buffer, &call);
        return;
    }
    if (!call.caller) {
        classes_note(buffer, _("Step to an invoke instruction, or into the method that it calls."));
        return;
    }
    classes_add_link(buffer, text_format(_("entry cp%u"), call.instruction.index), STYLE_PLAIN,
                     describe_constant(vm, call.caller, call.instruction.index),
                     call.named.state == CONSTANT_IS_RESOLVED ? "✓" : _("symbolic"),
                     (Target){TARGET_CONSTANT, .type = call.caller, .index = call.instruction.index});
    if (call.receiver)
        add_object(vm, buffer, C_("call", "receiver"), call.receiver);
    else if (call.instruction.op != OP_invokestatic && !call.is_made)
        classes_add_link(buffer, C_("call", "receiver"), STYLE_ERROR, "null", "", (Target){0});
    if (call.receiver && call.is_virtual) {
        const Class *type = inspect_object(vm, call.receiver).type;
        classes_add_link(buffer, _("→ class"), STYLE_METASPACE, describe_class(type), describe_method_area(vm),
                         (Target){TARGET_CLASS, .type = type});
    }
    classes_add_link(buffer, _("→ slot"), STYLE_PLAIN, slot_text(vm, &call), "", (Target){0});
    add_method(buffer, call.method);
    SlotView slot = get_call_slot(vm, &call);
    if (slot.index >= 0 && !slot.is_exact)
        add_order_note(buffer);
}

static void call_title(const Scene *scene, Line *line) {
    CallPath call = current_call(scene);
    line_add(line, STYLE_TITLE,
             !call.caller && !call.reflected ? C_("title", "Call")
             : call.is_made                  ? _("This frame's call")
                                             : _("The next call"));
    if (call.caller || call.reflected)
        line_format(line, STYLE_QUIET, " · %s",
                    call.reflected ? "newInstance" : opcode_info(call.instruction.op)->name);
}

const Panel call_panel = {
    .name = "call",
    .title = call_title,
    .fill = fill_call,
    .help = N_("How a call finds its method, in two separate steps. Resolution turns the pool entry's name into a "
               "method of the declared class, once. Selection happens at every invokevirtual and invokeinterface: the "
               "receiver's header points to its class, and the resolved method's slot in that class's table holds the "
               "method to run. What is selected is the specification (JVMS 5.4.6); the tables are HotSpot's choice. "
               "invokestatic, invokespecial and calls of final or private methods have nothing to select.\n"
               "For newInstance(), the path goes from the Class object on the heap to the metadata, which knows the "
               "size of an instance and its constructors."),
};

/* ---- The method table ---- */

typedef struct TableSubject {
    const Class *type;
    const Method *selected; /* by the current call, or NULL */
    int32_t selected_slot;  /* through which that call goes; -1 for an itable */
} TableSubject;

static TableSubject get_table_subject(const Scene *scene) {
    CallPath call = current_call(scene);
    if (scene->view_state->selection.type || *scene->view_state->named_class || !call.is_virtual || !call.receiver)
        return (TableSubject){classes_subject(scene), .selected_slot = -1};
    SlotView slot = get_call_slot(scene->run->vm, &call);
    return (TableSubject){inspect_object(scene->run->vm, call.receiver).type, slot.index < 0 ? NULL : call.method,
                          slot.interface ? -1 : slot.index};
}

static const char *describe_slot_origin(const Vm *vm, const Class *type, uint32_t slot) {
    MethodView method = inspect_method(inspect_vtable_entry(type, slot));
    const Class *super = inspect_class(vm, type).super;
    if (inspect_class(vm, method.owner).access & ACC_INTERFACE)
        return method.access & ACC_ABSTRACT ? "abstract" : "default";
    if (method.owner != type)
        return _("inherited");
    return super && slot < inspect_class(vm, super).vtable_length ? _("overrides") : C_("slot", "new");
}

static void add_slot(const Vm *vm, RowBuffer *buffer, const Class *type, uint32_t slot, bool is_selected) {
    const Method *method = inspect_vtable_entry(type, slot);
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        const char *index =
            explain_slot_index((SlotView){(int32_t)slot, .is_exact = inspect_is_vtable_slot_exact(type, slot)});
        line_add(row, STYLE_KEY, is_selected ? "▶" : " ");
        line_format(row, STYLE_QUIET, "%*s%s ", MAX(3 - text_width(index), 0), "", index);
        line_add(row,
                 is_selected                            ? STYLE_GOOD | STYLE_BOLD
                 : inspect_method(method).owner == type ? STYLE_METASPACE
                                                        : STYLE_PLAIN,
                 describe_method(method));
        line_format(row, STYLE_QUIET, "(%s)", describe_type(inspect_method(method).descriptor));
        line_add_remark(row, STYLE_QUIET, describe_slot_origin(vm, type, slot), buffer->width);
    }
    /* A method may be in several slots. `point table` means the first. */
    uint32_t first = 0;
    while (inspect_vtable_entry(type, first) != method)
        first++;
    row_buffer_add_region(buffer, (Target){TARGET_METHOD, .method = method, .variant = slot == first ? 0 : slot + 1});
    if (is_selected)
        row_buffer_set_anchor(buffer);
}

static void fill_table(const Scene *scene, RowBuffer *buffer) {
    const Vm *vm = scene->run->vm;
    TableSubject subject = get_table_subject(scene);
    const Class *type = subject.type;
    if (type && inspect_class(vm, type).access & ACC_INTERFACE) {
        classes_note(buffer, _("An interface has no table of its own. Each class that implements it has one for it."));
        return;
    }
    uint32_t size = type ? inspect_class(vm, type).vtable_length : 0, folded = 0;
    bool is_exact = true;
    for (uint32_t slot = 0; slot < size; slot++)
        is_exact &= inspect_is_vtable_slot_exact(type, slot);
    if (!is_exact) {
        add_order_note(buffer);
        row_buffer_pin(buffer);
    }
    bool folds = scene->view_state->zoomed != &table_panel && (int)size + !is_exact > buffer->height;
    for (uint32_t slot = 0; slot < size; slot++) {
        const Method *method = inspect_vtable_entry(type, slot);
        const Class *owner = inspect_method(method).owner;
        bool is_selected =
            subject.selected_slot < 0 ? method == subject.selected : (int32_t)slot == subject.selected_slot;
        if (folds && !inspect_class(vm, owner).super && owner != type && !is_selected)
            folded++;
        else
            add_slot(vm, buffer, type, slot, is_selected);
    }
    if (folded > 0)
        row_buffer_add_text(buffer, STYLE_QUIET, text_format(_(" +%u of Object's: z shows all"), folded));
}

static void table_title(const Scene *scene, Line *line) {
    const Class *type = get_table_subject(scene).type;
    line_add(line, STYLE_METASPACE | STYLE_BOLD, _("Method table"));
    if (type)
        line_format(line, STYLE_TITLE, " · %s", describe_class(type));
}

const Panel table_panel = {
    .name = "table",
    .title = table_title,
    .fill = fill_table,
    .help =
        N_("The method table (vtable) of the receiver's class. It starts as a copy of the superclass's; an "
           "overriding method takes over its slot, and a new one is added at the end. So a method has the same slot "
           "in every subclass, and all instances share the one table. The specification has no such table: this is "
           "HotSpot's.\n"
           "Static and private methods and constructors are not in it. A final method, or a method of a final class, "
           "gets no new slot. A package-private method always gets one, even if it also overrides. Default methods, "
           "and abstract methods of interfaces, come after the class's own.\n"
           "HotSpot orders the new methods of one class by the addresses of their names in its own memory, which "
           "cannot be predicted. ≈ marks those slots: HotSpot has the same methods in them, perhaps in another order."),
};
