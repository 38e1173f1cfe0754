// OpenCL 2's atomics, generic pointers and work-group functions, on any device.
int first_of(const int* anywhere) { return *anywhere; }
int space_of(int* anywhere) { return !!to_global(anywhere) + 2 * !!to_local(anywhere) + 4 * !!to_private(anywhere); }

kernel void probe(global const int* in, global int* out) {
    local int cells[8];
    const int gid = get_global_id(0);
    int x = in[gid];
    global int* mine = out + gid * 16;
    cells[get_local_id(0)] = 2 * x;
    mine[0] = first_of(in + gid) + first_of(&cells[get_local_id(0)]) + first_of(&x);
    mine[1] = work_group_scan_exclusive_add(x);
    mine[2] = work_group_reduce_max(x) + work_group_broadcast(x, 3);
    mine[3] = work_group_any(x > 90) + 2 * work_group_all(x > 10);
    global atomic_int* cell = (global atomic_int*)mine + 4;
    atomic_store(cell, x);
    mine[5] = atomic_fetch_add_explicit(cell, 3, memory_order_relaxed, memory_scope_device);
    int wanted = gid % 2 ? x + 3 : -1;
    mine[6] = atomic_compare_exchange_strong(cell, &wanted, 7) + 2 * wanted;
    mine[7] = atomic_load(cell) + get_global_linear_id();
    mine[8] = space_of(mine) + 10 * space_of(cells + 7) + 100 * space_of(&x) + 1000 * space_of(0);
    mine[9] = *to_global((const int*)in + gid) + (get_fence((int*)mine) == CLK_GLOBAL_MEM_FENCE) +
              (get_fence((int*)cells) == CLK_LOCAL_MEM_FENCE);
    global atomic_float* real = (global atomic_float*)mine + 10;
    atomic_store(real, 0.5f);
    atomic_fetch_add(real, x + 0.25f);
    mine[11] = as_int(atomic_fetch_max(real, 50.5f));
}

kernel void expected(global const int* in, global int* out) {
    const int gid = get_global_id(0), first = gid / 8 * 8, x = in[gid];
    int before = 0, largest = INT_MIN, smallest = INT_MAX;
    for (int i = first; i < first + 8; ++i) {
        before += i < gid ? in[i] : 0;
        largest = max(largest, in[i]);
        smallest = min(smallest, in[i]);
    }
    const int left = gid % 2 ? 7 : x + 3;
    vstore8((int8)(4 * x, before, largest + in[first + 3], (largest > 90) + 2 * (smallest > 10), left, x,
                   gid % 2 + 2 * (x + 3), left + gid), 2 * gid, out);
    vstore4((int4)(421, x + 2, as_int(fmax(x + 0.75f, 50.5f)), as_int(x + 0.75f)), 4 * gid + 2, out);
}
