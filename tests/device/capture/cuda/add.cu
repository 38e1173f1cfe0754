#include "steps.h"

static __global__ void step(int* data) { data[threadIdx.x] += 1; }

void addOne(int* data) { step<<<1, length>>>(data); }
