#include "debugger/program_input.h"

#include <string.h>

void program_input_add(ProgramInput *input, const char *text) {
    g_queue_push_tail(&input->pending, g_bytes_new(text, strlen(text)));
}

void program_input_feed(ProgramInput *input, Vm *vm) {
    GBytes *line = g_queue_pop_head(&input->pending);
    g_queue_push_tail(&input->consumed, line);
    vm_feed_input(vm, (Bytes){g_bytes_get_data(line, nullptr), g_bytes_get_size(line)});
}

void program_input_clear_consumed(ProgramInput *input) {
    g_queue_clear_full(&input->consumed, (GDestroyNotify)g_bytes_unref);
}

void program_input_clear(ProgramInput *input) {
    g_queue_clear_full(&input->pending, (GDestroyNotify)g_bytes_unref);
    program_input_clear_consumed(input);
}
