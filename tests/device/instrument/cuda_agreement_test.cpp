// Each CUDA kernel must give one result traced and translated. The constructs also assert what a GPU computes. With
// LANESCOPE_NVCC set to NVIDIA's compiler, that result and those assertions are held to the GPU's own.

#include "core/base/files.h"
#include "core/base/paths.h"
#include "tests/device/instrument/kernel_generator.h"
#include "tests/support/process.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <iterator>
#include <sstream>

namespace lanescope {
namespace {

constexpr std::size_t cudaOutputs = 512;

struct CudaLaunch {
    std::size_t blocks;
    std::size_t threads;
};

Numbers outputUnderNvcc(const char* compiler, const std::string& text, CudaLaunch launch, const Array& input) {
    const ScratchFolder folder;
    std::ignore = folder.write("probe.cu", fmt::format(R"(#include <assert.h>
#include <stdio.h>
{0}
int main() {{
    const int input[] = {{{1}}};
    int *in, *out;
    cudaMallocManaged(&in, sizeof input);
    cudaMallocManaged(&out, {2} * sizeof(int));
    memcpy(in, input, sizeof input);
    memset(out, 0, {2} * sizeof(int));
    probe<<<{3}, {4}, {4} * sizeof(int)>>>(in, out);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    for (int i = 0; i < {2}; ++i) printf("%d ", out[i]);
}})",
                                                       text, fmt::join(numbersOf(input), ", "), cudaOutputs,
                                                       launch.blocks, launch.threads));
    const ProcessRun build = runProcess(
        {{compiler, "-w", "-arch=native", "--expt-relaxed-constexpr", "probe.cu", "-o", "probe"}, folder.path()});
    EXPECT_EQ(build.status, 0) << build.err;
    const ProcessRun run = runProcess({{folder.path() / "probe"}, folder.path()});
    EXPECT_EQ(run.status, 0) << run.err;
    std::istringstream numbers(run.out);
    return {std::istream_iterator<std::int64_t>(numbers), std::istream_iterator<std::int64_t>()};
}

void expectOneResult(const std::string& text, CudaLaunch launch) {
    const ScratchFolder folder;
    std::ignore = folder.write("probe.cu", text);
    const auto traced = runTarget(folder.write("probe.toml", fmt::format(R"(format = 1
source = "probe.cu"
buffers.in = {{ size = 128, pattern = "random", range = [0, 99] }}
buffers.out = {{ size = {}, fill = 0 }}
pass = [{{ kernel = "probe", groups = {}, group_size = {} }}])",
                                                                         cudaOutputs, launch.blocks, launch.threads)));
    ASSERT_EQ(findingsOf(*traced), "");
    ASSERT_FALSE(traced->passes.front().trace->groups.empty()) << notesOf(*traced);
    const Numbers output = numbersOf(finalBuffer(*traced, "out"));
    EXPECT_NE(output, Numbers(output.size()));
    EXPECT_EQ(numbersOf(sharedEngine().runUnmodified(*traced).back()[traced->plan.result->buffer]), output);
    if (const char* compiler = std::getenv("LANESCOPE_NVCC")) {
        EXPECT_EQ(outputUnderNvcc(compiler, text, launch, finalBuffer(*traced, "in")), output);
    }
}

class CudaConstruct : public testing::TestWithParam<std::string> {};

TEST_P(CudaConstruct, HoldsItsAssertions) {
    expectOneResult(readFile(dataDirectory() / "constructs" / (GetParam() + ".cu"), 1 << 16), {2, 64});
}

INSTANTIATE_TEST_SUITE_P(Every, CudaConstruct, testing::Values("numbers", "objects", "warps"),
                         [](const auto& test) { return test.param; });

class RandomCudaKernel : public testing::TestWithParam<std::uint32_t> {};

TEST_P(RandomCudaKernel, GivesOneResult) {
    const std::string text = randomKernel(GetParam(), Language::Cuda);
    SCOPED_TRACE(text);
    expectOneResult(text, {4, 8});
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomCudaKernel, testing::Range(0U, isThorough() ? 100U : 1U));

} // namespace
} // namespace lanescope
