/* The Metaspace or PermGen panel, and the one that says where the model keeps each thing. */
#include "views/classes/classes.h"

#include "base/translate.h"
#include "debugger/describe.h"

#define LABEL_COLUMNS 18
#define SIZE_COLUMNS 6
#define JDK_LOADERS 3

static void add_gauge(RowBuffer *buffer, const char *label, Style style, uint64_t size, uint64_t scale) {
    Line *row = row_buffer_add_row(buffer);
    if (!row)
        return;
    line_format(row, STYLE_QUIET, " %s", label);
    line_pad(row, LABEL_COLUMNS);
    line_format(row, STYLE_PLAIN, "%*s ", SIZE_COLUMNS, text_size(size));
    int width = MAX(buffer->width - row->width, 1);
    if (style == STYLE_METASPACE) {
        line_add_bar(row, style, size, scale, width);
        return;
    }
    /* A threshold is a ruler, not something that is filled. */
    line_repeat(row, style, "┄", (int)(size * (uint64_t)(width - 1) / scale));
    line_add(row, style, "▕");
}

static void add_statistics(RowBuffer *buffer, const MetaspaceView *space) {
    bool is_permgen = space->model != MODEL_JDK8;
    uint64_t scale = MAX(MAX(space->trigger, space->committed), MAX(space->limit, 1));
    add_gauge(buffer, C_("metaspace", "used"), STYLE_METASPACE, space->used, scale);
    if (!is_permgen)
        add_gauge(buffer, C_("metaspace", "committed"), STYLE_METASPACE, space->committed, scale);
    add_gauge(buffer, _("next full GC at"), STYLE_WARNING, space->trigger, scale);
    if (space->limit) {
        add_gauge(buffer, is_permgen ? "MaxPermSize" : "MaxMetaspaceSize", STYLE_ERROR, space->limit, scale);
    } else {
        Line *row = row_buffer_add_row(buffer);
        if (row)
            line_format(row, STYLE_QUIET, " MaxMetaspaceSize   %s", _("no limit"));
    }
    row_buffer_pin(buffer);
}

static void add_share(RowBuffer *buffer, Style style, const char *name, const char *classes, const char *size) {
    Line *row = row_buffer_add_row(buffer);
    if (!row)
        return;
    Line statistics = line_of(STYLE_QUIET, classes), amount = line_of(STYLE_PLAIN, size);
    line_add_right(&statistics, &amount, statistics.width + MAX(amount.width + 1, SIZE_COLUMNS + 3));
    line_format(row, style, " %s", name);
    line_add_right(row, &statistics, buffer->width);
}

static void add_loader(const Vm *vm, RowBuffer *buffer, const Loader *loader) {
    LoaderView view = inspect_loader(vm, loader);
    add_share(buffer,
              view.number == 0 ? STYLE_QUIET
              : view.object    ? STYLE_PLAIN
                               : STYLE_GARBAGE,
              describe_loader(vm, loader),
              text_format(P_("%s class", "%s classes", view.class_count), text_number(view.class_count)),
              view.number == 0 && !view.metaspace_used ? C_("metaspace", "shared") : text_size(view.metaspace_used));
}

/* The newest loaders, the JDK's three, and the sum of the rest. */
static void fill_metaspace(const Scene *scene, RowBuffer *buffer) {
    const Vm *vm = scene->run->vm;
    MetaspaceView space = inspect_metaspace(vm);
    add_statistics(buffer, &space);
    if (space.model == MODEL_JDK6)
        add_share(buffer, STYLE_STRING, _("interned strings"), text_number(space.interned_count),
                  text_size(space.string_bytes));
    LoaderList loaders = classes_list_loaders(scene);
    int available = MAX(buffer->height - buffer->count - JDK_LOADERS - 1, 1);
    uint64_t others = space.loader_count, rest = space.used - MIN(space.string_bytes, space.used);
    for (int i = loaders.count; i-- > 0;) {
        LoaderView view = inspect_loader(vm, loaders.items[i]);
        if (view.kind == LOADER_CUSTOM && available-- <= 0 && others > JDK_LOADERS + 1)
            continue;
        add_loader(vm, buffer, loaders.items[i]);
        rest -= MIN(view.metaspace_used, rest);
        others--;
    }
    if (others > 0)
        add_share(buffer, STYLE_QUIET, text_format(_("+%s more loaders"), text_number(others)), "", text_size(rest));
}

