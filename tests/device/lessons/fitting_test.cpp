#include "core/experiment/authoring.h"
#include "core/recording/completeness.h"
#include "core/recording/unreached.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// On the second device, which builds a kernel in a fraction of the time.
class BareLaunch : public testing::Test {
protected:
    std::shared_ptr<const Recording> run(std::string_view source, Settings settings = {}) {
        return sharedEngine().run(
            {openExperiment(m_folder.write("k.cl", source)), std::move(settings), secondDevice()});
    }

    void expectNeeds(std::string_view source, const std::string& needs, Settings settings = {}) {
        const auto recording = run(source, std::move(settings));
        EXPECT_EQ(findingsOf(*recording), "") << source;
        EXPECT_EQ(describeUnreached(*recording), "") << source;
        EXPECT_THAT(notesOf(*recording), HasSubstr(needs)) << source;
    }

    static std::string with(std::string source, std::string_view from, std::string_view to) {
        return source.replace(source.find(from), from.size(), to);
    }

    static Settings sized(std::size_t size) { return {.input = GeneratedInput{.size = size}}; }

    ScratchFolder m_folder;
};

const std::string tiledProduct = R"(
kernel void k(global const int* p, global const int* q, global int* r, int a, int b, int c) {
    local int left[4][4], right[4][4];
    int x = get_local_id(0), y = get_local_id(1), across = 4 * get_group_id(0) + x, down = 4 * get_group_id(1) + y;
    int dot = 0;
    for (int t = 0; t < b; t += 4) {
        left[y][x] = p[down * b + t + x];
        right[y][x] = q[(t + y) * c + across];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 4; ++i) dot += left[y][i] * right[i][x];
        barrier(CLK_LOCAL_MEM_FENCE); // second
    }
    r[down * c + across] = dot;
})";

const std::string movingSum = R"(
kernel void k(global const int* in, global int* out, int z) {
    local int tile[16 + 1];
    int me = get_local_id(0), at = get_global_id(0);
    tile[me + 1] = at < z ? in[at] : 0;
    if (me == 0) tile[0] = at > 0 ? in[at - 1] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (at < z) out[at] = tile[me] + tile[me + 1] + get_local_size(0);
})";

TEST_F(BareLaunch, LengthsAreWhatTheKernelReaches) {
    expectNeeds(
        "kernel void k(global const uint* a, global uint* b) { atomic_inc(b + 99 - a[get_global_id(0)] % 100); }",
        "b has 100");
    expectNeeds(R"(kernel void k(global int* a, local int* b) {
                       b[get_local_size(0) + get_local_id(0)] = a[get_global_id(0)]; })",
                "b has 64", {{{"group_size", "32"}}, GeneratedInput{.size = 96}});
    expectNeeds(R"(kernel void k(global const int* a, global int* b) {
                       for (int i = get_local_id(0); i < 100; i += get_local_size(0))
                           atomic_add(b + i, a[get_global_id(0)]); })",
                "b has 100.", sized(1280));
}

TEST_F(BareLaunch, TheUsersDataLengthensWhatItIndexes) {
    expectNeeds("kernel void k(global const int* a, global int* b) { atomic_inc(&b[a[get_global_id(0)]]); }",
                "b has 1024", {.input = TypedInput{"1 2 3 1000"}});
}

TEST_F(BareLaunch, GroupsAreFoundByTrial) {
    expectNeeds(R"(kernel void k(global const int* a, global int* b, local int* c) {
                       c[get_local_id(0)] = a[get_global_id(0)];
                       barrier(CLK_LOCAL_MEM_FENCE);
                       b[get_global_id(0)] = c[63 - get_local_id(0)]; })",
                "groups of 64");
}

TEST_F(BareLaunch, AHaloIsNoPartOfTheGroup) {
    const std::string filter = R"(kernel void k(global const int* a, global int* b) {
        local int window[70];
        int me = get_local_id(0), at = get_global_id(0);
        window[me] = a[at];
        if (me < 6) window[64 + me] = a[at + 64];
        barrier(CLK_LOCAL_MEM_FENCE);
        b[at] = window[me] + window[me + 6]; })";
    expectNeeds(filter, "groups of 64");
    expectNeeds(with(filter, "(me < 6) window[64 + me]", "(me >= 58) window[6 + me]"), "groups of 64");
    EXPECT_THAT(findingsOf(*run(with(filter, "me + 6]", "me + 7]"))), StartsWith("out-of-bounds"));
    expectNeeds(R"(kernel void k(global const int* a, global int* b, int w) {
                       local int tile[10][8];
                       int x = get_local_id(0) + 1, y = get_local_id(1) + 1;
                       int at = get_global_id(1) * w + get_global_id(0);
                       tile[y][x] = a[at];
                       if (x == 6) tile[y][7] = 0;
                       if (y == 8) tile[9][x] = 0;
                       barrier(CLK_LOCAL_MEM_FENCE);
                       b[at] = tile[y][x + 1] + tile[y + 1][x]; })",
                "groups of 6 × 8");
}

