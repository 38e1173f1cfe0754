// switch, goto, early returns, and loops of every kind.
int classify(int x) {
    switch (x % 6) {
    case 0: return 10;
    case 1: x += 100;
    case 2: x *= 2; break;
    default: x = -x; break;
    case 5: for (int i = 0;; ++i) { if (i > 3) break; if (i & 1) continue; x += i; }
    }
    return x;
}

kernel void probe(global const int* in, global int* out) {
    const int gid = get_global_id(0);
    global int* mine = out + gid * 16;
    mine[0] = classify(in[gid]);
    int n = in[gid] + 1, steps = 0;
again:
    if (n == 1) goto done;
    n = n % 2 ? 3 * n + 1 : n / 2;
    ++steps;
    goto again;
done:
    mine[1] = steps;
    int i, total = 0;
    #pragma unroll
    for (i = 0; i < gid; i += 2, total++) {
        int j = i;
        do { total += j; } while (--j > 0 && total % 7);
    }
    mine[2] = ({ int twice = total * 2; twice + i; });
    if (gid % 5 == 0)
        return;
    mine[3] = 1;
}
