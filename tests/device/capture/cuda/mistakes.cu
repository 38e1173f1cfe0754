// Prints the error of each classic mistake.
__global__ void twice(int* data) { data[threadIdx.x] *= 2; }

void show(cudaError_t error) { puts(cudaGetErrorName(error)); }

int main() {
    int host[4] = {1, 2, 3, 4}, more[8], *device;
    cudaMalloc(&device, sizeof host);
    show(cudaMemcpy(host, device, sizeof host, cudaMemcpyHostToDevice));
    show(cudaMemcpy(more, device, sizeof more, cudaMemcpyDeviceToHost));
    show(cudaFree(host));
    twice<<<1, dim3(64, 32)>>>(device);
    show(cudaGetLastError());
    twice<<<1, 4, 100000>>>(device);
    show(cudaGetLastError());
    twice<<<1, 4>>>(host);
    show(cudaGetLastError());
    show(cudaDeviceSynchronize());
    show(cudaFree(device));
    fflush(stdout);
    return device[0];
}
