/* Breakpoints and watchpoints. They are kept by name and by object ID, so they hold for classes that are yet to be
 * loaded, at every position, and after a restart. */
#pragma once

#include "debugger/scene.h"

typedef enum BreakKind { BREAK_METHOD, BREAK_LINE, WATCH_FIELD, WATCH_ELEMENT } BreakKind;

#define ANY_INDEX (-1)

typedef struct Breakpoint {
    BreakKind kind;
    int number;
    char *owner;        /* a class as the user may name it, or for a line its file; NULL for any of the user's */
    char *name;         /* of the method or field */
    char *descriptor;   /* of the method; NULL for every overload */
    int64_t index;      /* the PC, the line or the element; ANY_INDEX for a method's entry, or every element */
    uint32_t object_id; /* of the object that is watched; NO_OBJECT_ID for any */
    bool is_users;      /* the owner is the user's, though the JDK may have a class of that name too */
    uint64_t only_hit;  /* stops only at this hit, counted from the start of the run; 0 for every one */

    /* As breakpoints_count left them. */
    uint64_t hits;
    VmProgress last_hit; /* or hit number `only_hit`, once that has come */
} Breakpoint;

/* An empty list of Breakpoint, which owns their strings. */
GArray *breakpoints_create(void);

/* Whether the run would stop before this instruction; and on this line of the class's source. */
bool breakpoint_is_at(const Scene *scene, const Method *method, uint32_t pc);
bool breakpoint_is_on_line(const Scene *scene, const Class *type, int line);
bool breakpoint_matches(const Breakpoint *breakpoint, const Vm *vm, const Method *method, uint32_t pc);

/* Whether the instruction is on the breakpoint's line, in its method, or at its PC. */
bool breakpoint_contains(const Breakpoint *breakpoint, const Vm *vm, const Method *method, uint32_t pc);

/* Replays the run so far to count each one's hits. False if that was interrupted. */
bool breakpoints_count(Session *session, GArray *breakpoints);

/* Runs to the nearest of the breakpoints, to an uncaught exception, or to where `goal` says stop. Each may be NULL. */
MoveResult breakpoints_run(Session *session, GArray *breakpoints, Direction direction, const Observer *goal);