static void metaspace_title(const Scene *scene, Line *line) {
    uint64_t unloaded = inspect_metaspace(scene->run->vm).classes_unloaded;
    line_add(line, STYLE_METASPACE | STYLE_BOLD, describe_method_area(scene->run->vm));
    line_format(line, STYLE_QUIET, " %s · ", _("(estimate)"));
    line_format(line, scene->run->step_trace.counts[EVENT_UNLOAD] ? STYLE_CHANGED : STYLE_QUIET,
                P_("%s class unloaded", "%s classes unloaded", unloaded), text_number(unloaded));
}

const Panel metaspace_panel = {
    .name = "metaspace",
    .title = metaspace_title,
    .fill = fill_metaspace,
    .help =
        N_("The specification only says that there is a method area (JVMS 2.5.4). Metaspace, and PermGen before JDK "
           "8, are HotSpot's choices of how to build it.\n"
           "Metaspace is native memory, but not direct memory: it has a limit of its own. Each loader commits chunks "
           "of it, and they are freed together when a full collection finds the loader, its classes and their "
           "instances all unreachable. MetaspaceSize is not an initial size: it is the committed size that first "
           "triggers a full collection. After each, the trigger moves to leave 40% to 70% free. MaxMetaspaceSize "
           "limits the committed size. PermGen grows in the same way, from PermSize up to MaxPermSize, which is 82M "
           "by default.\n"
           "The sizes are an estimate of what HotSpot allocates for the same classes with -Xint. Like HotSpot's, they "
           "leave out the JDK's classes that are shared from its CDS archive. Class space has no limit of its own."),
};

/* ---- Where things are kept ---- */

static void add_home(RowBuffer *buffer, const char *thing, Style style, const char *home) {
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        Line where = line_of(style, home);
        line_format(row, STYLE_PLAIN, " %s", thing);
        line_add_right(row, &where, buffer->width);
    }
}

static void fill_homes(const Scene *scene, RowBuffer *buffer) {
    bool is_jdk6 = inspect_metaspace(scene->run->vm).model == MODEL_JDK6;
    const char *area = describe_method_area(scene->run->vm), *moved = is_jdk6 ? area : C_("home", "heap");
    Style style = is_jdk6 ? STYLE_METASPACE : STYLE_EDEN;
    add_home(buffer, _("classes, bytecode"), STYLE_METASPACE, area);
    add_home(buffer, _("run-time pools"), STYLE_METASPACE, area);
    add_home(buffer, _("statics, Class objects"), style, moved);
    add_home(buffer, _("interned strings"), style, moved);
    add_home(buffer, _("compiled code"), STYLE_NATIVE, C_("home", "code cache"));
}

static void homes_title(const Scene *scene, Line *line) {
    static const char *const models[] = {[MODEL_JDK8] = "JDK 8+", [MODEL_JDK7] = "JDK 7", [MODEL_JDK6] = "JDK 6"};
    line_format(line, STYLE_TITLE, _("Where %s keeps things"), models[inspect_metaspace(scene->run->vm).model]);
}

const Panel homes_panel = {
    .name = "homes",
    .title = homes_title,
    .fill = fill_homes,
    .help =
        N_("HotSpot's choices have changed. JDK 6 kept all but compiled code in PermGen. JDK 7 moved statics, Class "
           "objects and interned strings to the heap. JDK 8 replaced what was left of PermGen with Metaspace; the "
           "method area itself stayed. Type :restart --model jdk6, jdk7 or jdk8 to compare them.\n"
           "Simplifications: the class library is always that of your own JDK. Under jdk6, an object in PermGen is "
           "counted against MaxPermSize, never ages, and goes only in a full collection, but its bytes lie among "
           "those of Old and are counted there too."),
};
