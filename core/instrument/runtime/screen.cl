// The states of cells, as shadow_format.h lays them out.

#define LS_FLAGS ((1U << LS_FLAG_BITS) - 1)
#define LS_GROUPS (~LS_FLAGS)
#define LS_ITEMS (LS_ROUND - 1 - LS_FLAGS)
#define LS_SHADOW_WORD(object) c->setup[LS_SETUP_OBJECT_BYTES + LS_OBJECTS + (object)]
#define LS_LOCAL_SHADOWS ((volatile local uint*)c->exchange)
#define LS_EACH_CELL(object, offset, bytes) \
    for (uint cell = (offset) >> ls_cell_shifts[object], left = (bytes) >> ls_cell_shifts[object]; left; --left, ++cell)

// `who` has the bits of a state that name someone, and those above them are its round.
#define LS_IS_SAME_ROUND(state, stamp, who) ((((state) ^ (stamp)) & ~((who) | LS_FLAGS)) == 0)

// A store of another value than the cell was given counts as a read too. So stores of one value are harmless.
LS_FAST uint ls_join(uint state, uint stamp, uint who, uint kind, bool repeatsValue) {
    if (!LS_IS_SAME_ROUND(state, stamp, who) || (who == LS_GROUPS && !(state & LS_ANY_KIND)))
        state = stamp | (state & LS_UNSET);
    else if ((state ^ stamp) & who)
        state |= who;
    if (kind == LS_WRITTEN)
        state = (state & ~LS_UNSET) | (state & LS_WRITTEN && !repeatsValue ? LS_READ : 0);
    return state | kind;
}

LS_FAST bool ls_is_suspect(uint state, uint who, uint kind) {
    return state & LS_UNSET || ((state & who) == who && (state & LS_ANY_KIND) != kind);
}

#if LS_LEVEL == LS_LEVEL_SCREEN
LS_FAST void ls_screen_local(LS_CONTEXT, uint object, uint offset, uint bytes, uint kind, bool repeatsValue) {
    volatile local uint* states = LS_LOCAL_SHADOWS + (LS_SHADOW_WORD(object) >> LS_FLAG_BITS);
    const uint stamp = c->localStamp;
    LS_EACH_CELL(object, offset, bytes) {
        uint state = states[cell];
        if (kind != LS_WRITTEN && state == (stamp | LS_ITEMS | kind))
            continue;
#ifdef LS_ITEMS_RUN_IN_TURN
        states[cell] = state = ls_join(state, stamp, LS_ITEMS, kind, repeatsValue);
#else
        for (uint known = ~state; known != state;) {
            known = state;
            state = atomic_cmpxchg(states + cell, known, ls_join(known, stamp, LS_ITEMS, kind, repeatsValue));
        }
        state = ls_join(state, stamp, LS_ITEMS, kind, repeatsValue);
#endif
        if (ls_is_suspect(state, LS_ITEMS, kind))
            ls_report_fault(c);
    }
}

LS_FAST void ls_screen_private(LS_CONTEXT, uint object, uint offset, uint bytes, uint kind) {
    private uchar* unset = c->objects->unset + ls_arena_offsets[object - LS_FIRST_PRIVATE] + offset;
    uchar found = kind == LS_ATOMIC_KIND;
    for (uint byte = 0; byte < bytes; ++byte)
        if (kind == LS_WRITTEN)
            unset[byte] = 0;
        else
            found |= unset[byte];
    if (found)
        ls_report_fault(c);
}

LS_FAST_HELPER void ls_declare(LS_CONTEXT, uint site, uint object) {
    for (uint byte = 0; byte < ls_object_sizes[object]; ++byte)
        c->objects->unset[ls_arena_offsets[object - LS_FIRST_PRIVATE] + byte] = 1;
}

LS_FAST_HELPER void ls_clear_local_shadows(LS_CONTEXT) {
    const uint end = (uint)c->setup[LS_SETUP_END_OF_LOCAL_SHADOWS];
    for (uint cell = (uint)c->setup[LS_SETUP_FIRST_LOCAL_SHADOW] + c->item; cell < end; cell += c->groupSize)
        LS_LOCAL_SHADOWS[cell] = LS_UNSET;
}
#define ls_open_screen(c) (ls_clear_local_shadows(c), barrier(CLK_LOCAL_MEM_FENCE))
#else
#define ls_declare(c, site, object) ls_mark(c, site, object, 0)
#define ls_open_screen(c)
#endif

