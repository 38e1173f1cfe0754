#include "tests/device/instrument/kernel_generator.h"

#include <fmt/format.h>

#include <random>
#include <vector>

namespace lanescope {
namespace {

constexpr std::string_view preamble = R"(
#define MIX(p, q) ((p) * 31u + (q))
#define CELL(array, i) (array)[(i) & 3]
#define BUMP(place, by) do { (place) += (by); } while (0)
typedef struct { uint first; uchar small; uint2 pair; uint rest[4]; } Record;
constant uint table[4] = {3, 1, 4, 159};
uint fetch(global const int* from, uint i) { return *(from + i % 32); }
uint halve(uint x) { for (int i = 0; i < 3; ++i) { if (x & 1) return x + i; x >>= 1; } return x; }
void scramble(uint* x, Record* r) { *x = *x * 5 + r->small; r->pair.y ^= *x; }
Record renew(Record r, uint x) { r.first += x; r.rest[x & 3] = r.pair.x; return r; }
uint neighbour(local uint* cells, uint x, uint distance) {
    cells[get_local_id(0)] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    x = cells[(get_local_id(0) + distance) % 8];
    barrier(CLK_LOCAL_MEM_FENCE);
    return x;
}
#define PASS_ON(x) cells[lid] = x; barrier(CLK_LOCAL_MEM_FENCE); x = cells[(lid + 3) % 8]; barrier(CLK_LOCAL_MEM_FENCE)
#define SAME in[get_group_id(0)]
kernel void probe(global const int* in, global int* out) {
    local uint cells[8], own[8][4];
    const uint gid = get_global_id(0), lid = get_local_id(0);
    global uint* mine = (global uint*)out + 16 * gid;
    uint a = in[gid], b = gid, c = 7, list[4] = {1, gid}, *p = list + 1;
    uint4 v = (uint4)(gid, 2, a, 4), w = v.wzyx;
    Record r = {a, 200, (uint2)(5, 6)};
    vstore4(v, 0, own[lid]);
    vstore4(w, 0, mine);
)";

constexpr std::string_view ending = R"(
    vstore4(v + w + vload4(0, list) + vload4(0, own[lid]) + vload4(0, r.rest), 1, mine);
    vstore8((uint8)(a, b, c, *p, r.first, r.small, r.pair), 1, mine);
}
)";

constexpr std::string_view cudaPreamble = R"(
#define MIX(p, q) ((p) * 31u + (q))
#define CELL(array, i) (array)[(i) & 3]
#define BUMP(place, by) do { (place) += (by); } while (0)
typedef unsigned char uchar;
struct Record {
    uint first;
    uchar small;
    uint2 pair;
    uint rest[4];
    __device__ uint& operator[](uint i) { return rest[i & 3]; }
    __device__ uint digest(uint by = 3) const { return first * by + pair.y; }
};
struct Window {
    uint* start;
    uint shift;
    __device__ Window(uint* from, uint by) : start(from), shift(by) {}
    __device__ uint& at(uint i) const { return CELL(start, i + shift); }
};
__constant__ uint table[4] = {3, 1, 4, 159};
__device__ uint4 operator+(uint4 p, const uint4& q) { return {p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w}; }
__device__ uint4 operator*(const uint4& p, uint q) { return make_uint4(p.x * q, p.y * q, p.z * q, p.w * q); }
__device__ uint4& operator+=(uint4& p, uint4 q) { return p = p + q; }
__device__ uint fetch(const int* from, uint i) { return __ldg(from + i % 32); }
__device__ uint halve(uint x) { for (int i = 0; i < 3; ++i) { if (x & 1) return x + i; x >>= 1; } return x; }
__device__ void scramble(uint* x, Record* r) { *x = *x * 5 + r->small; r->pair.y ^= *x; }
__device__ Record renew(Record r, uint x) { r.first += x; r[x] = r.pair.x; return r; }
template <int by, class Number> __device__ void turn(Number& x) { x = x << by | x >> (32 - by); }
template <class Function> __device__ uint twice(Function function, uint x) { return function(function(x)); }
extern __shared__ uint cells[];
__device__ uint neighbour(uint* cells, uint x, uint distance) {
    cells[threadIdx.x] = x;
    __syncthreads();
    x = cells[(threadIdx.x + distance) % 8];
    __syncthreads();
    return x;
}
#define PASS_ON(x) cells[lid] = x; __syncthreads(); x = cells[(lid + 3) % 8]; __syncthreads()
#define SAME in[blockIdx.x]
__global__ void probe(const int* in, int* out) {
    __shared__ uint own[8][4];
    const uint gid = blockIdx.x * blockDim.x + threadIdx.x, lid = threadIdx.x;
    uint* mine = (uint*)out + 16 * gid;
    uint a = in[gid], b = gid, c = 7, list[4] = {1, gid}, *p = list + 1;
    uint4 v = {gid, 2, a, 4}, w = make_uint4(4, a, 2, gid);
    Record r = {a, 200, {5, 6}};
    for (uint& cell : own[lid]) cell = b++;
    *(uint4*)mine = w;
)";

