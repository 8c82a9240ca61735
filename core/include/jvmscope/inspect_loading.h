/* Class loading in progress: the delegation between loaders, and its cause. See inspect.h for the rules. */
#pragma once

#include "jvmscope/opcodes.h"
#include "jvmscope/types.h"

#define SEARCH_NAME_SIZE 256
#define SEARCH_MAX_LOADERS 16

typedef enum SearchState {
    SEARCH_ASKED,   /* it has been asked, and has not looked for a class file yet */
    SEARCH_LOOKING, /* it is looking for the class file, or defining the class */
    SEARCH_MISSED,
    SEARCH_HAS, /* it has the class */
} SearchState;

typedef struct SearchView {
    char name[SEARCH_NAME_SIZE]; /* empty if no class is being searched for */
    uint32_t count;
    struct {
        uint32_t loader; /* LoaderView.number */
        SearchState state;
    } asked[SEARCH_MAX_LOADERS]; /* in the order in which they were asked */
} SearchView;

/* The running thread's search for this class, or its innermost one if `name` is NULL. */
void inspect_search(const Vm *vm, const char *name, SearchView *search);

typedef enum CauseKind {
    CAUSE_NONE,        /* it has not happened, or is not known */
    CAUSE_MAIN,        /* it is the main class */
    CAUSE_SUBTYPE,     /* the class `subject` extends or implements it */
    CAUSE_VERIFIER,    /* verifying the class `subject` needs it */
    CAUSE_INSTRUCTION, /* `op`, in the user's method `location` */
    CAUSE_CALL,        /* the user's method `location` called the method `subject`, such as Class.forName */
} CauseKind;

/* It holds text and not handles, for the class that caused another to be loaded may be unloaded first. */
typedef struct Cause {
    CauseKind kind;
    Opcode op;
    int line; /* in `location`, or negative */
    char subject[64], location[64];
} Cause;

/* Why the running thread is loading this class; or, given NULL, why it is linking or initialising one. */
Cause inspect_cause(const Vm *vm, const char *name);

/* Recorded for the user's classes only. */
Cause inspect_load_cause(const Class *type);
Cause inspect_init_cause(const Class *type);
