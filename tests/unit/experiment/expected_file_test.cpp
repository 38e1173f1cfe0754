#include "core/data/data_file.h"
#include "core/experiment/reference/arrival/stand_ins.h"
#include "core/experiment/reference/file/file_reference.h"
#include "tests/unit/experiment/workbench.h"

#include <fmt/format.h>

#include <random>

namespace lanescope::spec {
namespace {

/// The host stands in for kernels that add up each run of `terms` inputs in float.
class ExpectedFile : public Workbench {
protected:
    void draw(std::size_t length, std::size_t terms, double low, double high) {
        std::mt19937 random(length + terms);
        std::uniform_real_distribution<double> any(low, high);
        m_terms = terms;
        m_input = changed(Array::filled({ScalarType::Float}, length), [&](std::size_t, double) { return any(random); });
    }

    template <class Sum>
    [[nodiscard]] Array sums(const Array& input, std::size_t lost = SIZE_MAX) const {
        return changed(Array::filled({scalarTypeOf<Sum>}, input.size() / m_terms), [&](std::size_t output, double) {
            Sum sum = 0;
            for (std::size_t index = output * m_terms; index < (output + 1) * m_terms; ++index) {
                sum += index == lost ? 0 : input.as<float>()[index];
            }
            return sum;
        });
    }

    [[nodiscard]] std::filesystem::path written(const std::string& format) const {
        if (format == "npy") {
            saveArray(m_folder.path() / "e.npy", sums<double>(m_input));
            return m_folder.path() / "e.npy";
        }
        std::string text;
        forEachValue(sums<double>(m_input),
                     [&](std::size_t, double value) { text += fmt::format(fmt::runtime(format), value) + "\r\n"; });
        return m_folder.write("e.csv", text);
    }

    [[nodiscard]] Verdict judged(const std::filesystem::path& file, std::size_t lost = SIZE_MAX) const {
        const Array result = sums<float>(m_input, lost);
        Plan plan;
        const BufferIndex input = plan.buffers.add({"in", ScalarType::Float, m_input.size(), m_input});
        plan.result = {plan.buffers.add({"out", ScalarType::Float, result.size()}), 0, result.size()};
        plan.passes.add({.arguments = {input, plan.result->buffer}});
        const auto again = [&](const Replacements& values) { return sums<float>(values.at(input), lost); };
        return judgeByFile({{file}}, plan, result, {.kernelsAgain = again});
    }

    Array m_input;
    std::size_t m_terms = 1;
};

TEST_F(ExpectedFile, AccusesNoRoundingAndHidesNoInput) {
    for (const auto& [length, terms] : {std::pair(64U, 1U), {900, 9}, {4096, 64}, {2000, 2000}}) {
        for (const double low : {0.0, -1.0}) {
            draw(length, terms, low, 1);
            const auto values = m_input.as<float>();
            const auto lost = static_cast<std::size_t>(
                std::ranges::find_if(values, [](float value) { return value > 0.3; }) - values.begin());
            for (const std::string format : {"npy", "{:g}", "{:.3f}", "{:.18e}"}) {
                const auto file = written(format);
                EXPECT_TRUE(judged(file).verified) << terms << " " << low << " " << format;
                EXPECT_EQ(judged(file, lost).firstWrong, lost / terms) << terms << " " << low << " " << format;
            }
        }
    }
}

TEST_F(ExpectedFile, LeavesUndecidedWhatTooFewDigitsCouldHide) {
    draw(20'000, 20'000, 0, 1);
    const auto file = written("{:.4e}");
    EXPECT_FALSE(judged(file).isWrong());
    EXPECT_FALSE(judged(file, 5).verified);
}

TEST_F(ExpectedFile, SeesTheLossOfAnInputThatIsSmallerThanRounding) {
    for (const std::size_t tinyOnes : {1, 60}) {
        draw(2000, 2000, 0.5, 1);
        m_input = changed(m_input, [&](std::size_t at, double value) { return at - 700 < tinyOnes ? 1e-7 : value; });
        const auto file = written("npy");
        EXPECT_TRUE(judged(file).verified) << tinyOnes;
        EXPECT_TRUE(judged(file, 700 + tinyOnes / 2).undecided) << tinyOnes;
    }
}

TEST_F(ExpectedFile, AllowsAnImageItsLevels) {
    draw(64, 1, 0.1, 1);
    const auto file = m_folder.path() / "e.png";
    saveArray(file, m_input, {{8, 8}});
    EXPECT_TRUE(judged(file).verified);
    EXPECT_EQ(judged(file, 9).firstWrong, 9U);
    EXPECT_TRUE(mentions(refusal([&] { std::ignore = judged(m_folder.write("e.jpg", "")); }),
                         "Save the expected image as a PNG"));
}

TEST_F(ExpectedFile, SaysWhyALengthDiffers) {
    draw(4, 1, 0, 1);
    const Verdict verdict = judged(m_folder.write("e.csv", "0,1.5\n1,2.5\n2,3.5\n3,4.5\n"));
    EXPECT_EQ(verdict.headline, "Length 4, expected 4 × 2");
    EXPECT_TRUE(mentions(verdict.remarks.at(0), "a row or a column too many"));
}

} // namespace
} // namespace lanescope::spec
