/* The abstract interpreter: it runs a method on types in place of values. Type flow and the verifier both use it.
 *
 * Type flow does not care which class a reference has, so for it every reference has the type null, which passes every
 * check on references. A check that fails does not return: it leaves through `error_target`.
 *
 * A State is a small value. Its variables are a tree and its stack is a list, whose nodes never change once they are
 * made, so a state shares all but its last change with the one before it, and each instruction can keep its own. */
#pragma once

#include <setjmp.h>

#include "classfile/bytecode.h"
#include "classfile/verify.h"

/* JVMS 4.10.1.2. The tag is in the low bits, and above it what the comments say. */
typedef uint32_t Type;

enum {
    TYPE_TOP,
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_LONG,
    TYPE_DOUBLE,
    TYPE_HALF,           /* always follows a long or double */
    TYPE_RETURN_ADDRESS, /* the subroutine's context */
    TYPE_NULL,           /* this and all below are references */
    TYPE_OBJECT,         /* the number of the name of a class or array */
    TYPE_UNION,          /* a list of TYPE_OBJECT: it stands for their common superclass, which would take loading */
    TYPE_UNINITIALIZED,  /* the PC of its `new` */
    TYPE_UNINITIALIZED_THIS,
};

#define TYPE_TAG_BITS 4

static inline Type type_make(uint32_t tag, uint32_t payload) {
    return payload << TYPE_TAG_BITS | tag;
}

static inline uint32_t type_tag(Type type) {
    return type & ((1U << TYPE_TAG_BITS) - 1);
}

static inline uint32_t type_payload(Type type) {
    return type >> TYPE_TAG_BITS;
}

static inline bool type_is_wide(Type type) {
    return type == TYPE_LONG || type == TYPE_DOUBLE;
}

static inline bool type_is_reference(Type type) {
    return type_tag(type) >= TYPE_NULL;
}

static inline bool type_is_initialized(Type type) {
    return type_tag(type) >= TYPE_NULL && type_tag(type) <= TYPE_UNION;
}

/* An index in Analysis.words. Node 0 is the empty list, and a tree in which every variable is TYPE_TOP. */
typedef uint32_t Node;

typedef struct State {
    Node locals, stack;
    uint16_t depth;
    bool this_uninitialized; /* a constructor has not yet called another */
} State;

/* What is known before one instruction in one context. */
typedef struct Point {
    State state;
    bool reached, pending;
    uint8_t *kinds; /* made when typeflow_kinds first asks */
} Point;

#define POINTS_PER_PAGE 32

/* One way of having come into a subroutine; see typeflow.h. */
typedef struct Context {
    Point **pages; /* of points by PC. The one after the last PC holds the state at `ret`. */
    Node callers;  /* a list of the contexts in which the jsr leads here */
    Node callees;  /* a list of the contexts that are entered from here */
    uint16_t parent, jsr_pc;
    uint32_t pending_count, first_pending;
} Context;

/* A growing array, and blocks that are freed together. Running out of memory fails the analysis. */
typedef struct Vector {
    void *items;
    uint32_t count, capacity;
} Vector;

/* What the verifier keeps for a whole class. */
typedef struct Verifier {
    MetaspaceArena *metaspace;
    void *names_by_text; /* a tree of <search.h> */
    Vector names;        /* of const char *, by number */
    Vector constraints;
    bool is_accessor; /* verify.h */
    bool inferring;   /* by JVMS 4.10.2, for which HotSpot has other messages */
} Verifier;

enum { PC_STARTS_INSTRUCTION = 1, PC_IS_TARGET = 2, PC_STARTS_CATCH = 4 };

typedef struct Analysis {
    const ClassFile *file;
    const MethodInfo *method;
    Verifier *verifier; /* NULL for type flow */
    ClassError *error;
    jmp_buf *error_target;

    Instruction instruction; /* the one at hand */
    State state;

    uint8_t *marks; /* PC_ flags for each PC */
    Type *buffer;   /* for a stack that is being rebuilt */
    int tree_shift; /* of a variable's number, at the root of a tree */
    Vector words, contexts, blocks, postponed;
    uint32_t first_pending_context;
    uint64_t cost; /* so far, in bytes taken and steps made */
} Analysis;

/* analysis.c */

/* Marks the instructions and their targets, and sets `state` to that on entry. */
void analysis_start(Analysis *analysis);
void analysis_free(Analysis *analysis);
/* Fails with TOO_COMPLEX past a limit, so that no code takes endless time or memory. */
#define TOO_COMPLEX "Method is too complex to verify"
void analysis_charge(Analysis *analysis, uint64_t cost);
void *analysis_allocate(Analysis *analysis, size_t size);
/* Adds `count` items, not cleared, and returns the number of the first. */
uint32_t analysis_grow(Analysis *analysis, Vector *vector, size_t item_size, uint32_t count);
uint16_t analysis_add_context(Analysis *analysis);
Point *analysis_point(Analysis *analysis, uint16_t context, uint32_t pc);
/* NULL if it has not been reached. */
Point *analysis_find_point(const Analysis *analysis, uint16_t context, uint32_t pc);

