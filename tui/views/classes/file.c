/* The Class file panel: every byte of the file, beside what it means. */
#include "views/classes/classes.h"

#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/session.h"
#include "debugger/window/follow.h"
#include "views/frames/frames.h"

#define NAME_COLUMNS 24
#define FIRST_MAJOR_VERSION 44

typedef struct Listing {
    const Scene *scene;
    RowBuffer *buffer;
    const Class *type;
    Bytes file;
    uint32_t per_row;
    CodeLocation location;
} Listing;

static const char *flags_text(uint32_t flags, char holder) {
    static const struct {
        uint16_t bit;
        const char *holders, *word;
    } words[] = {
        {ACC_PUBLIC, "cfm", "public"},
        {ACC_PRIVATE, "fm", "private"},
        {ACC_PROTECTED, "fm", "protected"},
        {ACC_STATIC, "fm", "static"},
        {ACC_FINAL, "cfm", "final"},
        {ACC_SUPER, "c", "super"},
        {ACC_SYNCHRONIZED, "m", "synchronized"},
        {ACC_VOLATILE, "f", "volatile"},
        {ACC_BRIDGE, "m", "bridge"},
        {ACC_TRANSIENT, "f", "transient"},
        {ACC_VARARGS, "m", "varargs"},
        {ACC_NATIVE, "m", "native"},
        {ACC_INTERFACE, "c", "interface"},
        {ACC_ABSTRACT, "cm", "abstract"},
        {ACC_STRICT, "m", "strict"},
        {ACC_SYNTHETIC, "cfm", "synthetic"},
        {ACC_ANNOTATION, "c", "annotation"},
        {ACC_ENUM, "cf", "enum"},
    };
    const char *text = "";
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (flags & words[i].bit && strchr(words[i].holders, holder))
            text = text_format("%s%s ", text, words[i].word);
    return *text ? text : "0";
}

static void add_instruction(const Listing *listing, Line *row, const FilePart *part, bool is_next) {
    Instruction at = bytecode_decode(listing->file.data + part->offset - part->value, part->value);
    line_format(row, STYLE_QUIET, "%u ", at.pc);
    line_add(row, is_next ? STYLE_CURRENT : STYLE_TITLE, opcode_info(at.op)->name);
    describe_operands(row, listing->scene->run->vm, part->method, &at);
}

static void add_meaning(const Listing *listing, Line *row, const FilePart *part) {
    const Vm *vm = listing->scene->run->vm;
    int end = row->width - part->depth + NAME_COLUMNS;
    if (part->meaning == PART_ENTRY)
        line_format(row, STYLE_METASPACE, "cp%u %s ", part->value,
                    inspect_constant(vm, listing->type, part->value).tag_name);
    else
        line_format(row, part->depth ? STYLE_QUIET : STYLE_TITLE, "%s ", part->name);
    line_pad(row, end);
    switch (part->meaning) {
    case PART_MAGIC: line_add(row, STYLE_PLAIN, _("every class file starts so")); break;
    case PART_VERSION:
        line_format(row, STYLE_PLAIN, "%u: Java %s%u", part->value, part->value < 49 ? "1." : "",
                    part->value - FIRST_MAJOR_VERSION);
        break;
    case PART_FLAGS: line_add(row, STYLE_KEYWORD, flags_text(part->value, part->holder)); break;
    case PART_ENTRY: line_add(row, STYLE_PLAIN, classes_entry_text(vm, listing->type, part->value, true)); break;
    case PART_INDEX:
        if (part->size > 0)
            line_format(row, STYLE_METASPACE, "cp%u ", part->value);
        line_add(row, part->size ? STYLE_PLAIN : STYLE_TITLE, describe_constant(vm, listing->type, part->value));
        break;
    case PART_BYTES: line_add(row, STYLE_QUIET, text_size(part->size)); break;
    default: line_format(row, STYLE_PLAIN, "%u", part->value);
    }
}

