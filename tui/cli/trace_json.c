/* The values of a trace, and its lines for events. */
#include "cli/trace.h"
#include "jvmscope/gc_event.h"

#define NAME_SIZE 4096

/* ---- Pieces ---- */

/* Any bytes as a JSON string: what is not UTF-8 becomes U+FFFD. */
static json_t *trace_text(const char *text, size_t length) {
    json_t *string = json_stringn(text, length);
    if (string)
        return string;
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    return json_string(valid);
}

json_t *trace_name(const char *name) {
    char text[NAME_SIZE];
    inspect_plain_text(name, text, sizeof text);
    return trace_text(text, strlen(text));
}

json_t *trace_class(const Class *type) {
    char name[NAME_SIZE];
    inspect_class_name(type, NAME_BINARY, name, sizeof name);
    return trace_name(name);
}

json_t *trace_thread(const Vm *vm, const Thread *thread) {
    char name[NAME_SIZE] = "";
    Ref string = inspect_thread(vm, thread).name;
    if (string)
        inspect_string(vm, string, name, sizeof name);
    return json_string(name);
}

static int append_fragment(const char *fragment, size_t size, void *line) {
    g_string_append_len(line, fragment, (gssize)size);
    return 0;
}

void trace_append_json(GString *line, json_t *json) {
    json_dump_callback(json, append_fragment, line, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(json);
}

/* printf would take most of the time of a step. */
void trace_append_number(GString *line, int64_t number) {
    char digits[NUMBER_TEXT_SIZE], *end = digits + sizeof digits, *start = end;
    for (uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number; rest > 0 || start == end; rest /= 10)
        *--start = (char)('0' + rest % 10);
    if (number < 0)
        *--start = '-';
    g_string_append_len(line, start, end - start);
}

static void append_reference(GString *line, const Vm *vm, Ref object) {
    if (!object) {
        g_string_append(line, "null");
        return;
    }
    uint32_t object_id = inspect_object_id(vm, object);
    if (object_id != NO_OBJECT_ID)
        trace_append_number(g_string_append(line, "\"#"), object_id);
    else
        g_string_append_printf(line, "\"@%" G_GINT64_MODIFIER "x", inspect_object(vm, object).address);
    g_string_append_c(line, '"');
}

void trace_append_value(GString *line, const Vm *vm, Value value) {
    static const char *const openings[] = {
        [KIND_UNSET] = "\"type\":\"unset\"",
        [KIND_INT] = "\"type\":\"int\",\"value\":",
        [KIND_FLOAT] = "\"type\":\"float\",\"value\":\"",
        [KIND_LONG] = "\"type\":\"long\",\"value\":\"",
        [KIND_DOUBLE] = "\"type\":\"double\",\"value\":\"",
        [KIND_REFERENCE] = "\"type\":\"ref\",\"value\":",
        [KIND_RETURN_ADDRESS] = "\"type\":\"returnAddress\",\"value\":",
    };
    g_string_append(line, openings[value.kind]);
    if (value.kind == KIND_INT || value.kind == KIND_RETURN_ADDRESS) {
        trace_append_number(line, value.slot.i);
    } else if (value.kind == KIND_REFERENCE) {
        append_reference(line, vm, value.slot.ref);
    } else if (value.kind == KIND_LONG) {
        trace_append_number(line, value.slot.j);
        g_string_append_c(line, '"');
    } else if (value.kind != KIND_UNSET) {
        char number[NUMBER_TEXT_SIZE];
        value_format_number(value, number);
        g_string_append_c(g_string_append(line, number), '"');
    }
}

/* ---- Members of an event's line ---- */

static GString *key(GString *line, const char *name) {
    return g_string_append(g_string_append(g_string_append(line, ",\""), name), "\":");
}

static void add(GString *line, const char *name, json_t *value) {
    trace_append_json(key(line, name), value);
}

static void add_number(GString *line, const char *name, int64_t number) {
    trace_append_number(key(line, name), number);
}

static void add_object(GString *line, const Vm *vm, Ref object) {
    append_reference(key(line, "object"), vm, object);
}

static void add_value(GString *line, const char *name, const Vm *vm, char type, Slot slot) {
    trace_append_value(g_string_append_c(key(line, name), '{'), vm, inspect_value(vm, type, slot));
    g_string_append_c(line, '}');
}

static void add_method(GString *line, const Method *method) {
    MethodView view = inspect_method(method);
    if (view.owner)
        add(line, "class", trace_class(view.owner));
    add(line, "method", trace_name(view.name));
    add(line, "descriptor", trace_name(view.descriptor));
}

static void add_write(GString *line, const Vm *vm, const Event *event) {
    char type;
    if (event->write.field) {
        FieldView field = inspect_field(event->write.field);
        if (!field.is_static)
            add_object(line, vm, event->write.object);
        add(line, "class", trace_class(field.owner));
        add(line, "field", trace_name(field.name));
        type = *field.descriptor;
    } else {
        add_object(line, vm, event->write.object);
        add_number(line, "index", event->write.index);
        type = inspect_object(vm, event->write.object).element_type;
    }
    if (!event->write.field && event->write.count != 1) {
        add_number(line, "count", event->write.count);
        return;
    }
    add_value(line, "old", vm, type, event->write.old_value);
    add_value(line, "new", vm, type, event->write.value);
}

static void add_exception(GString *line, const Vm *vm, const Event *event) {
    add_object(line, vm, event->exception.object);
    add(line, "exception", trace_class(inspect_object(vm, event->exception.object).type));
    if (event->exception.method)
        add_method(line, event->exception.method);
    add_number(line, "pc", event->exception.pc);
    if (event->kind == EVENT_THROW)
        add(line, "uncaught", json_boolean(event->exception.uncaught));
    if (event->kind == EVENT_CATCH && event->exception.row >= 0)
        add_number(line, "handler",
                   inspect_handler(event->exception.method, (uint32_t)event->exception.row).handler_pc);
}

static void add_load(GString *line, const Vm *vm, const Event *event) {
    char name[NAME_SIZE];
    const char *internal = event->load.type ? inspect_class(vm, event->load.type).name : event->load.name;
    inspect_internal_name(internal, NAME_BINARY, name, sizeof name);
    add(line, "class", trace_name(name));
    const char *loader = inspect_loader(vm, event->load.loader).title;
    add(line, "loader", trace_name(loader ? loader : "bootstrap"));
    if (event->kind == EVENT_LOAD_REQUEST)
        add(line, "phase", json_string((const char *[]){"needed", "check", "search", "define"}[event->load.phase]));
}

static void add_resolution(GString *line, const Vm *vm, const Event *event) {
    char text[NAME_SIZE];
    inspect_constant_text(vm, event->resolve.type, event->resolve.index, NAME_BINARY, text, sizeof text);
    add(line, "class", trace_class(event->resolve.type));
    add_number(line, "index", event->resolve.index);
    add(line, "tag", json_string(inspect_constant(vm, event->resolve.type, event->resolve.index).tag_name));
    add(line, "constant", trace_name(text));
}

constexpr size_t SPACE_KEY_SIZE = 32;

/* The space's name in lower case. */
static const char *format_space_key(const Vm *vm, SpaceId space, char key[SPACE_KEY_SIZE]) {
    g_strlcpy(key, inspect_space(vm, space).name, SPACE_KEY_SIZE);
    for (char *letter = key; *letter; letter++)
        *letter = g_ascii_tolower(*letter);
    return key;
}

static void add_collection(GString *line, const Vm *vm, const GcEvent *event) {
    char key[SPACE_KEY_SIZE];
    static const char *const reasons[] = {"copied", "tenured", "overflow", "stuck", "compacted"};
    add_number(line, "id", event->id);
    if (event->kind == GC_MOVE || event->kind == GC_COMPACT) {
        add_object(line, vm, event->object.ref);
        add(line, "from", json_string(format_space_key(vm, event->object.space, key)));
        add(line, "to", json_string(format_space_key(vm, event->move.to, key)));
        add(line, "reason", json_string(reasons[event->move.reason]));
        return;
    }
    add(line, "kind", json_string(event->is_full ? "full" : "young"));
    add(line, "cause", json_string(gc_cause_name(event->cause)));
    for (SpaceId space = 0; space < inspect_space_count(vm); space++)
        add_number(line, format_space_key(vm, space, key), (int64_t)inspect_space(vm, space).used);
}

static void add_details(GString *line, const Vm *vm, const Event *event) {
    static const char *const actions[] = {"enter", "exit", "block", "wait", "notify"};
    switch (event->kind) {
    case EVENT_FRAME_PUSH:
    case EVENT_COMPILE: add_method(line, event->code.method); break;
    case EVENT_FRAME_POP: {
        add_method(line, event->code.method);
        char type = inspect_method(event->code.method).result;
        if (type != 'V')
            add_value(line, "result", vm, type, event->code.result);
        break;
    }
    case EVENT_ALLOCATE:
        add_object(line, vm, event->allocate.object);
        add(line, "class", trace_class(event->allocate.type));
        add_number(line, "size", (int64_t)event->allocate.size);
        break;
    case EVENT_FIELD_WRITE:
    case EVENT_ARRAY_WRITE: add_write(line, vm, event); break;
    case EVENT_MONITOR:
        add(line, "action", json_string(actions[event->monitor.action]));
        add_object(line, vm, event->monitor.object);
        break;
    case EVENT_JNI:
        add(line, "action", json_string((const char *[]){"call", "function", "return"}[event->transition.kind]));
        add(line, "name",
            trace_name(event->transition.function ? event->transition.function : event->transition.subject));
        break;
    case EVENT_RESOLVE: add_resolution(line, vm, event); break;
    case EVENT_THROW:
    case EVENT_UNWIND:
    case EVENT_CATCH: add_exception(line, vm, event); break;
    case EVENT_SWITCH:
        if (event->switched.from && inspect_thread(vm, event->switched.from).name)
            add(line, "from", trace_thread(vm, event->switched.from));
        add(line, "to", trace_thread(vm, event->thread));
        break;
    case EVENT_GC: add_collection(line, vm, event->gc); break;
    default: add_load(line, vm, event);
    }
}

/* ---- Lines ---- */

static const char *event_name(const Event *event) {
    static const char *const names[EVENT_KIND_COUNT] = {
        [EVENT_FRAME_PUSH] = "call",
        [EVENT_FRAME_POP] = "return",
        [EVENT_ALLOCATE] = "alloc",
        [EVENT_FIELD_WRITE] = "write",
        [EVENT_ARRAY_WRITE] = "write",
        [EVENT_MONITOR] = "monitor",
        [EVENT_LOAD_REQUEST] = "load-request",
        [EVENT_LOAD] = "load",
        [EVENT_VERIFY] = "verify",
        [EVENT_LINK] = "link",
        [EVENT_INIT] = "init",
        [EVENT_INIT_DONE] = "init-done",
        [EVENT_UNLOAD] = "unload",
        [EVENT_RESOLVE] = "resolve",
        [EVENT_THROW] = "throw",
        [EVENT_UNWIND] = "unwind",
        [EVENT_CATCH] = "catch",
        [EVENT_SWITCH] = "switch",
        [EVENT_COMPILE] = "compile",
        [EVENT_JNI] = "jni",
    };
    if (event->kind != EVENT_GC)
        return names[event->kind];
    switch (event->gc->kind) {
    case GC_BEGIN: return "gc";
    case GC_MOVE:
    case GC_COMPACT: return "gc-move";
    case GC_END: return "gc-done";
    default: return NULL;
    }
}

/* Adds a line for the first `length` bytes that are pending on a stream. */
static void append_output(GString *line, int stream, GString *bytes, size_t length) {
    if (length == 0)
        return;
    g_string_append(line, "{\"event\":\"output\"");
    add(line, "text", trace_text(bytes->str, length));
    g_string_append(line, stream == 1 ? ",\"stream\":\"stdout\"}\n" : ",\"stream\":\"stderr\"}\n");
    g_string_erase(bytes, 0, (gssize)length);
}

/* A program may write a character byte by byte, so one that is cut short waits for its rest. */
static size_t whole_characters(const GString *bytes) {
    const char *end = bytes->str + bytes->len, *last = g_utf8_find_prev_char(bytes->str, end);
    bool is_cut = last && *last && g_utf8_get_char_validated(last, end - last) == (gunichar)-2;
    return is_cut ? (size_t)(last - bytes->str) : bytes->len;
}

void trace_append_event(GString *line, const Vm *vm, const Event *event, PendingOutput *pending) {
    if (event->kind == EVENT_OUTPUT) {
        GString **bytes = &pending->streams[event->output.stream];
        *bytes = *bytes ? *bytes : g_string_new(NULL);
        g_string_append_len(*bytes, (const char *)event->output.text.data, (gssize)event->output.text.size);
        append_output(line, event->output.stream, *bytes, whole_characters(*bytes));
        return;
    }
    const char *name = event_name(event);
    /* The thread that shuts the JVM down has no name until it has run a while. */
    if (!name || (event->kind == EVENT_SWITCH && !inspect_thread(vm, event->thread).name))
        return;
    g_string_append_c(g_string_append(g_string_append(line, "{\"event\":\""), name), '"');
    add_details(line, vm, event);
    g_string_append(line, "}\n");
}

void trace_append_pending(GString *line, PendingOutput *pending) {
    for (int stream = 1; stream <= 2; stream++) {
        if (pending->streams[stream]) {
            append_output(line, stream, pending->streams[stream], pending->streams[stream]->len);
            g_string_free(g_steal_pointer(&pending->streams[stream]), TRUE);
        }
    }
}
