// A branch for one work-item, after a loop that each leaves at its own time.
kernel void probe(global const int* in, global int* out) {
    local int cells[8];
    cells[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    int before = 0;
    for (uint k = 0; k < get_local_id(0) / 2; ++k)
        before += cells[k];
    if (get_local_id(0) == get_local_size(0) - 1)
        out[get_group_id(0)] = before + get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[16 + get_global_id(0)] = before;
}
