// The sub-group functions as instructions on NVIDIA's warps, for kernels that run unmodified.
// Every work-group must be a whole number of warps.

#define LS_WARP static inline __attribute__((overloadable, always_inline))

LS_WARP uint ls_warp_item(void) {
    return ((uint)get_local_id(2) * (uint)get_local_size(1) + (uint)get_local_id(1)) * (uint)get_local_size(0) +
           (uint)get_local_id(0);
}

#define get_sub_group_size() 32u
#define get_max_sub_group_size() 32u
#define get_sub_group_id() (ls_warp_item() / 32)
#define get_sub_group_local_id() (ls_warp_item() % 32)
#define get_num_sub_groups() ((uint)(get_local_size(0) * get_local_size(1) * get_local_size(2)) / 32)
#define get_enqueued_num_sub_groups() get_num_sub_groups()

LS_WARP void ls_warp_barrier(void) {
    __asm__ volatile("bar.warp.sync -1;" ::: "memory");
}

#define LS_WARP_VOTE(NAME) \
    LS_WARP int ls_warp_##NAME(int holds) { \
        int result; \
        __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync." #NAME ".pred p, p, -1; " \
                         "selp.s32 %0, 1, 0, p; }" : "=r"(result) : "r"(holds)); \
        return result; \
    }
LS_WARP_VOTE(any)
LS_WARP_VOTE(all)

// Types narrower than 32 bits travel as int, and those of 64 bits in two halves.
#define LS_WARP_NARROW(NAME, TYPE) \
    LS_WARP TYPE NAME(TYPE value, uint lane) { return (TYPE)NAME((uint)value, lane); }
#define LS_WARP_WIDE(NAME, TYPE) \
    LS_WARP TYPE NAME(TYPE value, uint lane) { \
        return as_##TYPE((uint2)(NAME(as_uint2(value).x, lane), NAME(as_uint2(value).y, lane))); \
    }
#define LS_WARP_SHUFFLE(NAME, MODE, LAST_LANE) \
    LS_WARP uint NAME(uint value, uint lane) { \
        uint result; \
        __asm__ volatile("shfl.sync." #MODE ".b32 %0, %1, %2, " #LAST_LANE ", -1;" \
                         : "=r"(result) : "r"(value), "r"(lane)); \
        return result; \
    } \
    LS_WARP float NAME(float value, uint lane) { return as_float(NAME(as_uint(value), lane)); } \
    LS_WARP_NARROW(NAME, char) LS_WARP_NARROW(NAME, uchar) LS_WARP_NARROW(NAME, short) \
    LS_WARP_NARROW(NAME, ushort) LS_WARP_NARROW(NAME, int) \
    LS_WARP_WIDE(NAME, long) LS_WARP_WIDE(NAME, ulong) LS_WARP_WIDE(NAME, double)
LS_WARP_SHUFFLE(ls_warp_shuffle, idx, 31)
LS_WARP_SHUFFLE(ls_warp_shuffle_xor, bfly, 31)
LS_WARP_SHUFFLE(ls_warp_shuffle_down, down, 31)
LS_WARP_SHUFFLE(ls_warp_shuffle_up, up, 0)

#define LS_WARP_FOLD(NAME, TYPE, COMBINE, NEUTRAL) \
    LS_WARP TYPE ls_warp_reduce_##NAME(TYPE value) { \
        _Pragma("unroll") for (uint step = 16; step > 0; step /= 2) \
            value = COMBINE(value, ls_warp_shuffle_xor(value, step)); \
        return value; \
    } \
    LS_WARP TYPE ls_warp_inclusive_##NAME(TYPE value) { \
        _Pragma("unroll") for (uint step = 1; step < 32; step *= 2) { \
            const TYPE left = ls_warp_shuffle_up(value, step); \
            value = get_sub_group_local_id() >= step ? COMBINE(left, value) : value; \
        } \
        return value; \
    } \
    LS_WARP TYPE ls_warp_exclusive_##NAME(TYPE value) { \
        const TYPE left = ls_warp_shuffle_up(ls_warp_inclusive_##NAME(value), 1); \
        return get_sub_group_local_id() > 0 ? left : (TYPE)(NEUTRAL); \
    }
#define LS_WARP_ADD(first, second) ((first) + (second))
#define LS_WARP_FOLDS(TYPE, MIN, MAX, LOWEST, HIGHEST) \
    LS_WARP_FOLD(add, TYPE, LS_WARP_ADD, 0) LS_WARP_FOLD(min, TYPE, MIN, HIGHEST) LS_WARP_FOLD(max, TYPE, MAX, LOWEST)
LS_WARP_FOLDS(char, min, max, CHAR_MIN, CHAR_MAX)
LS_WARP_FOLDS(uchar, min, max, 0, UCHAR_MAX)
LS_WARP_FOLDS(short, min, max, SHRT_MIN, SHRT_MAX)
LS_WARP_FOLDS(ushort, min, max, 0, USHRT_MAX)
LS_WARP_FOLDS(int, min, max, INT_MIN, INT_MAX)
LS_WARP_FOLDS(uint, min, max, 0, UINT_MAX)
LS_WARP_FOLDS(long, min, max, LONG_MIN, LONG_MAX)
LS_WARP_FOLDS(ulong, min, max, 0, ULONG_MAX)
LS_WARP_FOLDS(float, fmin, fmax, -INFINITY, INFINITY)
LS_WARP_FOLDS(double, fmin, fmax, -INFINITY, INFINITY)

#define sub_group_barrier(flags) ls_warp_barrier()
#define sub_group_any ls_warp_any
#define sub_group_all ls_warp_all
#define sub_group_broadcast ls_warp_shuffle
#define sub_group_shuffle ls_warp_shuffle
#define sub_group_shuffle_xor ls_warp_shuffle_xor
#define sub_group_shuffle_up ls_warp_shuffle_up
#define sub_group_shuffle_down ls_warp_shuffle_down
#define intel_sub_group_shuffle ls_warp_shuffle
#define intel_sub_group_shuffle_xor ls_warp_shuffle_xor
#define sub_group_reduce_add ls_warp_reduce_add
#define sub_group_reduce_min ls_warp_reduce_min
#define sub_group_reduce_max ls_warp_reduce_max
#define sub_group_scan_inclusive_add ls_warp_inclusive_add
#define sub_group_scan_inclusive_min ls_warp_inclusive_min
#define sub_group_scan_inclusive_max ls_warp_inclusive_max
#define sub_group_scan_exclusive_add ls_warp_exclusive_add
#define sub_group_scan_exclusive_min ls_warp_exclusive_min
#define sub_group_scan_exclusive_max ls_warp_exclusive_max
