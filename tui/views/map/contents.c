/* What stands inside each box of the Map. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "explain/threads.h"
#include "jvmscope/inspect_gc.h"
#include "jvmscope/inspect_native.h"
#include "views/map/map.h"
#include "views/threads/threads.h"

#define MOST_CLASSES 256

/* A box with so many rows tells what is inside its classes or frames. */
#define TALL 12

typedef struct Box {
    const Scene *scene;
    const Vm *vm;
    Lines *lines;
    int width, height;
} Box;

static void add_pair(const Box *box, Style style, const char *label, const char *value_text) {
    Line *line = lines_add(box->lines), right = line_of(STYLE_PLAIN, value_text);
    line_add(line, style, label);
    line_add_right(line, &right, box->width);
}

static const char *fraction(uint64_t used, uint64_t capacity) {
    return text_format("%s/%s", used ? text_size(used) : "0", text_size(capacity));
}

static void add_gauge(const Box *box, Style style, const char *label, int label_width, uint64_t used,
                      uint64_t capacity) {
    Line *line = lines_add(box->lines), right = line_of(STYLE_PLAIN, fraction(used, capacity));
    line_add(line, style, label);
    line_pad(line, label_width);
    int bar = MIN(box->width - line->width - right.width - 1, MAX(box->width - line->width - 12, 3));
    line_add_bar(line, style, used, capacity, bar);
    line_add_right(line, &right, box->width);
}

/* How many rows are left, keeping one to say that there is more. */
static bool has_capacity(const Box *box, size_t left) {
    if (box->lines->count + 1 < box->height || (left == 1 && box->lines->count < box->height))
        return true;
    if (box->lines->count < box->height)
        line_format(lines_add(box->lines), STYLE_QUIET, _("⋮ %s more"), text_number(left));
    return false;
}

/* ---- Classes ---- */

static void fill_loaders(const Box *box) {
    static const char *const names[] = {
        [LOADER_BOOTSTRAP] = "bootstrap", [LOADER_PLATFORM] = "platform", [LOADER_APPLICATION] = "app"};
    uint64_t counts[LOADER_CUSTOM + 1] = {0}, others = 0;
    for (const Loader *loader = NULL; (loader = inspect_next_loader(box->vm, loader));) {
        LoaderKind kind = inspect_loader(box->vm, loader).kind;
        others += kind == LOADER_CUSTOM;
        for (const Class *type = NULL; (type = inspect_next_class(loader, type));)
            counts[kind] += inspect_class(box->vm, type).file.size > 0;
    }
    Line *line = lines_add(box->lines);
    line_format(line, STYLE_QUIET, "%s ", _("classes:"));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        line_add(line, STYLE_BORDER, i ? " ◀─ " : "");
        line_format(line, STYLE_METASPACE, "%s ", names[i]);
        line_add(line, STYLE_PLAIN, text_number(counts[i]));
    }
    if (others)
        line_format(line, STYLE_PLAIN, P_("  · %s in %s other loader", "  · %s in %s other loaders", others),
                    text_number(counts[LOADER_CUSTOM]), text_number(others));
    Line stages = line_of(STYLE_QUIET, _("load → link → initialise"));
    if (line->width + stages.width + 2 <= box->width)
        line_add_right(line, &stages, box->width);
}

/* Its pool and its methods, if `available_rows` rows hold them. */
static void add_members(const Box *box, const Class *type, int available_rows) {
    ClassView view = inspect_class(box->vm, type);
    if ((int)view.method_count + 1 > available_rows)
        return;
    add_pair(box, STYLE_QUIET, text_format(" %s", _("constants")), text_number(view.constant_count - 1));
    for (uint32_t i = 0; i < view.method_count; i++) {
        MethodView method = inspect_method(inspect_class_method(type, i));
        add_pair(box, STYLE_QUIET, text_format(" %s()", method.name),
                 method.code.size ? text_size(method.code.size) : "");
    }
}