constexpr std::string_view cudaEnding = R"(
    for (int i = 0; i < 4; ++i) mine[i] += 3 * list[i] + 5 * own[lid][i] + 7 * r.rest[i];
    ((uint4*)mine)[1] = v + w * 3;
    ((uint4*)mine)[2] = {a, b, c, *p};
    ((uint4*)mine)[3] = {r.first, r.small, r.pair.x, r.pair.y};
}
)";

/// Patterns hold E for an expression, V for a vector, P for a place, S for statements, B for statements that may
/// hold barriers, and N for a number that is the same throughout the pattern, each after a '$'. One that starts with
/// "CL:" or "CU:" is for that language alone.
class Generator {
public:
    Generator(std::uint32_t seed, Language language)
        : m_random(seed), m_foreign(language == Language::Cuda ? "CL:" : "CU:") {}

    std::string statements(int depth, bool uniform) {
        std::string text;
        for (int count = depth == 3 ? 8 : 1 + below(2); count > 0; --count) {
            text += statement(depth, uniform) + "\n";
        }
        return text;
    }

private:
    using Patterns = std::vector<std::string_view>;

    int below(std::size_t bound) { return static_cast<int>(m_random() % bound); }

    std::string statement(int depth, bool uniform) {
        static const Patterns plain{"$P = $E;",
                                    "$P += $E;",
                                    "$P ^= $E;",
                                    "$P *= $E;",
                                    "$P %= $E | 1;",
                                    "($P)++;",
                                    "--($P);",
                                    "BUMP($P, $E);",
                                    "v = $V;",
                                    "w += $V;",
                                    "CL:v.zx = ($V).hi;",
                                    "CL:r.pair = ($V).even;",
                                    "r.small += $E;",
                                    "scramble(&c, &r);",
                                    "r = renew(r, $E);",
                                    "p = &CELL(list, $E);",
                                    "p = r.rest + 2;",
                                    "CL:vstore4($V, 0, mine);",
                                    "list[b++ & 3] = a;",
                                    "a = (c = $E, c + 1);",
                                    "CU:turn<5>($P);",
                                    "CU:*(uint4*)mine = $V;",
                                    "CU:(lid & 1 ? a : c) += $E;",
                                    "CU:{ uint& alias = $P; const uint by = $E; alias -= by; }",
                                    "CU:{ const uint by = $E; [&, by] { b ^= by; v.z += a; }(); }"};
        static const Patterns nested{
            "if ($E & 1) {$S}",
            "if ($E < $E) {$S} else {$S}",
            "for (uint i$N = $E % 4; i$N < 4; ++i$N) { if ($E & 2) continue; $S if ($E & 4) break; }",
            "{ int n$N = 2; do {$S} while (n$N-- && $E & 1); }",
            "switch ($E % 4) { case 0: {$S} case 2: {$S} break; default: {$S} }",
            "{ if ($E & 1) goto skip$N; $S skip$N:; }"};
        static const Patterns meeting{"{ const uint got = neighbour(cells, $E, $N); $P += got; }",
                                      "for (int k$N = 0; k$N < 1 + SAME % 3; ++k$N) {$B}",
                                      "for (int k$N = 0; k$N < 2; ++k$N) { b += neighbour(cells, a, 1); $B }",
                                      ("for (int k$N = 0; k$N < 3; ++k$N) { if (k$N == SAME % 4) continue; $B "
                                       "PASS_ON(a); if (k$N == SAME % 5) break; $S }"),
                                      "{ int m$N = SAME % 3; do { PASS_ON(b); $S } while (m$N--); }",
                                      ("{ int g$N = 0; top$N: if (++g$N == 2) goto top$N; "
                                       "if (g$N <= SAME % 4) { PASS_ON(c); } $S if (g$N < 4) goto top$N; }"),
                                      "CU:{ const uint got = __shfl_xor_sync(0xFF, $E, $N % 8); $P += got; }",
                                      "CU:{ const uint got = __shfl_up_sync(0xFF, $E, $N % 4, 4); $P ^= got; }",
                                      "CU:{ const uint got = __ballot_sync(0xFF, $E & 1); $P += got; }"};
        const int kind = depth == 0 ? 0 : below(uniform ? 4 : 3);
        return expand(kind == 3 ? meeting : kind == 2 ? nested : plain, depth);
    }

