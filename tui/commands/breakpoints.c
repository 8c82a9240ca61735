/* Setting, listing and removing breakpoints and watchpoints. */
#include <string.h>

#include "base/translate.h"
#include "commands/breakpoints.h"
#include "commands/query.h"
#include "debugger/arguments.h"
#include "debugger/breakpoints.h"
#include "debugger/code.h"
#include "debugger/describe.h"
#include "debugger/session.h"
#include "debugger/source.h"
#include "views/frames/frames.h"

#define CLASSES_LISTED 500

static const char *format_breakpoint(const Breakpoint *breakpoint) {
    const char *index = breakpoint->index == ANY_INDEX ? "" : text_format("%lld", (long long)breakpoint->index);
    const char *owner =
        breakpoint->object_id != NO_OBJECT_ID ? text_format("#%u", breakpoint->object_id) : breakpoint->owner;
    const char *member = owner && breakpoint->name ? text_format("%s.%s", owner, breakpoint->name) : breakpoint->name;
    const char *hit = breakpoint->only_hit ? text_format(" hit %llu", (unsigned long long)breakpoint->only_hit) : "";
    switch (breakpoint->kind) {
    case BREAK_METHOD: return text_format("break %s%s%s%s", member, *index ? "@" : "", index, hit);
    case BREAK_LINE: return text_format("break %s:%s%s", owner, index, hit);
    case WATCH_FIELD: return text_format("watch %s%s", member, hit);
    default: return text_format("watch %s[%s]%s", owner, index, hit);
    }
}

static Breakpoint *at(const Scene *scene, guint index) {
    return &g_array_index(scene->markers->breakpoints, Breakpoint, index);
}

/* Whether a class or a file of this name is loaded as the user's, or is declared in their main source. */
static bool is_users(const Run *run, const char *owner) {
    const char *name = g_str_has_suffix(owner, ".java") ? text_format("%.*s", (int)strlen(owner) - 5, owner) : owner;
    const Class *loaded = inspect_find_class(run->vm, name);
    if (loaded && inspect_class(run->vm, loaded).is_user)
        return true;
    const Class *main_class = inspect_main_class(run->vm);
    const Source *source = main_class ? source_of(run, main_class) : NULL;
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    const char *declaration = text_format("\\b(class|interface|enum|record)\\s+%s\\b", escaped);
    for (int i = 0; source && i < source->count; i++)
        if (strstr(source->lines[i], name) && g_regex_match_simple(declaration, source->lines[i], G_REGEX_RAW, 0))
            return true;
    return false;
}

/* Copies its strings. One that is there already is kept instead. */
static bool add(Session *session, Breakpoint breakpoint) {
    guint count = session->markers.breakpoints->len;
    guint same = 0;
    while (same < count &&
           !(g_str_equal(format_breakpoint(at(&session->scene, same)), format_breakpoint(&breakpoint)) &&
             g_strcmp0(at(&session->scene, same)->descriptor, breakpoint.descriptor) == 0))
        same++;
    if (same == count) {
        breakpoint.number = count ? at(&session->scene, count - 1)->number + 1 : 1;
        breakpoint.is_users = breakpoint.owner && is_users(&session->run, breakpoint.owner);
        breakpoint.owner = breakpoint.owner ? g_strdup(text_as_in_class_file(breakpoint.owner)) : NULL;
        breakpoint.name = g_strdup(breakpoint.name);
        breakpoint.descriptor = g_strdup(breakpoint.descriptor);
        g_array_append_val(session->markers.breakpoints, breakpoint);
    }
    notice_add(&session->notice, _("Breakpoint %d: %s"), at(&session->scene, same)->number,
               format_breakpoint(&breakpoint));
    return true;
}

/* Takes "hit N" off the end of the arguments. */
static bool read_hit(Notice *notice, char *arguments, Breakpoint *breakpoint) {
    char *hit = g_strrstr(arguments, " hit ");
    if (!hit)
        return true;
    *hit = '\0';
    g_strchomp(arguments);
    return argument_parse_number(notice, g_strchug(hit + strlen(" hit ")), &breakpoint->only_hit);
}

/* ---- break ---- */

static bool is_code(const char *line) {
    line += strspn(line, " \t");
    return *line && !g_str_has_prefix(line, "//") && !g_str_has_prefix(line, "/*") && *line != '*' &&
           !g_str_has_prefix(line, "import ") && !g_str_has_prefix(line, "package ");
}

/* The user's loaded classes; returns how many. */
static size_t user_classes(const Vm *vm, const Class *classes[CLASSES_LISTED]) {
    return MIN(inspect_user_classes(vm, classes, CLASSES_LISTED), CLASSES_LISTED);
}

