#include "runtime/delegation.h"

#include <stdio.h>

#include "runtime/frame.h"
#include "runtime/loader.h"
#include "runtime/objects.h"
#include "runtime/oop_maps.h"
#include "runtime/vm_procedure.h"

/* How far below the top, or below the last of its frames, a search is looked for. */
#define FRAMES_SEARCHED 48

/* Enough to get past the JDK's loaders. A loader that calls itself for ever has a request in every frame. */
#define REQUESTS_SEARCHED 32

/* ---- The loaders' frames ---- */

/* A frame in which a loader is busy with a name. */
typedef struct Request {
    const Loader *loader; /* NULL until the VM has registered it */
    Ref name;
    bool is_looking;
} Request;

static Ref reference_in(const Vm *vm, const Frame *frame, uint32_t slot) {
    bool is_native = frame->method->flags & METHOD_NATIVE;
    const uint8_t *kinds = is_native ? NULL : frame_kinds((Vm *)vm, frame);
    bool is_reference = is_native || (kinds && kinds[slot] == KIND_REFERENCE);
    return is_reference ? heap_follow(vm->heap, frame_locals(frame)[slot].ref) : 0;
}

static bool read_request(const Vm *vm, const Frame *frame, Request *request) {
    const Method *method = frame->method;
    const char *name = method->name;
    request->is_looking = strcmp(name, "findClass") == 0 || strcmp(name, "findClassOnClassPathOrNull") == 0 ||
                          strcmp(name, "defineClass") == 0;
    bool is_asked = strcmp(name, "loadClass") == 0 || strcmp(name, "loadClassOrNull") == 0;
    if (method != procedure_method(vm, PROCEDURE_load) &&
        !((request->is_looking || is_asked) && !(method->access & ACC_STATIC) && class_is_loader(vm, method->owner) &&
          strncmp(method->descriptor, "(Ljava/lang/String;", 19) == 0))
        return false;
    Ref object = reference_in(vm, frame, 0);
    request->name = reference_in(vm, frame, 1);
    request->loader = object && class_is_loader(vm, object_class(vm, object)) ? loader_if_registered(vm, object) : NULL;
    return request->name && object_class(vm, request->name) == vm->state->string_class;
}

/* With slashes, and cut to SEARCH_NAME_SIZE. Nothing is allocated, for this runs inside collections too. */
static void read_name(const Vm *vm, Ref string, char *out) {
    int32_t length = string_length(vm, string);
    char *end = out + SEARCH_NAME_SIZE - 4;
    for (int32_t i = 0; i < length && out < end; i++) {
        uint16_t code = string_char(vm, string, i);
        out = string_encode_char(out, code == '.' ? '/' : code);
    }
    *out = '\0';
}

static bool is_request_for(const Vm *vm, const Frame *frame, const char *name, Request *request) {
    char text[SEARCH_NAME_SIZE];
    if (!read_request(vm, frame, request))
        return false;
    read_name(vm, request->name, text);
    return strcmp(text, name) == 0;
}

/* The next frame below `frame`, or from the top, in which a loader is busy with this name. */
static const Frame *next_request(const Vm *vm, const Frame *frame, const char *name, Request *request) {
    frame = frame ? frame->caller : vm->thread->top;
    for (int i = 0; frame && i < FRAMES_SEARCHED; frame = frame->caller, i++) {
        if (is_request_for(vm, frame, name, request))
            return frame;
    }
    return NULL;
}

/* ---- Recording ---- */

static bool is_about(const Vm *vm, const Inquiry *inquiry, uint32_t hash) {
    return inquiry->thread == vm->thread->id && inquiry->name_hash == hash;
}

static void record(Vm *vm, const Loader *loader, const char *name, SearchState state, bool begins) {
    Inquiries *all = &vm->state->inquiries;
    Inquiry made = {vm->thread->id, name_hash(name), loader->number, state}, *entry = NULL;
    for (Inquiry *each = all->items; each < all->items + MAX_INQUIRIES; each++) {
        if (!is_about(vm, each, made.name_hash))
            continue;
        if (begins)
            each->thread = 0;
        else if (each->loader == loader->number)
            entry = each;
        else if (each->state == SEARCH_LOOKING && state == SEARCH_LOOKING)
            each->state = SEARCH_MISSED;
    }
    *(entry ? entry : &all->items[all->count++ % MAX_INQUIRIES]) = made;
}

