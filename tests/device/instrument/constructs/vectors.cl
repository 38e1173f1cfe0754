// Vectors, swizzles, vloadN and vstoreN, structs, unions, and built-in functions that return through a pointer.
typedef struct { int2 low; char tag; float weights[2]; } Box;
typedef struct __attribute__((packed)) { char tag; int number; } Packed;
typedef union { float real; uint bits; } Pun;

Box boxOf(int seed) { Box box = {.low = (int2)(seed, 2), .tag = 'x'}; box.weights[1] = seed * 0.5f; return box; }

kernel void probe(global const int* in, global int* out) {
    const int gid = get_global_id(0);
    global int4* mine = (global int4*)out + gid * 4;
    int4 v = vload4(gid % 7, in + 1);
    v.wx = v.yz * 2;
    v.hi.x += 1;
    const int3 three = vload3(gid % 9, in);
    mine[0] = v.s3210 + (int4)(three, 1) / (v * 0 + 2);
    mine[0].odd = (int2)(gid) << 2;
    mine[1] = v > 30 ? v : -v;
    mine[1].z++;

    Box box = boxOf(gid);
    const Box copy = box;
    Packed packed[2] = {{1, gid}, {2, 9}};
    packed[1].number += packed[0].number;
    Pun pun;
    pun.real = copy.weights[1];
    vstore3((int3)(boxOf(gid + 1).low.x + copy.tag, packed[1].number, pun.bits), 0, out + gid * 16 + 8);

    float whole;
    int exponent;
    const float part = fract(in[gid] / 8.0f, &whole) + frexp(whole, &exponent);
    ushort4 halves;
    vstore_half4_rtz((float4)(part, whole, 0.1f, -3.0f), 0, (half*)&halves);
    const float4 back = vload_half4(0, (half*)&halves);
    mine[3] = as_int4(back) + exponent + convert_int4(as_uchar4(in[gid])) + !v + (v && three.x);
}
