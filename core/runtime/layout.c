/* Field offsets, by HotSpot's rules. Inherited fields keep their offsets. A class then allocates its primitives,
 * largest first, and its references, each in the smallest gap that fits, or else at the end. @Contended fields come
 * last, with padding around each group. FieldLayoutRules has what differs between releases. */
#include "classfile/descriptor.h"
#include "runtime/loader.h"

typedef struct Gap {
    uint32_t offset, size;
} Gap;

typedef struct Layout {
    Gap *gaps;
    uint32_t gap_count, end;
    bool appends_only; /* the gaps are not filled */
    uint32_t fields_end;
    bool ends_with_reference;
} Layout;

/* A field that needs an offset. Fields with the same `group` are allocated together. */
typedef struct FieldRequest {
    uint32_t *offset;
    uint32_t size; /* 0 for a reference */
    uint32_t group;
} FieldRequest;

typedef struct FieldRequests {
    FieldRequest *items;
    uint32_t count;
} FieldRequests;

/* The group of a @Contended field is the constant pool index of its tag, or ANONYMOUS_GROUP plus the field's index. */
enum : uint32_t { REGULAR_GROUP = 0, ANONYMOUS_GROUP = 1 << 16, STATIC_GROUP = UINT32_MAX };

static const struct {
    const char *class_name;
    Strength strength;
} reference_classes[] = {
    {"java/lang/ref/SoftReference", STRENGTH_SOFT},
    {"java/lang/ref/WeakReference", STRENGTH_WEAK},
    {"java/lang/ref/FinalReference", STRENGTH_FINAL},
    {"java/lang/ref/PhantomReference", STRENGTH_PHANTOM},
};

/* ---- Allocating offsets ---- */

static Layout create_layout(Vm *vm, uint32_t gap_capacity, uint32_t end) {
    return (Layout){.gaps = host_scratch(vm->host, (gap_capacity + 1) * sizeof(Gap)), .end = end, .fields_end = end};
}

static void add_gap(Layout *layout, uint32_t start, uint32_t end) {
    if (start < end)
        layout->gaps[layout->gap_count++] = (Gap){start, end - start};
}

static Gap *find_smallest_gap(const Layout *layout, uint32_t size) {
    Gap *best = nullptr;
    for (Gap *gap = layout->gaps; gap < layout->gaps + layout->gap_count; gap++) {
        bool fits = align_up(gap->offset, size) + size <= gap->offset + gap->size;
        if (fits && (!best || gap->size < best->size || (gap->size == best->size && gap->offset > best->offset)))
            best = gap;
    }
    return best;
}

static void allocate_field(Layout *layout, FieldRequest request) {
    uint32_t size = request.size ? request.size : sizeof(Ref);
    Gap *best = layout->appends_only ? nullptr : find_smallest_gap(layout, size);
    Gap taken = best ? *best : (Gap){layout->end, 0};
    uint32_t offset = *request.offset = (uint32_t)align_up(taken.offset, size);
    if (best) {
        *best = layout->gaps[--layout->gap_count];
    } else {
        layout->fields_end = layout->end = offset + size;
        layout->ends_with_reference = request.size == 0;
    }
    add_gap(layout, taken.offset, offset);
    add_gap(layout, offset + size, taken.offset + taken.size);
}

static void allocate_group(Layout *layout, FieldRequests requests, uint32_t group, bool references_first) {
    static constexpr uint8_t sizes[] = {0, 8, 4, 2, 1, 0};
    for (const uint8_t *size = sizes + !references_first, *end = size + 5; size < end; size++) {
        for (uint32_t i = 0; i < requests.count; i++) {
            if (requests.items[i].group == group && requests.items[i].size == *size)
                allocate_field(layout, requests.items[i]);
        }
    }
}

static FieldRequest create_request(uint32_t *offset, char type_letter, uint32_t group) {
    uint32_t size = descriptor_is_reference(type_letter) ? 0 : (uint32_t)descriptor_size(type_letter);
    return (FieldRequest){offset, size, group};
}

/* ---- @Contended ---- */

/* The element-value pairs of the @Contended among `attributes`; no data if there is none, or if it has no effect. */
static Bytes find_contended_annotation(const Vm *vm, const Class *type, Attributes attributes) {
    if (!attributes.count || !vm->options->enable_contended ||
        (vm->options->restrict_contended && !type->loader->is_library))
        return (Bytes){};
    return classfile_find_annotation(type->file, attributes, vm->profile->field_layout.contended_annotation);
}

