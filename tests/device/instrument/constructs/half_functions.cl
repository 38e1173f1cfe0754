// Built-in functions of halves give what they would on a device that has halves.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void probe(global const int* in, global int* out) {
    const int gid = get_global_id(0), one = in[gid] >= 0;
    global int* own = out + gid * 16;
    own[0] = as_int(convert_half2_rtz((float2)(1.0009f, -70000) * one));
    own[1] = as_int(convert_half2_rtp((float2)(1e-9f, -70000) * one));
    own[2] = as_int(convert_half2_rtn((int2)(2051, -2049) * one));
    own[3] = as_int(nextafter((half2)(0, -1) * (half)one, (half2)(-1, 5)));
    own[4] = as_int(isnormal(as_half2((ushort2)(0x03ff, 0x0400) * (ushort)one)));
    own[5] = as_int(isless((half2)(1, 3), (half2)(2 * one)));
    own[6] = as_int(select((half2)(1, 2), (half2)(3, 4), (short2)(-one, one)));
    own[7] = as_ushort(bitselect((half)1, (half)-2, as_half((ushort)(0x8000 * one))));
    own[8] = as_int(shuffle((half2)(1, 2), (ushort2)(one, 0)));
    half whole;
    own[9] = as_ushort(fract((half)(-0x1p-20f * one), &whole));
    own[10] = as_ushort(whole);
    // 3 * 683 lies halfway between two halves, and the addend is too small for a float to keep.
    own[11] = as_ushort(fma((half)3, (half)(683 * one), (half)0x1p-24f));
    own[12] = isnan(nan((ushort)one));
#ifdef cl_khr_fp64
    own[13] = as_ushort((half)(2049 * one + 0x1p-30)) - 0x6801;
    own[14] = as_ushort(convert_half_rtp(one + 0x1p-40)) - 0x3c01;
#endif
}

kernel void expected(global const int* in, global int* out) {
    const uint bits[13] = {0xfbff3c00, 0xfbff0001, 0xe8016801, 0xbbff8001, 0xffff0000, 0x0000ffff, 0x40004200,
                           0xbc00,     0x3c004000, 0x3bff,     0xbc00,     0x6801,     1};
    for (int i = 0; i < 13; ++i)
        out[get_global_id(0) * 16 + i] = bits[i];
}