static bool can_stop_in(const Vm *vm, const Breakpoint *breakpoint, const Class *type) {
    for (uint32_t i = 0; i < inspect_class(vm, type).method_count; i++) {
        const Method *method = inspect_class_method(type, i);
        int64_t pc = breakpoint->kind == BREAK_LINE ? inspect_line_start(method, (int)breakpoint->index)
                                                    : MAX(breakpoint->index, 0);
        if (inspect_method(method).is_native && breakpoint->kind == BREAK_METHOD &&
            breakpoint_matches(breakpoint, vm, method, 0))
            return true;
        if (pc >= 0 && pc < (int64_t)inspect_method(method).code.size &&
            breakpoint_matches(breakpoint, vm, method, (uint32_t)pc) &&
            code_instruction_at(method, (uint32_t)pc).pc == pc)
            return true;
    }
    return false;
}

/* Adds it, with a warning if it is for code that has not been seen, as a misspelt name would be. */
static bool add_checked(Session *session, Breakpoint breakpoint) {
    const Class *classes[CLASSES_LISTED];
    bool is_known = false;
    for (size_t i = user_classes(session->run.vm, classes); i-- > 0 && !is_known;)
        is_known = can_stop_in(session->run.vm, &breakpoint, classes[i]);
    add(session, breakpoint);
    if (!is_known)
        g_string_append_printf(session->notice.text, " %s", _("(none of your classes so far has code there)"));
    return true;
}

static bool break_at_line(Session *session, Breakpoint breakpoint, const char *file, const char *number) {
    uint64_t line = 0;
    if (!argument_parse_number(&session->notice, number, &line))
        return false;
    const Class *classes[CLASSES_LISTED + 1] = {scene_get_class(&session->scene)};
    const Class *type = NULL;
    g_autofree char *base = g_path_get_basename(file);
    for (size_t i = user_classes(session->run.vm, classes + 1) + 1; i-- > 0;)
        if (classes[i] && (!*file || g_strcmp0(inspect_class(session->run.vm, classes[i]).source_file, base) == 0))
            type = classes[i];
    breakpoint.kind = BREAK_LINE;
    breakpoint.index = (int64_t)line;
    breakpoint.owner = *file ? base : type ? (char *)inspect_class(session->run.vm, type).source_file : NULL;
    if (!breakpoint.owner)
        return notice_fail(&session->notice, "%s", _("This class has no table of lines. Use break Class.method@PC."));
    const Source *source = type ? source_of(&session->run, type) : NULL;
    if (line == 0 || (source && (line > (uint64_t)source->count || !is_code(source->lines[line - 1]))))
        return notice_fail(&session->notice, _("%s has no code at line %s."), breakpoint.owner, number);
    return type && can_stop_in(session->run.vm, &breakpoint, type) ? add(session, breakpoint)
                                                                   : add_checked(session, breakpoint);
}

static bool break_in_method(Session *session, Breakpoint breakpoint, char *name) {
    char *pc = strrchr(name, '@');
    uint64_t number = 0;
    if (pc) {
        *pc++ = '\0';
        if (!argument_parse_number(&session->notice, pc, &number))
            return false;
        breakpoint.index = (int64_t)number;
    }
    name[strcspn(name, "(")] = '\0';
    char *dot = strrchr(name, '.');
    breakpoint.name = dot ? dot + 1 : name;
    breakpoint.owner = dot ? text_format("%.*s", (int)(dot - name), name) : NULL;
    const Class *type = dot ? inspect_find_class(session->run.vm, breakpoint.owner) : NULL;
    if (type && can_stop_in(session->run.vm, &breakpoint, type))
        return add(session, breakpoint);
    /* A class of the user's that is yet to be loaded may have the name of one of the JDK's. */
    if (type && (inspect_class(session->run.vm, type).is_user || strchr(breakpoint.owner, '.')))
        return pc ? notice_fail(&session->notice, _("%s has no instruction at PC %s."), name, pc)
                  : notice_fail(&session->notice, _("%s has no method \"%s\" with bytecode."), breakpoint.owner,
                                breakpoint.name);
    return add_checked(session, breakpoint);
}

static bool remove_if(Session *session, const Method *method, uint32_t pc, int line) {
    guint before = session->markers.breakpoints->len;
    for (guint i = before; i-- > 0;) {
        const Breakpoint *each = at(&session->scene, i);
        if (method ? breakpoint_matches(each, session->run.vm, method, pc)
                   : each->kind == BREAK_LINE && each->index == line) {
            notice_add(&session->notice, _("Removed: %s"), format_breakpoint(each));
            g_array_remove_index(session->markers.breakpoints, i);
        }
    }
    return session->markers.breakpoints->len < before;
}

