#define GLOBAL CLK_GLOBAL_MEM_FENCE
#define LOCAL CLK_LOCAL_MEM_FENCE
#define FENCE(flags, order, scope) atomic_work_item_fence(flags, memory_order_##order, memory_scope_##scope)
#define DEVICE_FENCE FENCE(GLOBAL, acq_rel, device)
// Cell 0 of data starts at 0, and cell 1 at 1.
#define FLAG ((global atomic_int*)data)
#define SET(cell, value, order, scope) atomic_store_explicit(cell, value, memory_order_##order, memory_scope_##scope)
#define GET(cell, order, scope) atomic_load_explicit(cell, memory_order_##order, memory_scope_##scope)

// launch: 4 1
kernel void last_group_sums(global int* data, global int* out) {
    out[get_group_id(0)] = 1;
    DEVICE_FENCE;
    if (atomic_inc(data) == 3) {
        DEVICE_FENCE;
        out[4] = out[0] + out[1] + out[2] + out[3];
    }
}

// launch: 4 1
// race: the atomic on line +2 passes a signal, but nothing releases the data.
// remedy: Call atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device) just before the atomic on line +2. OpenCL C 1.2
kernel void no_fence_before_the_atomic(global int* data, global int* out) {
    out[get_group_id(0)] = 1;
    if (atomic_inc(data) == 3) {
        DEVICE_FENCE;
        out[4] = out[0] + out[1] + out[2] + out[3];
    }
}

// launch: 4 1
// race: the atomic on line +3 passes a signal, but nothing acquires the data.
// remedy: memory_order_acquire, memory_scope_device) just after the atomic on line +3.
kernel void no_fence_after_the_atomic(global int* data, global int* out) {
    out[get_group_id(0)] = 1;
    DEVICE_FENCE;
    if (atomic_inc(data) == 3)
        out[4] = out[0] + out[1] + out[2] + out[3];
}

// launch: 4 1
// race: and nothing orders the two work-groups.
kernel void first_group_sums(global int* data, global int* out) {
    data[8 + get_group_id(0)] = 1;
    DEVICE_FENCE;
    if (atomic_inc(data) == 0) {
        DEVICE_FENCE;
        out[0] = data[8] + data[9] + data[10] + data[11];
    }
}

// launch: 32 8
kernel void barriers_carry_the_order(global int* data, global int* out) {
    local int isLast;
    int i = get_local_id(0);
    out[get_global_id(0)] = i;
    barrier(GLOBAL);
    if (i == 0) {
        FENCE(GLOBAL, release, device);
        isLast = atomic_inc(data) == 3;
        FENCE(GLOBAL, acquire, device);
    }
    barrier(LOCAL | GLOBAL);
    if (isLast)
        out[32 + i] = out[i] + out[8 + i] + out[16 + i] + out[24 + i];
}

// launch: 32 8
// race: no barrier for global memory precedes the atomic on line +6
// remedy: just before the atomic on line +6, with barrier(CLK_GLOBAL_MEM_FENCE) for the whole group before that.
kernel void only_the_publisher_is_fenced(global int* data, global int* out) {
    local int isLast;
    int i = get_local_id(0);
    out[get_global_id(0)] = i;
    DEVICE_FENCE;
    if (i == 0)
        isLast = atomic_inc(data) == 3;
    work_group_barrier(LOCAL | GLOBAL, memory_scope_device);
    if (isLast)
        out[32 + i] = out[i] + out[8 + i] + out[16 + i] + out[24 + i];
}

// launch: 8 1
kernel void chain_of_tickets(global int* data, global int* out) {
    // Each waits only for the one before it, yet reads what the very first wrote.
    int ticket = atomic_inc(data);
    while (ticket > 0 && atomic_or(&data[ticket], 0) != -1) {}
    DEVICE_FENCE;
    out[ticket] = ticket > 0 ? out[0] + out[ticket - 1] : 1;
    DEVICE_FENCE;
    atomic_xchg(&data[ticket + 1], -1);
}

