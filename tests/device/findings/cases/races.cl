// launch: 8 8
// race: Work-item 0 reads tile[1] on line +3 while work-item 1 writes it on line +2, with no barrier between.
// remedy: Put barrier(CLK_LOCAL_MEM_FENCE) between line +2 and line +3, where
kernel void no_barrier(global int* data, global int* out) {
    local int tile[8];
    tile[get_local_id(0)] = data[get_local_id(0)];
    out[get_local_id(0)] = tile[(get_local_id(0) + 1) % 8];
}

// launch: 8 8
// race: Work-item 4 reads data[0] on line +4 while work-item 0 writes it on line +2, with no barrier between.
// count: 8
kernel void two_writes_one_missing_barrier(global int* data, global int* out) {
    int i = get_local_id(0);
    if (i % 2 == 0) data[i] = -1;
    else data[i] = -2;
    out[i] = data[(i + 4) % 8];
}

// launch: 8 8
// race: Work-item 0 reads data[1] on line +4 while work-item 1 writes it, with no barrier between.
// remedy: between one round of line +4 and the next
kernel void no_barrier_in_loop(global int* data, global int* out) {
    int i = get_local_id(0);
    for (int s = 4; s > 0; s /= 2)
        if (i < s)
            data[i] += data[i + s];
}

// launch: 8 8
// race: reads tile[
// remedy: Put barrier(CLK_LOCAL_MEM_FENCE) at the end of the loop on line +2 (after line +5), where
kernel void second_barrier_missing_in_loop(global int* data, global int* out) {
    local int tile[8];
    for (int round = 0; round < 2; ++round) {
        tile[get_local_id(0)] = data[get_local_id(0)] + round;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_local_id(0)] = tile[7 - get_local_id(0)];
    }
}

// launch: 8 8
// race: Work-item 0 reads data[1] on line +1 while work-item 1 writes it, with no barrier between.
// remedy: Write the results to a second buffer. A barrier will do only if there is never a second work-group. Read into a private variable
// count: 7
kernel void in_place(global int* data, global int* out) {
    data[get_local_id(0)] = data[get_local_id(0) + 1];
}

// launch: 8 8
// race: Work-item 0 reads data[1] on line +3 while work-item 1 writes it on line +1: the barrier on line +2 does not fence global memory.
// remedy: Pass CLK_GLOBAL_MEM_FENCE to the barrier on line +2.
kernel void local_fence_for_global_data(global int* data, global int* out) {
    data[get_local_id(0)] = -1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = data[get_local_id(0) + 1];
}

// launch: 8 8
// race: Work-item 0 reads tile[7] on line +4 while work-item 7 writes it on line +2: the barrier on line +3 does not fence local memory.
kernel void global_fence_for_local_data(global int* data, global int* out) {
    local int tile[8];
    tile[get_local_id(0)] = 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_local_id(0)] = tile[7 - get_local_id(0)];
}

// race: Work-item 0 of work-group 0 reads data[8] on line +3 while work-item 0 of work-group 1 writes it on line +1: the barrier on line +2 does not span work-groups.
// remedy: split the kernel into launches
kernel void barrier_across_groups(global int* data, global int* out) {
    data[get_global_id(0)] = -1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_global_id(0)] = data[get_global_id(0) + 8];
}

// race: Work-item 0 of work-group 0 reads data[40] on line +1 while work-item 7 of work-group 1 writes it on line +3, and nothing orders the two work-groups.
kernel void late_write_to_a_buffer_only_read_so_far(global int* data, global int* out) {
    out[get_global_id(0)] = data[40 + get_global_id(0)];
    if (get_global_id(0) == 15)
        data[40] = 0;
}

// race: Work-item 0 and work-item 1 of work-group 0 both update data[0] on line +1 without an atomic, so one update can be lost.
// remedy: atomic_add
// count: 15
kernel void update_that_stores_one_value(global int* data, global int* out) {
    data[0] += 0;
}

// launch: 2 1
// race: Work-item 0 of work-group 0 and work-item 0 of work-group 1 both update data[0] on line +2 without an atomic, so one update can be lost.
kernel void update_spelled_out(global int* data, global int* out) {
    int old = data[0];
    data[0] = old + 1;
}

// launch: 8 8
// race: Work-item 0 and work-item 1 both write out[0] on line +1, with different values.
kernel void one_target(global int* data, global int* out) {
    out[0] = get_local_id(0);
}

kernel void one_value_is_harmless(global int* data, global int* out) {
    out[0] = 7;
}

// launch: 64 64
// race: Work-item 0 reads data[1] on line +4 while work-item 1 writes it on line +3, with no barrier between: the code relies on work-items running in lockstep,
kernel void lockstep_without_volatile(global int* data, global int* out) {
    int i = get_local_id(0);
    if (i < 2)
        data[i] += data[i + 2];
    if (i < 1) data[i] += data[i + 1];
}

