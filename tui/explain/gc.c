#include "explain/gc.h"

#include <string.h>

#include "base/translate.h"
#include "debugger/describe.h"
#include "jvmscope/inspect_gc.h"

#define ARRAY_ELEMENTS_OFFSET 16

/* ---- Names ---- */

static const char *name_object(const GcObject *object) {
    if (object->has_object_id)
        return text_format("`#%u`", object->object_id);
    return text_format(_("a library %s"), object->is_class ? "Class" : describe_class(object->type));
}

static const char *name_root(const Vm *vm, const Root *root) {
    const Method *method = root->frame ? inspect_frame(vm, root->frame).method : NULL;
    switch (root->kind) {
    case ROOT_LOCAL: {
        const char *name = inspect_local(vm, root->frame, root->index).name;
        return name ? text_format(_("`%s` in %s"), name, describe_method(method))
                    : text_format(_("slot %u of %s"), root->index, describe_method(method));
    }
    case ROOT_OPERAND: return text_format(_("the operand stack of %s"), describe_method(method));
    case ROOT_STACK_OBJECT: return text_format(_("an object kept in the frame of %s"), describe_method(method));
    case ROOT_NATIVE: return _("a native method");
    case ROOT_THREAD: return text_format(_("the thread %s"), describe_thread(vm, root->thread));
    case ROOT_CLASS: return _("a loaded class");
    default: return root->index == ROOT_PENDING_LIST ? _("the list of cleared references") : _("the VM itself");
    }
}

static const char *name_source(const Vm *vm, const GcSource *source) {
    const GcObject *holder = &source->holder;
    if (!holder->ref)
        return name_root(vm, &source->root);
    const Field *field = inspect_source_field(source);
    if (field && holder->is_class)
        return text_format(_("the static `%s.%s`"), describe_class(holder->type), inspect_field(field).name);
    if (!holder->has_object_id || (!field && holder->length < 0))
        return name_object(holder);
    if (field)
        return text_format("`#%u.%s`", holder->object_id, inspect_field(field).name);
    return text_format("`#%u[%u]`", holder->object_id,
                       (source->offset - ARRAY_ELEMENTS_OFFSET) / (uint32_t)sizeof(Ref));
}

/* In bytes, where rounding would make it look the same as the size that it is compared with. */
static const char *size_beside(uint64_t size, uint64_t other) {
    bool is_unclear = size != other && strcmp(text_size(size), text_size(other)) == 0;
    return is_unclear ? text_format("%sB", text_number(size)) : text_size(size);
}

static const char *name_address(const Vm *vm, Ref ref) {
    return text_format("0x%llx", (unsigned long long)inspect_address(vm, ref));
}

/* ---- What has happened ---- */

static const char *explain_request(GcCause cause) {
    if (cause == GC_PERMGEN)
        return _("PermGen is full. Only a full collection can free it.");
    return cause == GC_SYSTEM ? _("System.gc() asks for a full collection, so all threads stop.")
                              : _("Metaspace has grown to its trigger. Only a full collection can unload classes.");
}

static const char *explain_begin(const GcEvent *event) {
    uint64_t request = event->begin.request;
    switch (event->begin.trigger) {
    case TRIGGER_EDEN_FULL:
        return text_format(
            _("A new object needs %s, and Eden has only %s free. All threads stop for a young collection."),
            size_beside(request, event->begin.eden_free), size_beside(event->begin.eden_free, request));
    case TRIGGER_REQUEST: return explain_request(event->cause);
    case TRIGGER_GUARANTEE_FAILED: return _("A full collection begins, in place of the young one that was not safe.");
    case TRIGGER_PROMOTION_FAILED: return _("A full collection begins, to finish what the failed promotion left.");
    case TRIGGER_TOO_LARGE:
        return text_format(
            _("A new object of %s must go straight to Old, which had no room. A full collection begins."),
            text_size(request));
    case TRIGGER_OLD_FULL:
        return text_format(_("Old has only %s left after those promotions, so a full collection begins."),
                           text_size(event->begin.old_free));
    case TRIGGER_OLD_GREW: return _("Old had to grow to take those promotions, so a full collection begins.");
    case TRIGGER_INCREMENTAL_COLLECTION_FAILED:
        return text_format(
            _("No space has room for %s, and Old is too full for a young collection. A full one begins."),
            text_size(request));
    default:
        return _("There is still no room. The last resort before OutOfMemoryError is a full collection that clears "
                 "every soft reference.");
    }
}

