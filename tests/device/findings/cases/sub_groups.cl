// launch: 8 8
kernel void barrier_within_a_sub_group(global int* data, global int* out) {
    int i = get_local_id(0);
    data[i] = -1;
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = data[i ^ 1];
}

// launch: 8 8
// race: Work-item 0 reads data[4] on line +4 while work-item 4 writes it on line +2, with no barrier between.
kernel void barrier_meant_for_the_group(global int* data, global int* out) {
    int i = get_local_id(0);
    data[i] = -1;
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = data[i ^ 4];
}

// launch: 8 8
kernel void one_sub_group_alone(global int* data, global int* out) {
    if (get_sub_group_id() == 1)
        out[get_local_id(0)] = sub_group_reduce_add(data[get_local_id(0)]);
    barrier(CLK_GLOBAL_MEM_FENCE);
}

// launch: 8 8
// barrier-divergence: Only work-items 4–5 reach sub_group_reduce_add on line +2, but all 4 of the sub-group must.
kernel void half_a_sub_group(global int* data, global int* out) {
    if (get_local_id(0) < 6)
        out[get_local_id(0)] = sub_group_reduce_add(data[get_local_id(0)]);
}
