// How the runtime is compiled at each logformat::Level.

#if defined(__NV_CL_C_VERSION) && LS_LEVEL != LS_LEVEL_TRACE
// NVIDIA's optimising assembler takes wrong branches after a loop that diverges around a call.
#define LS_HELPER static inline __attribute__((always_inline))
#else
// Branches inlined between barriers crash PoCL's optimiser, and make every compiler slow.
#define LS_HELPER static __attribute__((noinline))
#endif
#define LS_FUNCTION static

#define LS_LOGS (LS_LEVEL > LS_LEVEL_SCREEN)
#if LS_LOGS
#define LS_LOGGED(call) call
#else
#define LS_LOGGED(call)
#endif

#if LS_LEVEL == LS_LEVEL_SCREEN
// What the screen does at barriers, and at the accesses in the innermost loops, is written out at each.
#define LS_FAST static inline __attribute__((always_inline))
#define LS_FAST_HELPER LS_FAST
#define LS_USUALLY(condition) __builtin_expect(condition, 1)
#else
#define LS_FAST LS_INLINE
#define LS_FAST_HELPER LS_HELPER
#define LS_USUALLY(condition) (condition)
#endif

// If that takes in all accesses, the few calls that remain get a copy of the context, so that the compiler can keep the
// original in registers.
#define LS_AVOIDS_CALLS (LS_LEVEL == LS_LEVEL_SCREEN && LS_LEAST_FAST_DEPTH == 0)
#if LS_AVOIDS_CALLS
#define LS_APART(needsObjects, statement) \
    do { \
        ls_context copy = *c; \
        copy.objects = (needsObjects) ? c->objects : 0; \
        LS_CONTEXT = &copy; \
        statement; \
    } while (0)
#else
#define LS_APART(needsObjects, statement) statement
#endif

#if LS_LEVEL == LS_LEVEL_TRACE
#define LS_TRACE(call) call
#else
#define LS_TRACE(call)
#endif
