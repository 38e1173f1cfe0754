#include "tests/device/engine/outcomes.h"
#include "tests/support/scratch_folder.h"

#include <fmt/core.h>

namespace lanescope {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Plan oneValuePlan(std::string text) {
    return kernelPlan(std::move(text), "k", lineOf(1, 1), {unsetBuffer("out", 1)});
}

std::int64_t valueFrom(const Recording& recording) {
    return numbersOf(finalBuffer(recording, "out")).front();
}

TEST(Sources, AnErrorIsReportedAtItsLine) {
    try {
        runPlan(oneValuePlan("kernel void k(global int* out) {\n    out[0] = missing;\n}"));
        ADD_FAILURE() << "It built.";
    } catch (const BuildError& error) {
        EXPECT_THAT(error.what(), AllOf(HasSubstr("test.cl:2:14"), HasSubstr("missing")));
        ASSERT_FALSE(error.diagnostics().empty());
        EXPECT_EQ(error.diagnostics().front().line, 2U);
    }
}

TEST(Sources, ABraceLeftOpenIsReportedAtTheEnd) {
    const Plan plan = oneValuePlan("kernel void k(global int* out) {\n    out[0] = 1;\n\n");
    EXPECT_THAT(messageOf<BuildError>([&] { runPlan(plan); }), testing::StartsWith("test.cl:2:16: expected '}'"));
}

TEST(Sources, AnExtensionThatTheDeviceLacksIsNamed) {
    const Plan plan = oneValuePlan("#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable\n"
                                   "int levels(read_only image2d_t image) { return get_image_num_mip_levels(image); }\n"
                                   "kernel void k(global int* out) { out[0] = 1; }");
    EXPECT_THAT(messageOf<MissingExtension>([&] { runPlan(plan); }),
                HasSubstr(" lacks cl_khr_mipmap_image, which the kernels need."));
}

TEST(Sources, AGlobalVariableRunsOrItsLackIsNamed) {
    try {
        const Plan plan = oneValuePlan("global int kept = 7;\nkernel void k(global int* out) { out[0] = kept; }");
        EXPECT_EQ(valueFrom(*runPlan(plan)), 7);
    } catch (const DeviceError& error) {
        EXPECT_THAT(error.what(), AllOf(HasSubstr(" lacks "), HasSubstr("a global variable")));
    }
}

TEST(Sources, AMistakeIsNotBlamedOnAnExtension) {
    const Plan plan = oneValuePlan("#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable\n"
                                   "kernel void k(global int* out) { out[0] = missing; }");
    EXPECT_THAT(messageOf<BuildError>([&] { runPlan(plan); }), testing::StartsWith("test.cl:2:"));
}

TEST(Sources, ConditionalsFollowTheDevicesOwnMacros) {
    if (!isPoclProcessor()) {
        GTEST_SKIP() << "The macro is PoCL's.";
    }
    const Plan plan = oneValuePlan(R"(
kernel void k(global int* out) {
#if POCL_DEVICE_ADDRESS_BITS == 64 && !defined(NOBODY_DEFINES_THIS)
    out[0] = 1;
#else
    out[0] = 2;
#endif
})");
    EXPECT_EQ(valueFrom(*runPlan(plan)), 1);
    EXPECT_EQ(valueFrom(*runPlan(plan, secondDevice())), 2);
}

TEST(Sources, AMissingIncludeIsAnErrorEvenIfNothingNeedsIt) {
    for (const std::string name : {"\"confg.h\"", "<stdio.h>"}) {
        const Plan plan = oneValuePlan("#include " + name + "\nkernel void k(global int* out) { out[0] = 1; }");
        EXPECT_THAT(messageOf<BuildError>([&] { runPlan(plan); }), AllOf(HasSubstr("test.cl:1:"), HasSubstr("found")));
    }
}

TEST(Sources, WarningsAreNoted) {
    const auto recording = runPlan(oneValuePlan("int one(int v) {\n    if (v > 0) return 1;\n}\n"
                                                "kernel void k(global int* out) { out[0] = one(5); }"));
    EXPECT_THAT(notesOf(*recording), AllOf(HasSubstr("line 3 of test.cl"), HasSubstr("does not return a value")));
}

TEST(Sources, AChangedIncludeIsReadAgain) {
    const ScratchFolder folder;
    Plan plan = oneValuePlan("#include \"answer.h\"\nkernel void k(global int* out) { out[0] = ANSWER; }");
    plan.source.files.front().path = folder.write("test.cl", plan.source.files.front().text);
    EXPECT_THROW(runPlan(plan), BuildError);
    for (const int answer : {1, 2}) {
        std::ignore = folder.write("answer.h", "#define ANSWER " + std::to_string(answer));
        EXPECT_EQ(valueFrom(*runPlan(plan)), answer);
    }
}

TEST(Sources, AnUntraceableKernelRunsUnmodifiedAndSaysSo) {
    const auto recording = runPlan(oneValuePlan("kernel void k(global int* out) {\n __asm__(\"\");\n out[0] = 5;\n}"));
    EXPECT_EQ(valueFrom(*recording), 5);
    EXPECT_THAT(notesOf(*recording), AllOf(HasSubstr("incomplete: "), HasSubstr("assembly"), HasSubstr("line 2")));
    EXPECT_TRUE(recording->passes.front().trace->groups.empty());
    EXPECT_TRUE(recording->finalBuffers.front().isWritten(0));
    EXPECT_TRUE(sharedEngine().time(*recording));
}

TEST(Sources, AKernelThatOnlyTheDeviceAcceptsRunsUnmodified) {
    if (!isPoclProcessor()) {
        GTEST_SKIP() << "The function is PoCL's.";
    }
    const Plan plan = kernelPlan("kernel void k(global int* out, int2 x) { out[0] = _cl_abs(x.y); }", "k", lineOf(1, 1),
                                 {unsetBuffer("out", 1), valueOf(std::array{0, -6})});
    const auto recording = runPlan(plan);
    EXPECT_EQ(valueFrom(*recording), 6);
    EXPECT_THAT(notesOf(*recording), AllOf(HasSubstr("incomplete: "), HasSubstr("_cl_abs")));
    const auto& parameters = recording->program->kernels.at(0).parameters;
    EXPECT_EQ(parameters.at(0).kind, KernelParameter::Kind::Buffer);
    EXPECT_EQ(parameters.at(1).name, "x");
    EXPECT_EQ(parameters.at(1).type.bytes, 8U);
}

TEST(Sources, NotesSayHowSubGroupsAndHalfAreServed) {
    Plan plan = kernelPlan(R"(
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global int* out) {
    half one = 1;
    out[get_global_id(0)] = sub_group_reduce_add((int)one);
})",
                           "k", lineOf(8, 8), {unsetBuffer("out", 8)});
    plan.source.subGroupWidth = 4;
    const auto recording = runPlan(plan);
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "out")), Numbers(8, 4));
    EXPECT_THAT(notesOf(*recording), AllOf(HasSubstr("Sub-groups of 4"), HasSubstr("cl_khr_fp16")));
    const auto timings = sharedEngine().time(*recording);
    ASSERT_TRUE(timings);
    EXPECT_EQ(timings->emulated, notesOf(*recording).find("emulated") != std::string::npos ||
                                     notesOf(*recording).find("lacks") != std::string::npos);
}

TEST(Sources, AMacroThatExplodesIsRefused) {
    std::string text = "#define M0 1 +\n";
    for (int level = 1; level <= 40; ++level) {
        text += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
    }
    EXPECT_THROW(runPlan(oneValuePlan(text + "kernel void k(global int* out) { out[0] = M40 0; }")), InputError);
    expectNextRunWorks();
}

} // namespace
} // namespace lanescope
