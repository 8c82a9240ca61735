/* The mark word: the first eight bytes of every object. A new object's is 0. */
#pragma once

#include "jvmscope/types.h"

/* The collector's own bits, which are clear in every object between collections. */
constexpr uint64_t MARK_FORWARDED = 1;      /* the object has been copied; the upper half is the copy's Ref */
constexpr uint64_t MARK_SELF_FORWARDED = 2; /* the object is live, but no space could take a copy of it */
constexpr uint64_t MARK_FILLER = 4; /* not an object, but the unused end of a TLAB; the upper half is its size / 8 */
constexpr uint64_t MARK_COLLECTOR_BITS = MARK_FORWARDED | MARK_SELF_FORWARDED | MARK_FILLER;

constexpr int MARK_AGE_SHIFT = 3;
constexpr uint64_t MARK_AGE = 0xf << MARK_AGE_SHIFT;
constexpr uint64_t MARK_TAGGED = 1 << 7;     /* the object is tracked: it has an ObjectTag, and so an object ID */
constexpr uint64_t MARK_LOCKED = 1 << 8;     /* a thread holds its monitor */
constexpr uint64_t MARK_CONTENDED = 1 << 9;  /* another thread may be waiting for its monitor */
constexpr uint64_t MARK_PERMANENT = 1 << 10; /* it belongs to JDK 6's PermGen */
constexpr int MARK_HASH_SHIFT = 32;          /* the identity hash has 31 bits, and is 0 until it is first computed */

static inline uint32_t mark_get_age(uint64_t mark) {
    return (uint32_t)((mark & MARK_AGE) >> MARK_AGE_SHIFT);
}

static inline uint64_t mark_with_age(uint64_t mark, uint32_t age) {
    return (mark & ~MARK_AGE) | (uint64_t)age << MARK_AGE_SHIFT;
}

/* For a mark with MARK_FORWARDED. */
static inline Ref mark_get_forwardee(uint64_t mark) {
    return (Ref)(mark >> 32);
}

/* The original keeps its age and MARK_TAGGED, so that the views can still show it. */
static inline uint64_t mark_make_forwarded(uint64_t mark, Ref forwardee) {
    return (uint64_t)forwardee << 32 | (mark & (MARK_TAGGED | MARK_AGE)) | MARK_FORWARDED;
}

static inline uint64_t mark_make_filler(uint64_t size) {
    return MARK_FILLER | size / 8 << 32;
}

/* For a mark with MARK_FILLER. */
static inline uint64_t mark_get_filler_size(uint64_t mark) {
    return (mark >> 32) * 8;
}
