// OpenCL 1.2's atomics, and asynchronous copies.
kernel void probe(global const int* in, global int* out) {
    local int tile[8];
    local int total;
    const int lid = get_local_id(0), group = get_group_id(0);
    if (lid == 0)
        total = 0;
    event_t events[2];
    events[0] = async_work_group_copy(tile, in + group * 8, 4, 0);
    events[1] = async_work_group_strided_copy(tile + 4, in, 4, 3, 0);
    wait_group_events(2, events);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&total, tile[lid]);
    atomic_max(out, tile[lid]);
    atomic_inc(out + 1);
    atomic_xor(&out[2], tile[lid] << lid);
    atomic_sub((volatile global uint*)out + 3, 5);
    atomic_cmpxchg(out + 4, 0, 9);
    atomic_xchg((global float*)out + 5, 1.5f);
    atom_add((global long*)out + 3, 1L << 33);
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[lid] += total;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t written = async_work_group_copy(out + 16 + group * 8, tile, 8, 0);
    wait_group_events(1, &written);
}
