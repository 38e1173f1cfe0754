// Pointer arithmetic, casts, pointers in helpers and structs, constants, and side effects in an index.
#define AT(array, i) (array)[(i)]
typedef struct { global const int* from; int step; } Walker;
enum Colour { Red = 3, Green, Blue = -2 };
constant int primes[] = {2, 3, 5, 7, 11};
constant char word[] = "lane";
constant struct { short small; long2 pair; } mixed = {-4, (long2)(5, 1L << 40)};

int next(Walker* walker) { const int value = *walker->from; walker->from += walker->step; return value; }
void swap(int* a, int* b) { const int kept = *a; *a = *b; *b = kept; }
global int* slot(global int* base, int index) { return base + index; }
int increment(int byValue) { int* alias = &byValue; ++*alias; return byValue; }

kernel void probe(global const int* in, global int* out) {
    const int gid = get_global_id(0);
    global int* mine = slot(out, gid * 16);
    int k = 0;
    Walker walker = {in + 31, -2};
    mine[k++] = next(&walker) * 3 + next(&walker);
    AT(mine, k++) = ((global const uchar*)in)[4 * gid] + (int)(walker.from - in);
    int a = in[gid], b = primes[gid % 5];
    swap(&a, &b);
    *(mine + k++) = a * 100 + b;
    k++[mine] = word[gid % 4] + "scope"[gid % 5] + Green * Blue + sizeof(Walker);
    int grid[2][3] = {{1, 2}, {gid, 5, 6}};
    int* row = grid[gid & 1];
    mine[k++] = row[0] + row[2] + (&grid[0][0])[4];
    mine[k++] = mixed.small + (int)(mixed.pair.y >> 38) + increment(gid);
    global const int* maybe = gid % 3 ? &in[gid] : 0;
    mine[k++] = maybe && *maybe > 20 ? *maybe : maybe == 0 || in[0] < 0;
    int sum = 0;
    for (global const int* p = in; p < in + gid; ++p)
        sum += *p;
    mine[k++] = sum;
    ((global short*)mine)[2 * k] = -gid;
    ((global short*)mine)[2 * k + 1] = 7;
    mine[++k] = (size_t)(in + gid) % 16 == 0;
    char letters[8] = "ab";
    bool odd = gid & 1;
    odd |= gid & 4;
    mine[++k] = letters[1] + letters[5] + odd;
}
