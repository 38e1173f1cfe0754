// Meeting points. Every work-item of the group comes to each of them, active or idle, so no real barrier diverges.

// A vote writes the ballot's number into the word for its answer, so a box never needs emptying. Two boxes take turns,
// since the last may still be being read. Nothing here branches, so it is safe to inline.
#define LS_BOX(ballot) ((local uint*)c->exchange + 4 * ((ballot) % 2))
#define LS_NO 0
#define LS_YES 1
// From a work-item that misses a barrier, but has not left the loop around it.
#define LS_LATER 2

LS_FAST void ls_cast_vote(LS_CONTEXT, uint answer) {
    const uint ballot = ++c->ballot;
    LS_BOX(ballot)[answer] = ballot;
}

#define LS_SAID(answer) (LS_BOX(c->ballot)[answer] == c->ballot)

#define ls_open_ballot(c) (vstore8((uint8)0, 0, LS_BOX(0)), barrier(CLK_LOCAL_MEM_FENCE))
#define ls_anyone(c, yes) (ls_cast_vote(c, yes), barrier(CLK_LOCAL_MEM_FENCE), LS_SAID(LS_YES))

// Counts a meeting point, and starts its event if the work-item is active.
LS_HELPER uint ls_meet(LS_CONTEXT, uint site, uint flags, uint words) {
    c->serial = (c->serial + 1) % LS_SERIAL_MODULUS;
    return c->skip ? 0 : ls_event(c, LS_HEADER(site, c->serial, LS_FENCED(flags)), words);
}

#define ls_sub_group_barrier(c, site, flags) (ls_meet(c, site, flags, 0), LS_FULL_BARRIER)

#if !LS_LOGS
// With no log to show a divergence, the group votes on it.
LS_FAST_HELPER void ls_check_agreement(LS_CONTEXT) {
    if (c->item == 0 && LS_SAID(LS_YES) && (LS_SAID(LS_NO) || LS_SAID(LS_LATER)))
        ls_report_fault(c);
}
#define ls_voting_barrier(c, site, flags, answer) \
    (ls_cast_vote(c, answer), ls_end_round(c, flags), LS_FULL_BARRIER, ls_check_agreement(c))
#define ls_barrier(c, site, flags) ls_voting_barrier(c, site, flags, !c->skip)
#else
#define ls_barrier(c, site, flags) (ls_end_round(c, flags), ls_sub_group_barrier(c, site, flags))
#define ls_voting_barrier(c, site, flags, answer) (ls_cast_vote(c, answer), ls_barrier(c, site, flags))
#endif

// The last barrier of a loop, which also finds whether anyone is still in the loop.
#define ls_loop_barrier(c, site, flags, later) \
    (ls_voting_barrier(c, site, flags, !c->skip + LS_LATER * (later)), LS_SAID(LS_YES) | LS_SAID(LS_LATER))

// An event_t is a set of copies, a bit each.
LS_HELPER ulong ls_start_copy(LS_CONTEXT, uint site, ulong arguments, ulong event) {
    // Every copy counts, so that an event that was never set cannot make the work-items disagree on later ones.
    const uint own = 1U << c->copies++ % 32;
    const uint bit = event ? (uint)event : own;
    ls_put_pair(c, ls_meet(c, site, 0, 2), (uint)(arguments ^ arguments >> 32), bit);
    return bit;
}

LS_HELPER void ls_log_wait(LS_CONTEXT, uint site, ulong events) {
    const uint at = ls_meet(c, site, 0, 1);
    if (at)
        c->log[at] = (uint)events;
}
#define ls_wait_for_copies(c, site, events) (ls_log_wait(c, site, events), LS_FULL_BARRIER)
