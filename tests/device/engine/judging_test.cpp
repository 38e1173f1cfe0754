#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace lanescope {
namespace {

constexpr auto judgedKernels = R"(
    kernel void fold(global const float* input, global const int* keys, global float* out, uint n, uint bins,
                     uint multiplies, int lost) {
        uint bin = get_global_id(0);
        float value = multiplies;
        for (uint i = n; i-- > 0;)
            if (keys[i] % bins == bin && i != lost) value = multiplies ? value * input[i] : value + input[i];
        out[bin] = value;
    }
    kernel void serial(global const float* input, global const int* keys, global float* out, uint n, uint bins,
                       uint multiplies, uint from) {
        for (uint bin = from; bin < bins; ++bin) out[bin] = multiplies;
        for (uint i = 0; i < n && from == 0; ++i) {
            uint bin = keys[i] % bins;
            out[bin] = multiplies ? out[bin] * input[i] : out[bin] + input[i];
        }
    })";

class Judging : public testing::Test {
protected:
    /// `lost` is the position that the kernel passes over.
    RunRequest requestOf(const std::string& range, const std::string& reference, int lost, int bins = 1) const {
        std::ignore = m_folder.write("k.cl", judgedKernels);
        return requestFor(m_folder.write("e.toml", fmt::format(R"(
            format = 1
            source = 'k.cl'
            input = {{ size = 12000, range = {} }}
            parameters = {{ bins = {}, multiplies = {:d}, lost = {} }}
            buffers = {{ keys = {{ size = 'n', pattern = 'random' }}, out = {{ size = 'bins', fill = 0 }} }}
            pass = {{ kernel = 'fold', items = 'bins', group_size = 1 }}
            reference = {})",
                                                               range, bins, range == nearOne, lost, reference)));
    }

    Verdict verdictOf(const std::string& range, const std::string& reference, int lost, int bins = 1) const {
        return sharedEngine().run(requestOf(range, reference, lost, bins))->verdict.value();
    }

    static constexpr auto positive = "[0.5, 99.5]";
    static constexpr auto cancelling = "[-1.1, 1.1]";
    static constexpr auto nearOne = "[0.9999, 1.0003]";
    static constexpr auto byKernel = "{ kernel = 'serial', args.from = 0 }";

    ScratchFolder m_folder;
};

TEST_F(Judging, RunAndBenchBothFindAnInputThatRoundingHides) {
    EXPECT_TRUE(verdictOf(positive, "'reduce'", -1).verified);
    const RunRequest request = requestOf(positive, "'reduce'", 7000);
    const auto recording = sharedEngine().run(request);
    EXPECT_EQ(recording->verdict.value().headline, "input[7000] is lost");
    EXPECT_TRUE(findingsOf(*recording).starts_with("dropped-input")) << findingsOf(*recording);
    EXPECT_EQ(sharedEngine().measure(request).verdict.value().headline, "input[7000] is lost");
}

TEST_F(Judging, AReferenceKernelPassesAnotherOrderButNoLoss) {
    for (const auto& [range, bins] : {std::pair(positive, 1), {cancelling, 1}, {cancelling, 50}, {nearOne, 1}}) {
        EXPECT_TRUE(verdictOf(range, byKernel, -1, bins).verified) << range << " in " << bins;
        EXPECT_TRUE(verdictOf(range, byKernel, 7000, bins).isWrong()) << range << " in " << bins;
    }
    EXPECT_TRUE(verdictOf(positive, "{ kernel = 'serial', args.from = 0, tolerance = 0.5 }", 7000).isWrong());
}

TEST_F(Judging, TheKernelsMayTakeDataThatTheReferenceDoesNot) {
    std::ignore = m_folder.write("mean.cl", R"(
        kernel void mean(global const float* input, global const float* copy, global float* out, uint n, uint fromCopy,
                         int lost) {
            float sum = 0;
            for (uint i = n; i-- > 0;) sum += i == lost ? 0 : fromCopy ? copy[i] : input[i];
            out[0] = sum / n;
        }
        kernel void serial(global const float* input, global float* out, uint n) {
            float sum = 0;
            for (uint i = 0; i < n; ++i) sum += input[i];
            out[0] = sum / n;
        })");
    const auto verdictWith = [this](bool fromCopy, int lost) {
        const auto file = m_folder.write("mean.toml", fmt::format(R"(
            format = 1
            source = 'mean.cl'
            input = {{ size = 6000, range = {0}, seed = 1 }}
            buffers = {{ copy = {{ size = 'n', pattern = 'random', range = {0}, seed = 1 }}, out = 1 }}
            pass = {{ kernel = 'mean', items = 1, group_size = 1, args = {{ fromCopy = {1:d}, lost = {2} }} }}
            reference.kernel = 'serial')",
                                                                  positive, fromCopy, lost));
        return sharedEngine().run(requestFor(file))->verdict.value();
    };
    EXPECT_TRUE(verdictWith(false, -1).verified);
    EXPECT_TRUE(verdictWith(false, 4000).isWrong());
    EXPECT_FALSE(verdictWith(true, -1).isWrong());
    EXPECT_FALSE(verdictWith(true, 4000).verified);
}

TEST_F(Judging, AReferenceKernelThatNeverWritesVerifiesNothing) {
    EXPECT_EQ(verdictOf("[0, 0]", "{ kernel = 'serial', args.from = 1 }", -1).headline,
              "The reference makes no result");
    EXPECT_TRUE(verdictOf("[0, 0]", byKernel, -1).verified);
}

} // namespace
} // namespace lanescope
