// Meeting points. Every work-item of the group comes to each of them, active or idle, so no real barrier diverges.

// Three ballot boxes take turns: while one is filled the next is emptied, and the last may still be being read.
// Each has a word for yes and a word for no.
#define LS_BOX(number) ((volatile local uint*)c->exchange + 2 * ((number) % 3))
#define LS_YES 1
#define LS_NO 2

LS_HELPER void ls_empty_box(LS_CONTEXT, uint number) {
    if (c->item == 0)
        LS_BOX(number)[0] = LS_BOX(number)[1] = 0;
}

LS_HELPER void ls_cast_vote(LS_CONTEXT, bool yes) {
    LS_BOX(c->ballot)[!yes] = 1;
    if (c->item == 0)
        ls_empty_box(c, c->ballot + 1);
}

LS_HELPER uint ls_count_votes(LS_CONTEXT) {
    volatile local uint* box = LS_BOX(c->ballot);
    c->ballot = (c->ballot + 1) % 3;
    return box[0] * LS_YES + box[1] * LS_NO;
}

#define ls_open_ballot(c) (ls_empty_box(c, 0), barrier(CLK_LOCAL_MEM_FENCE))
#define ls_anyone(c, yes) (ls_cast_vote(c, yes), barrier(CLK_LOCAL_MEM_FENCE), ls_count_votes(c) & LS_YES)

// Counts a meeting point, and starts its event if the work-item is active.
LS_HELPER uint ls_meet(LS_CONTEXT, uint site, uint flags, uint words) {
    c->serial = (c->serial + 1) % LS_SERIAL_MODULUS;
    return c->skip ? 0 : ls_event(c, LS_HEADER(site, c->serial, flags & (LS_LOCAL_FENCE | LS_GLOBAL_FENCE)), words);
}

#define LS_FULL_BARRIER barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define ls_sub_group_barrier(c, site, flags) (ls_meet(c, site, flags, 0), LS_FULL_BARRIER)

#if LS_LEVEL == LS_LEVEL_GUARD
// With no log to show a divergence, the group votes on it.
LS_HELPER void ls_check_agreement(LS_CONTEXT) {
    if (ls_count_votes(c) == LS_YES + LS_NO)
        ls_report_fault(c);
}
#define ls_barrier(c, site, flags) (ls_cast_vote(c, !c->skip), LS_FULL_BARRIER, ls_check_agreement(c))
#else
#define ls_barrier ls_sub_group_barrier
#endif

// An event_t is a set of copies, a bit each.
LS_HELPER ulong ls_start_copy(LS_CONTEXT, uint site, ulong arguments, ulong event) {
    const uint bit = event ? (uint)event : 1U << c->copies++ % 32;
    ls_put_pair(c, ls_meet(c, site, 0, 2), (uint)(arguments ^ arguments >> 32), bit);
    return bit;
}

LS_HELPER void ls_log_wait(LS_CONTEXT, uint site, ulong events) {
    const uint at = ls_meet(c, site, 0, 1);
    if (at)
        c->log[at] = (uint)events;
}
#define ls_wait_for_copies(c, site, events) (ls_log_wait(c, site, events), LS_FULL_BARRIER)
