/* The tables of subcommands and options, written out for people and for shells. */
#pragma once

#include <stdio.h>

void manual_write_help(FILE *out);

/* `format` is one of the choices of --manual. */
void manual_write(FILE *out, const char *format);