// launch: 8 1
kernel void lock(global int* data, global int* out) {
    while (atomic_cmpxchg(data, 0, 1) != 0) {}
    DEVICE_FENCE;
    data[1] += 1;
    DEVICE_FENCE;
    atomic_xchg(data, 0);
}

// launch: 8 1
// race: the atomic on line +3 passes a signal, but nothing releases the data.
// remedy: just before the atomic on line +3. Call atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device) just after the atomic on line +1.
kernel void lock_without_fences(global int* data, global int* out) {
    while (atomic_cmpxchg(data, 0, 1) != 0) {}
    data[1] += 1;
    atomic_xchg(data, 0);
}

// launch: 2 2
kernel void handover_within_a_group(global int* data, global int* out) {
    local int flag, message;
    flag = 0;
    barrier(LOCAL);
    if (get_local_id(0) == 0) {
        message = 1;
        mem_fence(LOCAL);
        atomic_xchg(&flag, 1);
    } else if (atomic_or(&flag, 0) == 1) {
        mem_fence(LOCAL);
        out[0] = message;
    }
}

// launch: 2 1
kernel void flag_that_returns_to_its_start(global int* data, global int* out) {
    if (get_group_id(0) == 0) {
        out[0] = 1;
        DEVICE_FENCE;
        atomic_dec(&data[1]);
    } else {
        while (atomic_cmpxchg(&data[1], 0, 1) != 0) {}
        DEVICE_FENCE;
        out[1] = out[0];
    }
}

// launch: 2 1
// race: and nothing orders the two work-groups.
kernel void reader_takes_the_flag_before_it_is_given(global int* data, global int* out) {
    if (get_group_id(0) == 0) {
        atomic_dec(&data[1]);
        DEVICE_FENCE;
        out[0] = data[8];
    } else {
        data[8] = 1;
        DEVICE_FENCE;
        while (atomic_cmpxchg(&data[1], 0, 1) != 0) {}
    }
}

// race: the read before the compare-and-swap is not atomic.
// remedy: take the next from what the compare-and-swap returns
kernel void swap_loop_with_a_plain_read(global int* data, global int* out) {
    int seen;
    do {
        seen = *(volatile global int*)data;
    } while (atomic_cmpxchg(data, seen, seen + 2) != seen);
}

kernel void swap_loop_that_reuses_what_it_found(global int* data, global int* out) {
    int guess, seen = 0;
    do {
        guess = seen;
        seen = atomic_cmpxchg(data, guess, guess + 2);
    } while (seen != guess);
}

// launch: 4 1
// race: mem_fence on line +2 reaches only its own work-group.
// remedy: OpenCL C 1.2 has no fence between work-groups
kernel void mem_fence_across_groups(global int* data, global int* out) {
    out[get_group_id(0)] = 1;
    mem_fence(GLOBAL);
    if (atomic_inc(data) == 3) {
        mem_fence(GLOBAL);
        out[4] = out[0] + out[1] + out[2] + out[3];
    }
}

// launch: 32 8
// race: the atomic on line +5 passes a signal, but nothing releases the data.
kernel void plain_barriers_across_groups(global int* data, global int* out) {
    local int isLast;
    out[get_global_id(0)] = 1;
    barrier(GLOBAL);
    if (get_local_id(0) == 0)
        isLast = atomic_inc(data) == 3;
    barrier(LOCAL | GLOBAL);
    if (isLast)
        out[32 + get_local_id(0)] = out[get_local_id(0) * 4];
}

// launch: 32 8
kernel void barriers_with_device_scope_and_a_reset(global int* data, global int* out) {
    local int isLast;
    out[get_global_id(0)] = 1;
    work_group_barrier(GLOBAL, memory_scope_device);
    if (get_local_id(0) == 0)
        isLast = atomic_inc(data) == 3;
    work_group_barrier(LOCAL | GLOBAL, memory_scope_device);
    if (isLast)
        out[32 + get_local_id(0)] = out[get_local_id(0) * 4], data[0] = 0;
}

