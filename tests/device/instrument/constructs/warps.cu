// Shuffles, votes and cooperative groups.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;

__device__ int sumOver(cg::thread_group group, int* cells, int x) {
    const int rank = group.thread_rank();
    for (int step = group.size() / 2; step > 0; step /= 2) {
        cells[rank] = x;
        group.sync();
        if (rank < step) {
            x += cells[rank + step];
        }
        group.sync();
    }
    return x;
}

__global__ void probe(const int* in, int* out) {
    const unsigned all = 0xFFFFFFFF;
    const int t = threadIdx.x, lane = t % warpSize;
    assert(__shfl_sync(all, t, 35) == t - lane + 3 && __shfl_sync(all, t, 2, 8) == t - t % 8 + 2);
    assert(__shfl_up_sync(all, t, 3, 16) == (t % 16 >= 3 ? t - 3 : t));
    assert(__shfl_down_sync(all, t + 0.5, 4) == (lane < 28 ? t + 4 : t) + 0.5);
    assert(__shfl_xor_sync(all, (long long)t << 40, 5) == (long long)(t ^ 5) << 40);

    const unsigned thirds = __ballot_sync(all, lane % 3 == 0);
    assert(thirds == 0x49249249 && __any_sync(all, t == 40) == (t >= 32) && !__all_sync(all, lane));
    if (lane % 3 == 0) {
        assert(__reduce_add_sync(thirds, lane) == 165 && __reduce_max_sync(thirds, -lane - 1) == -1);
        assert(__match_any_sync(thirds, lane % 2) == (lane % 2 ? 0x08208208 : 0x41041041));
    }
    assert(__syncthreads_count(t < 10) == 10 && __syncthreads_or(t == 63) && !__syncthreads_and(t));

    __shared__ int notes[64];
    if (lane < 16) {
        notes[t] = 1;
        __syncwarp(0xFFFF);
        __syncwarp();
        assert(notes[t + 16] == 2 && __shfl_xor_sync(all, t, 16) == -t - 16);
    } else {
        notes[t] = 2;
        __syncwarp();
        assert(notes[t - 16] == 1 && __shfl_xor_sync(all, -t, 16) == t - 16);
    }
    assert((lane % 2 ? __ballot_sync(all, lane < 4) : __ballot_sync(all, lane == 8)) == 0x10A);

    const cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
    assert(tile.meta_group_rank() == t / 8 && tile.meta_group_size() == 8 && tile.ballot(t % 2) == 0xAA);
    assert(cg::reduce(tile, t, cg::greater<int>()) == (t | 7) && cg::exclusive_scan(tile, 2) == 2 * (t % 8));
    assert(cg::this_grid().thread_rank() == blockIdx.x * 64 + t && block.group_index().x == blockIdx.x);

    __shared__ int cells[64];
    const int whole = sumOver(block, cells, 1);
    const int part = sumOver(tile, cells + t / 8 * 8, t);
    assert((t != 0 || whole == 64) && (t % 8 != 0 || part == 8 * t + 28));

    const int i = blockIdx.x * blockDim.x + t;
    out[i] = cg::reduce(cg::tiled_partition<32>(block), in[i], [](int a, int b) { return a ^ b; });
    if (t % 4 == 1) {
        const cg::coalesced_group active = cg::coalesced_threads();
        assert(active.size() == 8 && active.thread_rank() == lane / 4 && active.shfl(lane, 5) == 21);
    }
}
