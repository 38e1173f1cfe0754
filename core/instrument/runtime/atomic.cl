// Atomics and fences. Every atomic is made from those of OpenCL 1.2, which all devices have, and its order from fences.

// APPLY applies the operands x and y to the cell p, and sets `found`. AFTER works out what that left in the cell.
#define LS_ATOMIC(NAME, T, APPLY, AFTER, COMPARES) \
    LS_HELPER T ls_atomic_##NAME(LS_CONTEXT, uint site, long pointer, T x, T y) { \
        ls_access a; \
        ls_admit(c, &a, pointer, site, sizeof(T), sizeof(T), 2 * LS_WORDS(T) + COMPARES); \
        LS_TREAD(a, T, false); \
        LS_TREAD(a, T, true); \
        T found = 0; \
        if (a.admitted && a.object < LS_FIRST_CONSTANT) { \
            volatile global T* p = LS_GLOBAL(T, a); \
            APPLY; \
        } else if (a.admitted && a.object >= LS_FIRST_LOCAL && a.object < LS_FIRST_PRIVATE) { \
            volatile local T* p = LS_LOCAL(T, a); \
            APPLY; \
        } \
        if (a.at) { \
            ls_put_##T(c, a.at, found); \
            ls_put_##T(c, a.at + LS_WORDS(T), AFTER); \
            if (COMPARES) \
                c->log[a.at + 2 * LS_WORDS(T)] = found == x; \
        } \
        return found; \
    }

#define ls_log_fence(c, site, flags) ls_mark(c, site, 0, LS_FENCED(flags))
