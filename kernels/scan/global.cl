// One step of the scan, from one buffer into another.
kernel void scan_step(global const T* from,
                      global T* to, uint n, uint s) {
  uint i = get_global_id(0);
  if (i < n)
    to[i] = i >= s ? combine(from[i - s], from[i])
                   : from[i];
}

// Turns an inclusive scan into an exclusive one.
kernel void shift(global const T* from, global T* to,
                  uint n) {
  uint i = get_global_id(0);
  if (i < n)
    to[i] = i > 0 ? from[i - 1] : IDENTITY;
}
