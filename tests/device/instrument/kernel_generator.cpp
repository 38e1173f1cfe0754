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

/// Patterns hold E for an expression, V for a vector, P for a place, S for statements, B for statements that may
/// hold barriers, and N for a number that is the same throughout the pattern, each after a '$'.
class Generator {
public:
    explicit Generator(std::uint32_t seed) : m_random(seed) {}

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
                                    "v.zx = ($V).hi;",
                                    "r.pair = ($V).even;",
                                    "r.small += $E;",
                                    "scramble(&c, &r);",
                                    "r = renew(r, $E);",
                                    "p = &CELL(list, $E);",
                                    "p = r.rest + 2;",
                                    "vstore4($V, 0, mine);",
                                    "list[b++ & 3] = a;",
                                    "a = (c = $E, c + 1);"};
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
                                       "if (g$N <= SAME % 4) { PASS_ON(c); } $S if (g$N < 4) goto top$N; }")};
        const int kind = depth == 0 ? 0 : below(uniform ? 4 : 3);
        return expand(kind == 3 ? meeting : kind == 2 ? nested : plain, depth);
    }

    std::string expression(int depth) {
        static const Patterns leaves{"a",   "b",    "c",       "lid",           "$Nu",     "*p",
                                     "v.y", "w.s3", "r.first", "(uint)r.small", "r.pair.x"};
        static const Patterns inner{"($E + $E)",
                                    "($E - $E)",
                                    "($E * $E)",
                                    "($E / ($E | 1))",
                                    "($E >> $E)",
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
                                    "(uint)((global uchar*)mine)[$E % 16]"};
        return expand(depth <= 0 ? leaves : inner, depth);
    }

    std::string vector(int depth) {
        static const Patterns leaves{"v", "w", "v.wzxy", "vload4(0, mine)", "(uint4)(r.pair, w.lo)"};
        static const Patterns inner{"($V + $V)", "($V * $E)", "(uint4)($E)", "($V > $V ? $V : $V)", "max($V, $V)"};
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
                                     "CELL(own[lid], $E)"};
        return expand(places, std::min(depth, 1));
    }

    std::string expand(const Patterns& patterns, int depth) {
        const std::string_view pattern = patterns[below(patterns.size())];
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
    int m_numbers = 0;
};

} // namespace

std::string randomKernel(std::uint32_t seed) {
    return fmt::format("{}{}{}", preamble, Generator(seed).statements(3, true), ending);
}

} // namespace lanescope
