/* What the threads share: the heap and the method area. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "explain/threads.h"
#include "views/frames/frames.h"
#include "views/threads/threads.h"

#define OBJECTS_SHOWN 100
#define LOCKS_SOUGHT 1000 /* objects at each end of the list */
#define VALUES_SHOWN 16
#define CLASSES_SHOWN 100

/* ---- The heap ---- */

typedef struct Objects {
    Ref items[2 * OBJECTS_SHOWN];
    int count;
} Objects;

static void add_once(Objects *objects, Ref object) {
    for (int i = 0; i < objects->count; i++)
        if (objects->items[i] == object)
            return;
    if (object && objects->count < (int)G_N_ELEMENTS(objects->items))
        objects->items[objects->count++] = object;
}

/* The VM keeps no list of them, so the user's objects are asked: of very many, the oldest and the newest. */
const Ref *threads_held_locks(const Run *run) {
    Ref *locks = text_alloc((OBJECTS_SHOWN + 1) * sizeof *locks);
    size_t count = object_list_count(run->objects), found = 0;
    for (size_t i = 0; i < count && found < OBJECTS_SHOWN; i++) {
        if (i == LOCKS_SOUGHT && count > 2 * i)
            i = count - LOCKS_SOUGHT;
        if (inspect_lock_owner(run->vm, object_list_at(run->objects, i)))
            locks[found++] = object_list_at(run->objects, i);
    }
    return locks;
}

static int rank_of(const Vm *vm, Ref object) {
    ObjectView view = inspect_object(vm, object);
    if (view.is_array)
        return view.length > 0 ? 0 : 2;
    ClassView type = inspect_class(vm, view.type);
    if (type.is_hidden || inspect_is_string(vm, object) || inspect_library_field(vm, object, "eetop"))
        return 2;
    return type.is_user && inspect_instance_fields(view.type, NULL, 0) > 0 ? 0 : 1;
}

/* Those that are locked come first, then those that hold data, and threads and strings last. */
static void list_objects(const Run *run, ThreadList threads, Objects *objects) {
    for (int i = 0; i < threads.count; i++) {
        for (uint32_t lock = MIN(inspect_thread(run->vm, threads.items[i]).lock_count, OBJECTS_SHOWN); lock-- > 0;)
            add_once(objects, inspect_thread_lock(run->vm, threads.items[i], lock));
    }
    for (const Ref *lock = threads_held_locks(run); *lock; lock++)
        add_once(objects, *lock);
    size_t count = object_list_count(run->objects), first = count - MIN(count, OBJECTS_SHOWN);
    int ranks[OBJECTS_SHOWN];
    for (size_t i = first; i < count; i++)
        ranks[i - first] = rank_of(run->vm, object_list_at(run->objects, i));
    for (int rank = 0; rank <= 2; rank++)
        for (size_t i = first; i < count; i++)
            if (ranks[i - first] == rank)
                add_once(objects, object_list_at(run->objects, i));
}

/* Returns whether the step wrote one of them. */
static bool add_contents(const Run *run, Line *row, ObjectView object) {
    const Vm *vm = run->vm;
    const Field *fields[VALUES_SHOWN];
    size_t count = object.is_array ? (size_t)object.length : inspect_instance_fields(object.type, fields, VALUES_SHOWN);
    bool any_changed = false;
    for (size_t i = 0; i < MIN(count, VALUES_SHOWN); i++) {
        if (!object.is_array && !inspect_class(vm, inspect_field(fields[i]).owner).is_user)
            continue;
        bool changed = object.is_array ? changed_element(&run->step_trace, vm, object.ref, (int32_t)i)
                                       : changed_field(&run->step_trace, vm, object.ref, fields[i]);
        Value value = object.is_array ? inspect_element(vm, object.ref, (int32_t)i)
                                      : inspect_field_value(vm, object.ref, fields[i]);
        line_add(row, STYLE_CHANGED, changed ? " *" : " ");
        if (!object.is_array)
            line_format(row, STYLE_QUIET, value.kind == KIND_REFERENCE && value.slot.ref ? "%s" : "%s=",
                        describe_field(vm, object.type, fields[i]));
        frames_add_value(row, vm, value, changed);
        any_changed |= changed;
    }
    if (object.is_array && count > VALUES_SHOWN)
        line_add(row, STYLE_QUIET, " …");
    return any_changed;
}

