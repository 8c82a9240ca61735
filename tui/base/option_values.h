/* How an option's value gets into Options: the setters that rows of the option table name. */
#pragma once

#include "base/option_table.h"

/* These write to the row's field. */
OptionSetter option_set_bool, option_set_text, option_set_number, option_set_seed, option_set_size,
    option_set_permgen_size;

OptionSetter option_set_young_size, option_set_padding_width;

OptionSetter option_set_property, option_set_named_property, option_set_module_patch, option_set_box_cache;
OptionSetter option_set_assertions, option_set_action, option_set_serial_gc, option_set_mixed_mode;
OptionSetter option_set_screen_size, option_set_clock, option_set_model, option_set_startup;
OptionSetter option_set_stack_size, option_set_stack_kilobytes, option_set_log, option_set_boot_append;

/* For a flag that asks for what is so anyway, and for one that is ignored with a note. */
OptionSetter option_accept, option_ignore;
