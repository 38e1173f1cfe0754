// launch: 8 8
// barrier-divergence: Only work-items 0–4 reach the barrier on line +6, but all 8 of the work-group must: the return on line +4 takes others past it.
// remedy: Remove the return on line +4
kernel void early_return(global int* data, global int* out) {
    local int tile[8];
    int i = get_local_id(0);
    if (i >= 5)
        return;
    tile[i] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = tile[7 - i];
    barrier(CLK_LOCAL_MEM_FENCE);
}

// launch: 8 8
// barrier-divergence: Only work-items 0, 2, 4 and 6 reach the barrier on line +3, but all 8 of the work-group must.
kernel void a_barrier_in_each_branch(global int* data, global int* out) {
    data[get_local_id(0)] = -1;
    if (get_local_id(0) % 2 == 0)
        barrier(CLK_GLOBAL_MEM_FENCE);
    else
        barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_local_id(0)] = data[get_local_id(0) ^ 1];
}

// launch: 2 2
// barrier-divergence: Only work-item 0 reaches the barrier on line +3, but all 2 of the work-group must.
kernel void one_barrier_in_different_iterations(global int* data, global int* out) {
    for (int round = 0; round < 2; ++round)
        if (round == get_local_id(0))
            barrier(CLK_LOCAL_MEM_FENCE);
}

// launch: 8 8
// barrier-divergence: the break on line +3 takes others past it.
kernel void early_break(global int* data, global int* out) {
    for (int round = 0; round < 3; ++round) {
        if (round > get_local_id(0))
            break;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

// launch: 8 8
// barrier-divergence: Only work-items 0–3 reach the barrier on line +4, but all 8 of the work-group must.
kernel void returns_that_are_not_to_blame(global int* data, global int* out) {
    if (data[0] != 0)
        return;
    if (get_local_id(0) < 4)
        barrier(CLK_LOCAL_MEM_FENCE);
    if (data[0] == 0)
        return;
    barrier(CLK_LOCAL_MEM_FENCE);
}

// launch: 8 8
// barrier-divergence: Work-item 0 and work-item 2 pass different flags to the barrier on line +2.
kernel void flags_differ(global int* data, global int* out) {
    data[get_local_id(0)] = -1;
    barrier(get_local_id(0) < 2 ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);
    out[get_local_id(0)] = data[7 - get_local_id(0)];
}

kernel void uniform_within_each_group(global int* data, global int* out) {
    if (data[get_group_id(0)] == 1)
        barrier(CLK_LOCAL_MEM_FENCE);
}

// launch: 8 8
// runaway-loop: Work-item 2 was stopped in the loop on line +3, which does not seem to end.
kernel void endless_for_one(global int* data, global int* out) {
    local int tile[8];
    int i = get_local_id(0);
    while (i == 2 && data[0] == 0) {}
    tile[i] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = tile[2];
}

kernel void sound_copies(global int* data, global int* out) {
    local int tile[8];
    event_t copied = async_work_group_copy(tile, data + 8 * get_group_id(0), 8, 0);
    wait_group_events(1, &copied);
    int mirrored = tile[7 - get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[get_local_id(0)] = mirrored;
    barrier(CLK_LOCAL_MEM_FENCE);
    copied = async_work_group_copy(out + 8 * get_group_id(0), tile, 8, 0);
    wait_group_events(1, &copied);
}

// launch: 8 8
// async-copy: Work-item 0 reads tile[0] on line +4 while the asynchronous copy on line +2 may be writing it.
// remedy: a barrier does not wait for a copy
kernel void read_before_the_wait(global int* data, global int* out) {
    local int tile[8];
    event_t copied = async_work_group_copy(tile, data, 8, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = tile[get_local_id(0)];
    wait_group_events(1, &copied);
}

// launch: 8 8
// async-copy: Work-item 0 writes tile[0] on line +2 while the asynchronous copy on line +3 may be reading it.
// remedy: Put a barrier before the copy
kernel void copy_before_a_barrier(global int* data, global int* out) {
    local int tile[8];
    tile[get_local_id(0)] = 1;
    event_t copied = async_work_group_copy(out, tile, 8, 0);
    wait_group_events(1, &copied);
}

// launch: 8 8
// async-copy: The kernel ends without waiting for the asynchronous copy on line +2.
kernel void no_wait(global int* data, global int* out) {
    local int tile[8];
    async_work_group_copy(tile, data, 8, 0);
}

// launch: 8 8
// async-copy: Work-item 0 and work-item 1 pass different arguments to the asynchronous copy on line +2.
kernel void a_copy_each(global int* data, global int* out) {
    local int tile[8];
    event_t copied = async_work_group_copy(tile + get_local_id(0), data, 1, 0);
    wait_group_events(1, &copied);
}

// launch: 8 8
// async-copy: Only work-item 0 reaches the asynchronous copy on line +3, but all 8 of the work-group must.
kernel void one_work_item_copies(global int* data, global int* out) {
    local int tile[8];
    if (get_local_id(0) == 0) {
        event_t copied = async_work_group_copy(tile, data, 8, 0);
        wait_group_events(1, &copied);
    }
}

// launch: 8 8
// uninitialized-read: Work-item 0 reads unset on line +3 before anything has written it.
kernel void unset_event(global int* data, global int* out) {
    local int tile[8];
    event_t unset;
    async_work_group_copy(tile, data, 8, unset);
    wait_group_events(1, &unset);
    event_t copied = async_work_group_copy(out, tile, 8, 0);
    wait_group_events(1, &copied);
}

// async-copy: wait_group_events on line +4 is given an event that belongs to no copy in progress.
kernel void wait_for_the_null_event(global int* data, global int* out) {
    local int tile[8];
    event_t events[2], none = 0;
    events[0] = async_work_group_copy(tile, data, 8, 0), events[1] = none;
    wait_group_events(2, events);
}

// async-copy: wait_group_events on line +5 is given an event that belongs to no copy in progress.
kernel void wait_twice(global int* data, global int* out) {
    local int tile[8];
    event_t copied = async_work_group_copy(tile, data, 8, 0);
    wait_group_events(data[0], &copied);
    wait_group_events(1, &copied);
    wait_group_events(1, &copied);
}
