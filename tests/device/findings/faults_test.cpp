// Each kernel under faults/ has a faulty and a fixed version, and expected.json says what they must give.

#include "core/base/files.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace lanescope {
namespace {

std::filesystem::path faultFile(const std::string& name) {
    return std::filesystem::path(LANESCOPE_FINDINGS_DIR) / "faults" / name;
}

nlohmann::json expectedVerdicts() {
    return nlohmann::json::parse(readFile(faultFile("expected.json"), 1U << 20U));
}

std::vector<std::string> faultNames() {
    const nlohmann::json verdicts = expectedVerdicts();
    std::vector<std::string> names;
    for (const auto& entry : verdicts.items()) {
        names.push_back(entry.key());
    }
    return names;
}

bool hasBuffers(const Recording& recording, const nlohmann::json& buffers) {
    bool same = true;
    for (const auto& entry : buffers.items()) {
        const Array& actual = finalBuffer(recording, entry.key());
        same = same && actual.size() == entry.value().size();
        for (std::size_t index = 0; same && index < actual.size(); ++index) {
            same = actual[index].toDouble() == entry.value()[index].get<double>();
        }
    }
    return same;
}

class KnownFault : public testing::TestWithParam<std::string> {};

TEST_P(KnownFault, IsFoundOnceAtItsLines) {
    const nlohmann::json expected = expectedVerdicts()[GetParam()];
    const auto recording = runTarget(faultFile(GetParam() + ".faulty.sim"));
    if (expected["kind"].is_null()) {
        EXPECT_EQ(findingsOf(*recording), "");
        EXPECT_FALSE(hasBuffers(*recording, expected["fixed_buffers"]));
        return;
    }
    // With its guard flipped, that kernel really does read cells that others are writing, too.
    ASSERT_EQ(recording->findings.size(), GetParam() == "reduce_flipped_guard" ? 2U : 1U)
        << findingsOf(*recording) << notesOf(*recording);
    const Finding& finding = recording->findings.front();
    std::vector<std::uint32_t> lines;
    lines.reserve(finding.locations.size());
    for (const SourceLocation& location : finding.locations) {
        lines.push_back(location.line);
    }
    EXPECT_EQ(nameOf(finding.kind), expected["kind"].get<std::string>());
    EXPECT_EQ(lines, expected["lines"].get<std::vector<std::uint32_t>>());
}

TEST_P(KnownFault, IsGoneOnceFixed) {
    const auto recording = runTarget(faultFile(GetParam() + ".fixed.sim"));
    EXPECT_EQ(findingsOf(*recording) + notesOf(*recording), "");
    EXPECT_TRUE(hasBuffers(*recording, expectedVerdicts()[GetParam()]["fixed_buffers"]));
}

TEST(MissingGuard, OfAMatrixIsOneFindingThoughItsRowsCollide) {
    NdRange range = lineOf(4, 2);
    range.dimensions = 2;
    range.global[1] = 4;
    const auto recording = runPlan(kernelPlan("kernel void k(global int* out) {\n"
                                              "  out[3 * get_global_id(1) + get_global_id(0)] = get_global_id(0);\n}",
                                              "k", range, {unsetBuffer("out", 9)}));
    ASSERT_EQ(recording->findings.size(), 1U) << findingsOf(*recording);
    EXPECT_EQ(recording->findings.front().kind, FindingKind::OutOfBounds);
}

TEST(MissingBarrier, IsPlacedByTheLoopsRoundsThoughWorkItemsSkipSome) {
    const ScratchFolder folder;
    std::ignore = folder.write("k.cl", R"(kernel void k(global int* cells, int rounds) {
        for (int own = get_local_id(0), round = 0; round < rounds; ++round)
            if (own % 2 == round % 2) {
                const int sum = cells[own] + cells[own + 1];
                cells[own + 1] = sum;
            }
    })");
    RunRequest request = requestFor(folder.write("k.sim", "k.cl k 4 1 1 4 1 1 <size=20 fill=1> <size=4> 4"));
    request.forPicture = false;
    const auto checked = sharedEngine().run(request);
    ASSERT_EQ(checked->findings.size(), 1U) << findingsOf(*checked);
    EXPECT_THAT(checked->findings.front().remedy,
                testing::HasSubstr("FENCE) at the end of the loop on line 2 (after line 5), where"));
}

INSTANTIATE_TEST_SUITE_P(Faults, KnownFault, testing::ValuesIn(faultNames()),
                         [](const auto& tested) { return tested.param; });

} // namespace
} // namespace lanescope