static const char *explain_holding(const Vm *vm, const GcEvent *event) {
    const char *sentence = text_format(_("%s holds %s."), name_source(vm, &event->source), name_object(&event->object));
    return text_format("%c%s", g_ascii_toupper(*sentence), sentence + 1);
}

static const char *explain_root(const GcEvent *event) {
    if (event->is_full)
        return _("It is marked already.");
    return event->root.was_copied ? _("It has been copied already, so the reference is just pointed at the copy.")
                                  : _("That is in Old, which a young collection leaves alone.");
}

static const char *explain_move(const Vm *vm, const GcEvent *event) {
    const GcObject *object = &event->object;
    switch (event->move.reason) {
    case MOVE_COPIED:
        return text_format(_("So it is alive: it was copied from %s to %s, and its age is now %d."),
                           describe_space(vm, object->space), describe_space(vm, event->move.to),
                           MIN(object->age + 1, GC_AGES - 1));
    case MOVE_TENURED:
        return text_format(_("It was promoted to Old: its age, %d, has reached the tenuring threshold, %u."),
                           object->age, event->move.threshold);
    case MOVE_OVERFLOW:
        return text_format(_("It was promoted to Old early: it takes %s, and the survivor space has only %s free."),
                           size_beside(object->size, event->move.survivor_free),
                           size_beside(event->move.survivor_free, object->size));
    default:
        return text_format(
            _("Neither the survivor space nor Old has room for its %s, so it stays: promotion has failed."),
            text_size(object->size));
    }
}

static const char *explain_reference_outcome(const GcEvent *event) {
    const char *reference = name_object(&event->source.holder), *object = name_object(&event->object);
    switch (event->reference.outcome) {
    case REFERENCE_SOFT_RETAINED:
        return text_format(
            _("%s is a soft reference to %s. It was used lately, and memory has not run out, so it holds on."),
            reference, object);
    case REFERENCE_SOFT_CLEARED:
        return text_format(_("%s is only softly reachable, and has to go. The soft reference to it, %s, was cleared."),
                           object, reference);
    case REFERENCE_WEAK_CLEARED:
        return text_format(_("%s is only weakly reachable, so the weak reference to it, %s, was cleared."), object,
                           reference);
    case REFERENCE_FINALIZED:
        return text_format(
            _("%s is unreachable, but its finalize() has not run. It is kept, and queued for the Finalizer thread."),
            object);
    default:
        return text_format(
            _("%s is gone for good, so the phantom reference to it, %s, was cleared and will be enqueued."), object,
            reference);
    }
}

static const char *name_others(const GcEvent *event) {
    GcTally user = event->others.user, library = event->others.library;
    const char *yours = text_format(_("%s more of yours (%s)"), text_number(user.objects), text_size(user.bytes));
    const char *theirs = text_format(P_("%s library object (%s)", "%s library objects (%s)", library.objects),
                                     text_number(library.objects), text_size(library.bytes));
    return user.objects && library.objects ? text_format(_("%s and %s"), theirs, yours) : user.objects ? yours : theirs;
}

static const char *explain_others(const GcEvent *event) {
    const char *others = name_others(event), *sentence;
    switch (event->phase) {
    case GC_PHASE_ROOTS: sentence = text_format(_("Other roots led to %s."), others); break;
    case GC_PHASE_CARDS: sentence = text_format(_("The dirty cards led to %s."), others); break;
    case GC_PHASE_FIELDS: sentence = text_format(_("The fields of the copies led to %s."), others); break;
    case GC_PHASE_MARK: return text_format(_("Marking also reached %s."), others);
    case GC_PHASE_REFERENCES: sentence = text_format(_("Objects that await finalize() also keep %s."), others); break;
    case GC_PHASE_COMPUTE_ADDRESSES: return text_format(_("New addresses were also given to %s."), others);
    case GC_PHASE_ADJUST_POINTERS:
        return _("Every other reference to an object that moves was given the new address too.");
    default: return text_format(_("The rest slid down too: %s."), others);
    }
    if (!event->others.promoted)
        return event->is_full ? sentence : join_sentences(sentence, _("All of that was copied to the survivor space."));
    return join_sentences(sentence, text_format(_("Of these, %s went to Old."), text_size(event->others.promoted)));
}

static const char *explain_garbage(const GcEvent *event) {
    if (!event->garbage.bytes)
        return _("Every object was reached: there is no garbage.");
    const char *size = text_size(event->garbage.bytes);
    if (event->is_full)
        return text_format(_("Marking is over. What has no mark, %s, is garbage (✗), even if it is part of a cycle."),
                           size);
    return text_format(_("All that was reached has moved out. The rest, %s, is garbage (✗), which the collector never "
                         "even looked at."),
                       size);
}

