/* The search has the collector's rules: the same roots, and a loader's classes live as long as it does. */
#include <assert.h>

#include "gc/collector.h"
#include "host/memory.h"
#include "inspect/slots.h"

#define NO_PARENT UINT32_MAX

/* Each stage begins when all that the earlier ones lead to has been visited. */
typedef enum Stage {
    STAGE_START,
    STAGE_USER,    /* the variables and statics of the user's code */
    STAGE_PROGRAM, /* the other roots that a program can name: threads, the library's frames, classes, JNI globals */
    STAGE_STRONG,  /* the VM's own bookkeeping, see is_internal_root, and the links of the pending list */
    STAGE_SOFT,
    STAGE_WEAK,
    STAGE_FINAL,
    STAGE_PHANTOM,
    STAGE_DONE
} Stage;

static_assert(STAGE_PHANTOM - STAGE_STRONG == STRENGTH_PHANTOM && (int)STRENGTH_PHANTOM == (int)REACH_PHANTOM,
              "stages, strengths and reaches are in one order");

typedef struct Visit {
    Ref object;
    uint32_t parent;       /* the index of the visit that led here */
    uint32_t source_index; /* the offset in the parent, in Refs, or 0 for an edge of the VM's; with no parent, the
                              root's index */
} Visit;

struct Reachability {
    const Vm *vm;
    size_t budget;
    Stage stage;
    Ref first;      /* the lowest in the heap */
    uint64_t *seen; /* a bit for each Ref from there on */
    uint64_t *weak; /* the same, set for those that were first seen through a referent */

    Visit *visits;
    size_t count, capacity, expanded;
    size_t starts[STAGE_DONE + 1]; /* the first visit of each stage that has begun */
    uint32_t holder;               /* the visit whose references are being followed */
    const Ref *deferred_link;      /* its Reference.discovered field before STAGE_STRONG, or NULL */

    uint32_t *references; /* the visits to objects whose referents wait for a later stage */
    size_t reference_count, reference_capacity;

    Root *roots;
    size_t root_count, root_capacity;
    PathLink *links;
    size_t link_capacity;
};

static bool has_bit(const Reachability *search, const uint64_t *bits, Ref object) {
    return bits[(object - search->first) >> 6] >> ((object - search->first) & 63) & 1;
}

static bool add_visit(Reachability *search, Ref object, uint32_t parent, uint32_t source_index) {
    object = heap_follow(search->vm->heap, object);
    if (!object || search->count == search->budget || has_bit(search, search->seen, object))
        return false;
    Ref bit = object - search->first;
    search->seen[bit >> 6] |= UINT64_C(1) << (bit & 63);
    if (search->stage > STAGE_STRONG)
        search->weak[bit >> 6] |= UINT64_C(1) << (bit & 63);
    search->visits = memory_reserve(search->visits, &search->capacity, search->count + 1, sizeof(Visit));
    search->visits[search->count++] = (Visit){object, parent, source_index};
    return true;
}

/* The pending list, and the frames of the VM procedures and of its system threads, such as the Reference Handler.
 */
static bool is_internal_root(const Root *root) {
    if (root->frame)
        return root->thread->is_system || root->frame->method->flags & METHOD_VM_PROCEDURE;
    return root->kind == ROOT_VM && root->index == ROOT_PENDING_LIST;
}

static void visit_root(void *context, Ref *slot_address, const Root *root) {
    Reachability *search = context;
    if (search->stage == STAGE_USER && root->frame && !(root->frame->method->flags & METHOD_USER))
        return;
    if (search->stage == STAGE_USER && root->kind != ROOT_LOCAL && root->kind != ROOT_OPERAND)
        return;
    if (search->stage == STAGE_PROGRAM && is_internal_root(root))
        return;
    if (add_visit(search, *slot_address, NO_PARENT, (uint32_t)search->root_count)) {
        search->roots = memory_reserve(search->roots, &search->root_capacity, search->root_count + 1, sizeof(Root));
        search->roots[search->root_count++] = *root;
    }
}

static void visit_slot(void *context, Object *holder, Ref *slot_address) {
    Reachability *search = context;
    if (*slot_address && search->count < search->budget && slot_address != search->deferred_link)
        add_visit(search, *slot_address, search->holder, (uint32_t)(slot_address - (Ref *)holder));
}

static void visit_handle(void *context, Ref *slot_address, const Root *root) {
    (void)root;
    Reachability *search = context;
    add_visit(search, *slot_address, search->holder, 0);
}