static uint32_t get_field_group(const Vm *vm, Class *type, uint32_t index) {
    const FieldInfo *field = &type->file->fields[index];
    Bytes pairs = find_contended_annotation(vm, type, field->attributes);
    type->has_contended |= pairs.data != nullptr;
    if (field->access & ACC_STATIC)
        return STATIC_GROUP;
    if (!pairs.data)
        return REGULAR_GROUP;
    /* JVMS 4.7.16: a count of 1, the name `value`, the tag 's' and the index of the string. */
    bool has_tag = pairs.size >= 7 && read_u2(pairs.data) == 1 && pairs.data[4] == 's';
    uint16_t tag = has_tag ? read_u2(pairs.data + 5) : 0;
    bool is_named = constant_tag(type->file, tag) == CONSTANT_UTF8 && *constant_text(type->file, tag);
    return is_named ? tag : ANONYMOUS_GROUP + index;
}

static void add_contended_padding(const Vm *vm, Layout *layout) {
    layout->end += (uint32_t)vm->options->contended_padding_width;
    layout->appends_only = true;
}

/* Allocates the groups in the order of their first fields. Returns whether there was any. */
static bool allocate_contended_groups(const Vm *vm, Layout *layout, FieldRequests requests) {
    bool has_groups = false;
    for (const FieldRequest *request = requests.items; request < requests.items + requests.count; request++) {
        if (request->group == REGULAR_GROUP || request->group == STATIC_GROUP || *request->offset)
            continue;
        add_contended_padding(vm, layout);
        allocate_group(layout, requests, request->group, false);
        has_groups = true;
    }
    return has_groups;
}

/* ---- Instances ---- */

/* A subclass of a class with @Contended anywhere starts after padding, and fills none of the inherited gaps. */
static Layout inherit_layout(Vm *vm, const Class *super, uint32_t field_count) {
    if (!super)
        return create_layout(vm, field_count, INSTANCE_HEADER);
    Layout layout = create_layout(vm, super->gap_count + field_count, super->fields_end);
    layout.ends_with_reference = super->ends_with_reference;
    if (super->has_contended) {
        add_contended_padding(vm, &layout);
        layout.appends_only = super->fields_end > INSTANCE_HEADER;
    } else {
        for (uint32_t i = 0; i < super->gap_count; i++)
            layout.gaps[layout.gap_count++] = super->gaps[i];
    }
    return layout;
}

static void create_fields(Class *type, InjectedFields own) {
    MetaspaceArena *metaspace = &type->loader->metaspace;
    type->fields = metaspace_arena_allocate(metaspace, (type->file->field_count + own.count) * sizeof(Field));
    for (uint32_t i = 0; i < type->file->field_count; i++) {
        const FieldInfo *info = &type->file->fields[i];
        type->fields[type->field_count++] = (Field){type, info->name, info->descriptor, info, .access = info->access};
    }
    for (uint32_t i = 0; i < own.count; i++) {
        const char *name = own.items[i].name, *descriptor = own.items[i].descriptor;
        type->fields[type->field_count++] = (Field){
            .owner = type,
            .name = metaspace_arena_copy_text(metaspace, name, strlen(name)),
            .descriptor = metaspace_arena_copy_text(metaspace, descriptor, strlen(descriptor)),
            .access = ACC_PRIVATE,
        };
    }
}

/* Puts this VM's own fields in the bytes of HotSpot's `injected` ones, or else at the end, so that they move no other.
 * The two addresses that HotSpot injects into a Class object are taken by the members of Mirror. */
static void allocate_own_fields(Vm *vm, Class *type, Layout *layout, FieldRequests injected) {
    Layout unused = create_layout(vm, injected.count + type->field_count, layout->end);
    for (const FieldRequest *request = injected.items; request < injected.items + injected.count; request++) {
        if (type->layout.kind != LAYOUT_MIRROR || request->size != 8)
            add_gap(&unused, *request->offset, *request->offset + (request->size ? request->size : 4));
    }
    for (Field *field = type->fields + type->file->field_count; field < type->fields + type->field_count; field++)
        allocate_field(&unused, create_request(&field->offset, *field->descriptor, REGULAR_GROUP));
    if (unused.end > layout->end)
        layout->fields_end = layout->end = unused.end;
}