static void add_part(void *context, const FilePart *part) {
    const Listing *listing = context;
    RowBuffer *buffer = listing->buffer;
    bool is_next = part->meaning == PART_CODE && listing->location.is_running &&
                   part->method == listing->location.method && part->value == listing->location.pc;
    bool is_folded = part->size > listing->per_row && listing->scene->view_state->zoomed != &file_panel;
    uint32_t size = is_folded ? listing->per_row - 1 : part->size;
    for (uint32_t done = 0; done == 0 || done < size; done += listing->per_row) {
        Line *row = row_buffer_add_row(buffer);
        if (done == 0 && part->size > 0)
            row_buffer_add_region(buffer, (Target){TARGET_ITEM, .index = part->offset});
        if (done == 0 && is_next && listing->scene->run->position.name.step > 0)
            row_buffer_set_anchor(buffer);
        if (!row)
            continue;
        line_add(row, STYLE_KEY, is_next && done == 0 ? "▶" : " ");
        line_add(row, STYLE_QUIET, part->size ? text_format("%04X ", part->offset + done) : "     ");
        int end = row->width + 3 * (int)listing->per_row;
        for (uint32_t i = done; i < size && i < done + listing->per_row; i++) {
            bool leads = i == 0 && (part->meaning == PART_ENTRY || part->meaning == PART_CODE);
            line_format(row, leads || part->meaning == PART_MAGIC ? STYLE_KEY : STYLE_PLAIN, "%02X ",
                        listing->file.data[part->offset + i]);
        }
        line_add(row, STYLE_QUIET, is_folded ? "…" : "");
        line_pad(row, end + part->depth);
        if (done == 0 && part->meaning == PART_CODE)
            add_instruction(listing, row, part, is_next);
        else if (done == 0)
            add_meaning(listing, row, part);
    }
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    const Class *type = classes_subject_for(scene, buffer);
    if (type)
        classes_walk_file(scene->run->vm, type, add_part,
                          &(Listing){scene, buffer, type, inspect_class(scene->run->vm, type).file,
                                     buffer->width >= 100 ? 12 : 6, frames_get_location(scene)});
}

static void title(const Scene *scene, Line *line) {
    const Class *type = classes_subject(scene);
    classes_title(scene, line, C_("page", "Class file"));
    if (type)
        line_format(line, STYLE_QUIET, _(" · %s bytes"), text_number(inspect_class(scene->run->vm, type).file.size));
}

typedef struct Lookup {
    uint32_t offset;
    FilePart found;
    uint32_t requested_entry, entry_offset;
} Lookup;

static void look_up(void *context, const FilePart *part) {
    Lookup *lookup = context;
    if (part->offset == lookup->offset && part->size > 0)
        lookup->found = *part;
    if (part->meaning == PART_ENTRY && part->value == lookup->requested_entry)
        lookup->entry_offset = part->offset;
}

/* An index leads to the bytes of the pool entry that it names. */
static bool follow(Session *session, Target target) {
    const Class *type = classes_subject(&session->scene);
    /* The selection may have been made at a position where the panel had another class. */
    if (target.kind != TARGET_ITEM || !type || inspect_class(session->run.vm, type).file.size == 0)
        return false;
    Lookup lookup = {.offset = (uint32_t)target.index};
    classes_walk_file(session->run.vm, type, look_up, &lookup);
    FilePart part = lookup.found;
    if (part.meaning == PART_CODE)
        lookup.requested_entry =
            bytecode_decode(inspect_class(session->run.vm, type).file.data + part.offset - part.value, part.value)
                .index;
    else if (part.meaning == PART_ENTRY)
        lookup.requested_entry = inspect_constant(session->run.vm, type, part.value).parts[0];
    else if (part.meaning == PART_INDEX)
        lookup.requested_entry = part.value;
    classes_walk_file(session->run.vm, type, look_up, &lookup);
    return lookup.entry_offset && follow_to_target(session, (Target){TARGET_ITEM, .index = lookup.entry_offset});
}

const Panel file_panel = {
    .name = "file",
    .title = title,
    .fill = fill,
    .follow = follow,
    .help = N_("The very bytes from which the class was loaded: the offset, the bytes in hexadecimal, the name of the "
               "item, and its meaning. All of it is the specification (JVMS 4). Numbers are big-endian. The first byte "
               "of a pool entry is its tag, and that of an instruction its opcode. Everything else names things by "
               "their index in the constant pool, such as cp7; Enter goes to that entry, and Backspace returns. Code "
               "is shown as "
               "instructions once the class has been verified. Zooming shows all the bytes of long items."),
};
