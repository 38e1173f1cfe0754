#include "core/experiment/authoring.h"
#include "core/experiment/exercise.h"
#include "core/experiment/slips/slips.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <gtest/gtest.h>

namespace lanescope {
namespace {

// These run on the second device, which builds a kernel in a fraction of the time.
std::shared_ptr<const Recording> runOpened(const Experiment& experiment, Settings settings = {}) {
    return sharedEngine().run({experiment, std::move(settings), secondDevice()});
}

constexpr std::string_view twoKernels = R"(
kernel void twice(global const int* in, global int* out, int count) {
    int i = get_global_id(0);
    if (i < count) out[i] = 2 * in[i];
}
kernel void raise(global int* out, int amount) { out[get_global_id(0)] += amount; }
kernel void flip(global const short2* in, global short2* out, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    out[x * height + y] = in[y * width + x];
}
kernel void nothing() {}
kernel void onto(global int* a, global int* b) { a[get_global_id(0)] = b[0] - b[0] - 1; }
)";

TEST(BareKernel, TheFirstKernelRunsOnAnyLength) {
    const ScratchFolder folder;
    const auto recording = runOpened(openExperiment(folder.write("my.cl", twoKernels)), {.input = TypedInput{"1 2 3"}});
    EXPECT_EQ(numbersOf(recording->result), (Numbers{2, 4, 6}));
    EXPECT_EQ(findingsOf(*recording), "");
    EXPECT_NE(notesOf(*recording).find("Only twice, the first of 5 kernels"), std::string::npos);
    EXPECT_FALSE(recording->verdict);
}

TEST(BareKernel, ASourceMayBeUtf16) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : twoKernels) {
        bytes += {letter, '\0'};
    }
    const ScratchFolder folder;
    EXPECT_EQ(openExperiment(folder.write("my.cl", bytes)).sources.at(0).text, twoKernels);
}

TEST(BareKernel, AnyKernelCanBeChosenAndItsArgumentsSet) {
    const ScratchFolder folder;
    const auto experiment = openExperiment(folder.write("my.cl", twoKernels));
    const Settings raise{{{"kernel", "raise"}, {"amount", "-7"}}, TypedInput{"0 1 2"}};
    const auto raised = runOpened(experiment, raise);
    EXPECT_EQ(numbersOf(raised->result), (Numbers{-7, -6, -5}));
    EXPECT_EQ(notesOf(*raised).find("Only"), std::string::npos);
    EXPECT_NE(notesOf(*raised).find("The group size is only 1, so that it divides the 3"), std::string::npos);
    EXPECT_EQ(parametersOf(experiment, raise, raised->program->kernels).front().choices,
              (std::vector<std::string>{"twice", "raise", "flip", "nothing", "onto"}));

    const auto flipped = runOpened(experiment, {{{"kernel", "flip"}, {"width", "2"}}, TypedInput{"1 2 3 4 5 6 7 8"}});
    EXPECT_EQ(numbersOf(flipped->result), (Numbers{1, 2, 5, 6, 3, 4, 7, 8}));
    EXPECT_EQ(runOpened(experiment, {{{"kernel", "nothing"}}})->passes.size(), 1U);
    EXPECT_THROW(runOpened(experiment, {{{"kernel", "thrice"}}}), InputError);
}

TEST(BareKernel, TheResultIsTheBufferThatWasWritten) {
    const ScratchFolder folder;
    const auto experiment = openExperiment(folder.write("my.cl", twoKernels));
    EXPECT_EQ(numbersOf(runOpened(experiment, {{{"kernel", "onto"}}, TypedInput{"5"}})->result), Numbers(16, -1));
}

