#include "core/base/files.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

using testing::HasSubstr;

Plan fillingPlan(const std::string& text, std::size_t length = 1) {
    return kernelPlan(text, "k", lineOf(1, 1), {unsetBuffer("out", length)});
}

/// The output of both the traced and the unmodified kernel, which must agree.
Numbers outputOf(const Plan& plan) {
    const auto recording = runPlan(plan);
    EXPECT_EQ(findingsOf(*recording), "");
    EXPECT_EQ(recording->passes.front().trace->groups.size(), 1U) << notesOf(*recording);
    Numbers traced = numbersOf(finalBuffer(*recording, "out"));
    EXPECT_EQ(numbersOf(sharedEngine().runUnmodified(*recording).back().front()), traced);
    return traced;
}

Diagnostic firstErrorOf(const Plan& plan) {
    try {
        runPlan(plan);
    } catch (const BuildError& error) {
        return error.diagnostics().at(0);
    }
    ADD_FAILURE() << "The source was accepted.";
    return {};
}

TEST(Source, IsReadAsEditorsSaveIt) {
    const Plan plan = fillingPlan("\xEF\xBB\xBF// caf\xE9\r\n#define SEVEN \\\r\n 7\r\n"
                                  "kernel void k(global int* out) {\r\n  out[0] = /* \xE9 */ SEVEN;\r\n}");
    EXPECT_EQ(outputOf(plan), Numbers{7});
    const Statement& store = runPlan(plan)->program->statements.at(1);
    EXPECT_EQ(store.location.line, 5U);
}

TEST(Source, TakesDefinitionsAndIncludesFromItsFolder) {
    const ScratchFolder folder;
    writeFile(folder.path() / "shared part.h", "#pragma once\nint twice(int x) { return 2 * x; }");
    Plan plan = fillingPlan("#include \"shared part.h\"\n#include \"shared part.h\"\n"
                            "kernel void k(global int* out) { out[0] = twice(SUM) + FLAG; }");
    plan.source.files[0].path = folder.path() / "test.cl";
    plan.source.options = {"-D", "SUM=3 + 4", "-DFLAG"};
    EXPECT_EQ(outputOf(plan), Numbers{15});
}

TEST(Source, IncludesNothingFromOutsideItsFolder) {
    const ScratchFolder folder;
    writeFile(folder.path() / "outside.h", "#define VALUE 1\n");
    std::filesystem::create_directory(folder.path() / "inner");
    Plan plan = fillingPlan("#include \"../outside.h\"\nkernel void k(global int* out) { out[0] = VALUE; }");
    plan.source.files[0].path = folder.path() / "inner" / "test.cl";
    EXPECT_THAT(firstErrorOf(plan).message, HasSubstr("outside.h"));

    plan.source.options = {"-I" + folder.path().string()};
    EXPECT_EQ(outputOf(plan), Numbers{1});
}

TEST(Source, TakesTheBranchesTheDeviceWouldTake) {
    std::string text = "kernel void k(global int* out) {\n out[0] = __OPENCL_VERSION__;\n out[1] = 0;\n";
    for (const char* name :
         {"__x86_64__", "__SPIR__", "cl_khr_fp16", "cl_khr_fp64", "cl_khr_subgroups", "__NV_CL_C_VERSION"}) {
        text += std::string("out[1] *= 2;\n#ifdef ") + name + "\nout[1] += 1;\n#endif\n";
    }
    EXPECT_GE(outputOf(fillingPlan(text + "}", 2)).at(0), 120);
}

TEST(Source, HasItsErrorsAtTheirLines) {
    const Diagnostic error = firstErrorOf(fillingPlan("kernel void k(global int* out) {\n\n  out[0] = missing;\n}"));
    EXPECT_EQ(error.fileName, "test.cl");
    EXPECT_EQ(error.line, 3U);
    EXPECT_EQ(error.column, 12U);
    EXPECT_THAT(error.message, HasSubstr("missing"));
}

TEST(Source, MayNotRecurse) {
    const Diagnostic error = firstErrorOf(fillingPlan("int down(int n) {\n  return n > 0 ? down(n - 1) : 0;\n}\n"
                                                      "kernel void k(global int* out) { out[0] = down(3); }"));
    EXPECT_EQ(error.line, 2U);
    EXPECT_THAT(error.message, HasSubstr("recursion"));
}

TEST(Source, StillRunsWhereItCannotBeTraced) {
    const auto recording =
        runPlan(fillingPlan("kernel void k(global int* out) {\n  out[0] = ((int[]){4, 5})[get_global_id(0)];\n}"));
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "out")), Numbers{4});
    EXPECT_THAT(notesOf(*recording), testing::AllOf(HasSubstr("incomplete: "), HasSubstr("line 2")));
}

TEST(Source, ThatCannotBeTracedRunsOrHasTheDevicesLackNamed) {
    const Plan plan = fillingPlan("global int kept = 4;\nkernel void k(global int* out) { out[0] = kept++; }");
    try {
        EXPECT_EQ(numbersOf(finalBuffer(*runPlan(plan), "out")), Numbers{4});
    } catch (const DeviceError& error) {
        EXPECT_THAT(error.what(), testing::AllOf(HasSubstr("lacks a part of OpenCL C"), HasSubstr("line 1")));
    }
}

TEST(Arguments, MayBeStructsAndVectors) {
    struct Shape {
        std::int8_t tag;
        std::int32_t width;
        std::int64_t height;
    };
    const Plan plan = kernelPlan(R"(
        typedef struct { char tag; int width; long height; } Shape;
        kernel void k(global int* out, Shape shape, int4 v, short s, global int* none) {
            vstore4(v.wzyx + shape.tag, 0, out);
            out[4] = shape.width * shape.height + s + (none == 0);
        })",
                                 "k", lineOf(1, 1),
                                 {unsetBuffer("out", 5), valueOf(Shape{1, 6, 7}), valueOf(std::array{1, 2, 3, 4}),
                                  valueOf(std::int16_t{-3}), NullArgument{}});
    EXPECT_EQ(outputOf(plan), (Numbers{5, 4, 3, 2, 40}));
}

TEST(Arguments, MayBeNone) {
    const auto recording = runPlan(kernelPlan(
        R"(kernel void k() { printf("%s \"%d\"\n", "item", (int)get_global_id(0) + 5); })", "k", lineOf(1, 1), {}));
    EXPECT_EQ(recording->passes.front().output, "item \"5\"\n");
    EXPECT_EQ(notesOf(*recording), "");
}

} // namespace
} // namespace lanescope
