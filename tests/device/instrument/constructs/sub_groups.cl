// Sub-group functions at a required width, also where only one sub-group calls them.
__attribute__((intel_reqd_sub_group_size(4)))
kernel void probe(global const int* in, global int* out) {
    const int gid = get_global_id(0), x = in[gid];
    global int* mine = out + gid * 16;
    mine[0] = sub_group_reduce_add(x);
    mine[1] = sub_group_scan_inclusive_max((float)x) + sub_group_scan_exclusive_add((long)x);
    mine[2] = sub_group_broadcast(x, 2) + 1000 * get_sub_group_local_id() + 10000 * get_num_sub_groups();
    if (get_sub_group_id() == 1)
        mine[3] = sub_group_reduce_min(x) + sub_group_all(x >= 0);
}

kernel void expected(global const int* in, global int* out) {
    const int gid = get_global_id(0), first = gid / 4 * 4;
    int sum = 0, before = 0, largest = 0, smallest = INT_MAX;
    for (int i = first; i < first + 4; ++i) {
        sum += in[i];
        before += i < gid ? in[i] : 0;
        largest = max(largest, i <= gid ? in[i] : 0);
        smallest = min(smallest, in[i]);
    }
    vstore4((int4)(sum, largest + before, in[first + 2] + 1000 * (gid % 4) + 20000, gid % 8 >= 4 ? smallest + 1 : 0),
            4 * gid, out);
}