constexpr std::string_view matrixKernels = R"(
kernel void product(int M, int N, int K, global const int* A, global const int* B, global int* C) {
    int row = get_global_id(1), column = get_global_id(0);
    for (int k = 0; k < K; ++k) C[row * N + column] += A[row * K + k] * B[k * N + column];
}
kernel void tiled(global int* odata, global int* idata, int N) {
    local int tile[8][9];
    int x = get_local_id(0), y = get_local_id(1), left = 8 * get_group_id(0), top = 8 * get_group_id(1);
    tile[y][x] = idata[(top + y) * N + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    odata[(left + y) * N + top + x] = tile[x][y];
}
kernel void rowSums(global const int* matrix, global const int* unused, global int* sums, int rows, int cols) {
    for (int c = 0; c < cols; ++c) sums[get_global_id(0)] += matrix[get_global_id(0) * cols + c];
}
kernel void halo(global int* data, local int* tile) { tile[get_local_id(0) + 1] = data[get_global_id(0)]; }
)";

TEST(BareKernel, RightMatrixKernelsRaiseNothing) {
    const ScratchFolder folder;
    const auto experiment = openExperiment(folder.write("my.cl", matrixKernels));
    for (const auto* kernel : {"product", "tiled", "rowSums"}) {
        EXPECT_EQ(findingsOf(*runOpened(experiment, {{{"kernel", kernel}}})), "") << kernel;
    }
    EXPECT_EQ(
        numbersOf(runOpened(experiment, {{{"kernel", "rowSums"}, {"width", "2"}}, TypedInput{"1 2 3 4"}})->result),
        (Numbers{3, 7}));
}

TEST(BareKernel, AFittedSizeIsOwnedUpToAndCanBeSet) {
    const ScratchFolder folder;
    const auto experiment = openExperiment(folder.write("my.cl", matrixKernels));
    EXPECT_EQ(notesOf(*runOpened(experiment, {{{"kernel", "halo"}}})),
              "Assumed: 16 work-items in groups of 8; data has 16 elements, tile has 9.\n");
    EXPECT_TRUE(findingsOf(*runOpened(experiment, {{{"kernel", "halo"}, {"tile_length", "8"}}})).starts_with("out-of"));
}

TEST(BareKernel, ARawStringOpensWithItsLinesKept) {
    const ScratchFolder folder;
    const auto path = folder.write("wrapped.cl", "#include <string>\nconst char* text = R\"cl(\n"
                                                 "kernel void k(global int* out) {\n  out[-1] = SEVEN;\n}\n)cl\";\n");
    const auto recording = runOpened(openExperiment(path), {{{"options", "-DSEVEN=7"}}});
    ASSERT_FALSE(recording->findings.empty());
    EXPECT_EQ(recording->findings.front().locations.at(0).line, 4U);
}

TEST(Authoring, ChainedKernelsRunTheSameOnceSavedElsewhere) {
    const ScratchFolder folder;
    const ScratchFolder elsewhere;
    const auto bare = openExperiment(folder.write("my.cl", twoKernels));
    const auto kernels = sharedEngine().inspect(programOf(bare, {}, secondDevice()), secondDevice());
    auto definition = definitionOf(bare, {}, kernels);
    appendProposal(definition, kernels.at(1));
    definition.input.value().data = {.values = "1 2 3 4 5 6 7 8"};
    const auto saved = saveExperiment(experimentOf(definition, bare.folder), elsewhere.path() / "chain.toml");
    EXPECT_EQ(numbersOf(runOpened(saved)->result), (Numbers{3, 5, 7, 9, 11, 13, 15, 17}));
}

TEST(Authoring, ACopyOfALessonStandsAloneAndOverwritesNothing) {
    const ScratchFolder folder;
    const auto own = folder.write("blelloch.cl", "my own work");
    const auto copy = saveExperiment(openExperiment("compact/three-pass"), folder.path() / "mine.toml");
    EXPECT_EQ(readFile(own, 100), "my own work");
    EXPECT_EQ(numbersOf(runOpened(copy)->result), (Numbers{31, 15, 35, 7, 23, 6, 43, 38}));
}

