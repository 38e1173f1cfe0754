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

// launch: 8 8
kernel void shuffle_among_some_lanes(global int* data, global int* out) {
    int x = data[get_local_id(0)];
    for (int round = 0; round < 2 && get_sub_group_local_id() < 2; ++round)
        x += sub_group_shuffle_xor(x, 1);
    out[get_local_id(0)] = sub_group_shuffle(x, 0);
}

// launch: 8 8
// bad-lane: Work-item 2 asks sub_group_shuffle_xor on line +3 for lane 3, which does not come to it, and line +4 uses the value.
// count: 2
kernel void shuffle_from_an_absent_lane(global int* data, global int* out) {
    int x = data[get_local_id(0)];
    if (get_sub_group_local_id() < 3)
        x += sub_group_shuffle_xor(x, 1);
    out[get_local_id(0)] = x;
}

// launch: 8 8
kernel void shuffles_past_the_ends_that_are_never_used(global int* data, global int* out) {
    const uint lane = get_sub_group_local_id();
    int sum = data[get_local_id(0)], least = sum, scan = sum;
    for (uint step = 1; step < 4; step *= 2) {
        sum += sub_group_shuffle_down(sum, step);
        const int other = sub_group_shuffle_down(least, step);
        if (other < least)
            least = other;
        scan += select(0, sub_group_shuffle(scan, lane - step), lane >= step);
        scan += sub_group_shuffle_up(scan, step) * (lane >= step);
    }
    out[get_local_id(0)] = scan + sub_group_broadcast(sum, 0) + (lane == 0 ? least : 0);
}

// launch: 8 8
// bad-lane: Work-item 0 asks sub_group_shuffle_up on line +3 for a lane outside its sub-group of 4, and line +4 uses the value.
kernel void scan_without_its_guard(global int* data, global int* out) {
    int x = data[get_local_id(0)];
    for (uint step = 1; step < 4; step *= 2)
        x += sub_group_shuffle_up(x, step);
    out[get_local_id(0)] = x;
}

// launch: 6 6
// bad-lane: Work-item 4 asks sub_group_broadcast on line +1 for lane 3, outside its sub-group of 2.
kernel void broadcast_in_a_short_sub_group(global int* data, global int* out) {
    out[get_local_id(0)] = sub_group_broadcast(data[get_local_id(0)], 3);
}

// launch: 8 8
// bad-lane: Work-item 0 and work-item 1 pass different ids to sub_group_broadcast on line +1.
// remedy: use sub_group_shuffle
kernel void broadcast_meant_as_a_shuffle(global int* data, global int* out) {
    out[get_local_id(0)] = sub_group_broadcast(data[get_local_id(0)], get_sub_group_local_id() ^ 1);
}

// launch: 8 8
// bad-lane: for a work-item outside its work-group of 8.
kernel void broadcast_from_beyond_a_row(global int* data, global int* out) {
    out[get_local_id(0)] = work_group_broadcast(data[get_local_id(0)], 8, 0);
}

// launch: 8 4
kernel void one_lane_publishes_for_its_sub_group(global int* data, global int* out) {
    int i = get_local_id(0);
    if (get_group_id(0) == 0) {
        out[i] = i;
        sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
        if (i == 0)
            atomic_store((global atomic_int*)data, 1);
    } else {
        while (!atomic_load((global atomic_int*)data)) {}
        out[4 + i] = out[i];
    }
}

// launch: 8 8
// race: the scope of the atomic on line +1 is only its own sub-group.
// remedy: Use memory_scope_work_group on line +1.
kernel void counter_with_the_scope_of_a_sub_group(global int* data, global int* out) {
    atomic_fetch_add_explicit((global atomic_int*)data, 1, memory_order_relaxed, memory_scope_sub_group);
}

// launch: 8 8
kernel void sub_groups_choose_their_own_flags(global int* data, global int* out) {
    sub_group_barrier(get_sub_group_id() == 0 ? CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE);
}
