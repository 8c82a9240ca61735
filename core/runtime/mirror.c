/* Class objects, and the classes that have no class file: primitive types and arrays (JVMS 5.3.3). */
#include "classfile/descriptor.h"
#include "runtime/inner_classes.h"
#include "runtime/loader.h"
#include "runtime/module.h"
#include "runtime/no_abort_scope.h"
#include "runtime/objects.h"

static void put_if_any(Vm *vm, Ref mirror, WellKnownField id, Slot value) {
    const Field *field = well_known_field_if_any(vm, id);
    if (field)
        access_store(vm->heap, object_address(vm, mirror, field->offset), *field->descriptor, value);
}

/* HotSpot assigns each ConstantValue when it loads the class. JVMS 5.5 asks for it only at initialisation. */
static void assign_constant_values(Vm *vm, const Class *type, Ref mirror) {
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        uint16_t index = field->info && (field->access & ACC_STATIC) ? field->info->constant_value : 0;
        if (!index)
            continue;
        Slot value = type->file->tags[index] == CONSTANT_STRING
                         ? slot_ref(string_intern_text(vm, constant_name(type->file, index)))
                         : type->file->constants[index].value;
        access_store(vm->heap, object_address(vm, mirror, field->offset), *field->descriptor, value);
    }
}

void class_create_mirror(Vm *vm, Class *type, const Definition *definition) {
    layout_statics(vm, type);
    Ref ref = object_new_mirror(vm, type->mirror_size);
    Mirror *mirror = (Mirror *)object_at(vm->arena, ref);
    mirror->mirrored = (uint32_t)arena_offset(vm->arena, type);
    mirror->static_references = type->static_references;
    /* class_load_first does this for the classes that are loaded before a String can be made. */
    if (vm->state->string_value)
        assign_constant_values(vm, type, ref);
    type->mirror = loader_handle(type->loader, ref);
    if (vm->options->model == MODEL_JDK6 && type->loader->object) {
        type->loader->class_objects += type->mirror_size;
        vm->state->metaspace.class_objects += type->mirror_size;
    }

    put_if_any(vm, ref, WK_Class_classLoader, slot_ref(loader_object(type->loader)));
    put_if_any(vm, ref, WK_Class_module, slot_ref(module_of_class(vm, type)));
    if (type->component)
        put_if_any(vm, ref, WK_Class_componentType, slot_ref(class_mirror(type->component)));
    if (definition && definition->loader->object) {
        Slot domain = slot_ref(definition->protection_domain);
        put_if_any(vm, ref, WK_Class_vm_protection_domain, domain);
        put_if_any(vm, ref, WK_Class_protectionDomain, domain);
    }
    if (definition)
        put_if_any(vm, ref, WK_Class_classData, slot_ref(definition->class_data));
    if (well_known_field_if_any(vm, WK_Class_modifiers)) {
        put_if_any(vm, ref, WK_Class_modifiers, slot_int(class_modifiers(type)));
        put_if_any(vm, ref, WK_Class_primitive, slot_int(type->primitive != 0));
    }
}

static Class *new_class(Loader *loader, const char *name, uint16_t access, Class *super) {
    Class *type = metaspace_arena_allocate(&loader->metaspace, sizeof *type);
    *type = (Class){
        .layout.group = &loader->group,
        .name = metaspace_arena_copy_text(&loader->metaspace, name, strlen(name)),
        .loader = loader,
        .access = access | ACC_FINAL | ACC_ABSTRACT,
        .is_trusted = true,
        .is_library = true,
        .stage = CLASS_INITIALIZED,
        .super = super,
        .supers = metaspace_arena_allocate(&loader->metaspace, 2 * sizeof(Class *)),
        .depth = super != NULL,
    };
    type->supers[0] = super;
    type->supers[type->depth] = type;
    return type;
}

static void publish(Vm *vm, Class *type) {
    class_create_mirror(vm, type, NULL);
    NO_ABORT_SCOPE(vm->host);
    type->next = type->loader->classes;
    type->loader->classes = type;
}

Class *class_create_array(Vm *vm, Class *component) {
    if (component->loader->object && !metadata_has_capacity(vm->host->metadata))
        metaspace_ensure_capacity(vm);
    Class *cloneable = well_known_class(vm, WK_Cloneable), *serializable = well_known_class(vm, WK_Serializable);
    const char *name = component->primitive   ? host_format(vm->host, "[%c", component->primitive)
                       : component->component ? host_format(vm->host, "[%s", component->name)
                                              : host_format(vm->host, "[L%s;", component->name);
    Class *type = new_class(component->loader, name, component->access & ACC_PUBLIC, vm->state->object_class);
    type->component = component;
    type->layout.kind = component->primitive ? LAYOUT_PRIMITIVE_ARRAY : LAYOUT_REFERENCE_ARRAY;
    type->layout.element_shift = (uint8_t)__builtin_ctz((unsigned)descriptor_size(name[1]));
    type->interface_count = 2;
    type->interfaces = metaspace_arena_allocate(&type->loader->metaspace, 2 * sizeof(Class *));
    type->interfaces[0] = cloneable;
    type->interfaces[1] = serializable;
    dispatch_build_tables(vm, type);
    publish(vm, type);
    NO_ABORT_SCOPE(vm->host);
    metaspace_record_loading(vm, type);
    component->array_class = type;
    return type;
}

void class_load_first(Vm *vm) {
    VmState *vm_state = vm->state;
    vm_state->object_class = class_load(vm, vm_state->boot_loader, "java/lang/Object");
    vm_state->class_class = class_load(vm, vm_state->boot_loader, "java/lang/Class");
    for (Class *type = vm_state->boot_loader->classes; type; type = type->next)
        class_create_mirror(vm, type, NULL);
    for (const char *letter = "ZBCSIJFDV"; *letter; letter++) {
        Class *type = new_class(vm_state->boot_loader, descriptor_primitive_name(*letter), ACC_PUBLIC, NULL);
        type->primitive = *letter;
        publish(vm, type);
        vm_state->primitives[*letter - 'A'] = type;
    }
    vm_state->string_class = class_load(vm, vm_state->boot_loader, "java/lang/String");
    vm_state->string_value = well_known_field(vm, WK_String_value)->offset;
    vm_state->string_coder = well_known_field(vm, WK_String_coder)->offset;
    for (const Class *type = vm_state->boot_loader->classes; type; type = type->next)
        assign_constant_values(vm, type, class_mirror(type));
    for (const char *const *text = vm->profile->interned_strings; *text; text++)
        loader_handle(vm_state->boot_loader, string_intern_text(vm, *text));

    Field *referent = well_known_field(vm, WK_Reference_referent);
    referent->is_referent = true;
    vm->heap->references = (ReferenceLayout){
        .referent = referent->offset,
        .next = well_known_field(vm, WK_Reference_next)->offset,
        .discovered = well_known_field(vm, WK_Reference_discovered)->offset,
        .timestamp = well_known_field(vm, WK_SoftReference_timestamp)->offset,
        .soft_mirror = well_known_class(vm, WK_SoftReference)->mirror,
        .soft_clock = well_known_field(vm, WK_SoftReference_clock)->offset,
    };
}
