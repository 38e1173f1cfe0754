kernel void reduction(global const int* input, global int* partial, local int* scratch) {
    const uint lid = get_local_id(0);
    scratch[lid] = input[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint s = get_local_size(0) / 2; s > 0; s /= 2) {
        if (lid < s)
            scratch[lid] += scratch[lid + s];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0)
        partial[get_group_id(0)] = scratch[0];
}

kernel void scan(global const int* input, global int* output, local int* scratch) {
    const uint lid = get_local_id(0), size = get_local_size(0);
    scratch[lid] = input[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint s = 1; s < size; s *= 2) {
        const int left = lid >= s ? scratch[lid - s] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        scratch[lid] += left;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    output[get_global_id(0)] = scratch[lid];
}

kernel void histogram(global const int* input, global int* bins, local int* counts) {
    const uint lid = get_local_id(0);
    counts[lid] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&counts[input[get_global_id(0)] % 100]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < 100)
        atomic_add(&bins[lid], counts[lid]);
}

kernel void transpose(global const int* input, global int* output, local int* tile) {
    const uint x = get_local_id(0), y = get_local_id(1), width = get_global_size(0);
    tile[y * 16 + x] = input[get_global_id(1) * width + get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    output[(get_group_id(0) * 16 + y) * width + get_group_id(1) * 16 + x] = tile[x * 16 + y];
}

// The reduction without the barrier in its loop.
kernel void racy(global const int* input, global int* partial, local int* scratch) {
    const uint lid = get_local_id(0);
    scratch[lid] = input[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint s = get_local_size(0) / 2; s > 0; s /= 2) {
        if (lid < s)
            scratch[lid] += scratch[lid + s];
    }
    if (lid == 0)
        partial[get_group_id(0)] = scratch[0];
}
