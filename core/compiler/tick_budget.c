#include "compiler/tick_budget.h"

/* Far below the sign bit of each half of a Cost, even after a branch of negative cost. */
constexpr uint64_t MAX_BUDGET = 1 << 30;

static uint64_t clamp_to_limit(uint64_t budget, uint64_t now, uint64_t limit) {
    return limit <= now ? 0 : limit - now < budget ? limit - now : budget;
}

Cost tick_budget_compute(const Vm *vm) {
    const Host *host = vm->host;
    const VmState *vm_state = vm->state;
    uint64_t ticks = clamp_to_limit(MAX_BUDGET, vm_state->progress.clock, vm_state->scheduler.slice_end);
    ticks = clamp_to_limit(ticks, vm_state->progress.clock, host->limit.clock);
    ticks = clamp_to_limit(ticks, host_position_index(host), host->limit.position_index);
    bool user_code_may_run = vm_state->phase == PHASE_RUNNING && !host->watches_all_user_code;
    uint64_t steps = user_code_may_run ? clamp_to_limit(MAX_BUDGET, vm_state->progress.steps, host->limit.step) : 0;
    return ticks * COST_TICK + steps * COST_STEP;
}
