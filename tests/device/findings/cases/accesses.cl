typedef struct {
    char tag;
    int counts[2];
    int total;
} Record;

typedef struct {
    int counts[2];
    int total, spare;
} Wide;

void clear(int* cells, int count) {
    for (int i = 0; i < count; ++i)
        cells[i] = 0;
}

// out-of-bounds: Work-item 6 of work-group 1 reads data[64] on line +1, but data has 64 elements.
// count: 2
kernel void past_the_end(global int* data, global int* out) {
    data[50 + get_global_id(0)] += 1;
}

// launch: 8 8
// out-of-bounds: Work-item 0 writes tile[-1] on line +2, before the start: tile has 8 elements.
kernel void before_the_start(global int* data, global int* out) {
    local int tile[8];
    tile[(int)get_local_id(0) - 1] = 1;
}

// launch: 1 1
// out-of-bounds: Work-item 0 writes own[4] on line +3, but own has 4 elements.
kernel void private_array(global int* data, global int* out) {
    int own[4];
    for (int i = 0; i <= data[4]; ++i)
        own[i] = i;
}

// launch: 1 1
// out-of-bounds: Work-item 0 writes tile[0][data[4]] on line +2 with index 4, where there are only 4 elements.
kernel void next_row(global int* data, global int* out) {
    local int tile[2][4];
    tile[0][data[4]] = 1;
}

// launch: 1 1
// out-of-bounds: with index 2, where there are only 2 elements.
kernel void next_field(global int* data, global int* out) {
    ((global Record*)out)->counts[data[2]] = 1;
}

// launch: 1 1
// out-of-bounds: Work-item 0 writes *nowhere on line +2 through a pointer that points to nothing.
kernel void null_pointer(global int* data, global int* out) {
    global int* nowhere = data[0] ? out : 0;
    *nowhere = 1;
}

// launch: 1 1
// misaligned-access: but byte 4 of data is not aligned for int4.
// remedy: Use vload4 and vstore4
kernel void misaligned(global int* data, global int* out) {
    int4 four = *(global int4*)(data + data[1]);
    out[0] = four.x;
}

// launch: 8 8
// bind: read-only
// read-only-write: Work-item 0 writes data[0] on line +1, but data is read-only.
// count: 8
kernel void write_to_read_only(global int* data, global int* out) {
    data[get_local_id(0)] = 1;
}

// launch: 8 8
// bind: write-only
// uninitialized-read: Work-item 0 reads out[0] on line +2, but out is write-only
// count: 16
kernel void read_of_write_only(global int* data, global int* out) {
    out[get_local_id(0)] = 1;
    data[get_local_id(0)] = out[get_local_id(0)] + out[8 + get_local_id(0)];
}

// bind: write-only
// uninitialized-read: applies atomic_xchg to out[0] on line +1, but out is write-only
kernel void atomic_on_write_only(global int* data, global int* out) {
    atomic_xchg(out, 1);
}

// bind: write-only
kernel void write_to_write_only(global int* data, global int* out) {
    out[get_global_id(0)] = data[get_global_id(0)];
}

// division-by-zero: Work-item 0 of work-group 0 divides by zero in 100 / data[get_global_id(0)] on line +1.
kernel void division(global int* data, global int* out) {
    out[get_global_id(0)] = 100 / data[get_global_id(0)];
}

// uninitialized-read: Work-item 0 of work-group 0 reads out[0] on line +1 before anything has written it.
// count: 16
kernel void unset_global(global int* data, global int* out) {
    out[get_global_id(0)] += data[get_global_id(0)];
}

// uninitialized-read: Work-item 0 of work-group 1 reads tile[0] on line +5 before anything has written it.
// remedy: The write on line +3 fills only part of tile
kernel void local_memory_does_not_outlive_its_group(global int* data, global int* out) {
    local int tile[8];
    if (get_group_id(0) == 0)
        tile[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[get_local_id(0)];
}

// launch: 8 8
// uninitialized-read: Work-item 0 applies atomic_inc to count on line +2 before anything has written it.
kernel void unset_counter(global int* data, global int* out) {
    local int count;
    atomic_inc(&count);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = count;
}

// launch: 8 8
// uninitialized-read: Work-item 3 reads x on line +4 before anything has written it.
// count: 1
kernel void unset_on_one_path(global int* data, global int* out) {
    int x;
    if (get_local_id(0) != 3)
        x = 1;
    out[get_local_id(0)] = x;
}

// launch: 1 1
kernel void padding_and_unused_lanes(global int* data, global int* out) {
    Record record;
    record.tag = 1;
    record.counts[0] = record.counts[1] = record.total = 2;
    *(global Record*)out = record;
    int4 some;
    some.x = 1;
    some.z = 2;
    vstore2(some.xz, 4, out);
}

// launch: 1 1
// out-of-bounds: on line +1, which is 8 bytes from byte 8 of a field that has only 8 bytes.
kernel void next_field_behind_a_cast(global int* data, global int* out) {
    ((global long*)((global Wide*)out)->counts)[data[1]] = 1;
}

// launch: 1 1
// out-of-bounds: which is 8 bytes from byte 0 of a field that has only 4 bytes.
kernel void field_read_as_a_wider_number(global int* data, global int* out) {
    out[0] = *(global long*)&((global Wide*)data)->total;
}

// launch: 1 1
// out-of-bounds: Work-item 0 writes cells[i] on
kernel void next_field_in_a_helper(global int* data, global int* out) {
    Record record;
    clear(data[0] ? &record.total : record.counts, data[3]);
}

// launch: 1 1
// out-of-bounds: applies atomic_inc to
kernel void next_field_by_an_atomic(global int* data, global int* out) {
    atomic_inc(&((global Wide*)data)->counts[data[2]]);
}

// launch: 1 1
kernel void within_fields_and_back_to_their_struct(global int* data, global int* out) {
    Wide wide;
    int* cells = wide.counts;
    clear(cells, 2);
    clear(cells = &wide.total, 2);
    out[0] = ((Wide*)wide.counts)->total + vload2(0, &wide.total).y + ((char*)wide.counts)[7];
}

// launch: 1 1
// misaligned-access: but byte 4 of data is not aligned for half3.
// remedy: Use vload_half3
kernel void three_aligned_halves(global int* data, global int* out) {
    out[0] = vloada_half3(0, (global half*)(data + 2)).x;
    out[1] = vloada_half3(0, (global half*)(data + 1)).x;
}

typedef struct {
    int first, second, third;
} Triple;

// launch: 1 1
// out-of-bounds: which is 4 bytes from byte 8 of a field that has only 8 bytes.
kernel void field_read_as_a_larger_struct(global int* data, global int* out) {
    out[0] = ((global Triple*)((global Wide*)data)->counts)->third;
}
