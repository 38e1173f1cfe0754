// <cooperative_groups.h>, within a block.
#pragma once

namespace cooperative_groups {

class thread_block {
public:
    static __device__ void sync() { __syncthreads(); }
    static __device__ unsigned thread_rank() { return __cl::get_local_linear_id(); }
    static __device__ unsigned num_threads() { return __cl::get_local_linear_size(); }
    static __device__ unsigned size() { return num_threads(); }
    static __device__ dim3 group_index() { return blockIdx; }
    static __device__ dim3 thread_index() { return threadIdx; }
    static __device__ dim3 dim_threads() { return blockDim; }
    static __device__ dim3 group_dim() { return blockDim; }
};

class grid_group {
public:
    static __device__ void sync() { __cl::unsupported("a barrier across the grid"); }
    static __device__ bool is_valid() { return true; }
    static __device__ unsigned long long block_rank() { return __cl::get_group_linear_id(); }
    static __device__ unsigned long long num_blocks() { return __cl::get_linear_num_groups(); }
    static __device__ unsigned long long thread_rank() {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
    static __device__ unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
    static __device__ unsigned long long size() { return num_threads(); }
    static __device__ dim3 block_index() { return blockIdx; }
    static __device__ dim3 dim_blocks() { return gridDim; }
    static __device__ dim3 group_dim() { return gridDim; }
};

// The lanes of the caller's run of `width`.
__LS_DEVICE unsigned __run(unsigned width) { return 0xFFFFFFFFu >> (32 - width) << (__cl::lane() & -width); }

template <unsigned width, class Parent = void> class thread_block_tile {
    static_assert(width <= 32 && (width & (width - 1)) == 0, "Lanescope has tiles of 1, 2, 4, 8, 16 and 32 threads");

    static __device__ unsigned mask() { return __run(width); }
    static __device__ unsigned own(unsigned lanes) { return lanes >> (__cl::lane() & -width); }

public:
    static __device__ void sync() { __syncwarp(mask()); }
    static __device__ unsigned thread_rank() { return thread_block::thread_rank() & (width - 1); }
    static __device__ constexpr unsigned num_threads() { return width; }
    static __device__ constexpr unsigned size() { return width; }
    static __device__ unsigned meta_group_rank() { return Parent::thread_rank() / width; }
    static __device__ unsigned meta_group_size() { return (Parent::size() + width - 1) / width; }

    template <class Value> static __device__ Value shfl(Value value, int rank) {
        return __shfl_sync(mask(), value, rank, width);
    }
    template <class Value> static __device__ Value shfl_up(Value value, unsigned by) {
        return __shfl_up_sync(mask(), value, by, width);
    }
    template <class Value> static __device__ Value shfl_down(Value value, unsigned by) {
        return __shfl_down_sync(mask(), value, by, width);
    }
    template <class Value> static __device__ Value shfl_xor(Value value, unsigned by) {
        return __shfl_xor_sync(mask(), value, by, width);
    }
    static __device__ int any(int holds) { return __any_sync(mask(), holds); }
    static __device__ int all(int holds) { return __all_sync(mask(), holds); }
    static __device__ unsigned ballot(int holds) { return own(__ballot_sync(mask(), holds)); }
    template <class Value> static __device__ unsigned match_any(Value value) {
        return own(__match_any_sync(mask(), value));
    }
};

// A tile whose parent is not in its type has to remember where in it it lies.
template <unsigned width> class thread_block_tile<width, void> : public thread_block_tile<width, thread_block> {
    unsigned m_parentSize;

public:
    template <class Parent>
    __device__ thread_block_tile(const thread_block_tile<width, Parent>& tile) : m_parentSize(Parent::size()) {}

    __device__ unsigned meta_group_rank() const { return thread_block::thread_rank() % m_parentSize / width; }
    __device__ unsigned meta_group_size() const { return (m_parentSize + width - 1) / width; }
};

// The lanes that were active together.
class coalesced_group {
    // The lane of a rank lies in the run of 2 * `half` lanes from `first` on.
    template <unsigned half> __device__ unsigned laneOf(unsigned rank, unsigned first) const {
        const unsigned next = __popc(__lanes & ((1u << (first + half)) - 1)) <= rank ? first + half : first;
        if constexpr (half == 1) {
            return next;
        } else {
            return laneOf<half / 2>(rank, next);
        }
    }

public:
    unsigned __lanes;

