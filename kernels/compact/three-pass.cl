// Pass 3. The exclusive scan of the flags has told
// each value how many kept ones come before it.
kernel void scatter(global const T* input,
                    global const uint* flags,
                    global const uint* positions,
                    global T* output,
                    global uint* count, uint n) {
  uint i = get_global_id(0);
  if (i < n && flags[i])
    output[positions[i]] = input[i];
  if (i + 1 == max(n, 1u))
    count[0] = n > 0 ? positions[i] + flags[i] : 0;
}
