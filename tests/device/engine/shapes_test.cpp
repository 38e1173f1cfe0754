#include "core/recording/shape/shapes.h"
#include "tests/device/engine/outcomes.h"
#include "tests/support/scratch_folder.h"

#include <fmt/format.h>

namespace lanescope {
namespace {

std::string shapesIn(const Recording& recording, PassIndex pass) {
    std::vector<std::string> parts;
    const ProgramMap& program = *recording.program;
    for (ObjectId id; id.value < program.memoryObjects; ++id) {
        const Object& object = program.objects[id];
        if (object.function == recording.plan.passes[pass].kernel &&
            (object.kind == Object::Kind::Argument || !object.extents.empty())) {
            parts.push_back(object.name + " " + shapeOf(recording, pass, id).toString());
        }
    }
    std::ranges::sort(parts);
    return fmt::format("{}", fmt::join(parts, ", "));
}

TEST(Shapes, FollowFromTheTrace) {
    const char* thorough = std::getenv("LANESCOPE_THOROUGH") != nullptr ? "1" : "0";
    const auto recording = runTarget(LANESCOPE_WALKS, {.parameters = {{"thorough", thorough}}});
    EXPECT_EQ(findingsOf(*recording), "");
    for (PassIndex pass; pass < recording->passes.endKey(); ++pass) {
        EXPECT_EQ(shapesIn(*recording, pass), recording->plan.passes[pass].label)
            << recording->plan.passes[pass].kernel;
    }
}

TEST(Shapes, FollowFromAQuotientAndARemainderOfTheId) {
    const ScratchFolder folder;
    std::ignore = folder.write("k.cl", R"(kernel void k(global const uchar* A, global uchar* B) {
        const int id = get_global_id(0), y = id / 1200, x = id % 1200;
        B[x * 20 + y] = A[3 * id];
    })");
    const auto recording = runTarget(folder.write("k.toml", R"(format = 1
        source = "k.cl"
        buffers = { A = { size = 72000, fill = 0 }, B = 24000 }
        pass = { kernel = "k", items = 24000, group_size = 40 })"));
    EXPECT_EQ(shapesIn(*recording, PassIndex()), "A 20 × 1200 × 3, B 1200 × 20");
}

TEST(Shapes, FollowFromAnInnerGroupWhereTheCornerIsAllBorder) {
    const ScratchFolder folder;
    std::ignore = folder.write("k.cl", R"(kernel void k(global const int* A, global int* B) {
        const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2), p = (z * 6 + y) * 8 + x;
        if (x > 0 && y > 0 && z > 0)
            B[p] = A[p - 1] + A[p - 48];
    })");
    const auto recording = runTarget(folder.write("k.toml", R"(format = 1
        source = "k.cl"
        buffers = { A = { size = 192, fill = 0 }, B = 192 }
        pass = { kernel = "k", items = [8, 6, 4], group_size = [2, 2, 2] })"));
    EXPECT_EQ(shapesIn(*recording, PassIndex()), "A 4 × 6 × 8, B 4 × 6 × 8");
}

TEST(Shapes, HaveSlicesWhereEachGroupWorksInOne) {
    const ScratchFolder folder;
    const auto file = folder.write("k.cl", R"(kernel void k(global const int* A, global int* B, int w, int h, int d) {
        const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2), p = (z * h + y) * w + x;
        if (x > 0 && y > 0 && z > 0 && x < w - 1 && y < h - 1 && z < d - 1)
            B[p] = A[p - 1] + A[p + w * h];
    })");
    const auto recording = runTarget(file, {.parameters = {{"w", "8"}, {"h", "6"}, {"d", "4"}}});
    EXPECT_EQ(shapesIn(*recording, PassIndex()), "A 4 × 6 × 8, B 4 × 6 × 8");
}

TEST(Shapes, NameCellsInFindingsWithOrWithoutAPicture) {
    const ScratchFolder folder;
    std::ignore = folder.write("k.cl", R"(kernel void k(global int* A, global int* B) {
        const int i = get_global_id(1) * 6 + get_global_id(0);
        A[i] = i;
        if (i == 8)
            B[0] = A[9];
        if (i == 23)
            B[1] = A[24];
    })");
    RunRequest request = requestFor(folder.write("k.toml", R"(format = 1
        source = "k.cl"
        buffers = { A = { size = 24, fill = 0 }, B = 2 }
        pass = { kernel = "k", items = [6, 4], group_size = [6, 4] })"));
    for (const bool forPicture : {true, false}) {
        request.forPicture = forPicture;
        Recording recording = *sharedEngine().run(request);
        EXPECT_THAT(findingsOf(recording), testing::HasSubstr("A[1][3]"));
        EXPECT_THAT(findingsOf(recording), testing::HasSubstr("A[24]")) << "no row or column holds it";
        reshape(recording, BufferIndex(0), {{3, 8}});
        EXPECT_THAT(findingsOf(recording), testing::HasSubstr("A[1][1]"));
    }
}

TEST(Shapes, NameTheFirstWrongValue) {
    const ScratchFolder folder;
    std::ignore = folder.write("k.cl", R"(kernel void k(global int* A, int bad) {
        const int i = get_global_id(1) * 6 + get_global_id(0);
        A[i] = i == bad;
    })");
    RunRequest request = requestFor(folder.write("k.toml", R"(format = 1
        source = "k.cl"
        buffers.A = 24
        pass = { kernel = "k", items = [6, 4], group_size = [6, 4], args.bad = 9 }
        reference = { kernel = "k", items = [6, 4], group_size = [6, 4], args.bad = 99 })"));
    request.forPicture = false;
    EXPECT_EQ(sharedEngine().run(request)->verdict.value().headline, "1 at [1][3], expected 0");
}

TEST(Shapes, ListBlocksOfCells) {
    using Indices = std::vector<std::uint64_t>;
    EXPECT_EQ(listSubscripts({{4, 8}}, Indices{9, 10, 17, 18}), "[1–2][1–2]");
    EXPECT_EQ(listSubscripts({{4, 8}}, Indices{9, 10, 17}), "[1–2][1–2] (3 of these)");
    EXPECT_EQ(listSubscripts({{4, 8}, 3}, Indices{27, 28, 29}), "[1][1]");
    EXPECT_EQ(subscriptsOf({{2, 4, 8}, 3}, 3 * 41 + 2), "[1][1][1][2]");
}

} // namespace
} // namespace lanescope