    __device__ void sync() const { __syncwarp(__lanes); }
    __device__ unsigned thread_rank() const { return __popc(__lanes & ((1u << __cl::lane()) - 1)); }
    __device__ unsigned num_threads() const { return __popc(__lanes); }
    __device__ unsigned size() const { return num_threads(); }
    template <class Value> __device__ Value shfl(Value value, unsigned rank) const {
        return __shfl_sync(__lanes, value, laneOf<16>(rank, 0));
    }
    template <class Value> __device__ Value shfl_up(Value value, unsigned by) const {
        const unsigned rank = thread_rank();
        return shfl(value, by <= rank ? rank - by : rank);
    }
    template <class Value> __device__ Value shfl_down(Value value, unsigned by) const {
        const unsigned rank = thread_rank();
        return shfl(value, rank + by < size() ? rank + by : rank);
    }
    __device__ int any(int holds) const { return __any_sync(__lanes, holds); }
    __device__ int all(int holds) const { return __all_sync(__lanes, holds); }
};

// A block, or some lanes of a warp.
class thread_group {
    // None for a block.
    unsigned m_lanes;

public:
    __device__ explicit thread_group(unsigned lanes) : m_lanes(lanes) {}
    __device__ thread_group(thread_block) : m_lanes(0) {}
    __device__ thread_group(coalesced_group group) : m_lanes(group.__lanes) {}
    template <unsigned width, class Parent>
    __device__ thread_group(const thread_block_tile<width, Parent>&) : m_lanes(__run(width)) {}

    __device__ void sync() const {
        const unsigned lanes = m_lanes;
        if (lanes == 0) {
            __syncthreads();
        } else {
            __syncwarp(lanes);
        }
    }
    __device__ unsigned thread_rank() const {
        const coalesced_group group{m_lanes};
        return group.__lanes == 0 ? thread_block::thread_rank() : group.thread_rank();
    }
    __device__ unsigned num_threads() const {
        const unsigned lanes = m_lanes;
        return lanes == 0 ? thread_block::size() : __popc(lanes);
    }
    __device__ unsigned size() const { return num_threads(); }
};

__LS_DEVICE thread_block this_thread_block() { return {}; }
__LS_DEVICE grid_group this_grid() { return {}; }
__LS_DEVICE thread_block_tile<1, thread_block> this_thread() { return {}; }
__LS_DEVICE coalesced_group coalesced_threads() { return {__activemask()}; }

template <unsigned width> __LS_DEVICE thread_block_tile<width, thread_block> tiled_partition(const thread_block&) {
    return {};
}
template <unsigned width, unsigned outer, class Parent>
__LS_DEVICE thread_block_tile<width, thread_block_tile<outer, thread_block>>
tiled_partition(const thread_block_tile<outer, Parent>&) {
    return {};
}
template <class Parent> __LS_DEVICE thread_group tiled_partition(const Parent&, unsigned width) {
    static_assert(!__is_same(Parent, coalesced_group), "Lanescope cannot cut a coalesced group into tiles");
    return thread_group(__run(width));
}

template <class Group> __LS_DEVICE void sync(const Group& group) { group.sync(); }
template <class Group> __LS_DEVICE void synchronize(const Group& group) { group.sync(); }

#define __LS_OPERATION(name, result)                                                                                   \
    template <class Value> struct name {                                                                               \
        __device__ Value operator()(Value x, Value y) const { return result; }                                         \
    };
__LS_OPERATION(plus, x + y) __LS_OPERATION(less, y < x ? y : x) __LS_OPERATION(greater, x < y ? y : x)
__LS_OPERATION(bit_and, x & y) __LS_OPERATION(bit_or, x | y) __LS_OPERATION(bit_xor, x ^ y)

template <class Group> constexpr unsigned __largest = 32;
template <unsigned width, class Parent> constexpr unsigned __largest<thread_block_tile<width, Parent>> = width;

template <unsigned by = 1, class Group, class Value, class Operation = plus<Value>>
__LS_DEVICE Value inclusive_scan(const Group& group, Value value, const Operation& operation = {}) {
    if constexpr (by >= __largest<Group>) {
        return value;
    } else {
        const Value left = group.shfl_up(value, by);
        return inclusive_scan<2 * by>(group, group.thread_rank() >= by ? (Value)operation(left, value) : value, operation);
    }
}

template <class Group, class Value, class Operation = plus<Value>>
__LS_DEVICE Value exclusive_scan(const Group& group, Value value, const Operation& operation = {}) {
    const Value left = group.shfl_up(inclusive_scan(group, value, operation), 1);
    return group.thread_rank() == 0 ? Value() : left;
}

template <unsigned by = 16, unsigned width, class Parent, class Value, class Operation>
__LS_DEVICE Value reduce(const thread_block_tile<width, Parent>& tile, Value value, const Operation& operation) {
    if constexpr (by == 0) {
        return value;
    } else if constexpr (by >= width) {
        return reduce<by / 2>(tile, value, operation);
    } else {
        return reduce<by / 2>(tile, (Value)operation(value, tile.shfl_xor(value, by)), operation);
    }
}

template <class Value, class Operation>
__LS_DEVICE Value reduce(const coalesced_group& group, Value value, const Operation& operation) {
    return group.shfl(inclusive_scan(group, value, operation), group.size() - 1);
}

} // namespace cooperative_groups
