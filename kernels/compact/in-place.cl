// One work-group compacts an array onto itself.
kernel void compact(global T* data, global uint* count,
                    local uint* scratch, uint n) {
  uint i = get_local_id(0);
  T x = i < n ? data[i] : 0;
  int kept = i < n && keep(x);
  scratch[i] = kept;
  scan_group(scratch);

  // Nobody may overwrite a value before all have read.
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (kept)
    data[scratch[i] - 1] = x;
  if (i == get_local_size(0) - 1)
    count[0] = scratch[i];
}
