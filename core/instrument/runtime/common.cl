// What a rewritten program needs with guards and without.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#define LS_INLINE static inline
#define LS_POINTER(object) ((long)((object) + 1) << LS_POINTER_OFFSET_BITS)

// Structs and arrays are only ever moved whole; their layout is worked out on the host.
#define LS_BLOCK(BYTES, ALIGNMENT) \
    typedef struct { \
        uchar bytes[BYTES] __attribute__((aligned(ALIGNMENT))); \
    } ls_block_##BYTES##_##ALIGNMENT;

// An atomic's APPLY for what OpenCL 1.2 has no atomic for.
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
#elif __OPENCL_C_VERSION__ == 200 || \
    (__OPENCL_C_VERSION__ > 200 && defined(__opencl_c_atomic_scope_device) && defined(__opencl_c_atomic_order_seq_cst))
#define LS_DEVICE_FENCE atomic_work_item_fence(LS_BOTH_MEMORIES, memory_order_seq_cst, memory_scope_device)
#elif __OPENCL_C_VERSION__ > 200 && defined(__opencl_c_atomic_scope_device)
#define LS_DEVICE_FENCE atomic_work_item_fence(LS_BOTH_MEMORIES, memory_order_acq_rel, memory_scope_device)
#else
// The device has no wider fence. Every traced access is volatile, which keeps it out of a work-group's own cache.
#define LS_DEVICE_FENCE LS_GROUP_FENCE
#endif

#define LS_FULL_BARRIER barrier(LS_BOTH_MEMORIES)

#define ls_get_local_linear_size(c) (ls_get_local_size(c, 0) * ls_get_local_size(c, 1) * ls_get_local_size(c, 2))
#define ls_get_linear_num_groups(c) (ls_get_num_groups(c, 0) * ls_get_num_groups(c, 1) * ls_get_num_groups(c, 2))
#define ls_get_group_linear_id(c) \
    ((ls_get_group_id(c, 2) * ls_get_num_groups(c, 1) + ls_get_group_id(c, 1)) * ls_get_num_groups(c, 0) + \
     ls_get_group_id(c, 0))