/* In at most five columns, which is what the box leaves on an 80-column screen. */
static const char *format_estimate(uint64_t size) {
    unsigned kilobytes = (unsigned)((size + 512) / 1024), tenths = (kilobytes * 10 + 512) / 1024;
    return kilobytes < 1000 ? text_format("≈%uK", kilobytes)
           : tenths < 100   ? text_format("≈%u.%uM", tenths / 10, tenths % 10)
                            : text_format("≈%uM", tenths / 10);
}

static void fill_method_area(const Box *box) {
    const Class *classes[MOST_CLASSES];
    size_t count = inspect_user_classes(box->vm, classes, MOST_CLASSES);
    add_pair(box, STYLE_METASPACE, describe_method_area(box->vm), format_estimate(inspect_metaspace(box->vm).used));
    for (size_t i = 0; i < MIN(count, MOST_CLASSES) && has_capacity(box, count - i); i++) {
        line_add(lines_add(box->lines), STYLE_PLAIN, describe_class(classes[i]));
        if (box->height >= TALL)
            add_members(box, classes[i], box->height - box->lines->count - (int)(count - i - 1));
    }
}

/* ---- The heap ---- */

static void fill_heap(const Box *box) {
    int label_width = MAX(text_width(describe_space_of_kind(box->vm, SPACE_KIND_OLD)),
                          text_width(describe_space_of_kind(box->vm, SPACE_KIND_EDEN))) +
                      1;
    for (SpaceId id = 0; id < inspect_space_count(box->vm); id++) {
        SpaceView space = inspect_space(box->vm, id);
        add_gauge(box, style_of_space(box->vm, id), describe_space(box->vm, id), label_width, space.used,
                  space.capacity);
    }
    size_t count = object_list_count(box->scene->run->objects);
    add_pair(box, STYLE_QUIET, _("your objects"), text_number(count));
    for (size_t left = count; box->height > box->lines->count + 1 && left > 0 && has_capacity(box, left); left--) {
        ObjectView object = inspect_object(box->vm, object_list_at(box->scene->run->objects, left - 1));
        line_add(lines_add(box->lines), style_of_space(box->vm, object.space),
                 threads_object_name(box->vm, object.ref));
    }
}

static void fill_direct(const Box *box) {
    DirectView direct = inspect_direct_memory(box->vm);
    add_gauge(box, STYLE_NATIVE, "", 0, direct.used, direct.limit);
    add_pair(box, STYLE_QUIET, _("buffers"), text_number(direct.buffers));
    line_add(lines_add(box->lines), STYLE_QUIET, _("outside the heap"));
}

/* ---- The thread ---- */

/* Its variables and operands, if `available_rows` rows hold them. */
static void add_slots(const Box *box, const Frame *frame, FrameView view, int available_rows) {
    if ((int)view.local_count + 1 > available_rows)
        return;
    for (uint32_t slot = 0; slot < view.local_count; slot++) {
        LocalView local = inspect_local(box->vm, frame, slot);
        if (local.value.kind == KIND_UNSET)
            continue;
        Line *line = lines_add(box->lines);
        line_format(line, STYLE_QUIET, " %s ", local.name ? local.name : text_format("%u", slot));
        describe_value(line, box->vm, local.value);
    }
    Line *line = lines_add(box->lines);
    line_format(line, STYLE_QUIET, " %s", _("operands"));
    for (uint32_t operand_slot = 0; operand_slot < view.operand_count;
         operand_slot += value_width(inspect_operand(box->vm, frame, operand_slot))) {
        line_add(line, STYLE_PLAIN, " ");
        describe_value(line, box->vm, inspect_operand(box->vm, frame, operand_slot));
    }
}

