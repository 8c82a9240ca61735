/* No-abort scopes, which make the contract of vm_state.h checkable, as HotSpot's NoSafepointVerifier does for its own.
 *
 * Code that has begun to change the state, and could not be attempted again, declares a scope. In debug and sanitizer
 * builds host_abort_tick asserts that none is open, unless the VM is failing. Other builds compile a scope to nothing.
 */
#pragma once

#include "host/debug_assert.h"
#include "host/host.h"

static inline Host *no_abort_scope_enter(Host *host) {
    if (DEBUG_CHECKS)
        host->no_abort_depth++;
    return host;
}

static inline void no_abort_scope_exit(Host *const *host) {
    if (DEBUG_CHECKS)
        (*host)->no_abort_depth--;
}

/* For a function that only seldom aborts, such as an allocation: every call of it inside a scope is then detected. */
static inline void assert_may_abort(const Host *host) {
    DEBUG_ASSERT(host->no_abort_depth == 0);
}

/* The tick must not be aborted from this declaration to the end of the enclosing block. */
#define NO_ABORT_SCOPE(host)                                                                                           \
    [[gnu::cleanup(no_abort_scope_exit), maybe_unused]] Host *const no_abort_scope = no_abort_scope_enter(host)