// launch: 2 1
kernel void release_and_acquire(global int* data, global int* out) {
    if (get_group_id(0) == 0)
        out[0] = 1, SET(FLAG, 1, release, device);
    else {
        while (!GET(FLAG, acquire, device)) {}
        out[1] = out[0];
    }
}

// launch: 2 1
// race: the scope of the atomic on line +2 is only its own work-group.
// remedy: Use memory_scope_device on line +2.
kernel void release_to_the_own_group(global int* data, global int* out) {
    if (get_group_id(0) == 0)
        out[0] = 1, SET(FLAG, 1, release, work_group);
    else {
        while (!GET(FLAG, acquire, device)) {}
        out[1] = out[0];
    }
}

// launch: 2 1
// race: the atomic on line +2 passes a signal, but nothing releases the data.
kernel void order_on_another_cell(global int* data, global int* out) {
    if (get_group_id(0) == 0)
        out[0] = 1, SET(FLAG + 1, 0, release, device), SET(FLAG, 1, relaxed, device);
    else {
        while (!GET(FLAG, acquire, device)) {}
        out[1] = out[0];
    }
}

// launch: 2 1
// race: atomic_work_item_fence on line +5 does not acquire.
kernel void release_fence_on_the_receiving_side(global int* data, global int* out) {
    if (get_group_id(0) == 0)
        out[0] = 1, SET(FLAG, 1, release, device);
    else {
        while (!GET(FLAG, relaxed, device)) {}
        FENCE(GLOBAL, release, device);
        out[1] = out[0];
    }
}

// launch: 2 1
// race: atomic_work_item_fence on line +2 does not fence the memory
kernel void fence_for_the_other_memory(global int* data, global int* out) {
    if (get_group_id(0) == 0)
        out[0] = 1, FENCE(LOCAL, release, device), SET(FLAG, 1, relaxed, device);
    else {
        while (!GET(FLAG, acquire, device)) {}
        out[1] = out[0];
    }
}

// launch: 3 1
// race: and nothing orders the two work-groups.
kernel void a_store_ends_the_release_sequence(global int* data, global int* out) {
    if (get_group_id(0) == 0)
        out[0] = 1, SET(FLAG, 1, release, device);
    // Each waits on a cell of its own, so that the last never sees the released value.
    while (get_group_id(0) > 0 && GET(FLAG + get_group_id(0) - 1, relaxed, device) < get_group_id(0)) {}
    if (get_group_id(0) == 1)
        SET(FLAG, 2, relaxed, device), SET(FLAG + 1, 2, relaxed, device);
    if (get_group_id(0) == 2 && GET(FLAG, acquire, device) == 2)
        out[1] = out[0];
}

// launch: 3 1
kernel void an_addition_continues_it(global int* data, global int* out) {
    if (get_group_id(0) == 0)
        out[0] = 1, SET(FLAG, 1, release, device);
    while (GET(FLAG, relaxed, device) < get_group_id(0)) {}
    if (get_group_id(0) == 1)
        atomic_inc(data);
    if (get_group_id(0) == 2 && GET(FLAG, acquire, device) == 2)
        out[1] = out[0];
}

// launch: 2 1
// race: the atomic on line +5 passes a signal, but nothing acquires the data.
kernel void a_failed_swap_has_its_own_order(global int* data, global int* out) {
    int seen = -1;
    if (get_group_id(0) == 0)
        out[0] = 1, SET(FLAG, 1, release, device);
    else {
        while (seen != 1) seen = -1, atomic_compare_exchange_strong_explicit(FLAG, &seen, 9, memory_order_acquire, memory_order_relaxed, memory_scope_device);
        out[1] = out[0];
    }
}

// race: the scope of the atomic on line +1 is only its own work-group.
kernel void counter_with_the_scope_of_a_group(global int* data, global int* out) {
    atomic_fetch_add_explicit(FLAG, 1, memory_order_relaxed, memory_scope_work_group);
}

