// All three stages in one group, with a serial scan.
kernel void equalise_plainly(global const uchar* input,
                             global uchar* output, uint n) {
  local uint darker[256];
  uint lid = get_local_id(0), step = get_local_size(0);
  for (uint g = lid; g < 256; g += step)
    darker[g] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = lid; i < n; i += step)
    atomic_inc(&darker[input[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint g = 1; g < 256 && lid == 0; ++g)
    darker[g] += darker[g - 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = lid; i < n; i += step)
    output[i] = 255UL * darker[input[i]] / n;
}