/* Lists the thread's native frames, or its Java frames. */
static void add_frames(const Box *box, bool natives) {
    const Thread *thread = scene_get_thread(box->scene);
    const Frame *top = thread ? threads_top_frame(box->vm, thread) : NULL;
    size_t left = 0;
    for (const Frame *frame = top; frame; frame = inspect_frame(box->vm, frame).caller) {
        FrameView view = inspect_frame(box->vm, frame);
        left += !view.is_hidden && view.is_native == natives;
    }
    if (left == 0)
        line_add(lines_add(box->lines), STYLE_QUIET, _("no frames"));
    for (const Frame *frame = top; frame && left > 0; frame = inspect_frame(box->vm, frame).caller) {
        FrameView view = inspect_frame(box->vm, frame);
        if (view.is_hidden || view.is_native != natives)
            continue;
        if (box->height > 1 && !has_capacity(box, left--))
            return;
        const char *name = describe_method(view.method);
        Style style = view.is_user ? STYLE_PLAIN : STYLE_QUIET;
        line_add(lines_add(box->lines), natives ? STYLE_NATIVE : style,
                 text_width(name) > box->width + 1 ? strrchr(name, '.') + 1 : name);
        if (box->height >= TALL && view.is_user && !natives)
            add_slots(box, frame, view, box->height - box->lines->count - (int)left);
        if (box->height == 1)
            return;
    }
}

static void fill_stack(const Box *box) {
    const Thread *thread = scene_get_thread(box->scene);
    ThreadView view = thread ? inspect_thread(box->vm, thread) : (ThreadView){0};
    if (view.stack_size)
        add_gauge(box, STYLE_STACK, "", 0, view.stack_used, view.stack_size);
    add_frames(box, false);
}

static void fill_native_stack(const Box *box) {
    add_frames(box, true);
}

static void fill_pc(const Box *box) {
    const Thread *thread = scene_get_thread(box->scene);
    const Frame *top = thread ? threads_top_frame(box->vm, thread) : NULL;
    threads_add_pc(lines_add(box->lines), box->vm, top);
}

/* ---- The engine ---- */

static void fill_engine(const Box *box) {
    const Class *classes[MOST_CLASSES];
    size_t count = inspect_user_classes(box->vm, classes, MOST_CLASSES);
    uint64_t compiled = 0;
    for (size_t i = 0; i < MIN(count, MOST_CLASSES); i++)
        for (uint32_t method = inspect_class(box->vm, classes[i]).method_count; method-- > 0;)
            compiled += inspect_method(inspect_class_method(classes[i], method)).is_compiled;
    GenerationsView generations = inspect_generations(box->vm);
    uint64_t steps = vm_progress(box->vm).steps;
    uint64_t collections = generations.young_collections + generations.full_collections - generations.boot_collections;
    if (box->height != 2 || collections == 0)
        add_pair(box, STYLE_QUIET, _("interpreter + JIT"),
                 text_format(P_("%s step", "%s steps", steps), text_number(steps)));
    add_pair(box, STYLE_QUIET, _("code cache"),
             text_format(P_("%s method of yours", "%s methods of yours", compiled), text_number(compiled)));
    add_pair(box, STYLE_QUIET, _("collector"),
             text_format(P_("%s collection", "%s collections", collections), text_number(collections)));
}

static void fill_native_interface(const Box *box) {
    NativeInterfaceView view = inspect_native_interface(box->vm);
    const char *path = inspect_native_library(box->vm, 0);
    if (!path) {
        lines_wrap_text(box->lines, STYLE_QUIET, _("only the JDK's own libraries"), box->width);
        return;
    }
    Line *line = lines_add(box->lines);
    line_add(line, STYLE_NATIVE, threads_file_name(path));
    if (view.library_count > 1)
        line_format(line, STYLE_QUIET, " +%u", view.library_count - 1);
    add_pair(box, STYLE_QUIET, _("calls into C"), text_number(view.calls));
    add_pair(box, STYLE_QUIET, _("global refs"), text_number(view.global_references));
}

void map_contents(const Scene *scene, Part part, Lines *lines, int width, int height) {
    static void (*const fills[PART_COUNT])(const Box *) = {
        fill_loaders, fill_method_area,      fill_heap,  fill_stack, fill_pc, fill_native_stack,
        fill_engine,  fill_native_interface, fill_direct};
    fills[part](&(Box){scene, scene->run->vm, lines, width, height});
}
