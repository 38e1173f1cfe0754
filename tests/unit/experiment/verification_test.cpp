#include "core/experiment/reference/comparison.h"
#include "core/experiment/reference/fold.h"
#include "core/experiment/reference/verification.h"
#include "tests/unit/experiment/workbench.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <sstream>

namespace lanescope::spec {
namespace {

using enum ScalarType;

Array parsed(ScalarType type, const std::string& text) {
    std::istringstream words(text);
    std::vector<Scalar> values;
    for (std::string word; words >> word;) {
        values.push_back(Scalar::parse(type, word));
    }
    return Array::of(type, values);
}

Verdict reduced(ScalarType type, const char* operation, const std::string& input, const std::string& result) {
    return judgeFold({.combine = operatorNamed(operation, type), .input = parsed(type, input)}, parsed(type, result));
}

std::string remarksOf(const Verdict& verdict) {
    return std::accumulate(verdict.remarks.begin(), verdict.remarks.end(), std::string());
}

TEST(Verification, IntegersAreExactTo64Bits) {
    EXPECT_EQ(reduced(Long, "sum", "9007199254740992 1", "9007199254740993").headline, "Sum 9007199254740993 verified");
    EXPECT_FALSE(reduced(Long, "sum", "9007199254740992 1", "9007199254740992").verified);
    EXPECT_EQ(reduced(Int, "max", "3 9", "3").headline, "Maximum 3, expected 9");
    EXPECT_FALSE(reduced(Int, "sum", "3", "3 0").verified);
}

TEST(Verification, OverflowIsRightAndExplained) {
    const auto verdict = reduced(Char, "sum", "100 100 100", "44");
    EXPECT_TRUE(verdict.verified);
    EXPECT_EQ(verdict.headline, "Sum 44 verified (overflow)");
    EXPECT_TRUE(mentions(remarksOf(verdict), "really 300, and char holds -128 to 127, so it wraps around to 44"));
    EXPECT_TRUE(mentions(remarksOf(reduced(ULong, "product", "4294967296 4294967296", "0")), "about 1.84e+19"));
    EXPECT_EQ(remarksOf(reduced(Char, "sum", "100 100 -100", "100")), "");
}

TEST(Verification, AScanNamesItsFirstWrongValue) {
    const Fold fold{Aggregation::Kind::ExclusiveScan, operatorNamed("sum", Int), parsed(Int, "1 2 3 4")};
    EXPECT_TRUE(judgeFold(fold, parsed(Int, "0 1 3 6")).verified);
    const auto verdict = judgeFold(fold, parsed(Int, "0 1 2 5"));
    EXPECT_EQ(verdict.firstWrong, 2U);
    EXPECT_EQ(textOf(verdict.expected), "0 1 3 6");
}

TEST(Verification, RoundingIsRightAndExplained) {
    const auto verdict = reduced(Float, "sum", "16777216 1 1", "16777218");
    EXPECT_TRUE(verdict.verified);
    EXPECT_TRUE(mentions(remarksOf(verdict), "16777218 on the device and 16777216 in a serial loop"));
    EXPECT_FALSE(reduced(Float, "sum", "16777216 1 1", "16777222").verified);
    // Whole numbers this small cannot round.
    EXPECT_FALSE(reduced(Float, "sum", "8000000 1 1 1 1", "8000003").verified);
}

TEST(Verification, TheBoundAdmitsEveryOrderAndNotALostValue) {
    std::mt19937 random(1);
    std::vector<float> values(4096);
    std::ranges::generate(values, [&] { return std::uniform_real_distribution<float>(1, 2)(random); });
    const Array input(Float, std::as_bytes(std::span(values)), nullptr);
    const auto accepts = [&](float sum, std::size_t depth) {
        const Fold fold{.combine = operatorNamed("sum", Float), .input = input, .depth = depth};
        return judgeFold(fold, Array::filled(Scalar::fromDouble(Float, sum), 1)).verified;
    };
    for (int round = 0; round < 20; ++round) {
        auto order = values;
        std::ranges::shuffle(order, random);
        EXPECT_TRUE(accepts(std::accumulate(order.begin(), order.end(), 0.0F), order.size()));
        for (auto stride = order.size() / 2; stride > 0; stride /= 2) {
            for (std::size_t index = 0; index < stride; ++index) {
                order[index] += order[index + stride];
            }
        }
        EXPECT_TRUE(accepts(order[0], 12));
        EXPECT_FALSE(accepts(order[0] - values[round], 12));
    }
}

TEST(Verification, SpecialValuesAreRightOnlyWhereSomeOrderGivesThem) {
    struct Case {
        ScalarType type;
        const char* operation;
        const char* input;
        std::vector<std::string> right;
        std::vector<std::string> wrong;
    };
    const std::vector<Case> cases{
        {Float, "sum", "1 nan", {"nan"}, {"1", "inf"}},
        {Float, "sum", "1 inf", {"inf"}, {"1", "-inf", "nan"}},
        {Double, "sum", "inf -inf", {"nan"}, {"0", "inf", "-inf"}},
        {Float, "sum", "1 2", {"3"}, {"nan", "inf"}},
        {Half, "sum", "60000 60000 -60000", {"60000", "inf"}, {"-inf", "nan", "0"}},
        {Float, "sum", "-0 -0", {"0", "-0"}, {"1e-30"}},
        {Float, "product", "1e30 1e30 0", {"0", "nan"}, {"inf", "1"}},
        {Float, "product", "-1e30 1e30", {"-inf"}, {"inf", "0", "nan"}},
        {Float, "product", "1e-30 1e-30 1e30", {"0", "1e-30"}, {"1", "nan"}},
        {Double,
         "product",
         "1e308 1e308 1e308 1e308 1e308 1e308 1e308 1e308 1e308 1e308 1e308 1e308 1e308 1e308 1e308 "
         "1e308 1e308",
         {"inf"},
         {"5"}},
        {Float, "min", "nan 4 2", {"2"}, {"nan", "4"}},
        {Float, "max", "nan", {"nan", "-inf"}, {"0"}},
        {Float, "min", "", {"inf"}, {"nan", "0"}}};
    for (const auto& each : cases) {
        for (const auto& result : each.right) {
            EXPECT_TRUE(reduced(each.type, each.operation, each.input, result).verified)
                << each.input << ": " << result;
        }
        for (const auto& result : each.wrong) {
            EXPECT_FALSE(reduced(each.type, each.operation, each.input, result).verified)
                << each.input << ": " << result;
        }
    }
    EXPECT_TRUE(mentions(remarksOf(reduced(Half, "sum", "60000 60000", "inf")), "overflows"));
    EXPECT_TRUE(mentions(remarksOf(reduced(Float, "sum", "nan", "nan")), "is NaN"));
    EXPECT_TRUE(mentions(remarksOf(reduced(Float, "product", "-1 0", "-0")), "negative zero"));
}

TEST(Verification, WithoutOrderTheSameValuesAreNeededAsOften) {
    const auto matches = [](const std::string& result, bool ordered) {
        return compare(parsed(Float, result), parsed(Float, "2 -1 2 nan"), {.ordered = ordered}).verified;
    };
    EXPECT_TRUE(matches("nan 2 2 -1", false));
    EXPECT_FALSE(matches("nan 2 2 -1", true));
    EXPECT_FALSE(matches("2 -1 -1 nan", false));
    EXPECT_FALSE(matches("2 -1 2", false));
    EXPECT_EQ(textOf(sorted(parsed(Half, "3 -0 -inf 0 -2"))), "-inf -2 -0 0 3");
    EXPECT_EQ(textOf(sorted(parsed(Char, "3 -128 127 -1"))), "-128 -1 3 127");
}

using StandardReference = Workbench;

TEST_F(StandardReference, EachKindTellsRightFromWrong) {
    const std::vector<std::array<std::string, 3>> kinds{
        {"'argmax'", "1", "3"},
        {"'sort'", "0 1 3 3", "0 1 1 3"},
        {"{ kind = 'histogram', bins = 4 }", "1 1 0 2", "1 1 0 1"},
        {"{ kind = 'map', function = 'clip', a = 1, b = 2 }", "1 2 1 2", "2 2 2 2"},
        {"{ kind = 'map', function = 'subtract', with = 'other' }", "0 3 -1 3", "0 3 1 3"},
        {"{ kind = 'reduce', times = 'other' }", "1", "7"},
        {"{ kind = 'reduce', first = 1, stride = 2 }", "6", "1"},
        {"{ kind = 'reduce', segment = 3 }", "4 3", "4 0"},
        {"{ kind = 'scan', mode = 'inclusive', heads = 'other' }", "1 4 0 3", "1 4 4 7"}};
    for (const auto& kind : kinds) {
        const auto experiment = open("input = [1, 3, 0, 3]\nbuffers = { other = [1, 0, 1, 0], output = 4 }\n"
                                     "pass = { kernel = 'k', group_size = 1 }\nreference = " +
                                     kind[0]);
        const auto isVerified = [&](const std::string& result) {
            return verify(experiment, m_kernels, planOf(experiment), parsed(Int, result), {})
                .value_or(Verdict())
                .verified;
        };
        EXPECT_TRUE(isVerified(kind[1])) << kind[0];
        EXPECT_FALSE(isVerified(kind[2])) << kind[0];
    }
}

TEST_F(StandardReference, AMapTakesItsNumberFromTheParameterOrIsRefused) {
    const auto isVerified = [&](const std::string& parameters, const std::string& result) {
        const auto experiment = open(parameters + "input = [1, 2]\nbuffers.output = 2\n"
                                                  "pass = { kernel = 'k', group_size = 1 }\n"
                                                  "reference = { kind = 'map', function = 'scale' }");
        return verify(experiment, m_kernels, planOf(experiment), parsed(Int, result), {}).value().verified;
    };
    EXPECT_TRUE(isVerified("parameters.a = 3\n", "3 6"));
    EXPECT_FALSE(isVerified("parameters.a = 3\n", "0 0"));
    EXPECT_TRUE(mentions(refusal([&] { isVerified("", "0 0"); }), "scale needs a number"));
}

TEST_F(StandardReference, ANarrowResultDoesNotNarrowTheReference) {
    const auto headline = [&](const std::string& reference, const std::string& input, const Array& result) {
        const auto experiment = open("input = [" + input +
                                     "]\nbuffers.output = 1\n"
                                     "pass = { kernel = 'k', group_size = 1 }\nreference = " +
                                     reference);
        return verify(experiment, m_kernels, planOf(experiment), result, {}).value().headline;
    };
    EXPECT_EQ(headline("'reduce'", "300, 400, 500", parsed(Char, "-80")), "Sum -80, expected 1200");
    EXPECT_EQ(headline("'reduce'", "-1, 5", parsed(UInt, "4")), "Sum 4 verified");
    EXPECT_EQ(headline("{ kind = 'reduce', op = 'max' }", "3, -1, 7", parsed(UInt, "4294967295")),
              "Maximum -1, expected 7");
    EXPECT_EQ(headline("'sort'", "300", parsed(UChar, "44")), "44 at index 0, expected 300");
}

TEST_F(StandardReference, AReferenceKernelMustTakeTheResult) {
    m_kernels.push_back({.name = "serial", .parameters = {m_kernels[0].parameters[0]}});
    const auto experiment = open("input = [1]\nbuffers.output = 1\npass = { kernel = 'k', group_size = 1 }\n"
                                 "reference.kernel = 'serial'");
    const Verdict verdict = verify(experiment, m_kernels, planOf(experiment), parsed(Int, "0"), {}).value();
    EXPECT_FALSE(verdict.verified);
    EXPECT_TRUE(mentions(remarksOf(verdict), "The result is in output, which the reference kernel does not take"));
}

} // namespace
} // namespace lanescope::spec
