/* The check of no-abort scopes. The suite compiles its own host.c, so that the check is on in every build. */
#ifndef JVMSCOPE_DEBUG
#define JVMSCOPE_DEBUG
#endif
#undef NDEBUG

#include <criterion/criterion.h>
#include <signal.h>

#include "host/host.c" // NOLINT(bugprone-suspicious-include)
#include "runtime/no_abort_scope.h"

static Host host;

static void abort_inside_scope(AbortReason reason) {
    NO_ABORT_SCOPE(&host);
    host_abort_tick(&host, reason);
}

Test(no_abort_scope, an_abort_inside_a_scope_fails_the_assertion, .signal = SIGABRT) {
    if (!_setjmp(host.abort_target))
        abort_inside_scope(ABORT_COLLECT);
}

Test(no_abort_scope, a_call_that_may_abort_fails_the_assertion, .signal = SIGABRT) {
    NO_ABORT_SCOPE(&host);
    assert_may_abort(&host);
}

Test(no_abort_scope, the_vm_may_fail_inside_a_scope) {
    if (!_setjmp(host.abort_target))
        abort_inside_scope(ABORT_FAIL);
    cr_expect_eq(host.no_abort_depth, 0);
}

Test(no_abort_scope, a_scope_ends_with_its_block) {
    {
        NO_ABORT_SCOPE(&host);
        cr_expect_eq(host.no_abort_depth, 1);
    }
    cr_expect_eq(host.no_abort_depth, 0);
}
