// Atomics and fences. Every atomic is made from those of OpenCL 1.2, which all devices have, and its order from fences.

// APPLY applies the operands x and y to the cell p, and sets `found`. AFTER works out what that left in the cell.
#define LS_ATOMIC(NAME, T, APPLY, AFTER, COMPARES) \
    LS_FAST T ls_apply_##NAME(LS_CONTEXT, uint site, ls_cell a, T x, T y) { \
        LS_TREAD(a, T, false); \
        LS_TREAD(a, T, true); \
        T found = 0; \
        if (a.object < LS_FIRST_CONSTANT) { \
            volatile global T* p = LS_GLOBAL(T, a); \
            APPLY; \
        } else if (a.object >= LS_FIRST_LOCAL && a.object < LS_FIRST_PRIVATE) { \
            volatile local T* p = LS_LOCAL(T, a); \
            APPLY; \
        } \
        ls_screen(c, a.object, a.offset, sizeof(T), LS_ATOMIC_KIND, false); \
        return found; \
    } \
    LS_HELPER T ls_atomic_##NAME(LS_CONTEXT, uint expected, uint site, long pointer, T x, T y) { \
        ls_access a; \
        ls_admit(c, &a, pointer, site, sizeof(T), sizeof(T), 2 * LS_WORDS(T) + COMPARES); \
        const T found = a.admitted ? ls_apply_##NAME(c, site, a.cell, x, y) : 0; \
        if (a.at) { \
            ls_put_##T(c, a.at, found); \
            ls_put_##T(c, a.at + LS_WORDS(T), AFTER); \
            if (COMPARES) \
                c->log[a.at + 2 * LS_WORDS(T)] = found == x; \
        } \
        return found; \
    } \
    LS_SHORT_CUT(LS_FAST T ls_atomic_##NAME##_in(LS_CONTEXT, uint object, uint site, long pointer, T x, T y) { \
        if (object == LS_OBJECTS) \
            LS_APART(true, return ls_atomic_##NAME(c, object, site, pointer, x, y)); \
        if (LS_HITS(object, pointer, sizeof(T), sizeof(T))) \
            return ls_apply_##NAME(c, site, LS_CELL(object, pointer), x, y); \
        ls_report_fault(c); \
        return 0; \
    })

#define ls_log_fence(c, site, flags) LS_LOGGED(ls_mark(c, site, 0, LS_FENCED(flags)))