static bool is_users(const Loader *loader) {
    return !loader->is_library && !loader->is_for_reflection;
}

/* A test framework shares the user's loader. Its requests for its own classes and the JDK's are not the user's. */
static bool is_framework_request(Vm *vm, const char *name) {
    if (vm->options->library_packages.count == 0)
        return false;
    const Frame *frame = vm->thread->top;
    while (frame && (!frame->method->owner || frame->method->owner->is_library))
        frame = frame->caller;
    return class_is_in_library_package(vm, name) ||
           (!(frame && frame_is_user(frame)) &&
            boot_source_find_module(&vm->boot_source, name, class_package_length(name)));
}

void delegation_report(Vm *vm, LoadPhase phase, const Loader *loader, const char *name) {
    if (vm->state->phase == PHASE_BOOTING)
        return;
    bool by_user = is_users(loader), is_passed_on = false;
    Request request;
    const Frame *frame = NULL;
    for (int i = 0; i < REQUESTS_SEARCHED && (frame = next_request(vm, frame, name, &request)); i++) {
        by_user |= request.loader && is_users(request.loader);
        is_passed_on |= (request.loader && request.loader != loader) || request.is_looking;
    }
    by_user &= !is_framework_request(vm, name);
    bool looks = phase >= LOAD_SEARCH;
    record(vm, loader, name, looks ? SEARCH_LOOKING : SEARCH_ASKED, phase == LOAD_NEEDED || (!looks && !is_passed_on));
    host_report_stop_event(
        vm->host, &(Event){.kind = EVENT_LOAD_REQUEST, .by_user = by_user, .load = {NULL, name, loader, phase}});
}

/* They are the JDK's own code, which searches next and calls nothing in the VM to do so. */
void delegation_descend(Vm *vm, const char *name) {
    const Loader *last = NULL;
    /* A package of one of the JDK's modules is looked for in that module alone. */
    if (boot_source_find_module(&vm->boot_source, name, class_package_length(name)))
        return;
    Request request;
    for (const Frame *frame = NULL; (frame = next_request(vm, frame, name, &request));) {
        if (!request.loader || request.loader == last)
            continue;
        if (request.loader->kind == LOADER_CUSTOM)
            return;
        last = request.loader;
        delegation_report(vm, LOAD_SEARCH, last, name);
    }
}

/* ---- Reading ---- */

static void find_innermost_name(const Vm *vm, char *name) {
    Request request;
    const Frame *frame = vm->thread->top;
    for (int i = 0; frame && i < FRAMES_SEARCHED && !*name; frame = frame->caller, i++) {
        if (read_request(vm, frame, &request))
            read_name(vm, request.name, name);
    }
}

static SearchState *state_of(SearchView *search, uint32_t loader) {
    uint32_t i = 0;
    while (i < search->count && search->asked[i].loader != loader)
        i++;
    if (i == search->count && i < SEARCH_MAX_LOADERS)
        search->asked[search->count++].loader = loader;
    return &search->asked[i < SEARCH_MAX_LOADERS ? i : i - 1].state;
}

static bool has_frame(const Vm *vm, const char *name, uint32_t loader) {
    Request request;
    for (const Frame *frame = NULL; (frame = next_request(vm, frame, name, &request));) {
        if (request.loader && request.loader->number == loader)
            return true;
    }
    return false;
}

/* A loader that has returned has missed, unless one that it asked has the class. */
static void settle(const Vm *vm, SearchView *search) {
    bool is_found = false, is_taken_over = false;
    for (uint32_t i = 0; i < search->count; i++)
        is_taken_over |=
            search->asked[i].state == SEARCH_LOOKING && has_frame(vm, search->name, search->asked[i].loader);
    for (uint32_t i = search->count; i-- > 0;) {
        const Loader *loader = loader_numbered(vm, search->asked[i].loader);
        if (loader && loader_find(loader, search->name)) {
            search->asked[i].state = SEARCH_HAS;
            is_found = true;
        } else if (!is_found && (is_taken_over || search->asked[i].loader != 0) &&
                   !has_frame(vm, search->name, search->asked[i].loader) && i > 0) {
            search->asked[i].state = SEARCH_MISSED;
        }
    }
}