TEST_F(BareLaunch, ContentsSuitTheirUse) {
    expectNeeds(R"(kernel void k(global const int* a, global const int* b, global const int* c, global int* d, int e) {
                       int row = get_global_id(0);
                       if (row < e) for (int j = a[row]; j < a[row + 1]; ++j) d[row] += c[b[j]]; })",
                "a takes offsets");
    expectNeeds("kernel void k(global const int* a, global int* b) { b[a[get_global_id(0)]] = get_global_id(0); }",
                "a takes distinct indices", sized(40));
    EXPECT_THAT(findingsOf(*run("kernel void k(global const int* a, global int* b) { b[a[get_global_id(0)]]++; }")),
                StartsWith("race"));
}

TEST_F(BareLaunch, AProductFollowsTheShapeOfItsInput) {
    expectNeeds(tiledProduct, "8 × 8 work-items in groups of 4 × 4; a = 8, b = 8, c = 8");
    std::string rows;
    for (int row = 0; row < 12; ++row) {
        rows += "1,2,3,4\n";
    }
    expectNeeds(tiledProduct, "a = 12, b = 4, c = 4", {.input = FileInput{m_folder.write("p.csv", rows)}});
}

TEST_F(BareLaunch, ATransposeTakesItsExtentsFromTheirUse) {
    const auto recording = run(R"(kernel void k(global const int* a, global int* b, int width, int height) {
                                      int row = get_global_id(0), column = get_global_id(1);
                                      b[column * width + row] = a[row * height + column]; })",
                               {.input = FileInput{m_folder.write("a.csv", "1,2,3\n4,5,6\n")}});
    EXPECT_EQ(numbersOf(recording->result), (Numbers{1, 4, 2, 5, 3, 6}));
}

TEST_F(BareLaunch, AnUnguardedTileGivesItsPitchesAndItsGroup) {
    expectNeeds(R"(kernel void k(global const int* a, global int* b, int c, int d) {
                       local int tile[2][3];
                       int x = get_local_id(0), y = get_local_id(1);
                       tile[y][x] = a[get_global_id(1) * d + get_global_id(0)];
                       barrier(CLK_LOCAL_MEM_FENCE);
                       b[(2 * get_group_id(0) + y) * c + 2 * get_group_id(1) + x] = tile[x][y]; })",
                "groups of 2 × 2; c = 8, d = 8");
}

TEST_F(BareLaunch, TrueFaultsSurvive) {
    expectNeeds(movingSum, "groups of 8");
    expectNeeds(movingSum, "z = 13", sized(13));
    EXPECT_THAT(findingsOf(*run(with(movingSum, "16 + 1", "16"))), StartsWith("out-of-bounds"));
    EXPECT_THAT(findingsOf(*run(with(movingSum, "if (at < z)", ""), sized(13))), StartsWith("out-of-bounds"));
    EXPECT_THAT(findingsOf(*run(with(movingSum, "? in[at] :", "? in[at + 1] :"))), StartsWith("out-of-bounds"));
    EXPECT_THAT(findingsOf(*run(with(tiledProduct, "barrier(CLK_LOCAL_MEM_FENCE); // second", ""))),
                StartsWith("race"));
    EXPECT_THAT(findingsOf(*run(R"(kernel void k(global int* a, int b) {
                                       if (get_global_id(0) >= b) a[get_global_id(0)] += a[get_global_id(0) - b]; })")),
                StartsWith("race"));
}

