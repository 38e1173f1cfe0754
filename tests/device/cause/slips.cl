// One program for all cases, so that it is built once. With slip 0, it agrees with `right`.
#define AT(row, column) in[(row) * 20 + (column)]

uint hashOf(int value) {
    return (uint)value * 2654435761U >> 28;
}

kernel void faulty(global const int* in, global float* out, int slip) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= (slip == 1 ? 16 : 20) || y >= 20)
        return;
    const int left = get_global_id(0) - 1;
    int own = slip == 2 ? AT(x, y) : AT(y, slip == 3 ? max(left, 0) : left + 1);
    if (slip == 4) {
        const uchar narrow = own;
        own = narrow;
    }
    float value = own / 2.0f;
    if (slip == 5)
        value = own / 2;
    if (slip == 6 && min(min(x, y), 19 - max(x, y)) == 0)
        value += 1;
    if (slip == 7 && get_group_id(0) + get_group_id(1) > 0)
        value *= 3;
    if (slip == 8)
        value *= rsqrt((float)x) * sqrt((float)x);
    if (slip == 9)
        value = x;
    if (slip == 10)
        value = (own << 23) / 16777216.0f;
    out[y * 20 + x] = value + hashOf(slip == 4 ? AT(y, x) : own);
}

kernel void right(global const int* in, global float* out) {
    const int x = get_global_id(0), y = get_global_id(1);
    out[y * 20 + x] = AT(y, x) / 2.0f + hashOf(AT(y, x));
}
