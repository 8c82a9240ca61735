/* A call into native code, tick by tick. */
#include <stdarg.h>
#include <stdio.h>

#include "classfile/descriptor.h"
#include "host/native_process.h"
#include "jni/jni.h"

enum { PHASE_SERVING = 1, PHASE_CALLED, PHASE_AWAITING };

Jni *jni_state(Vm *vm) {
    if (!vm->state->jni)
        vm->state->jni = metadata_allocate(vm->host->metadata, sizeof(Jni));
    return vm->state->jni;
}

void *jni_grow(Vm *vm, void *items, uint32_t count, size_t item_size) {
    if (count & (count - 1))
        return items;
    return metadata_resize(vm->host->metadata, items, count * item_size, (count ? 2 * (size_t)count : 1) * item_size);
}

/* ---- Failing ---- */

static const char *describe_callee(Vm *vm) {
    const Frame *top = vm->thread->top;
    const JniCall *call = jni_call_of(vm, top);
    if (call && call->callee.symbol)
        return call->callee.symbol;
    if (top->method->owner->is_library)
        return "a native library";
    return host_format(vm->host, "the native method %s.%s", class_java_name(vm, top->method->owner), top->method->name);
}

void jni_misuse(const Request *request, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = host_vformat(request->vm->host, format, arguments);
    va_end(arguments);
    host_fail(request->vm->host, "%s %s%s%s", describe_callee(request->vm), request->function ? "called " : "returned",
              request->function ? request->function->name : "", text);
}

/* ---- Messages ---- */

/* A thread keeps its JNI thread while it lives, and so its JNIEnv. */
static uint32_t get_jni_thread_index(Vm *vm) {
    Jni *jni = jni_state(vm);
    uint32_t unused = jni->jni_thread_count;
    for (uint32_t jni_thread = 0; jni_thread < jni->jni_thread_count; jni_thread++) {
        if (jni->jni_threads[jni_thread] == vm->thread)
            return jni_thread;
        if (jni->jni_threads[jni_thread]->waiting == WAIT_ENDED)
            unused = jni_thread;
    }
    if (unused == jni->jni_thread_count)
        jni->jni_threads = jni_grow(vm, jni->jni_threads, jni->jni_thread_count++, sizeof(const Thread *));
    jni->jni_threads[unused] = vm->thread;
    return unused;
}

[[noreturn]] static void pause_thread(Vm *vm) {
    constexpr int64_t PAUSE_NANOS = 2'000'000;
    thread_block(vm, WAIT_FILE, thread_deadline(vm, PAUSE_NANOS));
}

/* Only one thread at a time may have a message outstanding. */
static void wait_for_channel(Vm *vm) {
    const Thread *busy_thread = jni_state(vm)->busy_thread;
    if (busy_thread && busy_thread != vm->thread)
        pause_thread(vm);
}

/* In scratch memory. */
static Bytes pack_message(Vm *vm, Message head, Bytes data) {
    Message *message = host_scratch(vm->host, sizeof head + data.size);
    *message = head;
    if (data.size > 0)
        memcpy(message->data, data.data, data.size);
    return (Bytes){(uint8_t *)message, sizeof head + data.size};
}

/* Sends `message`, if it has data, and returns the reply; or no data if a signal has ended the wait for it. */
static Bytes exchange(Vm *vm, Bytes message) {
    NativeReply reply = native_process_exchange(vm->host, jni_native_main, message);
    if (reply.outcome == NATIVE_BUSY)
        return (Bytes){};
    if (reply.outcome == NATIVE_EXITED)
        vm_halt(vm, reply.code);
    if (reply.outcome == NATIVE_CRASHED) {
        SignalInfo signal = abi_get_signal_info(reply.code);
        host_fail(vm->host, "%s crashed with SIG%s (%s)", describe_callee(vm), signal.name, signal.description);
    }
    if (reply.outcome == NATIVE_NOT_STARTED)
        host_fail(vm->host, "no process could be started for native code: %s", abi_get_error_text(reply.code));
    const Message *received = (const Message *)reply.message.data;
    if (reply.message.size < sizeof *received || received->kind >= FUNCTION_COUNT ||
        (received->kind > MESSAGE_FAULT && received->kind < FIRST_FUNCTION))
        host_fail(vm->host, "%s has overwritten memory that JNI needs", describe_callee(vm));
    if (received->kind == MESSAGE_FAULT)
        host_fail(vm->host, "%s %s", describe_callee(vm), (const char *)received->data);
    return reply.message;
}

