kernel void sum(global const int* input, global int* total, local int* scratch, uint n) {
    uint lid = get_local_id(0);
    scratch[lid] = lid < n ? input[lid] : 0;
    for (uint s = 1; s < get_local_size(0); s *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid % (2 * s) == 0)
            scratch[lid] += scratch[lid + s];
    }
    if (lid == 0)
        total[0] = scratch[0];
}
