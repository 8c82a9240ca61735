/* What the two halves of `jvmscope trace` share. docs/manual/trace.md describes the lines. */
#pragma once

#include <jansson.h>

#include "base/util.h"
#include "jvmscope/inspect.h"
#include "jvmscope/observer.h"

/* The bytes of a character that a write to stream 1 or 2 left unfinished. */
typedef struct PendingOutput {
    GString *streams[3];
} PendingOutput;

json_t *trace_name(const char *name);
json_t *trace_class(const Class *type);
json_t *trace_thread(const Vm *vm, const Thread *thread);

/* Adds `"type":"int","value":1` or the like. */
void trace_append_value(GString *line, const Vm *vm, Value value);
void trace_append_number(GString *line, int64_t number);

/* Adds compact JSON, and releases it. */
void trace_append_json(GString *line, json_t *json);

/* Adds the line for an event other than an instruction, if it has one. */
void trace_append_event(GString *line, const Vm *vm, const Event *event, PendingOutput *pending);

/* Adds a line for each unfinished character, and forgets them. */
void trace_append_pending(GString *line, PendingOutput *pending);
