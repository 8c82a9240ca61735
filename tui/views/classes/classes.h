/* What the panels of the Classes view share. */
#pragma once

#include "debugger/scene.h"

/* The class that the panels are about: the selected one, the one that `class` has named, the one that is being loaded,
 * linked or initialised, or the running method's. NULL if there is none, or the one that was named is not loaded. */
const Class *classes_subject(const Scene *scene);

/* Adds the subject's name to a title. */
void classes_title(const Scene *scene, Line *title, const char *text);

/* The subject, having said on the row buffer why there is none if it has no class file. */
const Class *classes_subject_for(const Scene *scene, RowBuffer *buffer);

/* A sentence in place of rows. */
void classes_note(RowBuffer *buffer, const char *text);

/* A quiet heading, and a remark at its right end if there is space. */
void classes_heading(RowBuffer *buffer, const char *text, const char *remark);

/* A row of a chain: what this link is, where it leads, and a remark. The target may be none. */
void classes_add_link(RowBuffer *buffer, const char *label, Style style, const char *text, const char *remark,
                      Target target);

/* The stop event at which the session stands if it is about loading, from the request to the unloading; or NULL. */
const Event *classes_stop_event(const Run *run);

/* The search for a class that is under way, if any. */
void classes_read_search(const Run *run, SearchView *search);

/* The loaders that a panel has space for, in order: the first so many, the newest, and those in play. */
typedef struct LoaderList {
    const Loader **items;
    int count;
    uint32_t left_out;
} LoaderList;

LoaderList classes_list_loaders(const Scene *scene);

/* A pool entry as the file has it: its value, or the #numbers of its parts and, if asked, their text. */
const char *classes_entry_text(const Vm *vm, const Class *type, uint32_t index, bool is_expanded);

/* One item of a class file. */
typedef struct FilePart {
    uint32_t offset, size; /* a part of no size is a heading */
    int depth;
    const char *name; /* the specification's */
    enum { PART_NUMBER, PART_ENTRY, PART_INDEX, PART_FLAGS, PART_CODE, PART_VERSION, PART_MAGIC, PART_BYTES } meaning;
    uint32_t value;
    char holder;          /* PART_FLAGS: c, f or m, for a class, a field or a method */
    const Method *method; /* in which it lies, or NULL */
} FilePart;

void classes_walk_file(const Vm *vm, const Class *type, void (*visit)(void *context, const FilePart *part),
                       void *context);

extern const Panel loaders_panel, class_panel, call_panel, links_panel, table_panel, file_panel, file_pool_panel,
    runtime_pool_panel, strings_panel, metaspace_panel, homes_panel;

/* In the order of Screen.class_page. */
#define PAGE_NAMES "loading|calls|file|pools|memory"

extern const View classes_view;
