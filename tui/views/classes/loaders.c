/* The Loaders panel: the tree of loaders with their classes, and a search on its way up and down it. */
#include "views/classes/classes.h"

#include "base/translate.h"
#include "debugger/describe.h"
#include "explain/class.h"

#define FIRST_LOADERS 60
#define NEWEST_LOADERS 3
#define DEEPEST_INDENT 16

typedef struct Tree {
    const Scene *scene;
    RowBuffer *buffer;
    LoaderList loaders;
    SearchView search;
    const Event *stop_event;
    const Class *subject;
    bool is_anchored;
} Tree;

LoaderList classes_list_loaders(const Scene *scene) {
    const Vm *vm = scene->run->vm;
    const Event *stop_event = classes_stop_event(scene->run);
    const Class *subject = classes_subject(scene);
    LoaderList list = {text_alloc((FIRST_LOADERS + NEWEST_LOADERS + 2) * sizeof(Loader *)), 0, 0};
    uint32_t count = inspect_metaspace(vm).loader_count, index = 0;
    for (const Loader *loader = NULL; (loader = inspect_next_loader(vm, loader)); index++) {
        if (index < FIRST_LOADERS || index + NEWEST_LOADERS >= count ||
            (stop_event && stop_event->load.loader == loader) ||
            (subject && inspect_class(vm, subject).loader == loader))
            list.items[list.count++] = loader;
    }
    list.left_out = count - (uint32_t)list.count;
    return list;
}

/* defineClass throws this for a name in java.*. */
static bool is_refusing(const Run *run) {
    const EventRecord *caught = step_trace_last(&run->step_trace, EVENT_CATCH);
    Ref thrown = inspect_thread(run->vm, inspect_current_thread(run->vm)).exception;
    const char *name = thrown   ? describe_class(inspect_object(run->vm, thrown).type)
                       : caught ? caught->object.type_name
                                : "";
    return g_str_equal(name, "SecurityException");
}

/* What a loader is doing in the search; nothing if it has no part in it. */
static Line search_state(const Tree *tree, LoaderView loader, bool *is_active) {
    const SearchView *search = &tree->search;
    for (uint32_t i = 0; i < search->count; i++) {
        if (search->asked[i].loader != loader.number)
            continue;
        SearchState state = search->asked[i].state;
        bool is_last = i + 1 == search->count;
        *is_active = state == SEARCH_LOOKING || state == SEARCH_HAS || (state == SEARCH_ASKED && is_last);
        if (*is_active && loader.kind == LOADER_CUSTOM && is_refusing(tree->scene->run))
            return line_of(STYLE_ERROR, _("✗ refused"));
        const Class *known =
            inspect_find_loaded_class(inspect_numbered_loader(tree->scene->run->vm, loader.number), search->name);
        if (known && inspect_loader(tree->scene->run->vm, inspect_class(tree->scene->run->vm, known).loader).number !=
                         loader.number)
            return line_of(STYLE_GOOD, _("✓ remembers"));
        return state == SEARCH_HAS       ? line_of(STYLE_GOOD | STYLE_BOLD, _("✓ has it"))
               : state == SEARCH_MISSED  ? line_of(STYLE_WARNING, _("↓ not found"))
               : state == SEARCH_LOOKING ? line_of(STYLE_CHANGED, _("◀ searching"))
               : is_last                 ? line_of(STYLE_CHANGED, _("◀ is asked"))
                                         : line_of(STYLE_KEY, _("↑ delegated"));
    }
    return (Line){0};
}

