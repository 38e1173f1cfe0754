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

kernel void product(global const float* a, global const float* b, global float* c, int n) {
    local float left[16][16], top[16][16];
    const int x = get_local_id(0), y = get_local_id(1);
    const int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int tile = 0; tile < n; tile += 16) {
        left[y][x] = a[row * n + tile + x];
        top[y][x] = b[(tile + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; ++k)
            sum += left[y][k] * top[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + column] = sum;
}

// Row r has r % 32 entries, in columns that look random.
kernel void sparse(global const int* input, global int* output, local int* unused) {
    const uint row = get_global_id(0), rows = get_global_size(0);
    int sum = 0;
    for (uint entry = 0; entry < input[row] * 2654435761U >> 27; ++entry)
        sum += input[(input[(row + entry) % rows] * 40503U) % rows];
    output[row] = sum;
}

// One level of a search: a quarter of the nodes mark their neighbours.
kernel void search(global const int* input, global int* marks, local int* unused) {
    const uint node = get_global_id(0), nodes = get_global_size(0);
    const uint hash = input[node] * 2654435761U;
    for (uint edge = 0; hash >> 30 == 0 && edge < hash % 16; ++edge)
        marks[(node + input[(node + edge) % nodes] % 4096) % nodes] = 1;
}
