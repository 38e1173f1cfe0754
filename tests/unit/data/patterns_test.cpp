#include "tests/unit/data/outcome.h"

#include <gtest/gtest.h>

namespace lanescope {
namespace {

TEST(Patterns, RandomIsSplitMix64) {
    // With seed 0, the generator's published outputs are 0xE220A839…, 0x6E789E6A… and 0x06C45D18….
    EXPECT_EQ(outcomeOf(GeneratedInput{Pattern::Random, 3, 0}, {.generated = {0, 65535}}), "57888 28280 1732");
}

TEST(Patterns, HaveTheirShapes) {
    EXPECT_EQ(outcomeOf(GeneratedInput{Pattern::Ramp, 5}, {.generated = {1, 2}}), "1 2 3 4 5");
    EXPECT_EQ(outcomeOf(GeneratedInput{Pattern::Ramp, 5}, {.allowed = ValueRange{0, 2}}), "0 1 2 0 1");
    EXPECT_EQ(outcomeOf(GeneratedInput{Pattern::Ramp, 3}, {ScalarType::Char, {126, 127}}), "126 127 126");
    EXPECT_EQ(outcomeOf(GeneratedInput{Pattern::Ones, 3}, {ScalarType::Half}), "1 1 1");
    EXPECT_EQ(outcomeOf(GeneratedInput{Pattern::Alternating, 3}, {ScalarType::Float, {-0.5, 2}}), "-0.5 2 -0.5");
    const auto sparse = loadInput(GeneratedInput{Pattern::Sparse, 10000}, {});
    EXPECT_NEAR(static_cast<double>(std::ranges::count(sparse.as<std::int32_t>(), 0)), 7500, 200);
}

TEST(Patterns, ALongerInputExtendsAShorterOneAndStaysAllowed) {
    for (const auto type : scalarTypes) {
        for (const auto pattern : patterns) {
            const InputRules rules{type, {-500, 500}, ValueRange{2, 90}};
            const auto longer = loadInput(GeneratedInput{pattern, 1000, 7}, rules);
            EXPECT_EQ(loadInput(GeneratedInput{pattern, 37, 7}, rules), longer.slice(0, 37));
            EXPECT_EQ(loadInput(TypedInput{toText(longer)}, rules), longer);
        }
    }
}

TEST(Patterns, TheSeedMatters) {
    EXPECT_NE(outcomeOf(GeneratedInput{.seed = 1}), outcomeOf(GeneratedInput{.seed = 2}));
}

TEST(Patterns, TooLongAnInputIsRefused) {
    EXPECT_THROW(loadInput(GeneratedInput{.size = maxElements + 1}, {}), InputTooLong);
    EXPECT_EQ(outcomeOf(GeneratedInput{.size = 9}, {.maxLength = 8, .whyLimited = "It runs one group."}),
              "The input has more than the limit of 8 numbers. It runs one group.");
}

} // namespace
} // namespace lanescope