static void add_class(Tree *tree, const Class *type, const char *prefix) {
    const Scene *scene = tree->scene;
    const Event *stop_event = tree->stop_event;
    bool is_now = stop_event && stop_event->load.type == type, changed = is_now;
    Line *row = row_buffer_add_row(tree->buffer);
    for (size_t i = 0; row && i < scene->run->step_trace.event_count && !stop_event; i++) {
        const Event *event = &scene->run->step_trace.events[i].event;
        changed |= event->kind >= EVENT_LOAD && event->kind < EVENT_UNLOAD && event->load.type == type;
    }
    if (row) {
        ClassView view = inspect_class(scene->run->vm, type);
        bool is_dying = !view.mirror;
        Line stage = line_of(is_dying || view.stage == CLASS_FAILED ? STYLE_ERROR
                             : changed                              ? STYLE_CHANGED
                                                                    : STYLE_QUIET,
                             is_dying ? _("unloaded") : describe_stage(view.stage));
        line_add(row, STYLE_CHANGED, changed ? "*" : " ");
        line_add(row, STYLE_BORDER, prefix);
        const char *name = describe_binary_class(type);
        bool fits = row->width + text_width(name) + stage.width < tree->buffer->width;
        line_add(row, is_dying ? STYLE_GARBAGE : STYLE_METASPACE | (type == tree->subject ? STYLE_BOLD : 0),
                 fits ? name : describe_class(type));
        line_add_right(row, &stage, tree->buffer->width);
    }
    row_buffer_add_region(tree->buffer, (Target){TARGET_CLASS, .type = type});
    if (is_now || (type == tree->subject && !tree->is_anchored))
        row_buffer_set_anchor(tree->buffer);
    tree->is_anchored |= is_now;
}

static void add_note(const Tree *tree, const char *prefix, Style style, const char *text, const char *remark) {
    Line *row = row_buffer_add_row(tree->buffer);
    if (!row)
        return;
    line_format(row, STYLE_BORDER, " %s", prefix);
    line_add(row, style, text);
    if (*remark) {
        Line right = line_of(STYLE_WARNING, remark);
        line_add_right(row, &right, tree->buffer->width);
    }
}

/* The user's, oldest first; the JDK's are folded unless they are in play or the panel is zoomed. */
static void add_classes(Tree *tree, const Loader *loader, const char *prefix) {
    const Scene *scene = tree->scene;
    LoaderView view = inspect_loader(scene->run->vm, loader);
    const Class **shown = text_alloc((view.class_count + 1) * sizeof(Class *));
    const Class *sought = *tree->search.name ? inspect_find_loaded_class(loader, tree->search.name) : NULL;
    uint32_t count = 0;
    for (const Class *type = NULL; count < view.class_count && (type = inspect_next_class(loader, type));) {
        ClassView each = inspect_class(scene->run->vm, type);
        if (each.file.size > 0 &&
            (each.is_user || type == tree->subject || type == sought || scene->view_state->zoomed == &loaders_panel))
            shown[count++] = type;
    }
    uint32_t folded = view.class_count - count;
    if (folded > 0)
        add_note(tree, prefix, STYLE_QUIET,
                 text_format(view.is_library ? P_("%s class of the JDK", "%s classes of the JDK", folded)
                             : program_runs_tests(scene->run->program)
                                 ? P_("%s library class", "%s library classes", folded)
                                 : P_("%s class made by the JDK", "%s classes made by the JDK", folded),
                             text_number(folded)),
                 "");
    while (count > 0)
        add_class(tree, shown[--count], prefix);
    if (view.kind == LOADER_APPLICATION && explain_is_shadowed(scene->run, tree->search.name))
        add_note(tree, prefix, STYLE_GARBAGE, describe_class_name(tree->search.name, NAME_BINARY), _("ignored"));
}

static bool is_listed(const Tree *tree, uint32_t number) {
    for (int i = 0; i < tree->loaders.count; i++)
        if (inspect_loader(tree->scene->run->vm, tree->loaders.items[i]).number == number)
            return true;
    return false;
}

static int next_child(const Tree *tree, int after, uint32_t parent) {
    int i = after + 1;
    while (i < tree->loaders.count && inspect_loader(tree->scene->run->vm, tree->loaders.items[i]).parent != parent)
        i++;
    return i;
}

