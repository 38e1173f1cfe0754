#define GLOBAL CLK_GLOBAL_MEM_FENCE
#define LOCAL CLK_LOCAL_MEM_FENCE

// launch: 4 1
kernel void last_group_sums(global int* data, global int* out) {
    out[get_group_id(0)] = 1;
    mem_fence(GLOBAL);
    if (atomic_inc(data) == 3) {
        mem_fence(GLOBAL);
        out[4] = out[0] + out[1] + out[2] + out[3];
    }
}

// launch: 4 1
// race: and nothing orders the two work-groups.
kernel void no_fence_before_the_atomic(global int* data, global int* out) {
    out[get_group_id(0)] = 1;
    if (atomic_inc(data) == 3) {
        mem_fence(GLOBAL);
        out[4] = out[0] + out[1] + out[2] + out[3];
    }
}

// launch: 4 1
// race: and nothing orders the two work-groups.
kernel void no_fence_after_the_atomic(global int* data, global int* out) {
    out[get_group_id(0)] = 1;
    mem_fence(GLOBAL);
    if (atomic_inc(data) == 3)
        out[4] = out[0] + out[1] + out[2] + out[3];
}

// launch: 4 1
// race: and nothing orders the two work-groups.
kernel void first_group_sums(global int* data, global int* out) {
    data[8 + get_group_id(0)] = 1;
    mem_fence(GLOBAL);
    if (atomic_inc(data) == 0) {
        mem_fence(GLOBAL);
        out[0] = data[8] + data[9] + data[10] + data[11];
    }
}

// launch: 32 8
kernel void barriers_carry_the_order(global int* data, global int* out) {
    local int isLast;
    int i = get_local_id(0);
    out[get_global_id(0)] = i;
    mem_fence(GLOBAL);
    barrier(LOCAL);
    if (i == 0)
        isLast = atomic_inc(data) == 3;
    barrier(LOCAL | GLOBAL);
    if (isLast)
        out[32 + i] = out[i] + out[8 + i] + out[16 + i] + out[24 + i];
}

// launch: 32 8
// race: and nothing orders the two work-groups.
kernel void only_the_publisher_is_fenced(global int* data, global int* out) {
    local int isLast;
    int i = get_local_id(0);
    out[get_global_id(0)] = i;
    mem_fence(GLOBAL);
    if (i == 0)
        isLast = atomic_inc(data) == 3;
    barrier(LOCAL | GLOBAL);
    if (isLast)
        out[32 + i] = out[i] + out[8 + i] + out[16 + i] + out[24 + i];
}

// launch: 8 1
kernel void chain_of_tickets(global int* data, global int* out) {
    // Each waits only for the one before it, yet reads what the very first wrote.
    int ticket = atomic_inc(data);
    while (ticket > 0 && atomic_or(&data[ticket], 0) != -1) {}
    mem_fence(GLOBAL);
    out[ticket] = ticket > 0 ? out[0] + out[ticket - 1] : 1;
    mem_fence(GLOBAL);
    atomic_xchg(&data[ticket + 1], -1);
}

// launch: 8 1
kernel void lock(global int* data, global int* out) {
    while (atomic_cmpxchg(data, 0, 1) != 0) {}
    mem_fence(GLOBAL);
    data[1] += 1;
    mem_fence(GLOBAL);
    atomic_xchg(data, 0);
}

// launch: 8 1
// race: a lock without fences does not order them.
// remedy: mem_fence(CLK_GLOBAL_MEM_FENCE) after taking the lock on line +1, and again before releasing it on line +3.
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
        mem_fence(GLOBAL);
        atomic_dec(&data[1]);
    } else {
        while (atomic_cmpxchg(&data[1], 0, 1) != 0) {}
        mem_fence(GLOBAL);
        out[1] = out[0];
    }
}

// launch: 2 1
// race: and nothing orders the two work-groups.
kernel void reader_takes_the_flag_before_it_is_given(global int* data, global int* out) {
    if (get_group_id(0) == 0) {
        atomic_dec(&data[1]);
        mem_fence(GLOBAL);
        out[0] = data[8];
    } else {
        data[8] = 1;
        mem_fence(GLOBAL);
        while (atomic_cmpxchg(&data[1], 0, 1) != 0) {}
    }
}

// launch: 8 8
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