static bool watch_target(Session *session, Breakpoint breakpoint, Target target);

static bool toggle_here(Session *session, Breakpoint breakpoint) {
    Target target = session->view_state.selection.target;
    CodeLocation location = frames_get_location(&session->scene);
    if (target.kind == TARGET_FIELD || target.kind == TARGET_ELEMENT)
        return watch_target(session, breakpoint, target);
    if (target.kind == TARGET_LINE) {
        const char *file = inspect_class(session->run.vm, target.type).source_file;
        return (breakpoint_is_on_line(&session->scene, target.type, (int)target.index) &&
                remove_if(session, NULL, 0, (int)target.index)) ||
               break_at_line(session, breakpoint, file ? file : "", text_format("%d", (int)target.index));
    }
    if (!location.method || inspect_method(location.method).is_native)
        return notice_fail(&session->notice, "%s", _("There is no instruction here to stop at."));
    uint32_t pc = target.kind == TARGET_INSTRUCTION ? (uint32_t)target.index : location.pc;
    MethodView method = inspect_method(location.method);
    breakpoint.owner = (char *)describe_binary_class(method.owner);
    breakpoint.name = (char *)method.name;
    breakpoint.descriptor = (char *)method.descriptor;
    breakpoint.index = pc;
    return remove_if(session, location.method, pc, 0) || add(session, breakpoint);
}

static bool run_break(Session *session, const char *arguments) {
    Breakpoint breakpoint = {BREAK_METHOD, .index = ANY_INDEX, .object_id = NO_OBJECT_ID};
    char *where = text_format("%s", text_as_in_class_file(arguments));
    if (!read_hit(&session->notice, where, &breakpoint))
        return false;
    char *colon = strrchr(where, ':');
    if (colon) {
        *colon = '\0';
        return break_at_line(session, breakpoint, where, colon + 1);
    }
    if (g_ascii_isdigit(*where))
        return break_at_line(session, breakpoint, "", where);
    return *where ? break_in_method(session, breakpoint, where) : toggle_here(session, breakpoint);
}

GArray *breakpoints_for_location(Session *session, const char *location) {
    GArray *own = session->markers.breakpoints;
    GArray *list = session->markers.breakpoints = breakpoints_create();
    bool understood = run_break(session, location);
    session->markers.breakpoints = own;
    if (understood)
        notice_clear(&session->notice);
    else
        g_clear_pointer(&list, g_array_unref);
    return list;
}

void breakpoints_complete(const Session *session, const char *word, StringList *candidates) {
    const Class *classes[CLASSES_LISTED + 1];
    size_t count = user_classes(session->run.vm, classes);
    const char *dot = strrchr(word, '.');
    const char *typed = dot ? text_format("%.*s", (int)(dot - word), word) : NULL;
    if (typed && (classes[count] = inspect_find_class(session->run.vm, typed)))
        count++;
    for (size_t i = 0; i < count; i++) {
        ClassView view = inspect_class(session->run.vm, classes[i]);
        const char *owner = view.is_user || !typed ? describe_class(classes[i]) : typed;
        for (uint32_t m = 0; m < view.method_count; m++)
            string_list_add(candidates,
                            text_format("%s.%s", owner,
                                        describe_plainly(inspect_method(inspect_class_method(classes[i], m)).name)));
    }
}

/* ---- watch ---- */

static bool watch_target(Session *session, Breakpoint breakpoint, Target target) {
    Ref array = target.kind == TARGET_ELEMENT ? target.object : target_referent(session->run.vm, target);
    Ref object = target.kind == TARGET_FIELD ? target.object : array;
    if (target.kind != TARGET_FIELD && !(array && inspect_object(session->run.vm, array).is_array))
        return notice_fail(&session->notice, "%s", _("Only a field, an array or one of its elements can be watched."));
    breakpoint.object_id = object ? inspect_object_id(session->run.vm, object) : NO_OBJECT_ID;
    if (object && breakpoint.object_id == NO_OBJECT_ID)
        return notice_fail(&session->notice, "%s",
                           _("Your code has never held that object, so it has no label to follow."));
    breakpoint.kind = target.kind == TARGET_FIELD ? WATCH_FIELD : WATCH_ELEMENT;
    breakpoint.index = target.kind == TARGET_ELEMENT ? target.index : ANY_INDEX;
    if (target.kind == TARGET_FIELD) {
        breakpoint.owner = (char *)describe_binary_class(inspect_field(target.field).owner);
        breakpoint.name = (char *)inspect_field(target.field).name;
    }
    return add(session, breakpoint);
}

