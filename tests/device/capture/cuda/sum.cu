// Uses most of what a teaching program does. Its output is the same under nvcc.
#include <cuda_runtime.h>
#include <iostream>
#include <numeric>
#include <vector>

__constant__ int weights[3];
__managed__ int launches = 40;

struct Row {
    int length;
    const int* cells;
};

// It is given a pointer past the halo, and looks behind it.
__global__ void smooth(Row in, int* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < in.length)
        out[i] = weights[0] * in.cells[i - 1] + weights[1] * in.cells[i] + weights[2] * in.cells[i + 1];
    if (i == 0) launches++;
}

template <class T> __global__ void sum(const T* in, T* total) {
    extern __shared__ T cells[];
    cells[threadIdx.x] = in[blockIdx.x * blockDim.x + threadIdx.x];
    for (int s = blockDim.x / 2; s > 0; s /= 2) {
        __syncthreads();
        if (threadIdx.x < s) cells[threadIdx.x] += cells[threadIdx.x + s];
    }
    if (threadIdx.x == 0) atomicAdd(total, cells[0]);
    if (threadIdx.x + blockIdx.x == 0) printf("first block %d\n", cells[0]);
}

int main(int argc, char** argv) {
    const int n = atoi(argv[1]), mask[3] = {1, 2, 1};
    std::vector<int> values(n + 2);
    std::iota(values.begin(), values.end(), 0);
    int *in, *out, *total;
    cudaMalloc(&in, (n + 2) * sizeof(int));
    cudaMalloc(&out, n * sizeof(int));
    cudaMallocManaged(&total, sizeof(int));
    cudaMemcpy(in, values.data(), (n + 2) * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(weights, mask, sizeof mask);
    cudaEvent_t start, end;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    launches++;
    cudaEventRecord(start);
    smooth<<<n / 8, 8>>>({n, in + 1}, out);
    cudaMemcpy(in, out, n * sizeof(int), cudaMemcpyDeviceToDevice);
    for (int round = 0; round < 2; ++round) {
        *total = 1000 * round;
        sum<<<n / 8, 8, 8 * sizeof(int)>>>(in, total);
        cudaDeviceSynchronize();
        std::cout << "total " << *total << "\n";
    }
    cudaEventRecord(end);
    cudaEventSynchronize(end);
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, end);
    printf("launches %d, timed %d, %s\n", launches, milliseconds > 0, cudaGetErrorString(cudaGetLastError()));
    cudaFree(in);
    cudaFree(out);
    cudaFree(total);
    return 3;
}