void delegation_read(const Vm *vm, const char *name, SearchView *search) {
    *search = (SearchView){0};
    if (name)
        snprintf(search->name, sizeof search->name, "%s", name);
    else
        find_innermost_name(vm, search->name);
    if (!*search->name)
        return;
    const Inquiries *all = &vm->state->inquiries;
    uint32_t hash = name_hash(search->name);
    for (uint32_t i = 0; i < MAX_INQUIRIES; i++) {
        const Inquiry *inquiry = &all->items[(all->count + i) % MAX_INQUIRIES];
        if (is_about(vm, inquiry, hash))
            *state_of(search, inquiry->loader) = inquiry->state;
    }
    Request request;
    for (const Frame *frame = NULL; (frame = next_request(vm, frame, search->name, &request));) {
        if (request.loader && request.is_looking)
            *state_of(search, request.loader->number) = SEARCH_LOOKING;
    }
    settle(vm, search);
}

/* ---- Causes ---- */

static const char *simple_name(const char *name) {
    return strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
}

static Cause cause_about(CauseKind kind, const char *name) {
    Cause cause = {.kind = kind};
    snprintf(cause.subject, sizeof cause.subject, "%.63s", simple_name(name));
    return cause;
}

static void name_method(const Method *method, char out[64]) {
    snprintf(out, 64, "%.32s.%.30s", simple_name(method->owner->name), method->name);
}

/* The user's nearest frame from `frame` down, and what it is doing. `callee` is the frame above, or NULL. */
static Cause cause_in_frames(const Vm *vm, const Frame *frame, const Frame *callee) {
    for (; frame && !frame_is_user(frame); frame = frame->caller) {
        if (frame->method == procedure_method(vm, PROCEDURE_launch))
            return (Cause){.kind = vm->state->phase == PHASE_BOOTING ? CAUSE_NONE : CAUSE_MAIN};
        callee = frame;
    }
    if (!frame || (frame->method->flags & METHOD_NATIVE))
        return (Cause){0};
    bool is_call = callee && !(callee->method->flags & METHOD_VM_PROCEDURE);
    Cause cause = {is_call ? CAUSE_CALL : CAUSE_INSTRUCTION, bytecode_decode(frame->method->code, frame->pc).general,
                   method_line(frame->method, frame->pc), "", ""};
    name_method(frame->method, cause.location);
    if (is_call)
        name_method(callee->method, cause.subject);
    return cause;
}

static bool verifier_needs(const Loader *loader, const char *name) {
    const Constraints *left = loader && loader->verifying ? &loader->verifying->constraints : NULL;
    return left && left->count && (strcmp(left->items->from, name) == 0 || strcmp(left->items->to, name) == 0);
}

static Cause cause_of_load(const Vm *vm, const char *name) {
    const Frame *first = NULL;
    Request request, outermost = {0};
    for (const Frame *frame = NULL; (frame = next_request(vm, frame, name, &request)); outermost = request)
        first = frame;
    const Frame *below = first ? first->caller : vm->thread->top;
    SearchView search;
    delegation_read(vm, name, &search);
    const Loader *asked = first ? outermost.loader : search.count ? loader_numbered(vm, search.asked[0].loader) : NULL;
    if (verifier_needs(asked, name))
        return cause_about(CAUSE_VERIFIER, asked->verifying->name);
    if (below && below->caller && strncmp(below->method->name, "defineClass", 11) == 0 &&
        (below->method->flags & METHOD_NATIVE) && read_request(vm, below->caller, &request)) {
        read_name(vm, request.name, search.name);
        if (strcmp(search.name, name) != 0)
            return cause_about(CAUSE_SUBTYPE, search.name);
    }
    return cause_in_frames(vm, below, first);
}

Cause delegation_cause(const Vm *vm, const char *name) {
    if (name)
        return cause_of_load(vm, name);
    const Method *initialize = procedure_method(vm, PROCEDURE_initialize);
    const Frame *top = vm->thread->top;
    if (top->method == initialize && top->caller->method == initialize)
        return cause_about(CAUSE_SUBTYPE, mirror_class(vm, reference_in(vm, top->caller, 0))->name);
    return cause_in_frames(vm, top, NULL);
}
