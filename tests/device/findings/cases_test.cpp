// Runs the kernels under cases/. Each takes `data`, which holds 0 to 63, and `out`, which has 64 unset ints, and is
// launched as two groups of 8, in sub-groups of 4 or warps of 32. The comments above a kernel say what else there is to
// know:
//   launch: ITEMS GROUP_SIZE     bind: twice | read-only | write-only
//   KIND: part of the message    remedy: part of it    count: N    occurrences: of each witness
// "line +2" is two lines below the kernel's first. A kernel with no KIND must raise nothing.

#include "core/base/files.h"
#include "core/recording/timeline.h"
#include "tests/support/running.h"
#include "tests/support/screening.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numeric>
#include <sstream>

namespace lanescope {
namespace {

using testing::HasSubstr;

struct Case {
    std::string kernel;
    std::size_t firstLine = 0;
    std::map<std::string, std::string> remarks;
    /// Every kernel of the file is named, so that one build serves them all.
    std::shared_ptr<const ProgramSource> source;

    std::optional<std::string> take(const std::string& key) {
        auto node = remarks.extract(key);
        if (node.empty()) {
            return std::nullopt;
        }
        for (std::size_t below = 1; below < 10; ++below) {
            boost::replace_all(node.mapped(), fmt::format("line +{}", below),
                               fmt::format("line {}", firstLine + below));
        }
        return node.mapped();
    }

    friend std::ostream& operator<<(std::ostream& stream, const Case& tested) { return stream << tested.kernel; }
};

std::vector<Case> casesIn(const std::string& name) {
    const auto source = std::make_shared<ProgramSource>();
    const std::string text = readFile(std::filesystem::path(LANESCOPE_FINDINGS_DIR) / "cases" / name, 1U << 20U);
    *source = {.files = {{.name = name, .text = text}}, .subGroupWidth = 4};

    const std::string_view opening = name.ends_with(".cu") ? "__global__ void " : "kernel void ";
    std::vector<Case> cases;
    Case next{.source = source};
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        ++next.firstLine;
        if (const std::size_t colon = line.find(": "); line.starts_with("// ") && colon != std::string::npos) {
            next.remarks[line.substr(3, colon - 3)] = line.substr(colon + 2);
        }
        if (line.starts_with(opening)) {
            next.kernel = line.substr(opening.size(), line.find('(') - opening.size());
            source->kernels.push_back(next.kernel);
            cases.push_back(next);
            next.remarks.clear();
        }
    }
    return cases;
}

Plan planOfCase(Case& tested) {
    std::size_t items = 0;
    std::size_t groupSize = 0;
    std::istringstream(tested.take("launch").value_or("16 8")) >> items >> groupSize;
    Numbers ramp(64);
    std::iota(ramp.begin(), ramp.end(), 0);
    Buffer data = bufferOf("data", ramp);
    const auto binding = tested.take("bind");
    data.readOnly = binding == "read-only";
    Buffer unset = unsetBuffer("out", ramp.size());
    unset.writeOnly = binding == "write-only";
    const TestArgument out = binding == "twice" ? TestArgument(BufferIndex(0)) : unset;

    Plan plan = kernelPlan("", tested.kernel, lineOf(items, groupSize), {data, out});
    plan.source = *tested.source;
    return plan;
}

class Diagnosis : public testing::TestWithParam<Case> {};

TEST_P(Diagnosis, IsTheOneBesideTheKernel) {
    Case tested = GetParam();
    const Plan plan = planOfCase(tested);
    if (isThorough()) {
        compareScreenWithLog(plan);
    }
    const auto recording = runPlan(plan);
    ASSERT_EQ(recording->passes.at(0).checkedGroups, recording->plan.passes.at(0).range.groupCount())
        << notesOf(*recording);
    if (tested.remarks.empty()) {
        EXPECT_EQ(findingsOf(*recording), "");
        return;
    }
    ASSERT_EQ(recording->findings.size(), 1U) << findingsOf(*recording);
    const Finding& finding = recording->findings.front();
    EXPECT_THAT(finding.message, HasSubstr(tested.take(std::string(nameOf(finding.kind))).value_or("another kind")));
    EXPECT_THAT(finding.remedy, HasSubstr(tested.take("remedy").value_or(".")));
    if (const auto count = tested.take("count")) {
        EXPECT_EQ(std::to_string(finding.count), *count);
    }
    std::istringstream occurrences(tested.take("occurrences").value_or(""));
    for (const Witness& witness : finding.witnesses) {
        if (std::uint32_t expected = 0; occurrences >> expected) {
            EXPECT_EQ(witness.occurrence, expected);
        }
        EXPECT_TRUE(locate(*recording->passes.at(0).trace, witness));
    }
}

std::string nameOfCase(const testing::TestParamInfo<Case>& info) {
    return info.param.kernel;
}

INSTANTIATE_TEST_SUITE_P(Races, Diagnosis, testing::ValuesIn(casesIn("races.cl")), nameOfCase);
INSTANTIATE_TEST_SUITE_P(Synchronisation, Diagnosis, testing::ValuesIn(casesIn("synchronisation.cl")), nameOfCase);
INSTANTIATE_TEST_SUITE_P(SubGroups, Diagnosis, testing::ValuesIn(casesIn("sub_groups.cl")), nameOfCase);
INSTANTIATE_TEST_SUITE_P(Accesses, Diagnosis, testing::ValuesIn(casesIn("accesses.cl")), nameOfCase);
INSTANTIATE_TEST_SUITE_P(Undefined, Diagnosis, testing::ValuesIn(casesIn("undefined.cl")), nameOfCase);
INSTANTIATE_TEST_SUITE_P(Consequences, Diagnosis, testing::ValuesIn(casesIn("consequences.cl")), nameOfCase);
INSTANTIATE_TEST_SUITE_P(Cuda, Diagnosis, testing::ValuesIn(casesIn("warps.cu")), nameOfCase);
INSTANTIATE_TEST_SUITE_P(Control, Diagnosis, testing::ValuesIn(casesIn("control.cl")), nameOfCase);

} // namespace
} // namespace lanescope