static void expand(Reachability *search, uint32_t index) {
    const Vm *vm = search->vm;
    Ref ref = search->visits[index].object;
    Object *object = object_at(vm->arena, ref);
    const ObjectLayout *layout = object_get_layout(vm->arena, object);
    bool hides_referent = layout->kind == LAYOUT_REFERENCE && (int)search->stage < STAGE_STRONG + layout->strength;
    search->holder = index;
    bool defers_link = hides_referent && search->stage < STAGE_STRONG;
    search->deferred_link = defers_link ? (Ref *)((char *)object + vm->heap->references.discovered) : nullptr;
    object_iterate(vm->arena, object, hides_referent ? vm->heap->references.referent : 0, visit_slot, search);
    if (search->stage == STAGE_USER)
        return;
    if (hides_referent) {
        search->references = memory_reserve(search->references, &search->reference_capacity,
                                            search->reference_count + 1, sizeof(uint32_t));
        search->references[search->reference_count++] = index;
    }
    if (layout->group->owner)
        add_visit(search, *layout->group->owner, index, 0);
    for (HandleGroup *group = vm->heap->groups; group; group = group->next) {
        if (group->owner && inspect_load_ref(vm, group->owner) == ref)
            handle_group_visit(group, visit_handle, search);
    }
}

/* The classes of the loader of the main class are never unloaded, so their statics are as good as roots. */
static void add_user_statics(Reachability *search) {
    const Class *main_class = search->vm->state->main_class;
    search->roots = memory_reserve(search->roots, &search->root_capacity, search->root_count + 1, sizeof(Root));
    search->roots[search->root_count++] = (Root){.kind = ROOT_CLASS};
    for (const Class *type = main_class ? main_class->loader->classes : NULL; type; type = type->next) {
        if (type->is_user && type->static_references > 0)
            add_visit(search, inspect_load_ref(search->vm, type->mirror), NO_PARENT, (uint32_t)search->root_count - 1);
    }
}

/* Those that are still too weak put themselves back on the list. */
static void follow_referents(Reachability *search) {
    size_t count = search->reference_count;
    search->reference_count = 0;
    for (size_t i = 0; i < count; i++)
        expand(search, search->references[i]);
}

/* A later stage follows references that an earlier one passed over. */
static void begin_next_stage(Reachability *search) {
    search->stage++;
    search->starts[search->stage] = search->count;
    if (search->stage > STAGE_PROGRAM)
        follow_referents(search);
    else
        search->expanded = 0;
    if (search->stage <= STAGE_STRONG)
        vm_visit_roots((Vm *)search->vm, visit_root, search);
    if (search->stage == STAGE_USER)
        add_user_statics(search);
    if (search->stage == STAGE_PROGRAM || search->stage == STAGE_STRONG)
        heap_visit_handles(search->vm->heap, true, visit_root, search);
}

Reachability *reachability_create(const Vm *vm, size_t budget) {
    Reachability *search = memory_or_abort(calloc(1, sizeof *search));
    search->vm = vm;
    search->budget = budget;
    search->first = object_ref(vm->arena, vm->heap->stack_objects.bottom);
    size_t word_count =
        (object_ref(vm->arena, vm->heap->spaces[vm->heap->space_count - 1].end) - search->first) / 64 + 1;
    search->seen = memory_or_abort(calloc(2 * word_count, sizeof(uint64_t)));
    search->weak = search->seen + word_count;
    return search;
}

void reachability_destroy(Reachability *search) {
    free(search->seen);
    free(search->visits);
    free(search->references);
    free(search->roots);
    free(search->links);
    free(search);
}

static uint32_t visit_of(const Reachability *search, Ref object) {
    uint32_t at = (uint32_t)search->count - 1;
    while (search->visits[at].object != object)
        at--;
    return at;
}

Reach reachability_of(Reachability *search, Ref object) {
    while (!has_bit(search, search->seen, object)) {
        if (search->count == search->budget)
            return REACH_UNKNOWN;
        if (search->stage == STAGE_DONE)
            return REACH_NONE;
        if (search->expanded < search->count)
            expand(search, (uint32_t)search->expanded++);
        else
            begin_next_stage(search);
    }
    if (!has_bit(search, search->weak, object))
        return REACH_STRONG;
    Stage stage = search->stage;
    for (uint32_t at = visit_of(search, object); at < search->starts[stage];)
        stage--;
    return (Reach)(stage - STAGE_STRONG);
}

static PathLink link_of(const Reachability *search, Visit visit) {
    PathLink link = {visit.object, NULL, -1};
    if (visit.parent == NO_PARENT || visit.source_index == 0)
        return link;
    Ref holder = search->visits[visit.parent].object;
    if (object_class(search->vm, holder)->component)
        link.index = (int32_t)(visit.source_index - ARRAY_HEADER / sizeof(Ref));
    else
        link.field = object_field_at(search->vm, holder, visit.source_index * (uint32_t)sizeof(Ref));
    return link;
}

Path reachability_path(Reachability *search, Ref object) {
    Path path = {0};
    if (reachability_of(search, object) >= REACH_NONE)
        return path;
    uint32_t last = visit_of(search, object);
    for (uint32_t at = last; at != NO_PARENT; at = search->visits[at].parent)
        path.length++;
    path.links = search->links = memory_reserve(search->links, &search->link_capacity, path.length, sizeof(PathLink));
    size_t link_index = path.length;
    for (uint32_t at = last; at != NO_PARENT; at = search->visits[at].parent) {
        path.links[--link_index] = link_of(search, search->visits[at]);
        if (link_index == 0)
            path.root = search->roots[search->visits[at].source_index];
    }
    return path;
}
