/* Which collection runs when. A pause is a young collection, a full one, or the first and then the second. */
#include <math.h>

#include "gc/serial/serial_heap.h"

constexpr uint64_t MIN_OLD_FREE_BYTES = 10000;
constexpr int PROMOTED_PADDING = 3;
constexpr uint64_t STRESS_FULL_PERIOD = 509;
constexpr int STRESS_POISON = 0xdb;

typedef struct SerialPause {
    Pause pause;
    SerialHeap *serial;
    SpaceId from_before;
} SerialPause;

static float update_average(float average, float sample, uint32_t sample_count) {
    float weight = (float)max_size(10, 100 / sample_count);
    return (100.0F - weight) * average / 100.0F + weight * sample / 100.0F;
}

static void sample_promotion(PromotionAverage *promotion, uint64_t bytes) {
    promotion->sample_count += promotion->sample_count < 100;
    promotion->average = update_average(promotion->average, (float)bytes, promotion->sample_count);
    if (bytes)
        promotion->deviation =
            update_average(promotion->deviation, fabsf((float)bytes - promotion->average), promotion->sample_count);
}

static uint64_t get_padded_average(const PromotionAverage *promotion) {
    return (uint64_t)(promotion->average + PROMOTED_PADDING * promotion->deviation);
}

/* What Old has free, with what it may still expand by. */
static uint64_t get_old_available(const SerialHeap *serial) {
    return serial->sizes.max_old - space_get_used(&serial->heap.spaces[SERIAL_OLD]);
}

/* The promotion guarantee: Old can take all that is young, or at least as much as is usually promoted. */
static bool is_promotion_safe(const SerialHeap *serial) {
    return !space_get_used(&serial->heap.spaces[serial->to]) &&
           get_old_available(serial) >= min_size(serial_get_young_used(serial), get_padded_average(&serial->promotion));
}

static SerialPause begin_pause(CollectedHeap *collected, const HeapClient *client, GcCause cause, uint64_t request,
                               bool is_unreported) {
    SerialHeap *serial = as_serial_heap(collected);
    return (SerialPause){pause_begin(collected, client, cause, request, is_unreported), serial, serial->from};
}

static uint64_t get_old_capacity_before(const SerialPause *state) {
    return space_get_capacity(&state->pause.spaces_before[SERIAL_OLD]);
}

static void report_resize(const Pause *pause, bool is_old, uint64_t before, uint64_t after) {
    if (before != after)
        gc_tracer_emit(pause->collected, pause->client->host,
                       (GcEvent){.kind = GC_RESIZE, .resize = {is_old, before, after}});
}

static void end_collection(SerialPause *state, bool ends_pause) {
    SerialHeap *serial = state->serial;
    Pause *pause = &state->pause;
    /* A collection that HotSpot would not have made leaves the young generation as it is. */
    if (ends_pause && !pause->is_unreported) {
        uint64_t young_size_before = serial_get_young_size(serial);
        report_resize(pause, true, get_old_capacity_before(state),
                      space_get_capacity(&serial->heap.spaces[SERIAL_OLD]));
        serial_resize_young(serial);
        report_resize(pause, false, young_size_before, serial_get_young_size(serial));
    }
    pause_record_collection(pause);
    if (ends_pause)
        serial_log_heap_change(serial, pause, state->from_before);
    pause_end_collection(pause, !ends_pause);
}

static void run_full_collection(SerialPause *state, GcTrigger trigger) {
    SerialHeap *serial = state->serial;
    pause_begin_collection(&state->pause, trigger);
    serial_mark_compact(serial, state->pause.client, trigger == TRIGGER_LAST_RESORT);
    serial_resize_old(serial, get_old_capacity_before(state));
    serial->incremental_collection_failed =
        !is_promotion_safe(serial) && space_get_used(&serial->heap.spaces[SERIAL_EDEN]);
    end_collection(state, true);
}

