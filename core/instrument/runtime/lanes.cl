// CUDA's warp functions, through local memory. Each event ends in the mask of the lanes that are to take part.

#define LS_FIRST_LANE (c->item & ~31U)

LS_HELPER void ls_log_lanes_barrier(LS_CONTEXT, uint site, uint mask) {
    const uint at = ls_meet(c, site, LS_LOCAL_FENCE | LS_GLOBAL_FENCE, 1);
    if (at)
        c->log[at] = mask;
}
#define ls_lanes_barrier(c, site, mask) (ls_log_lanes_barrier(c, site, mask), LS_FULL_BARRIER)

#define LS_LANES(T) \
    LS_HELPER void ls_log_lanes_##T(LS_CONTEXT, uint site, bool asks, uint lane, T result, uint mask) { \
        const uint words = LS_LEVEL == LS_LEVEL_TRACE ? 1 + LS_WORDS(T) : asks; \
        const uint at = ls_meet(c, site, 0, words + 1); \
        if (!at) \
            return; \
        c->log[at] = lane; \
        LS_TRACE(ls_put_##T(c, at + 1, result)); \
        c->log[at + words] = mask; \
    }

#define LS_PICK_LANE(T) \
    LS_HELPER void ls_pick_lane_##T(LS_CONTEXT, uint lane) { \
        const uint from = LS_FIRST_LANE + lane % 32; \
        LS_ANSWERS(T)[c->item] = from < c->groupSize ? LS_OFFERS(T)[from] : 0; \
    }

// COMBINED is made from `a`, which is the result so far, `b`, which `lane` offers, and the work-item's `own` offer.
#define LS_LANES_FOLD(NAME, T, COMBINED, IDENTITY) \
    LS_HELPER void ls_fold_lanes_##NAME(LS_CONTEXT, uint mask) { \
        const T own = LS_OFFERS(T)[c->item]; \
        T a = IDENTITY; \
        for (uint lane = 0; !c->skip && lane < min(32U, c->groupSize - LS_FIRST_LANE); ++lane) { \
            const T b = LS_OFFERS(T)[LS_FIRST_LANE + lane]; \
            a = mask >> lane & 1 ? (T)(COMBINED) : a; \
        } \
        LS_ANSWERS(T)[c->item] = a; \
    }