    std::string expression(int depth) {
        static const Patterns leaves{"a",   "b",       "c",       "lid",           "$Nu",     "*p",
                                     "v.y", "CL:w.s3", "r.first", "(uint)r.small", "r.pair.x"};
        static const Patterns inner{"($E + $E)",
                                    "($E - $E)",
                                    "($E * $E)",
                                    "($E / ($E | 1))",
                                    "CL:($E >> $E)",
                                    "($E & ~$E)",
                                    "MIX($E, $E)",
                                    "($E & 1 ? $E : $E)",
                                    "(uint)($E && $E < $E)",
                                    "(uint)(!$E || $E)",
                                    "(uint)(char)$E",
                                    "(uint)((ulong)$E * $E >> 20)",
                                    "min($E, $E)",
                                    "halve($E)",
                                    "fetch(in, $E)",
                                    "CELL(table, $E)",
                                    "($V).z",
                                    "renew(r, $E).first",
                                    "$P",
                                    "CL:(uint)((global uchar*)mine)[$E % 16]",
                                    "CU:(uint)((uchar*)mine)[$E % 16]",
                                    "CU:($E >> ($E & 31))",
                                    "CU:r.digest($E)",
                                    "CU:twice([=](uint x) { return x * a + b; }, $E)",
                                    "CU:(uint)__popc($E)",
                                    "CU:__umulhi($E, $E)"};
        return expand(depth <= 0 ? leaves : inner, depth);
    }

    std::string vector(int depth) {
        static const Patterns leaves{
            "v", "w", "CL:v.wzxy", "CL:vload4(0, mine)", "CL:(uint4)(r.pair, w.lo)", "CU:(*(uint4*)mine)"};
        static const Patterns inner{"($V + $V)",
                                    "($V * $E)",
                                    "CL:(uint4)($E)",
                                    "CL:($V > $V ? $V : $V)",
                                    "CL:max($V, $V)",
                                    "CU:make_uint4($E, a, $E, 1)",
                                    "CU:($E & 1 ? $V : $V)"};
        return expand(depth <= 0 ? leaves : inner, depth);
    }

    std::string place(int depth) {
        static const Patterns places{"a",
                                     "b",
                                     "c",
                                     "*p",
                                     "v.x",
                                     "r.first",
                                     "r.pair.y",
                                     "CELL(list, $E)",
                                     "CELL(mine, $E)",
                                     "CELL(r.rest, $E)",
                                     "CELL(own[lid], $E)",
                                     "CU:r[$E]",
                                     "CU:Window(mine, c).at($E)"};
        return expand(places, std::min(depth, 1));
    }

    std::string expand(Patterns patterns, int depth) {
        std::erase_if(patterns, [&](std::string_view each) { return each.starts_with(m_foreign); });
        std::string_view pattern = patterns[below(patterns.size())];
        pattern.remove_prefix(pattern.starts_with("CL:") || pattern.starts_with("CU:") ? 3 : 0);
        const int number = ++m_numbers;
        std::string text;
        for (std::size_t at = 0; at < pattern.size(); ++at) {
            if (pattern[at] != '$') {
                text += pattern[at];
                continue;
            }
            switch (pattern[++at]) {
            case 'E':
                text += expression(depth - 1 - below(2));
                break;
            case 'V':
                text += vector(depth - 1);
                break;
            case 'P':
                text += place(depth - 1);
                break;
            case 'N':
                text += std::to_string(number);
                break;
            default:
                text += statements(depth - 1, pattern[at] == 'B');
            }
        }
        return text;
    }

    std::mt19937 m_random;
    std::string_view m_foreign;
    int m_numbers = 0;
};

} // namespace

std::string randomKernel(std::uint32_t seed, Language language) {
    const bool isCuda = language == Language::Cuda;
    return fmt::format("{}{}{}", isCuda ? cudaPreamble : preamble, Generator(seed, language).statements(3, true),
                       isCuda ? cudaEnding : ending);
}

} // namespace lanescope