TEST(Authoring, NoCopyOfALessonOrAnExerciseHasASlip) {
    for (const Experiment& lesson : lessonsAndExercises()) {
        const ScratchFolder folder;
        const Experiment copy = saveExperiment(lesson, folder.path() / "copy.toml");
        std::shared_ptr<const ProgramMap> program;
        const auto signaturesOf = [&program](const ProgramSource& source) {
            program = sharedEngine().mapOf(source, secondDevice());
            return program->kernels;
        };
        const Plan plan = makePlan(copy, {}, signaturesOf, secondDevice(), sharedEngine().planRunner(secondDevice()));
        EXPECT_EQ(spec::notesOnSlips(copy, *program, plan), std::vector<std::string>()) << lesson.id;
    }
}

TEST(FittedParameter, MayDecideTheKernelsTypes) {
    const ScratchFolder folder;
    std::ignore = folder.write("reverse.cl", R"(
        #if WIDE
        typedef long Cell;
        #else
        typedef char Cell;
        #endif
        kernel void reverse(global const Cell* input, global Cell* output, local Cell* cells, Cell last) {
            cells[last - get_local_id(0)] = input[get_local_id(0)];
            barrier(CLK_LOCAL_MEM_FENCE);
            output[get_local_id(0)] = cells[get_local_id(0)];
        })");
    const auto experiment = openExperiment(folder.write("reverse.toml", R"(
        format = 1
        source = "reverse.cl"
        options = "-DWIDE={wide}"
        parameters.wide = { default = 0, fit = "n > 2" }
        input = [1, 2]
        pass = { kernel = "reverse", group_size = "n", buffers.output = "n", args.last = "n - 1" })"));
    EXPECT_EQ(runOpened(experiment)->result, arrayOf({2, 1}, ScalarType::Char));
    for (const std::int64_t last : {3, 3000}) {
        const auto recording = runOpened(experiment, {.input = TypedInput{"1 2 " + std::to_string(last)}});
        EXPECT_EQ(findingsOf(*recording), "");
        EXPECT_EQ(recording->result, arrayOf({last, 2, 1}, ScalarType::Long));
    }
}

TEST(Simulation, RunsWithTheKernelsNamesAndTheDumpedResult) {
    const ScratchFolder folder;
    std::ignore = folder.write("my.cl", twoKernels);
    const auto path =
        folder.write("my.sim", "my.cl twice 4 1 1 2 1 1 <size=16 range=1:1:4> <size=16 fill=9 dump> <size=4> 3");
    const auto recording = runOpened(openExperiment(path));
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "in")), (Numbers{1, 2, 3, 4}));
    EXPECT_EQ(numbersOf(recording->result), (Numbers{2, 4, 6, 9}));
}

TEST(Simulation, HasThreeDimensionsAsInOclgrind) {
    const ScratchFolder folder;
    std::ignore = folder.write("my.opencl", "uint rank() { return get_work_dim(); }\n"
                                            "kernel void k(global uint* out, global int* none) { out[0] = rank(); }");
    const auto path = folder.write("my.sim", "my.opencl k 1 1 1 1 1 1 <size=4 fill=-1> <size=0>");
    EXPECT_EQ(numbersOf(runOpened(openExperiment(path))->result), Numbers{3});
    EXPECT_EQ(numbersOf(runOpened(openExperiment(folder.path() / "my.opencl"))->result).at(0), 1);
}

TEST(Condition, TheUsersOwnDecidesWhatIsKept) {
    const auto recording =
        runOpened(openExperiment("compact/atomic"), {{{"keep", "(x ^ 1) % 2 == 1 && x << 1 > 160"}}});
    EXPECT_EQ(recording->verdict.value_or(Verdict()).headline, "2 of 16 kept, verified");
}

TEST(Condition, AMistakeIsReportedAsOneInTheCondition) {
    for (const auto* condition : {"y < 50", "x <", "x = 5", "x < 0,5", "x); } int f() { return (1", "", "10 < x < 50",
                                  "x^2 > 9", "x > 1 and x < 9"}) {
        try {
            runOpened(openExperiment("compact/three-pass"), {{{"keep", condition}}});
            ADD_FAILURE() << condition;
        } catch (const InputError& error) {
            EXPECT_NE(std::string(error.what()).find("he condition"), std::string::npos) << error.what();
        }
    }
}

} // namespace
} // namespace lanescope
