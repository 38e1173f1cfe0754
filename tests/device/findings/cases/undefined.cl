typedef struct {
    int found, distance;
} Hit;

int positive(int x) {
    if (x > 0)
        return x;
}

int* own_copy(int x) {
    return &x;
}

Hit search(int x) {
    Hit hit;
    hit.found = x % 2;
    if (hit.found)
        hit.distance = x;
    return hit;
}

// missing-return: Work-item 0 of work-group 0 uses the value of positive(data[get_global_id(0)]) on line +1, but positive ends without a return.
// count: 2
kernel void missing_return(global int* data, global int* out) {
    out[get_global_id(0)] = positive(data[get_global_id(0)]);
    out[get_global_id(0)] += positive(get_global_id(0));
}

kernel void missing_return_of_no_use(global int* data, global int* out) {
    positive(0);
    for (int i = 0; i < 2; positive(0), ++i)
        data[0] ? positive(1) : positive(0);
    (void)positive(0);
    out[get_global_id(0)] = (positive(0), positive(1));
}

// launch: 1 1
// dangling-pointer: Work-item 0 reads *own_copy(data[0]) on line +1 through a pointer to x of line 10
kernel void pointer_outlives_its_call(global int* data, global int* out) {
    out[0] = *own_copy(data[0]);
}

// launch: 1 1
// dangling-pointer: Work-item 0 writes cell[1] on line +7 through a pointer to pair of line +3, whose block or call has ended.
kernel void pointer_outlives_its_block(global int* data, global int* out) {
    int* cell;
    while (data[0] == 0) {
        int pair[2];
        cell = pair;
        break;
    }
    cell[1] = 1;
}

// launch: 1 1
kernel void pointers_within_their_blocks(global int* data, global int* out) {
    for (int i = 0, *counter = &i; i < 3; ++*counter) {
        int kept = i, *cell = &kept;
        if (i == 1)
            continue;
        {
            int inner = 2;
            *cell += *&inner;
        }
        out[i] = *cell;
    }
}

// launch: 1 1
// division-overflow: Work-item 0 divides the lowest long by -1 in LONG_MIN % -data[1] on line +1
kernel void lowest_remainder(global int* data, global int* out) {
    out[0] = LONG_MIN % -data[1];
}

// launch: 1 1
// division-overflow: divides the lowest char by -1 in lanes /= (char)-1 on line +2
kernel void lowest_lane(global int* data, global int* out) {
    char4 lanes = (char4)(1, 2, CHAR_MIN, data[3]);
    lanes /= (char)-1;
}

// launch: 1 1
kernel void lowest_numbers_that_divide(global int* data, global int* out) {
    const char promoted = CHAR_MIN;
    out[0] = promoted / (char)-data[1] + 0x80000000U / (uint)-data[1] + INT_MIN / (long)-data[1];
    out[1] = ((int2)(INT_MIN, 5) / (int2)(data[1], -1)).y;
}

kernel void unset_lanes_that_are_never_used(global int* data, global int* out) {
    local int4 tile[8];
    int4 wide;
    wide.lo = data[get_global_id(0)];
    wide += 5;
    tile[get_local_id(0)].xyz = wide.yxw;
    barrier(CLK_LOCAL_MEM_FENCE);
    const long4 other = convert_long4(max(tile[7 - get_local_id(0)], 0));
    const long4 masked = select(0, other, (long4)(-1, -1, 0, 0));
    out[get_global_id(0)] = masked.x + masked.y + masked.z + masked.w + (data[0] ? other.w : other.y);
}

// launch: 8 8
// uninitialized-read: Work-item 0 reads wide.z on line +3 before anything has written it, and line +4 uses the value.
// count: 8
kernel void unset_lanes_that_are_stored(global int* data, global int* out) {
    int4 wide;
    wide.lo = data[get_local_id(0)];
    wide += 5;
    vstore2(wide.hi, get_local_id(0), out);
}

// launch: 8 8
// uninitialized-read: Work-item 0 reads tile[7].y on line +4 before anything has written it, and line +5 uses the value.
kernel void unset_lane_of_local_memory(global int* data, global int* out) {
    local int2 tile[8];
    tile[get_local_id(0)].x = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    const int2 other = tile[7 - get_local_id(0)];
    if (other.y > 0)
        out[get_local_id(0)] = other.x;
}

kernel void unset_fields_that_are_never_used(global int* data, global int* out) {
    local Hit hits[8];
    hits[get_local_id(0)] = search(data[get_global_id(0)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    Hit best = hits[7 - get_local_id(0)];
    if (!best.found)
        best.distance = -1;
    ((global Hit*)out)[get_global_id(0)] = best;
}

// launch: 8 8
// uninitialized-read: Work-item 0 reads hit.distance on line 19 before anything has written it, and line +2 uses the value.
// count: 4
kernel void unset_field_that_is_used(global int* data, global int* out) {
    const Hit hit = search(data[get_local_id(0)]);
    out[get_local_id(0)] = hit.distance;
}

// launch: 1 1
// dangling-pointer: Work-item 0 reads *previous on line +5 through a pointer to current of line +3
kernel void pointer_from_the_round_before(global int* data, global int* out) {
    int* previous = 0;
    for (int i = 0; i < 2; ++i) {
        int current = data[i];
        if (previous)
            out[0] = *previous;
        previous = &current;
    }
}

typedef union {
    short narrow;
    int wide[2];
} Either;

kernel void union_with_one_member_set(global int* data, global int* out) {
    Either either;
    either.narrow = data[get_global_id(0)];
    ((global Either*)out)[get_global_id(0)] = either;
}

kernel void unset_lanes_that_are_shuffled_or_masked_away(global int* data, global int* out) {
    int4 some;
    some.lo = data[get_global_id(0)];
    const int2 swapped = shuffle(some, (uint2)(1, 0));
    const int4 masked = some & ((int4)(0, 1, 2, 3) < 2);
    out[get_global_id(0)] = swapped.x + swapped.y + masked.x + masked.w;
}

// launch: 1 1
// uninitialized-read: reads some.z on line +3 before anything has written it, and line +4 uses the value.
kernel void unset_lane_that_is_shuffled_in(global int* data, global int* out) {
    int4 some;
    some.lo = data[0];
    const int2 picked = shuffle(some, (uint2)(2, 0));
    out[0] = picked.x;
}

kernel void unset_lanes_that_a_computed_mask_passes_over(global int* data, global int* out) {
    int4 some;
    some.lo = data[get_global_id(0)];
    const int2 picked = shuffle2((int4)(0), some, (uint2)(4 + get_global_id(0) % 2, 3));
    out[get_global_id(0)] = picked.x + picked.y;
}

// launch: 1 1
// uninitialized-read: reads some.w on line +3 before anything has written it, and line +4 uses the value.
kernel void unset_lane_that_a_computed_mask_picks(global int* data, global int* out) {
    int4 some;
    some.lo = data[0];
    const int2 picked = shuffle2((int4)(0), some, (uint2)(15 + get_global_id(0), 0));
    out[0] = picked.x;
}

// launch: 1 1
// uninitialized-read: reads pair.y on line +3 before anything has written it
kernel void unset_lane_that_is_printed(global int* data, global int* out) {
    int2 pair;
    pair.x = data[0];
    printf("%v2hld\n", pair);
}