kernel void a_counter_for_each_group(global int* data, global int* out) {
    atomic_fetch_add_explicit(FLAG + get_group_id(0), 1, memory_order_relaxed, memory_scope_work_group);
}

// launch: 2 2
// race: mem_fence on line +5 does not fence the memory of both the data and the atomic.
// remedy: Call mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE) just before the atomic on line +5.
kernel void local_flag_for_global_data(global int* data, global int* out) {
    local int flag;
    flag = 0;
    barrier(LOCAL);
    if (get_local_id(0) == 0)
        out[0] = 1, mem_fence(GLOBAL), atomic_xchg(&flag, 1);
    else {
        while (atomic_or(&flag, 0) != 1) {}
        mem_fence(LOCAL | GLOBAL), out[1] = out[0];
    }
}

// launch: 2 2
kernel void sequential_atomics_bridge_the_memories(global int* data, global int* out) {
    local atomic_int flag;
    atomic_store(&flag, 0);
    barrier(LOCAL);
    if (get_local_id(0) == 0)
        out[0] = 1, atomic_store(&flag, 1);
    else if (atomic_load(&flag) == 1)
        out[1] = out[0];
}

// launch: 2 1
// race: the loop waits on a flag that is not atomic.
// remedy: Make the flag an atomic_int
kernel void volatile_flag(global int* data, global int* out) {
    if (get_group_id(0) == 0) {
        out[0] = 1;
        data[0] = 1;
    } else {
        while (!*(volatile global int*)data) {}
        out[1] = out[0];
    }
}

kernel void a_swap_that_fails_only_reads(global int* data, global int* out) {
    out[get_global_id(0)] = get_local_id(0) == 0 ? data[5] : atomic_cmpxchg(&data[5], 99, 1);
}

// launch: 8 8
// race: Work-item 1 applies atomic_cmpxchg to data[5] on line +1 while work-item 0 reads it
kernel void a_swap_that_succeeds_writes(global int* data, global int* out) {
    out[get_global_id(0)] = get_local_id(0) == 0 ? data[5] : atomic_cmpxchg(&data[5], 5, 1);
}

// launch: 16 4
// race: mem_fence on line +4 reaches only its own work-group.
// remedy: with barrier(CLK_GLOBAL_MEM_FENCE) for the whole group after that.
kernel void last_group_as_ported_from_cuda(global int* data, global int* out) {
    local int isLast;
    if (get_local_id(0) == 0) {
        out[get_group_id(0)] = 1;
        mem_fence(GLOBAL);
        isLast = atomic_inc(data) == 3;
    }
    barrier(LOCAL);
    if (isLast)
        out[8 + get_local_id(0)] = out[get_local_id(0)];
}

// race: no barrier for global memory follows the atomic on line +6
// remedy: Put barrier(CLK_GLOBAL_MEM_FENCE) after the atomic on line +6, where
kernel void acquire_that_no_barrier_passes_on(global int* data, global int* out) {
    if (get_group_id(0) == 0) {
        if (get_local_id(0) == 0)
            out[0] = 1, SET(FLAG, 1, release, device);
        return;
    }
    while (get_local_id(0) == 0 && !GET(FLAG, acquire, device)) {}
    barrier(LOCAL);
    out[get_global_id(0)] = out[0];
}

// launch: 4 1
// race: the scope of the atomic on line +1 is only its own work-group.
kernel void turns_that_are_awaited_within_the_group(global int* data, global int* out) {
    while (GET(FLAG, acquire, work_group) != get_group_id(0)) {}
    data[1] += 1;
    SET(FLAG, get_group_id(0) + 1, release, device);
}

// launch: 8 8
// async-copy: The kernel ends without waiting for the asynchronous copy on line +2.
kernel void copy_that_is_read_but_never_awaited(global int* data, global int* out) {
    local int tile[8];
    async_work_group_copy(tile, data, 8, 0);
    out[get_local_id(0)] = tile[get_local_id(0)];
}
