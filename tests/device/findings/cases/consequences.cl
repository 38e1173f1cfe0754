int index_of(int x) {
    if (x > 0)
        return x;
}

// launch: 1 1
// uninitialized-read: Work-item 0 reads index on line +2
kernel void overrun_by_an_unset_index(global int* data, global int* out) {
    int index;
    const int far = (index & 1) + 100;
    out[far] = data[far + (index & 1)];
}

// launch: 8 8
// uninitialized-read: reads offsets[0] on line +3
kernel void race_by_an_unset_index(global int* data, global int* out) {
    local int offsets[8];
    const int own = get_local_id(0);
    out[offsets[own] & 1] = own;
}

// launch: 8 8
// out-of-bounds: reads data[64] on line +2
kernel void division_by_a_faulty_load_of_another(global int* data, global int* out) {
    local int tile[8];
    tile[get_local_id(0)] = data[57 + get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = 100 / tile[7 - get_local_id(0)];
}

// launch: 8 8
// uninitialized-read: reads limits[0] on line +2
kernel void divergence_by_an_unset_condition(global int* data, global int* out) {
    local int limits[1];
    if (get_local_id(0) > (limits[0] & 1))
        return;
    barrier(CLK_LOCAL_MEM_FENCE);
}

// launch: 1 1
// out-of-bounds: reads data[64] on line +1
kernel void runaway_by_a_faulty_load(global int* data, global int* out) {
    const int step = data[64];
    for (int i = 0; i < 10; i += step) {}
}

// launch: 1 1
// missing-return: index_of ends without a return
kernel void overrun_by_a_missing_return(global int* data, global int* out) {
    out[index_of(data[0]) - 1] = 1;
}

// launch: 8 8
// uninitialized-read: applies atomic_inc to count on line +2
kernel void overrun_by_an_unset_counter(global int* data, global int* out) {
    local int count;
    out[64 + (atomic_inc(&count) & 7)] = 1;
}

// out-of-bounds: Work-item 6 of work-group 1 reads data[64] on line +2
// remedy: The same work-items overrun data and out: test their index against the size once
kernel void one_index_overruns_two_buffers(global int* data, global int* out) {
    const int i = 50 + get_global_id(0);
    const int value = data[i];
    out[i] = value;
}

// launch: 8 8
// out-of-bounds: Work-item 7 writes tile[8] on line +2
kernel void cell_that_a_faulty_store_missed(global int* data, global int* out) {
    local int tile[8];
    tile[get_local_id(0) + 1] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = tile[get_local_id(0)];
}

// launch: 1 1
// division-by-zero: divides by zero in 7 / data[0] on line +1
// count: 2
kernel void one_divisor_in_two_statements(global int* data, global int* out) {
    out[0] = 7 / data[0];
    out[1] = 7 % data[0];
}

// launch: 64 8
// out-of-bounds: reads data[-1] on line +1
// remedy: before the access. The same goes for line +2.
kernel void stencil_without_its_borders(global int* data, global int* out) {
    const int left = data[get_global_id(0) - 1];
    out[get_global_id(0)] = left + data[get_global_id(0) + 1];
}

// launch: 8 8
// race: both update data[0] on line +1
kernel void slots_from_a_counter_that_races(global int* data, global int* out) {
    const int slot = data[0]++;
    out[slot / 2] = get_local_id(0);
}
