// Arithmetic in half precision rounds after every operation, natively or not.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void probe(global const int* in, global int* out) {
    local half cells[8];
    const int gid = get_global_id(0), lid = get_local_id(0);
    cells[lid] = (half)(in[gid] + 2048);
    cells[lid] += (half)1;
    const half2 pair = (half2)(cells[lid], (half)0.1f) * (half)3;
    vstore2(pair, 8 * gid * 2, (global half*)out);
    out[gid * 16 + 1] = (pair > (half)1).x + as_ushort(cells[lid]);
}

kernel void expected(global const int* in, global int* out) {
    const int gid = get_global_id(0);
    ushort bits;
#define ROUNDED(value) (vstore_half(value, 0, (half*)&bits), vload_half(0, (half*)&bits))
    const float tenth = ROUNDED(0.1f);
    const float first = ROUNDED((float)in[gid] + 2048);
    const float second = ROUNDED(first + 1);
    vstore_half2((float2)(second, tenth) * 3, 8 * gid * 2, (global half*)out);
    out[gid * 16 + 1] = bits - 1;
}
