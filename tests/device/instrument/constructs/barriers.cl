// Barriers in helpers, branches, nested loops, a switch and a loop of gotos, under conditions read from memory.
int rotate_left(local int* cells, int value) {
    const int lid = get_local_id(0);
    cells[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = cells[(lid + 1) % get_local_size(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}

kernel void probe(global const int* in, global int* out) {
    local int cells[8];
    const int gid = get_global_id(0), same = in[get_group_id(0)];
    global int* mine = out + gid * 16;
    int kept[2] = {gid, 0};
    int* alias = kept;
    int x = same % 2 ? rotate_left(cells, gid) + 1 : 5;
    for (int i = 0; i < same % 4 + 2; ++i) {
        if (i == 1) continue;
        for (int j = 0; j < 3; ++j) {
            x = rotate_left(cells, x + j);
            if (j == i) break;
        }
    }
    mine[0] = x;
    switch (same % 3) {
    case 0: x = rotate_left(cells, x);
    case 1: x = rotate_left(cells, 2 * x); break;
    default: x = 0;
    }
    int rounds = 0;
again:
    x += rotate_left(cells, rotate_left(cells, gid));
    if (++rounds < 2) goto again;
    mine[1] = x + *alias;
}

// The same with no barrier: a rotation is a look at another lane's history.
kernel void expected(global const int* in, global int* out) {
    const int first = get_group_id(0) * 8, same = in[get_group_id(0)], lid = get_local_id(0);
    int x[8], y[8];
#define ROTATE(expression) \
    { for (int l = 0; l < 8; ++l) y[l] = expression; for (int l = 0; l < 8; ++l) x[l] = y[(l + 1) % 8]; }
    for (int l = 0; l < 8; ++l)
        x[l] = same % 2 ? first + (l + 1) % 8 + 1 : 5;
    for (int i = 0; i < same % 4 + 2; ++i)
        for (int j = 0; i != 1 && j < 3 && j <= i; ++j)
            ROTATE(x[l] + j)
    out[(first + lid) * 16] = x[lid];
    if (same % 3 == 0) ROTATE(x[l])
    ROTATE(same % 3 == 2 ? 0 : 2 * x[l])
    out[(first + lid) * 16 + 1] = x[lid] + 2 * (first + (lid + 2) % 8) + first + lid;
}
