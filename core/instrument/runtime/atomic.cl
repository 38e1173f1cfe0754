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

// An APPLY for what OpenCL 1.2 has no atomic for.
#define LS_SWAP_IN(T, SWAP, AFTER) \
    found = *p; \
    for (T guess = ~found; guess != found;) { \
        guess = found; \
        found = SWAP(p, guess, AFTER); \
    }

#define LS_BOTH_MEMORIES (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define LS_GROUP_FENCE mem_fence(LS_BOTH_MEMORIES)

#if defined(__NV_CL_C_VERSION)
// NVIDIA compiles mem_fence to membar.cta, which reaches one work-group.
#define LS_DEVICE_FENCE __asm__ volatile("membar.gl;" ::: "memory")
#elif __OPENCL_C_VERSION__ == 200 || (defined(__opencl_c_atomic_scope_device) && defined(__opencl_c_atomic_order_seq_cst))
#define LS_DEVICE_FENCE atomic_work_item_fence(LS_BOTH_MEMORIES, memory_order_seq_cst, memory_scope_device)
#elif defined(__opencl_c_atomic_scope_device)
#define LS_DEVICE_FENCE atomic_work_item_fence(LS_BOTH_MEMORIES, memory_order_acq_rel, memory_scope_device)
#else
// The device has no wider fence. Every traced access is volatile, which keeps it out of a work-group's own cache.
#define LS_DEVICE_FENCE LS_GROUP_FENCE
#endif

#define ls_log_fence(c, site, flags) ls_mark(c, site, 0, LS_FENCED(flags))