/* Writes a VerifyError's message: the complaint, the instruction at hand, and the reason if there is one. */
void analysis_describe(const Analysis *analysis, ClassError *error, const char *complaint, const char *reason);
_Noreturn void analysis_fail(Analysis *analysis, const char *format, ...) __attribute__((format(printf, 2, 3)));
_Noreturn void analysis_fail_because(Analysis *analysis, const char *complaint, const char *reason);
_Noreturn void analysis_fail_format(Analysis *analysis, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline bool analysis_is_inferring(const Analysis *analysis) {
    return analysis->verifier && analysis->verifier->inferring;
}

/* Chooses between what HotSpot's two verifiers say. */
static inline const char *wording(const Analysis *analysis, const char *checking, const char *inferring) {
    return analysis_is_inferring(analysis) ? inferring : checking;
}

static inline Context *analysis_context(const Analysis *analysis, uint32_t number) {
    return (Context *)analysis->contexts.items + number;
}

static inline bool analysis_is_instruction(const Analysis *analysis, uint32_t pc) {
    return pc < analysis->method->code_length && (analysis->marks[pc] & PC_STARTS_INSTRUCTION);
}

/* state.c */

#define TREE_BITS 4
#define TREE_WIDTH (1U << TREE_BITS)

static inline uint32_t node_word(const Analysis *analysis, Node node, uint32_t i) {
    return ((const uint32_t *)analysis->words.items)[node + i];
}

static inline uint32_t list_first(const Analysis *analysis, Node list) {
    return node_word(analysis, list, 0);
}

static inline Node list_rest(const Analysis *analysis, Node list) {
    return node_word(analysis, list, 1);
}

Node list_add(Analysis *analysis, Node list, uint32_t first);
bool list_has(Analysis *analysis, Node list, uint32_t item);

Type state_local(const Analysis *analysis, const State *state, uint32_t index);
/* Sets one slot, and nothing else. */
void state_set_local(Analysis *analysis, State *state, uint32_t index, Type type);
/* Pushes one slot, or two for a long or double. */
void state_push(Analysis *analysis, State *state, Type type);
void state_push_slot(Analysis *analysis, State *state, Type type);
Type state_pop_slot(Analysis *analysis, State *state);

/* Gives the new type of a slot from those that two states have there. For two equal types it must give that type. */
typedef Type Combiner(Analysis *analysis, Type old, Type other, bool on_stack, const void *argument);

/* Combines each slot of `state` with that of `other`, whose stack is as deep. Returns whether any changed. */
bool state_combine(Analysis *analysis, State *state, const State *other, Combiner *combine, const void *argument);
void state_replace(Analysis *analysis, State *state, Type old, Type replacement);

/* types.c */

#define OBJECT_NAME "java/lang/Object"
#define THROWABLE_NAME "java/lang/Throwable"

/* From the name of a class or the descriptor of an array, as a Class constant has it. */
Type type_named(Analysis *analysis, const char *name);
Type type_of_descriptor(Analysis *analysis, const char *descriptor);
Type type_array_of(Analysis *analysis, const char *name);
const char *type_name(const Analysis *analysis, Type object);
/* The classes and arrays that a type stands for, as a list; empty for null. */
Node type_members(Analysis *analysis, Type type);
Type type_merge(Analysis *analysis, Type old, Type other);

/* Fails with the complaint, at once or through a constraint, unless `from` can be assigned to `to`. */
void type_require(Analysis *analysis, Type from, Type to, const char *complaint);
_Noreturn void type_mismatch(Analysis *analysis, Type found, const char *expected, const char *complaint);
/* For the member that the instruction at hand names (JVMS 4.10.1.8). */
void type_require_protected_access(Analysis *analysis, Type receiver, const char *complaint);
void verifier_free(Verifier *verifier);

/* operands.c */
void check_operands(Analysis *analysis);
void check_exception_table(Analysis *analysis);
void check_variable_table(Analysis *analysis);

/* transfer.c and transfer_members.c */

/* Applies `instruction` to `state`, except for what jsr and ret do. */
void transfer(Analysis *analysis);
void transfer_field(Analysis *analysis);
void transfer_invoke(Analysis *analysis);
/* Pops a value that can be assigned to `type`. `misuse` is the inferring verifier's word for one of the wrong class. */
Type transfer_pop(Analysis *analysis, Type type, const char *misuse);
Type transfer_pop_reference(Analysis *analysis);
/* The uninitialised object whose constructor the instruction at hand calls; TYPE_TOP if there is none. */
Type transfer_constructed(Analysis *analysis);
/* The state in which a handler starts, if the instruction at hand throws. */
State transfer_to_handler(Analysis *analysis, const Handler *handler);

/* dataflow.c: finds the state at each instruction (JVMS 4.10.2.2). */
void dataflow_solve(Analysis *analysis);
bool dataflow_throws_at(const Analysis *analysis, uint32_t pc);
/* The context that the jsr at `pc` leads to; 0 if it is not reached. */
uint16_t dataflow_callee(const Analysis *analysis, uint16_t context, uint32_t pc);

/* subroutines.c: after dataflow_solve. */
void check_subroutines(Analysis *analysis);

/* stackmap.c: checks the states that the class file claims (JVMS 4.10.1). */
void stackmap_check(Analysis *analysis);
