#include "cli/wiring.h"

#include "debugger/registry.h"
#include "explain/explain.h"

#define VIEW(name) extern const View name##_view;
#include "cli/views.def"
#undef VIEW

static const View *const all_views[] = {
#define VIEW(name) &name##_view,
#include "cli/views.def"
#undef VIEW
    NULL,
};

#define GROUP(name) extern const CommandGroup name##_commands;
#include "cli/commands.def"
#undef GROUP

static const CommandGroup *const all_command_groups[] = {
#define GROUP(name) &name##_commands,
#include "cli/commands.def"
#undef GROUP
    NULL,
};

void wiring_install(void) {
    static const Registry registry = {all_views, all_command_groups, explain_done, explain_next};
    registry_install(&registry);
}