static void fill_heap(const Scene *scene, RowBuffer *buffer) {
    const Vm *vm = scene->run->vm;
    Objects objects = {.count = 0};
    list_objects(scene->run, threads_nearby(threads_listed(scene)), &objects);
    for (int i = 0; i < objects.count; i++) {
        ObjectView object = inspect_object(vm, objects.items[i]);
        Line line = line_of(style_of_space(vm, object.space) | style_of_object(vm, object.ref),
                            text_format(" %s", threads_object_name(vm, object.ref)));
        bool changed = add_contents(scene->run, &line, object);
        Line *row = row_buffer_add_row(buffer);
        const Thread *owner = NULL;
        if (row) {
            owner = object.is_locked ? inspect_monitor_owner(vm, object.ref) : inspect_lock_owner(vm, object.ref);
            line_append(row, &line);
        }
        if (owner) {
            Line note = line_of(STYLE_GOOD, text_format(_("locked by %s"), describe_thread(vm, owner)));
            line_cut(&note, buffer->width / 2);
            line_add_right(row, &note, buffer->width);
        }
        row_buffer_add_region(buffer, (Target){TARGET_OBJECT, .object = object.ref});
        if (changed)
            row_buffer_set_anchor(buffer);
    }
    size_t count = object_list_count(scene->run->objects);
    if (count > OBJECTS_SHOWN)
        row_buffer_add_text(buffer, STYLE_QUIET,
                            text_format(_(" ⋮ %s older objects"), text_number(count - OBJECTS_SHOWN)));
}

static void title_heap(const Scene *scene, Line *line) {
    (void)scene;
    line_add(line, STYLE_EDEN | STYLE_BOLD, _("Heap"));
    line_format(line, STYLE_QUIET, " · %s", _("shared"));
}

const Panel shared_heap_panel = {
    .name = "heap",
    .title = title_heap,
    .fill = fill_heap,
    .help =
        N_("There is one heap for all threads, so any thread that has a reference to an object can change it "
           "(specification, JVMS 2.5.3). Every object has a monitor, which one thread at a time can hold (JVMS "
           "2.11.10). A monitor keeps out only those that ask for the same monitor. Locked objects are listed first."),
};

/* ---- The statics or, if there are none, the method area ---- */

static void fill_classes(const Scene *scene, RowBuffer *buffer) {
    if (statics_row_count(scene) > 0) {
        statics_panel.fill(scene, buffer);
        return;
    }
    const Class *classes[CLASSES_SHOWN];
    size_t count = inspect_user_classes(scene->run->vm, classes, CLASSES_SHOWN);
    for (size_t i = 0; i < MIN(count, CLASSES_SHOWN); i++) {
        Line *row = row_buffer_add_row(buffer);
        if (row)
            line_format(row, STYLE_METASPACE, " %s", describe_class(classes[i]));
        row_buffer_add_region(buffer, (Target){TARGET_CLASS, .type = classes[i]});
    }
    if (count > CLASSES_SHOWN)
        row_buffer_add_text(buffer, STYLE_QUIET, text_format(_("   … %s more"), text_number(count - CLASSES_SHOWN)));
}

static void title_classes(const Scene *scene, Line *line) {
    if (statics_row_count(scene) > 0) {
        statics_panel.title(scene, line);
        return;
    }
    line_add(line, STYLE_METASPACE | STYLE_BOLD, _("Method area"));
    line_format(line, STYLE_QUIET, " · %s", _("shared"));
}

const Panel shared_classes_panel = {
    .name = "statics",
    .title = title_classes,
    .fill = fill_classes,
    .help = N_("There is one method area for all threads: they run the same bytecode, and see the same static fields "
               "(specification, JVMS 2.5.4). Since JDK 7 HotSpot keeps those fields in the Class object, on the heap. "
               "One thread initialises a class, and others that need it wait (JVMS 5.5)."),
};