#ifdef LS_KEEPS_SHADOWS
#define LS_GLOBAL_STATES(object) ((volatile global ulong*)c->shadows + (LS_SHADOW_WORD(object) >> LS_FLAG_BITS))
#define LS_HAS_SHADOW(object) \
    ((object) < LS_FIRST_LOCAL ? (LS_SHADOW_WORD(object) & LS_SHADOWED) != 0 \
                               : (object) < LS_FIRST_PRIVATE && LS_LEVEL == LS_LEVEL_SCREEN)
#define LS_GROUP_STAMP (c->linearGroup << LS_FLAG_BITS)

LS_INLINE ulong ls_join_global(LS_CONTEXT, ulong state, uint kind, bool repeatsValue) {
    const uint groups = ls_join((uint)(state >> 32), LS_GROUP_STAMP, LS_GROUPS, kind, repeatsValue);
    // Once several groups share a cell, nothing that orders the work-items of one of them matters.
    const bool isShared = (groups & LS_GROUPS) == LS_GROUPS;
    return upsample(groups, isShared ? 0 : ls_join((uint)state, c->globalStamp, LS_ITEMS, kind, repeatsValue));
}

LS_HELPER void ls_screen_global(LS_CONTEXT, uint object, uint offset, uint bytes, uint kind, bool repeatsValue) {
    if (!(LS_SHADOW_WORD(object) & kind)) {
        ls_report_fault(c);
        return;
    }
    volatile global ulong* states = LS_GLOBAL_STATES(object);
    LS_EACH_CELL(object, offset, bytes) {
        ulong state = states[cell], known, next;
        do {
            known = state;
            next = ls_join_global(c, known, kind, repeatsValue);
            state = next == known ? known : atom_cmpxchg(states + cell, known, next);
        } while (state != known);
        const uint groups = (uint)(next >> 32);
        if (ls_is_suspect(groups, LS_GROUPS, kind) || ls_is_suspect((uint)next, LS_ITEMS, kind))
            ls_report_fault(c);
        if (kind == LS_ATOMIC_KIND && next != known && (groups & LS_GROUPS) == LS_GROUPS)
            LS_STATUS(LS_STATUS_COMMUNICATED) = 1;
    }
}

// Whether a store that nothing orders before the present one has left its value in all of these cells.
LS_FAST bool ls_holds_rival_value(LS_CONTEXT, uint object, uint offset, uint bytes) {
    bool holds = LS_HAS_SHADOW(object);
    LS_EACH_CELL(object, offset, holds ? bytes : 0) {
        if (object < LS_FIRST_LOCAL) {
            const ulong state = LS_GLOBAL_STATES(object)[cell];
            const uint groups = (uint)(state >> 32);
            holds &= (groups & LS_GROUPS) != LS_GROUP_STAMP
                         ? (groups & LS_WRITTEN) != 0
                         : state & LS_WRITTEN && LS_IS_SAME_ROUND((uint)state, c->globalStamp, LS_ITEMS);
        } else {
            const uint state = LS_LOCAL_SHADOWS[(LS_SHADOW_WORD(object) >> LS_FLAG_BITS) + cell];
            holds &= state & LS_WRITTEN && LS_IS_SAME_ROUND(state, c->localStamp, LS_ITEMS);
        }
    }
    return holds;
}

// Notes an access that has been made.
LS_FAST void ls_screen(LS_CONTEXT, uint object, uint offset, uint bytes, uint kind, bool repeatsValue) {
    if (LS_HAS_SHADOW(object) && (offset | bytes) & ((1U << ls_cell_shifts[object]) - 1)) {
        ls_report_fault(c);
    } else if (object < LS_FIRST_LOCAL) {
        if ((LS_SHADOW_WORD(object) & (LS_SHADOWED | kind)) == kind)
            return;
#ifndef LS_ITEMS_RUN_IN_TURN
        // Whoever sees a store in the state must find its value in the cell.
        if (kind == LS_WRITTEN)
            LS_DEVICE_FENCE;
#endif
        LS_APART(false, ls_screen_global(c, object, offset, bytes, kind, repeatsValue));
#if LS_LEVEL == LS_LEVEL_SCREEN
    } else if (object < LS_FIRST_PRIVATE) {
        ls_screen_local(c, object, offset, bytes, kind, repeatsValue);
    } else {
        ls_screen_private(c, object, offset, bytes, kind);
#endif
    }
}

#define ls_end_round(c, flags) \
    ((c)->localStamp += !(c)->skip && LS_FENCED(flags) & LS_LOCAL_FENCE ? LS_ROUND : 0, \
     (c)->globalStamp += !(c)->skip && LS_FENCED(flags) & LS_GLOBAL_FENCE ? LS_ROUND : 0)
#else
#define ls_holds_rival_value(c, object, offset, bytes) false
#define ls_screen(c, object, offset, bytes, kind, repeatsValue)
#define ls_end_round(c, flags) ((void)0)
#endif