const Message *jni_send_command(Vm *vm, uint32_t kind, int64_t value, const char *text) {
    wait_for_channel(vm);
    Message head = {kind, get_jni_thread_index(vm), {slot_long(value)}};
    Bytes reply = exchange(vm, pack_message(vm, head, (Bytes){(const uint8_t *)text, strlen(text)}));
    while (!reply.data)
        reply = exchange(vm, (Bytes){});
    return (const Message *)reply.data;
}

/* ---- Transitions, for observers ---- */

static const char *describe_request(Vm *vm, const JniCall *call) {
    const Message *message = call->request;
    const char *parameters = jni_functions[message->kind].parameters;
    const char *id = strchr(parameters, 'M'), *text = strchr(parameters, 's');
    uint64_t value = id || text ? (uint64_t)message->values[(id ? id : text) - parameters].j - 1 : UINT64_MAX;
    const Jni *jni = vm->state->jni;
    if (id && value < jni->member_count)
        return jni->members[value].method ? jni->members[value].method->name : jni->members[value].field->name;
    if (!id && value < call->request_size - sizeof *message)
        return host_format(vm->host, "\"%.60s\"", (const char *)message->data + value);
    return "";
}

JniTransitionView jni_transition_view(const JniTransition *transition) {
    JniTransitionKind kind = transition->kind == MESSAGE_CALL     ? TRANSITION_CALL
                             : transition->kind == MESSAGE_RETURN ? TRANSITION_RETURN
                                                                  : TRANSITION_FUNCTION;
    return (JniTransitionView){kind, kind == TRANSITION_FUNCTION ? jni_functions[transition->kind].name : NULL,
                               transition->detail, transition->depth, transition->position_index};
}

static void note_transition(Vm *vm, const JniCall *call, uint32_t kind) {
    Jni *jni = vm->state->jni;
    if (!vm->options->object_ids)
        return;
    JniTransition *transition = &jni->transitions[jni->transition_count++ % JNI_MAX_TRANSITIONS];
    *transition = (JniTransition){vm_position_index(vm), kind, call->depth, ""};
    const char *name = call->callee.symbol ? call->callee.symbol : vm->thread->top->method->name;
    snprintf(transition->detail, sizeof transition->detail, "%s",
             kind == MESSAGE_CALL || kind == MESSAGE_RETURN ? name : describe_request(vm, call));
    if (host_is_event_enabled(vm->host, EVENT_JNI))
        host_report_trace_event(vm->host, &(Event){.kind = EVENT_JNI, .transition = jni_transition_view(transition)});
}

/* ---- The call ---- */

static void drop_request(Vm *vm, JniCall *call) {
    if (call->request)
        metadata_free(vm->host->metadata, call->request, call->request_size + 1);
    call->request = NULL;
}

/* Lets the native code run until its next request, which is left for the next tick. */
[[noreturn]] static void receive_request(Vm *vm, JniCall *call, Bytes message) {
    Bytes next = exchange(vm, message);
    vm->state->jni->busy_thread = next.data ? nullptr : vm->thread;
    if (!next.data) {
        native_enter_phase(vm, PHASE_AWAITING);
        pause_thread(vm);
    }
    if (next.size > METADATA_REGION_MIN_SIZE / 4 || !metadata_has_capacity(vm->host->metadata))
        host_fail(vm->host, "%s passed more than 256 MB to one JNI function", describe_callee(vm));
    call->request = memcpy(metadata_allocate(vm->host->metadata, next.size + 1), next.data, next.size);
    call->request_size = next.size;
    if (call->request->kind != MESSAGE_RETURN)
        note_transition(vm, call, call->request->kind);
    native_enter_phase(vm, PHASE_SERVING);
    native_catch(vm);
    jni_copy_buffers_from_native(vm);
    host_abort_tick(vm->host, ABORT_RETRY);
}