/* Why a full collection must follow the young one; TRIGGER_EDEN_FULL if none is needed. */
static GcTrigger get_next_trigger(const SerialPause *state) {
    const Space *spaces = state->serial->heap.spaces;
    GcOutcome outcome = state->pause.collected->cycle->record.outcome;
    if (outcome != GC_COMPLETED)
        return outcome == GC_SKIPPED ? TRIGGER_GUARANTEE_FAILED : TRIGGER_PROMOTION_FAILED;
    if (state->pause.request > space_get_free(&spaces[SERIAL_EDEN]))
        return TRIGGER_TOO_LARGE;
    if (space_get_capacity(&spaces[SERIAL_OLD]) > get_old_capacity_before(state))
        return TRIGGER_OLD_GREW;
    return space_get_free(&spaces[SERIAL_OLD]) < MIN_OLD_FREE_BYTES ? TRIGGER_OLD_FULL : TRIGGER_EDEN_FULL;
}

static void run_young_collection(SerialPause *state) {
    SerialHeap *serial = state->serial;
    const HeapClient *client = state->pause.client;
    GcRecord *record = &serial->collected.cycle->record;
    pause_begin_collection(&state->pause, TRIGGER_EDEN_FULL);
    if (!is_promotion_safe(serial)) {
        record->outcome = GC_SKIPPED;
        GcEvent event = {.kind = GC_GUARANTEE_FAILED,
                         .guarantee = {serial_get_young_used(serial), get_old_available(serial),
                                       get_padded_average(&serial->promotion)}};
        gc_tracer_emit(&serial->collected, client->host, event);
    } else if (!serial_scavenge(serial, client)) {
        record->outcome = GC_PROMOTION_FAILED;
    }
    record->promoted = space_get_used(&serial->heap.spaces[SERIAL_OLD]) - record->before[SERIAL_OLD];
    sample_promotion(&serial->promotion, record->promoted);
    GcTrigger next_trigger = get_next_trigger(state);
    end_collection(state, next_trigger == TRIGGER_EDEN_FULL);
    if (next_trigger != TRIGGER_EDEN_FULL)
        run_full_collection(state, next_trigger);
}

bool serial_collect_for(CollectedHeap *collected, const HeapClient *client, uint64_t size, int attempt) {
    if (attempt > 1) {
        as_serial_heap(collected)->has_been_exhausted = true;
        return false;
    }
    SerialPause state = begin_pause(collected, client, GC_ALLOCATION_FAILURE, size, false);
    if (attempt == 1)
        run_full_collection(&state, TRIGGER_LAST_RESORT);
    else if (state.serial->incremental_collection_failed)
        run_full_collection(&state, TRIGGER_INCREMENTAL_COLLECTION_FAILED);
    else if (serial_is_pretenured(state.serial, size))
        run_full_collection(&state, TRIGGER_TOO_LARGE);
    else
        run_young_collection(&state);
    return true;
}

void serial_collect_full(CollectedHeap *collected, const HeapClient *client, GcCause cause, GcTrigger trigger) {
    SerialPause state = begin_pause(collected, client, cause, 0, false);
    run_full_collection(&state, trigger);
}

/* Overwrites what a space has freed, so that a reference which the collector missed fails at once. */
static void poison_freed_memory(const Space *before, const Space *after) {
    if (after->bottom == before->bottom && after->top < before->top)
        memset(after->top, STRESS_POISON, (size_t)(before->top - after->top));
}

void serial_collect_unreported(CollectedHeap *collected, const HeapClient *client, bool is_stress) {
    SerialPause state = begin_pause(collected, client, GC_SYSTEM, 0, true);
    if (!is_stress || collected->epoch % STRESS_FULL_PERIOD == 0 || state.serial->incremental_collection_failed)
        run_full_collection(&state, TRIGGER_REQUEST);
    else
        run_young_collection(&state);
    for (SpaceId id = 0; is_stress && id < SERIAL_SPACE_COUNT; id++)
        poison_freed_memory(&state.pause.spaces_before[id], &collected->heap.spaces[id]);
}
