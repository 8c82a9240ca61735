#include "explain/class.h"

#include "base/translate.h"
#include "debugger/describe.h"

#define STATICS_NAMED 3

const char *explain_cause(Cause cause) {
    const char *location =
        cause.line >= 0 ? text_format("%s:%d", cause.location, cause.line) : text_format("%s", cause.location);
    switch (cause.kind) {
    case CAUSE_MAIN: return _("the launch of the program");
    case CAUSE_SUBTYPE: return text_format(_("its subtype %s"), cause.subject);
    case CAUSE_VERIFIER: return text_format(_("the verification of %s"), cause.subject);
    case CAUSE_INSTRUCTION: return text_format(_("%s at %s"), opcode_info(cause.op)->name, location);
    case CAUSE_CALL: return text_format(_("%s at %s"), strchr(cause.subject, '.') + 1, location);
    default: return _("the JDK's code");
    }
}

const char *explain_slot_index(SlotView slot) {
    return text_format("%s%d", slot.is_exact ? "" : "≈", slot.index);
}

const char *explain_resolved_to(const Vm *vm, const ConstantView *constant) {
    if (constant->type)
        return text_format(_("class of %s"), describe_loader(vm, inspect_class(vm, constant->type).loader));
    if (constant->field) {
        FieldView field = inspect_field(constant->field);
        return text_format(field.is_static ? _("static at %u") : _("offset %u"), field.offset);
    }
    if (!constant->method)
        return _("call site");
    return constant->slot.index >= 0 ? text_format(C_("table", "slot %s"), explain_slot_index(constant->slot))
                                     : _("its code");
}

bool explain_is_shadowed(const Run *run, const char *name) {
    const char *path = program_vm_options(run->program)->class_path;
    if (!*name || !path || !inspect_find_loaded_class(inspect_next_loader(run->vm, NULL), name))
        return false;
    g_auto(GStrv) directories = g_strsplit(path, ":", -1);
    for (char **directory = directories; *directory; directory++)
        if (g_file_test(text_format("%s/%s.class", **directory ? *directory : ".", name), G_FILE_TEST_IS_REGULAR))
            return true;
    return false;
}

/* ---- The search ---- */

static const char *check_done(const Run *run, const Event *event, const char *loader, const char *name) {
    const Class *loaded = inspect_find_loaded_class(event->load.loader, event->load.name);
    const Loader *definer = loaded ? inspect_class(run->vm, loaded).loader : NULL;
    if (loaded && explain_is_shadowed(run, event->load.name))
        return text_format(_("%s has %s already. Your class of that name, on the class path, loses: it is never read."),
                           "bootstrap", name);
    if (loaded && definer != event->load.loader)
        return text_format(_("%s remembers that %s gave it %s before, so the search ends here."), loader,
                           describe_loader(run->vm, definer), name);
    if (loaded)
        return text_format(_("%s has %s already, so the search ends here."), loader, name);
    return text_format(_("%s is asked for %s. It looks among the classes that it has already: not there."), loader,
                       name);
}

static const char *request_done(const Run *run, const Event *event, const char *name) {
    const char *loader = describe_loader(run->vm, event->load.loader);
    switch (event->load.phase) {
    case LOAD_NEEDED:
        return text_format(_("%s is needed by %s, so the JVM asks the loader %s for it."), name,
                           explain_cause(inspect_cause(run->vm, event->load.name)), loader);
    case LOAD_CHECK: return check_done(run, event, loader, name);
    case LOAD_DEFINE:
        return text_format(_("%s has the bytes of %s, and hands them to the JVM with defineClass."), loader, name);
    default: break;
    }
    switch (inspect_loader(run->vm, event->load.loader).kind) {
    case LOADER_BOOTSTRAP:
        return text_format(_("The request has reached the top. bootstrap searches the JDK's core modules for %s."),
                           name);
    case LOADER_PLATFORM:
        return text_format(_("bootstrap has no %s, so the search comes back down: it is platform's turn."), name);
    default: return text_format(_("No loader above has %s, so app searches the class path itself."), name);
    }
}

static const char *request_next(const Vm *vm, const Event *event) {
    LoaderKind kind = inspect_loader(vm, event->load.loader).kind;
    switch (event->load.phase) {
    case LOAD_NEEDED: return _("The loader's loadClass method will run. n skips the whole load.");
    case LOAD_DEFINE: return _("The JVM will load its superclass and interfaces first.");
    case LOAD_CHECK:
        if (inspect_find_loaded_class(event->load.loader, event->load.name))
            return _("That class will be the answer.");
        return kind == LOADER_CUSTOM ? _("By convention it will ask its parent before it searches.")
                                     : _("It will ask its parent, or the loader of the package's module.");
    default:
        return kind == LOADER_PLATFORM ? _("None of its modules has that package, so it will give up.")
                                       : _("If it is there, this loader will define it.");
    }
}

/* ---- The stages ---- */

