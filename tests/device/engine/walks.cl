#define X get_global_id(0)
#define Y get_global_id(1)
#define LX get_local_id(0)
#define LY get_local_id(1)
#define PRODUCT global const int* A, global const int* B, global int* C, int M, int K, int N

kernel void rows_by_x(PRODUCT) {
    int sum = 0;
    for (int k = 0; k < K; k++)
        sum += A[X * K + k] * B[k * N + Y];
    C[X * N + Y] = sum;
}

kernel void column_major(PRODUCT) {
    int sum = 0;
    for (int k = 0; k < K; k++)
        sum += A[k * M + X] * B[Y * K + k];
    C[Y * M + X] = sum;
}

kernel void flat_launch(PRODUCT) {
    int row = X / N, column = X % N, sum = 0;
    for (int k = 0; k < K; k++)
        sum += A[row * K + k] * B[k * N + column];
    C[X] = sum;
}

kernel void item_per_row(PRODUCT) {
    for (int j = 0; j < N; j++) {
        int sum = 0;
        for (int k = 0; k < K; k++)
            sum += A[X * K + k] * B[k * N + j];
        C[X * N + j] = sum;
    }
}

kernel void tiled(PRODUCT, local int* Bs) {
    local int As[4 * 5];
    int sum = 0;
    for (int t = 0; t < K; t += 4) {
        As[LY * 5 + LX] = A[Y * K + t + LX];
        Bs[LY * 4 + LX] = B[(t + LY) * N + X];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 4; k++)
            sum += As[LY * 5 + k] * Bs[k * 4 + LX];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    C[Y * N + X] = sum;
}

// Its sizes are macros, so only the trace can tell them.
kernel void coarsened(global const int* A, global const int* B, global int* C) {
    int sums[2 * 4] = {0};
    for (int k = 0; k < 12; k++)
        for (int i = 0; i < 2; i++)
            for (int j = 0; j < 4; j++)
                sums[i * 4 + j] += A[(Y * 2 + i) * 12 + k] * B[k * 32 + X * 4 + j];
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 4; j++)
            C[(Y * 2 + i) * 32 + X * 4 + j] = sums[i * 4 + j];
}

kernel void halo(global const int* A, constant int* B, global int* C, int M, int N) {
    local int tile[36];
    for (int i = LY * 4 + LX; i < 36; i += 16)
        tile[i] = A[clamp((int)(Y - LY) + i / 6 - 1, 0, M - 1) * N + clamp((int)(X - LX) + i % 6 - 1, 0, N - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    int sum = 0;
    for (int dy = 0; dy < 3; dy++)
        for (int dx = 0; dx < 3; dx++)
            sum += tile[(LY + dy) * 6 + LX + dx] * B[dy * 3 + dx];
    C[Y * N + X] = sum;
}

kernel void life(global const int* A, global int* C, int M, int N) {
    int alive = 0;
    for (int dx = -1; dx <= 1; dx++)
        for (int dy = -1; dy <= 1; dy++)
            alive += A[(Y + dy + M) % M * N + (X + dx + N) % N];
    C[Y * N + X] = alive == 3;
}

kernel void transpose(global const int* A, global int* C, int M, int N) {
    if (X < N && Y < M)
        C[X * M + Y] = A[Y * N + X];
}

kernel void greyscale(global const uchar* A, global uchar* C, int N) {
    int pixel = Y * N + X;
    C[pixel] = (A[3 * pixel] + A[3 * pixel + 1] + A[3 * pixel + 2]) / 3;
}

kernel void tint(global const float4* A, global float* C, int N) {
    float4 pixel = A[Y * N + X];
    for (int c = 0; c < 3; c++)
        C[(Y * N + X) * 4 + c] = pixel.x * c;
}

kernel void halve(global const int* A, global int* C, int N) {
    global const int* corner = A + 2 * Y * 2 * N + 2 * X;
    C[Y * N + X] = corner[0] + corner[1] + corner[2 * N] + corner[2 * N + 1];
}

kernel void volume(global const int* A, global int* C, int M, int K, int N) {
    int sum = 0;
    for (int z = 0; z < K; z++)
        sum += A[(z * M + Y) * N + X];
    C[(get_global_id(2) * M + Y) * N + X] = sum;
}

kernel void group_per_row(global const int* A, global int* C, int N) {
    for (int j = LX; j < N; j += get_local_size(0))
        C[get_group_id(0) * N + j] = A[get_group_id(0) * N + j];
}

kernel void strips(PRODUCT) {
    local int As[16 * 4];
    As[LX] = A[LX / 4 * K + LX % 4];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < 4; i++) {
        int sum = 0;
        for (int k = 0; k < 4; k++)
            sum += As[(LX / 16 * 4 + i) * 4 + k] * B[k * N + LX % 16];
        C[(LX / 16 * 4 + i) * N + LX % 16] = sum;
    }
}

kernel void chunks(global const int* A, global int* C, int M, int N) {
    int sum = 0;
    for (int i = 0; i < N; i++)
        sum += X * N + i < M ? A[X * N + i] : 0;
    C[X] = sum;
}