// launch: 8 8
// race: Work-item 7 reads data[0] on line +3 while work-item 0 applies atomic_inc to it on line +1, with no barrier between.
kernel void plain_read_of_a_counter(global int* data, global int* out) {
    atomic_inc(data);
    if (get_local_id(0) == 7)
        out[0] = data[0];
}

kernel void neighbouring_bytes(global int* data, global int* out) {
    ((global char*)data)[get_global_id(0)] += 1;
}

// launch: 8 8
// race: Work-item 0 reads data[1] on line +2 while work-item 6 writes it on line +4, with no barrier between.
kernel void byte_within_a_word(global int* data, global int* out) {
    if (get_local_id(0) == 0)
        out[0] = data[1];
    if (get_local_id(0) == 6 || get_local_id(0) == 3)
        ((global char*)data)[get_local_id(0)] = 9;
}

// launch: 8 8
// bind: twice
// race: Work-item 0 reads out[1] on line +1 while work-item 1 writes it, with no barrier between (out and data are one buffer).
kernel void one_buffer_bound_twice(global const int* data, global int* out) {
    out[get_local_id(0)] = data[get_local_id(0) + 1];
}

// launch: 64 64
// race: Work-item 1 reads a[0][0] on line +8 while work-item 0 writes it on line +4, with no barrier between.
// remedy: Put barrier(CLK_LOCAL_MEM_FENCE) at the end of the loop on line +3 (after line +8), where
// occurrences: 1 0
kernel void tiled_product_without_its_second_barrier(global int* data, global int* out) {
    local int a[8][8], b[8][8];
    int x = get_local_id(0) % 8, y = get_local_id(0) / 8, sum = 0;
    for (int tile = 0; tile < 2; ++tile) {
        a[y][x] = data[8 * y + x] + tile;
        b[y][x] = data[8 * x + y] + tile;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 8; ++k)
            sum += a[y][k] * b[k][x];
    }
    out[8 * y + x] = sum;
}

// launch: 64 64
// race: with no barrier between.
// remedy: Put barrier(CLK_LOCAL_MEM_FENCE) between line +5 and line +7 and at the end of the loop on line +3 (after line +7), where
kernel void tiled_product_without_barriers(global int* data, global int* out) {
    local int a[8][8], b[8][8];
    int x = get_local_id(0) % 8, y = get_local_id(0) / 8, sum = 0;
    for (int tile = 0; tile < 2; ++tile) {
        a[y][x] = data[8 * y + x] + tile;
        b[y][x] = data[8 * x + y] + tile;
        for (int k = 0; k < 8; ++k)
            sum += a[y][k] * b[k][x];
    }
    out[8 * y + x] = sum;
}

// race: with no barrier between.
// remedy: between one round of line +7 and the next, where every work-item reaches it. On line +7, read into a private variable
kernel void scan_without_barriers(global int* data, global int* out) {
    local int sums[8];
    int i = get_local_id(0);
    sums[i] = data[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = 1; s < 8; s *= 2)
        if (i >= s)
            sums[i] += sums[i - s];
    out[get_global_id(0)] = sums[i];
}

// race: relies on work-items running in lockstep
// remedy: On line +4 and line +5, read into a private variable
kernel void unrolled_steps(global int* data, global int* out) {
    local int sums[12];
    sums[get_local_id(0)] = sums[get_local_id(0) % 4 + 8] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[get_local_id(0)] += sums[get_local_id(0) + 2];
    sums[get_local_id(0)] += sums[get_local_id(0) + 1];
}

// race: and nothing orders the two work-groups.
// remedy: every work-group: write the results to a second buffer.
kernel void stencil_in_place(global int* data, global int* out) {
    int i = get_global_id(0) + 2;
    data[i] = data[i - 1] + data[i + 1] + data[i ^ 1];
}

// race: and nothing orders the two work-groups.
// remedy: split the kernel into launches between line +1 and line +2.
kernel void two_phases_in_one_launch(global int* data, global int* out) {
    data[get_global_id(0)] = -1;
    out[get_global_id(0)] = data[get_global_id(0) + 1];
}

void put_in_order(global int* first, global int* second) {
    const int one = *first, other = *second;
    if (one < other)
        *first = other, *second = one;
}

// launch: 8 8
// race: with no barrier between.
// remedy: Put barrier(CLK_GLOBAL_MEM_FENCE) at the end of the loop on line +1
kernel void exchanges_in_a_helper(global int* data, global int* out) {
    for (int own = get_local_id(0), distance = 4; distance > 0; distance /= 2)
        if ((own ^ distance) > own)
            put_in_order(data + own, data + (own ^ distance));
}