TEST_F(BareLaunch, AGuardIsPutToTheTestButNotABorder) {
    const std::string copy = R"(kernel void k(global const int* a, global int* b, int c, int d) {
                                    const int x = get_global_id(0), y = get_global_id(1);
                                    if (x < c && y < d) b[y * c + x] = a[y * c + x]; })";
    const Settings photo{.input = FileInput{m_folder.write("a.csv", "1,2,3\n4,5,6\n")}};
    expectNeeds(copy, "c = 8, d = 8");
    expectNeeds(copy, "one group of 4 × 4; c = 3, d = 2", photo);
    EXPECT_THAT(findingsOf(*run(with(copy, "x < c", "x <= c"))), StartsWith("out-of-bounds"));
    EXPECT_THAT(findingsOf(*run(with(copy, "y < d", "y <= d"), photo)), StartsWith("out-of-bounds"));
    EXPECT_THAT(findingsOf(*run(with(movingSum, "at < z ?", "at <= z ?"))), StartsWith("out-of-bounds"));
    expectNeeds(with(copy, "if (x < c && y < d) b[y * c + x] =", "b[y * c + x] = x < c - 1 && y < d - 1 ? 0 :"),
                "3 × 2 work-items", photo);
    expectNeeds(with(copy, "if (x < c && y < d) b[y * c + x] =", "b[y * c + x] = x - 1 >= c || y - 1 >= d ? 0 :"),
                "3 × 2 work-items", photo);
    expectNeeds(R"(kernel void k(global const int* a, global int* b, int c) {
                       if (get_global_id(0) < c)
                           b[get_global_id(0)] = a[get_global_id(0)] + a[get_global_id(0) ^ 1]; })",
                "c = 16");
}

TEST_F(BareLaunch, AStatementIsRunThoughItThenClashesWithAnother) {
    EXPECT_THAT(findingsOf(*run(R"(kernel void k(global int* a, int b) {
                                       const int i = get_global_id(0);
                                       if (b == 4 && i == 1) a[0] = 1;
                                       a[i] = 2; })")),
                StartsWith("race"));
}

TEST_F(BareLaunch, NeitherDataNorOneWarpExcusesAFault) {
    EXPECT_THAT(findingsOf(*run(R"(int sign_of(int x) { if (x > 50) return 1; else if (x < 20) return -1; }
                                   kernel void k(global int* a) {
                                       a[get_global_id(0)] = sign_of(7 * a[get_global_id(0)]); })")),
                StartsWith("missing-return"));
    EXPECT_THAT(findingsOf(*run(R"(kernel void k(global int* a, local int* b) {
                                       const int i = get_local_id(0);
                                       if (i % 4 == 0) b[i / 4] = a[get_global_id(0)];
                                       if (i < get_local_size(0) / 4) a[get_global_id(0)] = b[i]; })")),
                StartsWith("race"));
}

TEST_F(BareLaunch, WhatAnIdIsTakenFromIsItsEnd) {
    expectNeeds("kernel void k(global const int* a, global int* b, int c) {\n"
                "    b[get_global_id(0)] = a[c - 1 - get_global_id(0)]; }",
                "c = 16");
}

TEST_F(BareLaunch, CodeForWholeWarpsGetsThem) {
    const auto recording = run(R"(kernel void k(global int* a, volatile local int* b) {
                                      const int i = get_local_id(0);
                                      b[i] = a[get_global_id(0)];
                                      barrier(CLK_LOCAL_MEM_FENCE);
                                      if (i < 32) {
                                          b[i] += b[i + 32];
                                          b[i] += b[i + 16];
                                      }
                                      if (i == 0) a[get_global_id(0)] = b[0]; })");
    ASSERT_EQ(recording->findings.size(), 1U);
    EXPECT_THAT(recording->findings.front().message, HasSubstr("lockstep"));
}

TEST_F(BareLaunch, AnInputThatOnlyALoopWalksGivesTheLength) {
    const auto recording = run(R"(kernel void k(global const int* in, global int* out, int n) {
                                      int i = get_global_id(0), sum = 0;
                                      if (i >= n) return;
                                      for (int j = 0; j <= i; j++) sum += in[j];
                                      out[i] = sum; })",
                               {.input = GeneratedInput{Pattern::Ones, 50}});
    ASSERT_EQ(recording->result.size(), 50U);
    EXPECT_EQ(numbersOf(recording->result).back(), 50);
}

TEST_F(BareLaunch, WhatAnIndexWrapsAroundIsAnExtent) {
    const auto recording = run(R"(kernel void k(global int* out, int w, int h) {
                                      int x = get_global_id(0), y = get_global_id(1);
                                      out[(y + 1) % h * w + x] = h == get_global_size(1); })");
    EXPECT_EQ(numbersOf(recording->result), Numbers(recording->plan.passes.front().range.itemCount(), 1));
}

TEST_F(BareLaunch, StatementsThatNeverRanAreNamed) {
    const auto recording = run("kernel void k(global int* a, int b) {\n"
                               "    if (b == 4)\n        a[get_global_id(0)] = 1;\n"
                               "    if (b == 12345)\n        a[get_global_id(0)] = 2;\n}");
    EXPECT_THAT(notesOf(*recording), HasSubstr("1 statement never ran, and so went unchecked: line 5 of k.cl."));
    EXPECT_EQ(unreachedLines(*recording, 0), std::set{5U});
}

