// Holds a launch to a Schedule, with barriers that the kernel did not have. They are not logged, so races are judged
// as without them.

#if LS_SCHEDULED
// The launch is flat, and one of its work-groups may hold several of the real launch's, which then keep in step.
#define LS_GROUP_SIZE(setup, d) ((uint)(setup)[LS_SETUP_GROUP_SIZES + (d)])
#define LS_GROUP_ITEMS (LS_GROUP_SIZE(ls_setup, 0) * LS_GROUP_SIZE(ls_setup, 1) * LS_GROUP_SIZE(ls_setup, 2))

#undef LS_BEGIN
#define LS_BEGIN(subGroupWidth) \
    ls_begin(c, ls_setup, ls_log, ls_exchange_words, ls_footprints, ls_shadows, get_global_id(0) / LS_GROUP_ITEMS, \
             get_global_id(0) % LS_GROUP_ITEMS, LS_GROUP_ITEMS, subGroupWidth)

#undef ls_get_local_size
#undef ls_get_local_id
LS_HELPER ulong ls_get_local_size(LS_CONTEXT, uint d) {
    return LS_IN_RANGE(d, LS_GROUP_SIZE(c->setup, d), 1);
}
LS_HELPER ulong ls_get_local_id(LS_CONTEXT, uint d) {
    uint rest = c->item;
    for (uint faster = 0; faster < min(d, 3U); ++faster)
        rest /= LS_GROUP_SIZE(c->setup, faster);
    return rest % ls_get_local_size(c, d);
}

#define LS_FIRST_OF_GROUP ((uint)get_local_id(0) - c->item)

// Groups that run as one each need local memory of their own, which follows the words that they exchange.
LS_HELPER void ls_take_locals_from(LS_CONTEXT, uint firstOfGroup, uint items) {
    const uint ownBytes = (uint)c->setup[LS_SETUP_OWN_LOCAL_BYTES];
    if (ownBytes == 0)
        return;
    local uchar* next = (local uchar*)(c->exchange + LS_BALLOT_WORDS + 2 * items);
    next += firstOfGroup / c->groupSize * ownBytes;
    for (uint object = LS_FIRST_LOCAL; object < LS_FIRST_PRIVATE; ++object) {
        next += (uint)(-(size_t)next % LS_LOCAL_ALIGNMENT);
        c->objects->locals[object - LS_FIRST_LOCAL] = next;
        next += (uint)c->setup[LS_SETUP_OBJECT_BYTES + object];
    }
}
#define ls_take_own_locals(c) ls_take_locals_from(c, LS_FIRST_OF_GROUP, get_local_size(0))
#else
#define LS_FIRST_OF_GROUP 0
#define ls_take_own_locals(c)
#endif

// Around the code between two meeting points.
#if LS_ITEMS_TAKE_TURNS
#define LS_BEGIN_TURN \
    for (uint turn = 0; turn < get_local_size(0); ++turn) { \
        if (c->item == (LS_DESCENDS ? c->groupSize - 1 - turn : turn)) {
#define LS_END_TURN \
        } \
        LS_FULL_BARRIER; \
    }
#else
#define LS_BEGIN_TURN
#define LS_END_TURN
#endif

// What an iteration takes of the loop budget if the whole group goes through it. In lockstep that is so for every loop
// that writes, and a long one must not be taken for a runaway.
#if LS_SCHEDULED && !LS_ITEMS_TAKE_TURNS
#define LS_MEETING_COST min((uint)get_local_size(0), 16U)
#else
#define LS_MEETING_COST c->groupSize
#endif
