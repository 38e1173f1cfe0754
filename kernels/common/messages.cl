// A message from one group to later ones: 32 bits of
// a T in each long, which is -1 until it is written.
// Flag and value are one atomic word, so there is no
// need for a fence.
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define WORDS (BYTES == 8 ? 2 : 1)

void publish(global long* cells, uint k, T value) {
  ulong bits = AS(BITS, (CELL)value);
  EACH(w, WORDS)
    atom_xchg(cells + k * WORDS + w,
              (long)(uint)(bits >> 32 * w));
}

// Gives up after `patience` tries.
bool receive(global long* cells, uint k, uint patience,
             T* value) {
  ulong bits = 0;
  EACH(w, WORDS) {
    long word = -1;
#pragma unroll 1
    for (uint t = patience; t && word < 0; --t)
      word = atom_add(cells + k * WORDS + w, 0L);
    if (word < 0)
      return false;
    bits |= (ulong)word << 32 * w;
  }
  *value = (T)AS(CELL, (BITS)bits);
  return true;
}
