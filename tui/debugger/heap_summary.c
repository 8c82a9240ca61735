#include "debugger/heap_summary.h"

#include <stdlib.h>

#include "debugger/gc_trace.h"

#define FRAMES_SEARCHED 1000
#define CLASSES_SEARCHED 256

static void add_root(const Vm *vm, HeapSummary *summary, Target target, const Thread *thread) {
    Ref object = target_referent(vm, target);
    if (object && summary->root_count == GC_ROOTS_SHOWN)
        summary->has_more_roots = true;
    else if (object)
        summary->roots[summary->root_count++] =
            (UserRoot){target, thread, object, target_get_variable_name(vm, target)};
}

static void find_in_frames(const Vm *vm, HeapSummary *summary, const Thread *thread) {
    const Frame *frame = inspect_thread(vm, thread).top;
    for (int i = 0; frame && i < FRAMES_SEARCHED && !summary->has_more_roots; i++) {
        FrameView view = inspect_frame(vm, frame);
        for (uint32_t slot = 0; view.is_user && slot < view.local_count; slot++)
            add_root(vm, summary, (Target){TARGET_LOCAL, .frame = frame, .index = slot}, thread);
        for (uint32_t operand_index = 0; view.is_user && operand_index < view.operand_count; operand_index++)
            add_root(vm, summary, (Target){TARGET_OPERAND, .frame = frame, .index = operand_index}, thread);
        frame = view.caller;
    }
    summary->has_more_roots |= frame != NULL;
}

static void find_roots(const Vm *vm, HeapSummary *summary) {
    summary->root_count = 0;
    summary->has_more_roots = false;
    for (const Thread *thread = NULL; (thread = inspect_next_thread(vm, thread));)
        find_in_frames(vm, summary, thread);
    const Class *classes[CLASSES_SEARCHED];
    size_t count = inspect_user_classes(vm, classes, CLASSES_SEARCHED);
    summary->has_more_roots |= count > CLASSES_SEARCHED;
    for (size_t i = 0; i < MIN(count, CLASSES_SEARCHED); i++) {
        for (uint32_t j = 0; j < inspect_class(vm, classes[i]).field_count; j++) {
            const Field *field = inspect_class_field(classes[i], j);
            if (inspect_field(field).is_static)
                add_root(vm, summary, (Target){TARGET_FIELD, .field = field}, NULL);
        }
    }
}

static int compare_refs(const void *a, const void *b) {
    Ref first = *(const Ref *)a, second = *(const Ref *)b;
    return first < second ? -1 : first > second;
}

/* Objects that have a name on screen keep tiles of their own: what the roots hold, the newest, the event's. */
const HeapSummary *heap_summary_get(const Run *run) {
    HeapSummary *summary = run->heap_summary;
    if (summary->is_fresh)
        return summary;
    find_roots(run->vm, summary);
    Ref pins[GC_ROOTS_SHOWN + 3];
    size_t count = 0, objects = object_list_count(run->objects);
    for (int i = 0; i < summary->root_count; i++)
        pins[count++] = summary->roots[i].object;
    const GcEvent *event = gc_trace_get_latest_event(run->vm);
    if (objects)
        pins[count++] = object_list_at(run->objects, objects - 1);
    if (event && event->object.has_object_id)
        pins[count++] = object_list_find(run->objects, event->object.object_id);
    if (event && event->source.holder.has_object_id)
        pins[count++] = object_list_find(run->objects, event->source.holder.object_id);
    qsort(pins, count, sizeof *pins, compare_refs);
    inspect_heap_map(run->vm, run->objects, pins, count, summary->maps);
    summary->is_fresh = true;
    return summary;
}
