/* The one place that names every view and every group of commands. */
#pragma once

/* Installs them in the debugger's registry. */
void wiring_install(void);
