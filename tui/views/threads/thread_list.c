/* Which threads are shown, and what is said of their waits. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "explain/threads.h"
#include "views/threads/threads.h"

#define MAX_NEARBY 240

ThreadList threads_listed(const Scene *scene) {
    const Vm *vm = scene->run->vm;
    ThreadList list = {0};
    for (const Thread *thread = NULL; (thread = inspect_next_thread(vm, thread));) {
        if (inspect_is_system_thread(thread) && thread != scene_get_thread(scene) && !inspect_user_frame(thread)) {
            list.left_out++;
            continue;
        }
        list.subject = thread == scene_get_thread(scene) ? list.count : list.subject;
        list.items = text_grow(list.items, list.count, &list.capacity, sizeof(const Thread *));
        list.items[list.count++] = thread;
    }
    return list;
}

ThreadList threads_nearby(ThreadList list) {
    /* It moves in steps, so that the columns stay where they are. */
    int first = list.count <= MAX_NEARBY ? 0 : MAX(list.subject / (MAX_NEARBY / 4) - 1, 0) * (MAX_NEARBY / 4);
    list.items = first ? list.items + first : list.items;
    list.subject -= first;
    list.count = MIN(list.count - first, MAX_NEARBY);
    return list;
}

const Frame *threads_top_frame(const Vm *vm, const Thread *thread) {
    const Frame *frame = inspect_thread(vm, thread).top;
    while (frame && inspect_frame(vm, frame).is_hidden)
        frame = inspect_frame(vm, frame).caller;
    return frame;
}

const char *threads_wait_text(const Vm *vm, const Thread *thread) {
    ThreadView view = inspect_thread(vm, thread);
    DependenceView dependence = inspect_dependence(vm, thread);
    if (dependence.kind == DEPENDS_FOR_END)
        return text_format(_("joins %s"), describe_thread(vm, dependence.on));
    switch (view.waiting) {
    case WAIT_NONE: return NULL;
    case WAIT_MONITOR: return text_format(_("wants %s"), threads_object_name(vm, view.waiting_on));
    case WAIT_NOTIFY: return text_format(_("wait() on %s"), threads_object_name(vm, view.waiting_on));
    case WAIT_SLEEP: return _("sleeps");
    case WAIT_PARK:
        return dependence.on ? text_format(_("wants %s"), threads_object_name(vm, dependence.object)) : _("parked");
    case WAIT_CLASS: return text_format(_("wants init of %s"), describe_class(view.awaited_class));
    case WAIT_INPUT: return _("waits for input");
    case WAIT_FILE: return _("waits for a file");
    case WAIT_REFERENCES: return _("waits for the collector");
    case WAIT_THREADS: return _("waits for the other threads");
    default: return _("has ended");
    }
}
