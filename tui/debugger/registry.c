#include "debugger/registry.h"

#include <assert.h>

static const Registry *installed_registry;

void registry_install(const Registry *registry) {
    installed_registry = registry;
}

const Registry *registry_get(void) {
    assert(installed_registry);
    return installed_registry;
}

const View *registry_get_default_view(void) {
    return registry_get()->views[0];
}
