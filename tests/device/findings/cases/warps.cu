// launch: 64 64
// race: the code relies on threads running in lockstep
// remedy: call __syncwarp(), and only then write
__global__ void volatile_last_warp(int* data, int* out) {
    volatile int* cells = data;
    int t = threadIdx.x;
    if (t < 32) {
        cells[t] += cells[t + 16];
        cells[t] += cells[t + 8];
    }
}

// launch: 64 64
__global__ void last_warp_mended(int* data, int* out) {
    int t = threadIdx.x;
    for (int step = 16; t < 32 && step > 0; step /= 2) {
        int other = data[t + step];
        __syncwarp();
        data[t] += other;
        __syncwarp();
    }
}

// launch: 64 64
// race: Thread 0 reads data[32] on line +3 while thread 32 writes it on line +1, with no barrier between.
// remedy: Put __syncthreads() between
__global__ void warp_barrier_for_a_block(int* data, int* out) {
    data[threadIdx.x] = -1;
    __syncwarp();
    out[threadIdx.x] = data[threadIdx.x ^ 32];
}

// launch: 32 32
__global__ void halves_meet_apart(int* data, int* out) {
    data[threadIdx.x] = -1;
    __syncwarp(threadIdx.x < 16 ? 0xFFFF : 0xFFFF0000);
    out[threadIdx.x] = data[threadIdx.x ^ 8];
}

// launch: 32 32
// race: Thread 0 reads data[16] on line +3 while thread 16 writes it on line +1
__global__ void halves_do_not_meet_each_other(int* data, int* out) {
    data[threadIdx.x] = -1;
    __syncwarp(threadIdx.x < 16 ? 0xFFFF : 0xFFFF0000);
    out[threadIdx.x] = data[threadIdx.x ^ 16];
}

// launch: 32 32
__global__ void arms_meet_each_other(int* data, int* out) {
    if (threadIdx.x < 16) {
        data[threadIdx.x] = -1;
        __syncwarp();
        return;
    }
    __syncwarp();
    out[threadIdx.x] = data[threadIdx.x - 16];
}

// launch: 32 32
// barrier-divergence: calls __syncwarp on line +2 with the mask 0xffffffff, but threads 16–31 do not come to it
__global__ void arms_call_different_functions(int* data, int* out) {
    if (threadIdx.x < 16)
        __syncwarp();
    else
        out[threadIdx.x] = __any_sync(~0u, 1);
}

// launch: 32 32
// race: while thread 1 writes it on line +1
__global__ void shuffle_orders_no_memory(int* data, int* out) {
    data[threadIdx.x] = -1;
    int other = __shfl_xor_sync(~0u, threadIdx.x, 1);
    out[threadIdx.x] = data[other];
}

// launch: 32 32
// barrier-divergence: Thread 0 calls __any_sync on line +2 with the mask 0xffffffff, but threads 8–31 do not come to it
__global__ void mask_names_absent_lanes(int* data, int* out) {
    if (threadIdx.x < 8)
        out[threadIdx.x] = __any_sync(~0u, data[threadIdx.x]);
    __syncthreads();
}

// launch: 32 32
// barrier-divergence: with the mask 0x0000ffff, which leaves out its own lane
__global__ void mask_lacks_the_caller(int* data, int* out) {
    out[threadIdx.x] = __shfl_sync(0xFFFF, data[threadIdx.x], 0);
}

// launch: 32 32
// bad-lane: asks __shfl_down_sync on line +2 for lane 20, which does not come to it
__global__ void shuffle_from_a_lane_that_left(int* data, int* out) {
    if (threadIdx.x >= 20) return;
    out[threadIdx.x] = __shfl_down_sync(~0u, data[threadIdx.x], 4);
}

__global__ void returned_threads_are_not_waited_for(int* data, int* out) {
    if (threadIdx.x >= 6) return;
    int i = blockIdx.x * 8 + threadIdx.x;
    data[i] = -1;
    __syncthreads();
    out[i] = data[i ^ 1];
}

// barrier-divergence: Only threads 0–5 of block 0 reach __syncthreads() on line +2, but all 8 of the block must.
__global__ void barrier_in_a_branch(int* data, int* out) {
    if (threadIdx.x < 6)
        __syncthreads();
    out[blockIdx.x * 8 + threadIdx.x] = 1;
}

__global__ void last_block_sums_after_a_fence(int* data, int* out) {
    if (threadIdx.x > 0) return;
    out[blockIdx.x] = 1;
    __threadfence();
    if (atomicAdd(data, 1) == 1) out[2] = out[0] + out[1];
}

__global__ void atomic_built_as_the_guide_has_it(int* data, int* out) {
    int old = *data, assumed;
    do {
        assumed = old;
        old = atomicCAS(data, assumed, assumed + 2);
    } while (assumed != old);
}

// race: the read before atomicCAS is not atomic
__global__ void swap_that_never_tries_again(int* data, int* out) {
    int old = *data;
    atomicCAS(data, old, old + 2);
}

// launch: 32 32
__global__ void leader_alone_sets_what_it_shares(int* data, int* out) {
    int first;
    if (threadIdx.x == 0) first = atomicAdd(data, 32);
    out[threadIdx.x] = __shfl_sync(~0u, first, 0);
}

// launch: 32 32
// uninitialized-read: first
__global__ void another_than_the_leader_is_asked(int* data, int* out) {
    int first;
    if (threadIdx.x == 0) first = atomicAdd(data, 32);
    out[threadIdx.x] = __shfl_sync(~0u, first, 1);
}

// failed-assertion: Thread 5 of block 0 fails assert(data[threadIdx.x] != 5) on line +1.
__global__ void assertion(int* data, int* out) {
    assert(data[threadIdx.x] != 5);
}