static bool run_watch(Session *session, const char *arguments) {
    Breakpoint breakpoint = {WATCH_FIELD, .index = ANY_INDEX, .object_id = NO_OBJECT_ID};
    char *what = text_format("%s", arguments);
    if (!read_hit(&session->notice, what, &breakpoint))
        return false;
    bool whole_array = g_str_has_suffix(what, "[]");
    what[strlen(what) - (whole_array ? 2 : 0)] = '\0';
    Target target;
    if (query_target(session, what, &target)) {
        Target array = {TARGET_OBJECT, .object = target_referent(session->run.vm, target)};
        return watch_target(session, breakpoint, whole_array ? array : target);
    }
    /* Class.field, for every instance, or of a class that is yet to be loaded. */
    what = text_format("%s", text_as_in_class_file(what));
    char *dot = strrchr(what, '.');
    if (!dot || whole_array || strpbrk(what, "#[( "))
        return false;
    *dot = '\0';
    const char *simple = strrchr(what, '.') ? strrchr(what, '.') + 1 : what;
    const Class *type = inspect_find_class(session->run.vm, what);
    const Field *field = type ? inspect_find_field(type, dot + 1) : NULL;
    if (!field && (g_ascii_islower(*simple) || (type && inspect_class(session->run.vm, type).is_user)))
        return false;
    notice_clear(&session->notice);
    field = field && is_users(&session->run, what) == inspect_class(session->run.vm, type).is_user ? field : NULL;
    breakpoint.owner = field ? (char *)describe_binary_class(inspect_field(field).owner) : what;
    breakpoint.name = dot + 1;
    add(session, breakpoint);
    if (!field)
        g_string_append_printf(session->notice.text, " %s", _("(that class is not loaded yet)"));
    return true;
}

/* ---- The list ---- */

/* The count of hits ends before the instruction at which the run stands. */
static bool stands_at(const Run *run, const Breakpoint *breakpoint) {
    const Thread *thread = inspect_current_thread(run->vm);
    const Frame *top = thread ? inspect_thread(run->vm, thread).top : NULL;
    if (!top || run->position.stop != VM_PAUSED || breakpoint->index == ANY_INDEX)
        return false;
    FrameView view = inspect_frame(run->vm, top);
    return !view.is_retrying && breakpoint_matches(breakpoint, run->vm, view.method, view.pc);
}

static bool run_breakpoints(Session *session, const char *arguments) {
    (void)arguments;
    if (session->markers.breakpoints->len == 0)
        notice_print(&session->notice, "%s", _("There are no breakpoints."));
    if (!breakpoints_count(session, session->markers.breakpoints))
        return true;
    for (guint i = 0; i < session->markers.breakpoints->len; i++) {
        const Breakpoint *each = at(&session->scene, i);
        uint64_t hits = each->hits + stands_at(&session->run, each);
        notice_print(&session->notice, P_("%d  %s  (%s hit so far)", "%d  %s  (%s hits so far)", hits), each->number,
                     format_breakpoint(each), text_number(hits));
    }
    return true;
}

static bool run_delete(Session *session, const char *arguments) {
    uint64_t number = 0;
    if (!*arguments || g_str_equal(arguments, "all")) {
        g_array_set_size(session->markers.breakpoints, 0);
        return true;
    }
    if (!argument_parse_number(&session->notice, arguments, &number))
        return false;
    for (guint i = 0; i < session->markers.breakpoints->len; i++) {
        if ((uint64_t)at(&session->scene, i)->number == number) {
            g_array_remove_index(session->markers.breakpoints, i);
            return true;
        }
    }
    return notice_fail(&session->notice, _("There is no breakpoint %s."), arguments);
}

static const Command commands[] = {
    {"break", "[Class.method[@PC]|File.java:LINE] [hit N]", "B",
     N_("stop there, or only the Nth time; alone, set or clear one at the selection or the PC"), run_break,
     .complete = breakpoints_complete},
    {"watch", "Class.field|NAME.field|NAME[INDEX]|NAME[] [hit N]", NULL,
     N_("stop after a write to a field or an element"), run_watch, .complete = query_complete},
    {"breakpoints", .help = N_("list them, with their hits so far"), .run = run_breakpoints},
    {"delete", "[N|all]", NULL, N_("remove a breakpoint, or all"), .run = run_delete},
};

COMMAND_GROUP(breakpoint, N_("Breakpoints"), commands);
