// Where the pragma forbids it, a product is rounded before it is added. Fused, each of these would leave a rest.
float rest(float x, float square) {
#pragma OPENCL FP_CONTRACT OFF
    return x * x - square;
}

kernel void probe(global const int* in, global int* out) {
    const int gid = get_global_id(0);
    const float x = 1 + (2 * in[gid] + 1) / 4096.0f, square = x * x;
    out[gid * 16] = as_int(rest(x, square));
    {
#pragma OPENCL FP_CONTRACT OFF
        float2 pair = -square;
        pair += (float2)x * x;
        out[gid * 16 + 1] = as_int(pair.y);
    }
    out[gid * 16 + 2] = 1;
}

// NVIDIA's own compiler fuses the first of them all the same.
kernel void expected(global const int* in, global int* out) {
    out[get_global_id(0) * 16 + 2] = 1;
}