static void add_loader(Tree *tree, int index, const char *prefix, const char *branch, const char *stem) {
    const Loader *loader = tree->loaders.items[index];
    LoaderView view = inspect_loader(tree->scene->run->vm, loader);
    bool is_active = false;
    Line state = search_state(tree, view, &is_active);
    Line *row = row_buffer_add_row(tree->buffer);
    if (row) {
        line_format(row, STYLE_BORDER, " %s%s", prefix, branch);
        line_add(row, view.object || view.number == 0 ? STYLE_TITLE : STYLE_GARBAGE,
                 describe_loader(tree->scene->run->vm, loader));
        line_add_right(row, &state, tree->buffer->width);
    }
    if (view.object && view.object_id != NO_OBJECT_ID)
        row_buffer_add_region(tree->buffer, (Target){TARGET_OBJECT, .object = view.object});
    if (is_active && !tree->is_anchored) {
        row_buffer_set_anchor(tree->buffer);
        tree->is_anchored = true;
    }
    if (text_width(prefix) < DEEPEST_INDENT)
        prefix = text_format("%s%s", prefix, stem);
    int child = next_child(tree, index, view.number);
    add_classes(tree, loader, text_format("%s%s", prefix, child < tree->loaders.count ? "│ " : "  "));
    while (child < tree->loaders.count) {
        int next = next_child(tree, child, view.number);
        add_loader(tree, child, prefix, next < tree->loaders.count ? "├ " : "└ ",
                   next < tree->loaders.count ? "│ " : "  ");
        child = next;
    }
}

void classes_read_search(const Run *run, SearchView *search) {
    const Event *stop_event = classes_stop_event(run);
    *search = (SearchView){0};
    if (!stop_event || stop_event->kind <= EVENT_LOAD)
        inspect_search(run->vm, stop_event ? stop_event->load.name : NULL, search);
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    Tree tree = {scene, buffer, classes_list_loaders(scene), .stop_event = classes_stop_event(scene->run),
                 .subject = classes_subject(scene)};
    classes_read_search(scene->run, &tree.search);
    add_loader(&tree, 0, "", "", "");
    if (tree.loaders.left_out > 0)
        add_note(&tree, "", STYLE_QUIET, text_format(_("+%s more loaders"), text_number(tree.loaders.left_out)), "");
    /* Their parents are among those left out, or have just been unloaded. */
    for (int i = 1; i < tree.loaders.count; i++)
        if (!is_listed(&tree, inspect_loader(scene->run->vm, tree.loaders.items[i]).parent))
            add_loader(&tree, i, "", "… ", "  ");
}

static void title(const Scene *scene, Line *line) {
    SearchView search;
    classes_read_search(scene->run, &search);
    line_add(line, STYLE_TITLE, _("Loaders"));
    if (search.count > 0) {
        line_add(line, STYLE_QUIET, " · ");
        line_format(line, STYLE_CHANGED, _("who has %s?"), describe_class_name(search.name, NAME_SIMPLE));
    }
}

const Panel loaders_panel = {
    .name = "loaders",
    .title = title,
    .fill = fill,
    .help =
        N_("Each loader hangs under its parent, with the classes that it has defined; zooming lists the JDK's too. A "
           "class is its name and its defining loader together, so one name can stand under two loaders: that is "
           "the specification (JVMS 5.3). Asking the parent first (↑) and searching only after it has failed (↓) is "
           "the library's convention, in ClassLoader.loadClass. A parent is a delegate, not a superclass.\n"
           "bootstrap is part of the JVM, and Java sees it as null. It defines java.base and other core modules, "
           "javax.swing among them, and what -Xbootclasspath/a names. platform defines the other modules of the "
           "JDK, such as java.sql. app, the application or system loader, searches the class path. For a package "
           "of a JDK module, app and platform go straight to that module's loader.\n"
           "Older books describe JDK 8. Since JDK 9, rt.jar has become the modules in lib/modules, the extension "
           "loader (ExtClassLoader) has become the platform loader, and java.ext.dirs and lib/ext are gone: such "
           "jars belong on the class path. This panel shows the real loaders of your JDK, whatever --model is. A "
           "loader appears once it has been asked for a class."),
};