static const char *explain_threshold(const GcEvent *event) {
    uint64_t total = event->threshold.total, desired = event->threshold.desired;
    if (total > desired) {
        return text_format(_("Survivors up to age %1$u take %2$s, more than the target of %3$s. So the next collection "
                             "promotes from age %1$u."),
                           event->threshold.after, size_beside(total, desired), size_beside(desired, total));
    }
    return text_format(_("Survivors take %s, within the target of %s. So the tenuring threshold is its maximum, %u."),
                       text_size(total), text_size(desired), event->threshold.after);
}

static const char *explain_compaction(const Vm *vm, const GcEvent *event) {
    const char *object = name_object(&event->object);
    if (event->move.to == event->object.space) {
        return text_format(_("%s slid %s down in %s, closing the gap that garbage left."), object,
                           text_size((uint64_t)(event->object.ref - event->move.address) * 8),
                           describe_space(vm, event->move.to));
    }
    if (inspect_space(vm, event->move.to).kind != SPACE_KIND_OLD)
        return text_format(_("%s moved from %s to %s, as Old is full."), object,
                           describe_space(vm, event->object.space), describe_space(vm, event->move.to));
    return text_format(_("%s moved from %s to Old. A full collection takes no notice of age."), object,
                       describe_space(vm, event->object.space));
}

static const char *explain_resize(const GcEvent *event) {
    uint64_t before = event->resize.before, after = event->resize.after;
    const char *from = size_beside(before, after), *to = size_beside(after, before);
    if (!event->resize.is_old)
        return text_format(_("The young generation follows Old, from %s to %s."), from, to);
    return after > before ? text_format(_("Old grew from %s to %s: it aims to keep 40%% free."), from, to)
                          : text_format(_("Old shrank from %s to %s: more than 70%% of it was free."), from, to);
}

static const char *explain_end(const GcEvent *event) {
    if (event->end.outcome == GC_SKIPPED)
        return text_format(_("GC(%u) ends with nothing done."), event->id);
    if (event->end.outcome == GC_PROMOTION_FAILED)
        return text_format(_("GC(%u) has failed. Eden could not be emptied, so nothing was freed."), event->id);
    return text_format(_("GC(%u) is over. The heap held %s before it, and holds %s now."), event->id,
                       size_beside(event->end.before, event->end.after),
                       size_beside(event->end.after, event->end.before));
}

const char *explain_gc_done(const Vm *vm, const GcEvent *event) {
    const GcObject *object = &event->object;
    switch (event->kind) {
    case GC_BEGIN: return explain_begin(event);
    case GC_GUARANTEE_FAILED:
        return text_format(_("It is not safe: Old has room for %s, but %s is young, and it expects to promote %s."),
                           text_size(event->guarantee.old_available), text_size(event->guarantee.young_used),
                           text_size(event->guarantee.expected));
    case GC_ROOT: return join_sentences(explain_holding(vm, event), explain_root(event));
    case GC_CARD:
        return text_format(_("A card of Old is dirty (▚), so its 512 bytes are scanned. There, %s holds the "
                             "young object %s."),
                           name_source(vm, &event->source), name_object(object));
    case GC_MOVE: return join_sentences(explain_holding(vm, event), explain_move(vm, event));
    case GC_MARK: return join_sentences(explain_holding(vm, event), _("So it was marked as alive (✓)."));
    case GC_REFERENCE: return explain_reference_outcome(event);
    case GC_OTHERS: return explain_others(event);
    case GC_GARBAGE: return explain_garbage(event);
    case GC_SWAP:
        return text_format(_("Eden and %1$s were emptied at a stroke. The survivor spaces swap roles: %2$s is now "
                             "From, and %1$s is To."),
                           describe_space(vm, event->swap.to), describe_space(vm, event->swap.from));
    case GC_THRESHOLD: return explain_threshold(event);
    case GC_ADDRESS:
        return text_format(_("%s, at %s in %s, was given the next free address: %s in %s."), name_object(object),
                           name_address(vm, object->ref), describe_space(vm, object->space),
                           name_address(vm, event->move.address), describe_space(vm, event->move.to));
    case GC_ADJUST_POINTER:
        return join_sentences(explain_holding(vm, event),
                              text_format(_("That reference is changed from %s to the new address, %s."),
                                          name_address(vm, object->ref), name_address(vm, event->move.address)));
    case GC_COMPACT: return explain_compaction(vm, event);
    case GC_RESIZE: return explain_resize(event);
    default: return explain_end(event);
    }
}

