// sub_group_* and work_group_* functions, through local memory. A scope is a run of `width` work-items.

#if LS_NATIVE_SUB_GROUPS
#define ls_get_sub_group_id(c) get_sub_group_id()
#define ls_get_sub_group_local_id(c) get_sub_group_local_id()
#define ls_get_sub_group_size(c) get_sub_group_size()
#define ls_get_num_sub_groups(c) get_num_sub_groups()
#else
#define ls_get_sub_group_id(c) (c->item / c->subGroupWidth)
#define ls_get_sub_group_local_id(c) (c->item % c->subGroupWidth)
#define ls_get_sub_group_size(c) min(c->subGroupWidth, c->groupSize - c->item + ls_get_sub_group_local_id(c))
#define ls_get_num_sub_groups(c) ((c->groupSize + c->subGroupWidth - 1) / c->subGroupWidth)
#endif
#define ls_get_max_sub_group_size(c) (c->subGroupWidth)
#define ls_get_enqueued_num_sub_groups(c) ls_get_num_sub_groups(c)

// Offers and answers lie apart, so that the next offer cannot overwrite an answer that is still to be read.
#define LS_OFFERS(T) ((volatile local T*)(c->exchange + LS_BALLOT_WORDS + 2 * LS_FIRST_OF_GROUP))
#define LS_ANSWERS(T) ((volatile local T*)(c->exchange + LS_BALLOT_WORDS + 2 * LS_FIRST_OF_GROUP + c->groupSize))

#define LS_COLLECTIVE(T) \
    LS_HELPER void ls_log_collective_##T(LS_CONTEXT, uint site, bool asks, uint lane, T result) { \
        const bool tracing = LS_LEVEL == LS_LEVEL_TRACE; \
        const uint at = ls_meet(c, site, 0, tracing ? 1 + LS_WORDS(T) : asks); \
        if (at && (tracing || asks)) \
            c->log[at] = lane; \
        if (at && tracing) \
            ls_put_##T(c, at + 1, result); \
    }

#define LS_PICK(T) \
    LS_HELPER void ls_pick_##T(LS_CONTEXT, uint width, uint lane) { \
        const uint from = c->item - c->item % width + lane; \
        LS_ANSWERS(T)[c->item] = LS_OFFERS(T)[lane < width && from < c->groupSize ? from : c->item]; \
    }

// The first work-item of each scope combines for all of it. COMBINED is an expression in a and b.
#define LS_FOLD(NAME, T, COMBINED, IDENTITY) \
    LS_HELPER void ls_fold_##NAME(LS_CONTEXT, uint width, uint exchange) { \
        if (c->item % width != 0) \
            return; \
        const uint end = min(c->item + width, c->groupSize); \
        T a = IDENTITY; \
        for (uint i = c->item; i < end; ++i) { \
            const T b = LS_OFFERS(T)[i]; \
            const T before = a; \
            a = i == c->item ? b : (T)(COMBINED); \
            LS_ANSWERS(T)[i] = exchange == LS_EXCHANGE_BEFORE_OWN ? before : a; \
        } \
        if (exchange == LS_EXCHANGE_ALL) \
            for (uint i = c->item; i < end; ++i) \
                LS_ANSWERS(T)[i] = a; \
    }

#define ls_exchange(T, value, ANSWER) \
    (LS_OFFERS(T)[c->item] = (value), barrier(CLK_LOCAL_MEM_FENCE), ANSWER, barrier(CLK_LOCAL_MEM_FENCE), \
     LS_ANSWERS(T)[c->item])
