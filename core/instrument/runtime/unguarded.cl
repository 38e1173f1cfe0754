// The runtime of a CUDA program that is translated to be timed. Nothing is checked or logged, and once all is inlined
// nothing of the context is left.

#define LS_HELPER static inline __attribute__((always_inline))
#define LS_FUNCTION LS_HELPER

typedef struct {
    global uchar* globals[LS_FIRST_CONSTANT + 1];
    constant uchar* constants[LS_FIRST_LOCAL - LS_FIRST_CONSTANT + 1];
    local uchar* locals[LS_FIRST_PRIVATE - LS_FIRST_LOCAL + 1];
    private uchar* privates[LS_OBJECTS - LS_FIRST_PRIVATE + 1];
} ls_objects;

typedef struct {
    ls_objects objects[1];
    uint missedReturn;
} ls_context;
#define LS_DECLARE_CONTEXT ls_context context
#define LS_CONTEXT private ls_context* c

#define LS_TRACE(call)
#define LS_VALUE(T)
#define LS_LOGGED(call)
#define ls_declare(c, site, object)
#define ls_mark(c, site, detail, flags)
#define ls_log_fault(c, site)
#define ls_log_fence(c, site, flags)

#define ls_get_local_id(c, d) ((ulong)get_local_id(d))
#define ls_get_local_size(c, d) ((ulong)get_local_size(d))
#define ls_get_group_id(c, d) ((ulong)get_group_id(d))
#define ls_get_num_groups(c, d) ((ulong)get_num_groups(d))
#define ls_get_local_linear_id(c) \
    ((ulong)(((uint)get_local_id(2) * (uint)get_local_size(1) + (uint)get_local_id(1)) * (uint)get_local_size(0) + \
             (uint)get_local_id(0)))

#define ls_object_of(pointer) ((((pointer) + (1L << (LS_POINTER_OFFSET_BITS - 1))) >> LS_POINTER_OFFSET_BITS) - 1)
#define ls_copy_bytes(to, toOffset, from, fromOffset, bytes) \
    __builtin_memcpy((private uchar*)(to) + (toOffset), (private const uchar*)(from) + (fromOffset), bytes)
#define ls_clear_bytes(to, bytes) __builtin_memset(to, 0, bytes)

// The program may read as one type what it wrote as another.
#define LS_EACH_UNIT(T, UNIT) \
    typedef UNIT __attribute__((may_alias)) Unit; \
    _Pragma("unroll") for (uint i = 0; i < sizeof(T) / sizeof(UNIT); ++i)

#define LS_LOAD_IN(SPACE, T, UNIT) \
    LS_HELPER T ls_load_##T##_##SPACE(SPACE uchar* at, bool unused, bool isVolatile) { \
        T value; \
        LS_EACH_UNIT(T, UNIT) \
            ((private Unit*)&value)[i] = isVolatile ? ((volatile SPACE Unit*)at)[i] : ((SPACE Unit*)at)[i]; \
        return value; \
    }
#define LS_LOAD(T, UNIT, ALIGNMENT) \
    LS_LOAD_IN(global, T, UNIT) LS_LOAD_IN(constant, T, UNIT) LS_LOAD_IN(local, T, UNIT) LS_LOAD_IN(private, T, UNIT)

#define LS_STORE_IN(SPACE, T, UNIT) \
    LS_HELPER void ls_store_##T##_##SPACE(SPACE uchar* at, T value, bool isVolatile) { \
        LS_EACH_UNIT(T, UNIT) { \
            if (isVolatile) \
                ((volatile SPACE Unit*)at)[i] = ((private Unit*)&value)[i]; \
            else \
                ((SPACE Unit*)at)[i] = ((private Unit*)&value)[i]; \
        } \
    }
#define LS_STORE(T, UNIT, ALIGNMENT) \
    LS_STORE_IN(global, T, UNIT) LS_STORE_IN(local, T, UNIT) LS_STORE_IN(private, T, UNIT) \
    LS_HELPER void ls_store_##T##_constant(constant uchar* at, T value, bool isVolatile) {}

