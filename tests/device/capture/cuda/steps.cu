#include <steps.h>

static __global__ void step(int* data) { data[threadIdx.x] *= 10; }

int main(int argc, char** argv) {
    int values[length], *data;
    cudaMalloc(&data, sizeof values);
    cudaMemset(data, 0, sizeof values);
    addOne(data);
    step<<<1, length>>>(data);
    cudaMemcpy(values, data, sizeof values, cudaMemcpyDeviceToHost);
    printf("%s %s %d\n", GREETING, argv[1], values[length - 1]);
}