[[noreturn]] static void send_and_abort(Vm *vm, JniCall *call, Message head, Bytes data) {
    head.jni_thread = call->jni_thread;
    drop_request(vm, call);
    receive_request(vm, call, pack_message(vm, head, data));
}

void jni_begin(Vm *vm, Callee callee, Loader *loader, TypedValue *arguments, size_t count, bool for_vm) {
    wait_for_channel(vm);
    jni_copy_buffers_to_native(vm);
    Frame *frame = vm->thread->top;
    const Frame *outer = frame->caller;
    while (outer && !jni_call_of(vm, outer))
        outer = outer->caller;
    JniCall *call = metadata_allocate(vm->host->metadata, sizeof *call);
    *call = (JniCall){.callee = callee, .loader = loader, .jni_thread = get_jni_thread_index(vm)};
    call->depth = outer ? jni_call_of(vm, outer)->depth + 1 : 0;
    frame->flags |= FRAME_JNI;
    FRAME_CONTINUATION(frame, JniContinuation)->call_offset = arena_offset(vm->arena, call);
    for (size_t i = 1; i < count; i++) {
        if (descriptor_is_reference((char)arguments[i].type))
            arguments[i].value = jni_reference(vm, 'L', arguments[i].value.ref);
    }
    vm->state->jni->calls++;
    note_transition(vm, call, MESSAGE_CALL);
    Message head = {MESSAGE_CALL,
                    .values = {slot_long(callee.address), slot_int(for_vm), slot_int(vm->profile->jni_version)}};
    send_and_abort(vm, call, head, (Bytes){(const uint8_t *)arguments, count * sizeof *arguments});
}

void jni_call_java(Request *request, Method *method, const Slot *args) {
    native_call_catching(request->vm, PHASE_CALLED, method, args);
}

static Slot finish(Request *request, const char *descriptor) {
    Vm *vm = request->vm;
    Frame *frame = vm->thread->top;
    JniCall *call = request->call;
    Ref thrown = frame->roots[JNI_PENDING];
    Slot result = request->values[0];
    if (!thrown && descriptor_is_reference(*descriptor))
        result = slot_ref(jni_typed(request, result, call->loader, descriptor));
    note_transition(vm, call, MESSAGE_RETURN);
    frame->flags &= (uint16_t)~(FRAME_JNI | FRAME_CATCHES);
    drop_request(vm, call);
    metadata_free(vm->host->metadata, call->locals.items, call->locals.capacity * sizeof(NativeRef));
    metadata_free(vm->host->metadata, call, sizeof *call);
    if (thrown)
        throw_object(vm, thrown);
    return result;
}

Slot jni_continue(Vm *vm, const char *descriptor) {
    Frame *frame = vm->thread->top;
    JniCall *call = jni_call_of(vm, frame);
    wait_for_channel(vm);
    if (frame->phase == PHASE_AWAITING)
        receive_request(vm, call, (Bytes){});
    const Message *message = call->request;
    Request request = {.vm = vm,
                       .call = call,
                       .values = message->values,
                       .data = {message->data, call->request_size - sizeof *message},
                       .has_called = frame->phase == PHASE_CALLED};
    /* What a JNI function throws only becomes pending, and the native code goes on. */
    Ref thrown = frame->caught;
    frame->caught = 0;
    if (thrown)
        frame->roots[JNI_PENDING] = thrown;
    native_catch(vm);
    if (message->kind == MESSAGE_RETURN)
        return finish(&request, descriptor);
    request.function = &jni_functions[message->kind];
    Slot result = !thrown ? request.function->handler(&request) : slot_int(request.function->result == 'e' ? -1 : 0);
    jni_copy_buffers_to_native(vm);
    frame->roots[JNI_NEW_OBJECT] = 0;
    frame->flags &= (uint16_t)~FRAME_RESULT_IS_REF;
    send_and_abort(vm, call, (Message){MESSAGE_REPLY, .values = {result}}, request.reply);
}