TEST_F(BareLaunch, StatementsThatNeverRanAreNamedWhereFewGroupsAreTraced) {
    const auto recording = runTarget(m_folder.write("k.cl", "kernel void k(global int* a) {\n"
                                                            "    int b = a[get_global_id(0)];\n"
                                                            "    if (get_global_id(0) == 40000)\n        b = 1;\n"
                                                            "    if (b == 12345)\n        b = 2;\n"
                                                            "    a[get_global_id(0)] = b;\n}"),
                                     sized(50'000));
    ASSERT_FALSE(isWhollyTraced(*recording));
    EXPECT_EQ(unreachedLines(*recording, 0), std::set{6U});
}

TEST_F(BareLaunch, AStrayIndexIsNoReasonToLengthenABuffer) {
    const std::string copy = "kernel void k(global const int* a, global int* b) { b[get_global_id(0)] = a[100]; }";
    expectNeeds(copy, "a has 101");
    EXPECT_THAT(findingsOf(*run(with(copy, "100", "1000000"))), StartsWith("out-of-bounds"));
}

TEST_F(BareLaunch, AConstantStepGivesTheNumberOfWorkItems) {
    const std::string sums = R"(kernel void k(global const int* a, global int* b, int c) {
                                    for (int i = get_global_id(0); i < c; i += 32) b[i] = a[i] + 1; })";
    expectNeeds(sums, "32 work-items in groups of 8; c = 100", sized(100));
    expectNeeds(with(sums, "i < c", "i < 128"), "32 work-items");
}

TEST_F(BareLaunch, ADimensionThatIsFoldedAwayHasOneGroup) {
    expectNeeds(R"(kernel void k(global const int* a, global int* b, local int* c, int d) {
                       const int x = get_global_id(0), own = get_local_id(0);
                       if (get_local_id(1) == 0) c[own] = 0;
                       barrier(CLK_LOCAL_MEM_FENCE);
                       for (int y = get_global_id(1); y < d; y += get_global_size(1)) atomic_add(c + own, a[x * d + y]);
                       barrier(CLK_LOCAL_MEM_FENCE);
                       if (get_local_id(1) == 0) b[x] = c[own]; })",
                "8 × 4 work-items in groups of 4 × 4");
}

TEST_F(BareLaunch, AResultThatFallsShortOfItsFileHasAnUnwrittenEnd) {
    const auto recording = run("kernel void k(global int* a) { for (int i = 0; i < 3; ++i) a[i] = 1; }",
                               {.expected = {{"", {m_folder.write("a.csv", "1 1 1 1")}}}});
    EXPECT_EQ(recording->verdict.value().firstWrong, 3U);
}

TEST_F(BareLaunch, RowsThatOverlapAreLengthened) {
    expectNeeds(R"(kernel void k(global int* a, int b) {
                       const int x = get_global_id(0), y = get_global_id(1);
                       a[y * b + x] = y;
                       a[y * b + x + 2 * get_global_size(0)] = y; })",
                "b = 32");
}

TEST_F(BareLaunch, AClashOfOurOwnIndicesIsNoFinding) {
    const auto recording = run(R"(kernel void k(global const int* a, global int* b) {
                                      const int i = get_global_id(0);
                                      if (a[i] > 0) b[a[i] % 2] = i; })");
    EXPECT_EQ(findingsOf(*recording), "");
    EXPECT_NE(describeUnreached(*recording), "");
}

TEST_F(BareLaunch, HelpersStructsAndForcedIncludes) {
    std::ignore = m_folder.write("pair.h", "typedef struct { int key; float weight[3]; } Pair;");
    const auto recording = run(R"(kernel void put(global int* to, int key) { *to = key; }
                                  kernel void k(global const Pair* a, global int* b) {
                                      put(b + get_global_id(0), a[get_global_id(0)].key); })",
                               {{{"options", "-include pair.h"}}, GeneratedInput{Pattern::Ones, 4}});
    EXPECT_EQ(numbersOf(recording->result), Numbers(4, 1));
}

TEST_F(BareLaunch, ASavedLaunchRunsTheSameAndTakesOtherSizes) {
    const auto fitted = run(movingSum);
    Experiment bare = openExperiment(m_folder.path() / "k.cl");
    bare.guess = sharedEngine().latestGuess();
    const Experiment saved = saveExperiment(redefined(bare, definitionOf(bare, {}, fitted->program->kernels)),
                                            m_folder.path() / "saved.toml");
    EXPECT_EQ(sharedEngine().run({saved, {}, secondDevice()})->result, fitted->result);
    EXPECT_EQ(sharedEngine().run({saved, sized(21), secondDevice()})->result.size(), 21U);
}

} // namespace
} // namespace lanescope