static const char *load_done(const Vm *vm, const Class *type, const char *name) {
    ClassView view = inspect_class(vm, type);
    const char *loader = describe_loader(vm, view.loader);
    for (const Loader *other = NULL; (other = inspect_next_loader(vm, other));) {
        const Class *twin = inspect_find_loaded_class(other, view.name);
        if (twin && twin != type)
            return text_format(_("%s has defined a %s of its own. It is not the same class as that of %s, though the "
                                 "name is the same."),
                               loader, name, describe_loader(vm, inspect_class(vm, twin).loader));
    }
    return text_format(inspect_metaspace(vm).model == MODEL_JDK6
                           ? _("%s has loaded %s. Its metadata and its Class object are in %s.")
                           : _("%s has loaded %s. Its metadata is in %s, and its Class object on the heap."),
                       loader, name, describe_method_area(vm));
}

/* The first few statics that have, or lack, a ConstantValue: "count = 0, user = null". */
static const char *list_statics(const Vm *vm, const Class *type, bool constants) {
    const char *list = "";
    for (uint32_t i = 0, named = 0; i < inspect_class(vm, type).field_count; i++) {
        const Field *field = inspect_class_field(type, i);
        FieldView view = inspect_field(field);
        if (!view.is_static || (view.constant_value != 0) != constants)
            continue;
        if (named++ == STATICS_NAMED)
            return text_format("%s…", list);
        ValueSnapshot snapshot = value_snapshot_create(vm, inspect_field_value(vm, 0, field));
        list = text_format("%s%s%s = %s", list, *list ? ", " : "", view.name,
                           snapshot.text ? describe_quoted(snapshot.text) : describe_snapshot(&snapshot));
    }
    return list;
}

static const char *link_done(const Vm *vm, const Class *type, const char *name) {
    const char *zeroed = list_statics(vm, type, false), *constants = list_statics(vm, type, true);
    if (*zeroed && *constants)
        return text_format(_("%s is prepared. Statics start at zero: %s. Each ConstantValue was set at load: %s."),
                           name, zeroed, constants);
    if (*zeroed)
        return text_format(_("%s is prepared. Statics start at zero, whatever the source says: %s."), name, zeroed);
    if (*constants)
        return text_format(_("%s is prepared. Each ConstantValue was set at load: %s."), name, constants);
    return text_format(_("%s is prepared, and so linked. It has no statics to zero."), name);
}

static bool has_initializer(const Vm *vm, const Class *type) {
    for (uint32_t i = 0; i < inspect_class(vm, type).method_count; i++)
        if (g_str_equal(inspect_method(inspect_class_method(type, i)).name, "<clinit>"))
            return true;
    return false;
}

static const char *resolve_done(const Vm *vm, const Class *type, uint32_t index) {
    ConstantView constant = inspect_constant(vm, type, index);
    const char *text = describe_constant(vm, type, index), *owner = describe_class(type);
    if (constant.tag == CONSTANT_STRING)
        return text_format(_("Entry cp%u of %s, %s, is resolved: it now points to that String in the string table."),
                           index, owner, text);
    return text_format(_("Entry cp%u of %s is resolved: the name %s is now a direct reference (%s)."), index, owner,
                       text,
                       constant.object ? describe_object(vm, constant.object) : explain_resolved_to(vm, &constant));
}

const char *explain_class_done(const Run *run, const Event *event) {
    const Vm *vm = run->vm;
    if (event->kind == EVENT_RESOLVE)
        return resolve_done(vm, event->resolve.type, event->resolve.index);
    const Class *type = event->load.type;
    const char *name = describe_class_name(event->load.name, NAME_BINARY);
    switch (event->kind) {
    case EVENT_LOAD_REQUEST: return request_done(run, event, name);
    case EVENT_LOAD: return load_done(vm, type, name);
    case EVENT_VERIFY:
        return text_format(_("Linking %s, for %s, begins with verification: its bytecode is type-safe."), name,
                           explain_cause(inspect_cause(vm, NULL)));
    case EVENT_LINK: return link_done(vm, type, name);
    case EVENT_INIT:
        return text_format(_("The initialisation of %s begins, set off by %s."), name,
                           explain_cause(inspect_cause(vm, NULL)));
    case EVENT_INIT_DONE:
        return text_format(inspect_class(vm, type).stage == CLASS_FAILED
                               ? _("The initialisation of %s has failed, and will never be tried again.")
                               : _("%s is initialised. That happens only once."),
                           name);
    default:
        return text_format(
            _("%s is unloaded: its loader %s, that loader's classes and their instances are all unreachable."), name,
            describe_loader(vm, event->load.loader));
    }
}

const char *explain_class_next(const Vm *vm, const Event *event) {
    switch (event->kind) {
    case EVENT_LOAD_REQUEST: return request_next(vm, event);
    case EVENT_LOAD: return _("It will be linked and initialised only when that is needed.");
    case EVENT_VERIFY: return _("Its statics will be prepared.");
    case EVENT_LINK: return _("Its pool entries stay symbolic until they are used.");
    case EVENT_INIT:
        return has_initializer(vm, event->load.type)
                   ? _("<clinit> will run: its static initialisers, in the order of the source.")
                   : _("It has no <clinit>, so there is nothing to run.");
    case EVENT_INIT_DONE:
        return inspect_class(vm, event->load.type).stage == CLASS_FAILED
                   ? _("This use throws an error, and each later one NoClassDefFoundError.")
                   : _("What was waiting for it goes on.");
    case EVENT_UNLOAD:
        return text_format(_("The loader's share of %s will be freed as a whole."), describe_method_area(vm));
    default: return _("From now on the entry needs no lookup.");
    }
}