/* Fills in `type->words` and `type->layout.references`, which the collector and Unsafe use. */
static void classify_words(Class *type) {
    MetaspaceArena *metaspace = &type->loader->metaspace;
    uint8_t *word_kinds = metaspace_arena_allocate(metaspace, type->layout.size / 4);
    uint32_t reference_count = 0;
    if (type->super) {
        memcpy(word_kinds, type->super->word_kinds, align_up(type->super->fields_end, 4) / 4);
        reference_count = type->super->layout.reference_count;
    }
    memset(word_kinds, WORD_PRIVATE, INSTANCE_HEADER / 4);
    if (type->layout.kind == LAYOUT_MIRROR)
        memset(word_kinds + offsetof(Mirror, size) / 4, WORD_PRIVATE, (sizeof(Mirror) - offsetof(Mirror, size)) / 4);
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->access & ACC_STATIC)
            continue;
        if (descriptor_is_reference(*field->descriptor)) {
            word_kinds[field->offset / 4] = WORD_REFERENCE;
            reference_count++;
        } else if (!field->info) {
            memset(word_kinds + field->offset / 4, WORD_PRIVATE, (size_t)descriptor_size(*field->descriptor) / 4);
        }
    }
    uint32_t *references = metaspace_arena_allocate(metaspace, reference_count * sizeof(uint32_t));
    for (uint32_t word = 0; word < type->layout.size / 4; word++) {
        if (word_kinds[word] == WORD_REFERENCE)
            references[type->layout.reference_count++] = word * 4;
    }
    type->layout.references = references;
    type->word_kinds = word_kinds;
}

static void choose_kind(Class *type) {
    type->layout.strength = type->super ? type->super->layout.strength : STRENGTH_STRONG;
    for (size_t i = 0; !type->loader->object && i < sizeof reference_classes / sizeof reference_classes[0]; i++) {
        if (strcmp(type->name, reference_classes[i].class_name) == 0)
            type->layout.strength = (uint8_t)reference_classes[i].strength;
    }
    type->layout.kind = type->layout.strength != STRENGTH_STRONG ? LAYOUT_REFERENCE : LAYOUT_INSTANCE;
    if (!type->loader->object && strcmp(type->name, "java/lang/Class") == 0)
        type->layout.kind = LAYOUT_MIRROR;
}

void layout_fields(Vm *vm, Class *type) {
    const FieldLayoutRules *rules = &vm->profile->field_layout;
    InjectedFields injected = rules->find_injected_fields(vm->profile, type, INJECTED_BY_HOTSPOT);
    create_fields(type, rules->find_injected_fields(vm->profile, type, INJECTED_BY_JVMSCOPE));
    choose_kind(type);

    uint32_t declared_count = type->file->field_count, injected_offsets[MAX_INJECTED_FIELDS];
    FieldRequests requests = {host_scratch(vm->host, (declared_count + injected.count) * sizeof(FieldRequest)), 0};
    for (Field *field = type->fields; field < type->fields + declared_count; field++) {
        uint32_t group = get_field_group(vm, type, requests.count);
        requests.items[requests.count++] = create_request(&field->offset, *field->descriptor, group);
    }
    for (uint32_t i = 0; i < injected.count; i++)
        requests.items[requests.count++] =
            create_request(&injected_offsets[i], *injected.items[i].descriptor, REGULAR_GROUP);

    Layout layout = inherit_layout(vm, type->super, requests.count);
    bool is_contended = find_contended_annotation(vm, type, type->file->attributes).data;
    type->has_contended |= is_contended || (type->super && type->super->has_contended);
    if (is_contended)
        add_contended_padding(vm, &layout);
    allocate_group(&layout, requests, REGULAR_GROUP, rules->groups_references && layout.ends_with_reference);
    if (allocate_contended_groups(vm, &layout, requests) || is_contended)
        add_contended_padding(vm, &layout);
    allocate_own_fields(vm, type, &layout, (FieldRequests){requests.items + declared_count, injected.count});

    size_t gap_bytes = layout.gap_count * sizeof(Gap);
    type->gaps = memcpy(metaspace_arena_allocate(&type->loader->metaspace, gap_bytes), layout.gaps, gap_bytes);
    type->gap_count = layout.gap_count;
    type->fields_end = layout.fields_end;
    type->ends_with_reference = layout.ends_with_reference;
    type->layout.size = (uint32_t)align_up(layout.end, 8);
    classify_words(type);
}

/* ---- Statics ---- */

void layout_statics(Vm *vm, Class *type) {
    FieldRequests requests = {host_scratch(vm->host, type->field_count * sizeof(FieldRequest)), 0};
    for (Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->access & ACC_STATIC) {
            requests.items[requests.count++] = create_request(&field->offset, *field->descriptor, STATIC_GROUP);
            type->static_references += descriptor_is_reference(*field->descriptor);
        }
    }
    Layout layout = create_layout(vm, requests.count, vm->state->class_class->layout.size);
    layout.appends_only = true;
    allocate_group(&layout, requests, STATIC_GROUP, true);
    type->mirror_size = (uint32_t)align_up(layout.end, 8);
}