#define LS_ATOMIC_IN(SPACE, NAME, T, APPLY) \
    LS_HELPER T ls_atomic_##NAME##_##SPACE(SPACE uchar* at, T x, T y) { \
        volatile SPACE T* p = (volatile SPACE T*)at; \
        T found; \
        APPLY; \
        return found; \
    }
#define LS_NO_ATOMIC_IN(SPACE, NAME, T) \
    LS_HELPER T ls_atomic_##NAME##_##SPACE(SPACE uchar* at, T x, T y) { return 0; }
#define LS_ATOMIC(NAME, T, APPLY, AFTER, COMPARES) \
    LS_ATOMIC_IN(global, NAME, T, APPLY) LS_ATOMIC_IN(local, NAME, T, APPLY) \
    LS_NO_ATOMIC_IN(constant, NAME, T) LS_NO_ATOMIC_IN(private, NAME, T)

#ifdef __NV_CL_C_VERSION
#define LS_WARP LS_HELPER __attribute__((overloadable))

#define ls_warp_barrier(mask) __asm__ volatile("bar.warp.sync %0;" ::"r"((uint)(mask)) : "memory")

LS_WARP uint ls_warp_active(void) {
    uint lanes;
    __asm__ volatile("activemask.b32 %0;" : "=r"(lanes));
    return lanes;
}

LS_WARP uint ls_warp_ballot(uint mask, uint holds) {
    uint lanes;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                     : "=r"(lanes) : "r"(holds), "r"(mask));
    return lanes;
}

LS_WARP uint ls_warp_shuffle(uint mask, uint value, uint lane) {
    uint result;
    __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, %3;" : "=r"(result) : "r"(value), "r"(lane), "r"(mask));
    return result;
}
#define LS_SHUFFLE_WORD(T) \
    LS_WARP T ls_warp_shuffle(uint mask, T value, uint lane) { \
        return as_##T(ls_warp_shuffle(mask, as_uint(value), lane)); \
    }
#define LS_SHUFFLE_WORDS(T) \
    LS_WARP T ls_warp_shuffle(uint mask, T value, uint lane) { \
        const uint2 words = as_uint2(value); \
        return as_##T((uint2)(ls_warp_shuffle(mask, words.x, lane), ls_warp_shuffle(mask, words.y, lane))); \
    }
LS_SHUFFLE_WORD(int) LS_SHUFFLE_WORD(float) LS_SHUFFLE_WORDS(long) LS_SHUFFLE_WORDS(ulong) LS_SHUFFLE_WORDS(double)

#define LS_LANES_FOLD(NAME, T, COMBINED, IDENTITY) \
    LS_HELPER T ls_warp_##NAME(uint mask, T own) { \
        T a = IDENTITY; \
        for (uint left = ls_warp_ballot(mask, 1); left != 0; left &= left - 1) { \
            const uint lane = 31 - clz(left & -left); \
            const T b = ls_warp_shuffle(mask, own, lane); \
            a = (T)(COMBINED); \
        } \
        return a; \
    }

#define LS_ADD_IN(SPACE, PTX_SPACE, REAL, BITS, PTX_TYPE, REGISTER) \
    LS_WARP BITS ls_warp_add_##REAL(volatile SPACE BITS* at, BITS x) { \
        REAL found; \
        __asm__ volatile("atom." PTX_SPACE ".add." PTX_TYPE " %0, [%1], %2;" \
                         : "=" REGISTER(found) : "l"((ulong)at), REGISTER(as_##REAL(x)) : "memory"); \
        return as_##BITS(found); \
    }
LS_ADD_IN(global, "global", float, uint, "f32", "f") LS_ADD_IN(local, "shared", float, uint, "f32", "f")
LS_ADD_IN(global, "global", double, ulong, "f64", "d") LS_ADD_IN(local, "shared", double, ulong, "f64", "d")
#endif