/* ---- What comes next ---- */

/* Without the method or the class, so that the sentence fits one line. */
static const char *name_source_briefly(const Vm *vm, const GcSource *source) {
    const Field *field = inspect_source_field(source);
    const char *name = field && source->holder.is_class ? inspect_field(field).name : NULL;
    if (!source->holder.ref && source->root.kind == ROOT_LOCAL)
        name = inspect_local(vm, source->root.frame, source->root.index).name;
    return name ? text_format("`%s`", name) : name_source(vm, source);
}

static const char *explain_next_move(const Vm *vm, const GcEvent *next) {
    const char *object = name_object(&next->object), *source = name_source_briefly(vm, &next->source);
    if (next->move.reason == MOVE_SELF_FORWARDED)
        return text_format(_("%s, held by %s, will find no room."), object, source);
    return text_format(_("%s, held by %s, will go to %s."), object, source, describe_space(vm, next->move.to));
}

static const char *explain_next_others(GcPhase phase) {
    switch (phase) {
    case GC_PHASE_ROOTS: return _("The remaining roots will be summed up.");
    case GC_PHASE_CARDS: return _("The remaining dirty cards will be summed up.");
    case GC_PHASE_FIELDS: return _("The fields of the copies will be followed until none is left.");
    case GC_PHASE_MARK: return _("Marking will go on until all that can be reached has a mark.");
    case GC_PHASE_REFERENCES: return _("What awaits finalize() will be kept, with all that it holds.");
    case GC_PHASE_COMPUTE_ADDRESSES: return _("The remaining live objects will be given their addresses.");
    case GC_PHASE_ADJUST_POINTERS: return _("The remaining references will be updated.");
    default: return _("The remaining objects will slide down.");
    }
}

static const char *explain_next_event(const GcEvent *end) {
    if (end->end.is_followed)
        return _("A full collection will follow.");
    return end->cause == GC_ALLOCATION_FAILURE ? _("The allocation will be tried again.")
                                               : _("The program will go on.");
}

const char *explain_gc_next(const Vm *vm, const GcEvent *event, const GcEvent *next) {
    if (!next)
        return explain_next_event(event);
    const char *object = next->object.ref ? name_object(&next->object) : NULL;
    switch (next->kind) {
    case GC_GUARANTEE_FAILED: return _("First it asks whether Old could take what may be promoted.");
    case GC_ROOT: return text_format(_("The next root is %s."), name_source(vm, &next->source));
    case GC_CARD: return _("Of Old, only the dirty cards are searched for young objects.");
    case GC_MOVE: return explain_next_move(vm, next);
    case GC_MARK:
        return text_format(_("%s, held by %s, will be marked."), object, name_source_briefly(vm, &next->source));
    case GC_REFERENCE: return text_format(_("No strong path has led to %s so far. Its fate is decided next."), object);
    case GC_OTHERS: return explain_next_others(next->phase);
    case GC_GARBAGE: return _("Nothing more can be reached. Whatever is left is garbage.");
    case GC_SWAP: return _("Eden and From will be freed whole, by moving two pointers back.");
    case GC_THRESHOLD: return _("The ages of the survivors will decide the next tenuring threshold.");
    case GC_ADDRESS: return text_format(_("%s will be given a new address. Nothing moves yet."), object);
    case GC_ADJUST_POINTER: return text_format(_("A reference to %s will be changed to its new address."), object);
    case GC_COMPACT:
        return text_format(_("%s will move to its new address in %s."), object, describe_space(vm, next->move.to));
    case GC_RESIZE: return _("The heap will change its size.");
    default: return _("The collection will end.");
    }
}

/* ---- Allocation ---- */

const char *explain_gc_placement(const Vm *vm, SpaceId space, uint64_t size) {
    uint64_t threshold = inspect_generations(vm).pretenure_threshold,
             eden = inspect_space(vm, inspect_find_space(vm, SPACE_KIND_EDEN)).capacity;
    if (inspect_space(vm, space).kind == SPACE_KIND_EDEN)
        return NULL;
    if (space == SPACE_FRAME)
        return _("It skipped Eden: it does not escape this hot method.");
    if (threshold && size >= threshold)
        return text_format(_("It skipped Eden: PretenureSizeThreshold is %s."), text_size(threshold));
    if (size > eden)
        return text_format(_("It skipped Eden, which could hold only %s even if empty."), size_beside(eden, size));
    return _("It skipped Eden, in which no collection can make room.");
}
