#include "core/base/error.h"
#include "core/data/array.h"
#include "core/data/element.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace lanescope {
namespace {

using testing::HasSubstr;

std::string reparsed(ScalarType type, std::string_view text) {
    try {
        return Scalar::parse(type, text).toString();
    } catch (const InputError& error) {
        return error.what();
    }
}

TEST(Scalar, KnowsItsTypes) {
    for (const auto type : scalarTypes) {
        EXPECT_EQ(scalarTypeNamed(nameOf(type)), type);
        visitType(type, [&]<class Element>(Element) {
            EXPECT_EQ(scalarTypeOf<Element>, type);
            EXPECT_EQ(sizeof(Element), sizeOf(type));
        });
    }
}

TEST(Scalar, TextParsesBackToTheSameBits) {
    std::mt19937_64 random(1);
    for (const auto type : scalarTypes) {
        for (int round = 0; round < 3000; ++round) {
            const Scalar value{type, random() >> (64 - 8 * sizeOf(type))};
            if (!std::isnan(value.toDouble())) {
                ASSERT_EQ(Scalar::parse(type, value.toString()), value) << nameOf(type) << ' ' << value.toString();
            }
        }
    }
}

TEST(Scalar, TextIsShortButWholeNumbersAreExact) {
    EXPECT_EQ(reparsed(ScalarType::Half, "0.1"), "0.1");
    EXPECT_EQ(reparsed(ScalarType::Float, "0.1f"), "0.1");
    EXPECT_EQ(reparsed(ScalarType::Half, "32768"), "32768");
    EXPECT_EQ(reparsed(ScalarType::Float, "-0.0"), "-0");
    EXPECT_EQ(reparsed(ScalarType::Float, "-Infinity"), "-inf");
    EXPECT_EQ(reparsed(ScalarType::Double, "NaN"), "nan");
}

TEST(Scalar, IntegersAreExactInAnySpelling) {
    EXPECT_EQ(reparsed(ScalarType::ULong, "18446744073709551615"), "18446744073709551615");
    EXPECT_EQ(reparsed(ScalarType::Long, "-9223372036854775808"), "-9223372036854775808");
    EXPECT_EQ(reparsed(ScalarType::Long, "9007199254740993.0"), "9007199254740993");
    EXPECT_EQ(reparsed(ScalarType::Int, "3.000000000000000000e+02"), "300");
    EXPECT_EQ(reparsed(ScalarType::Int, " +0x1F "), "31");
    EXPECT_EQ(reparsed(ScalarType::Int, "010"), "10");
    EXPECT_EQ(reparsed(ScalarType::UInt, "7u"), "7");
}

TEST(Scalar, RefusesWhatDoesNotFit) {
    EXPECT_EQ(reparsed(ScalarType::Char, "128"), "\"128\" does not fit char, which holds -128 to 127.");
    EXPECT_THAT(reparsed(ScalarType::UInt, "-1"), HasSubstr("does not fit"));
    EXPECT_THAT(reparsed(ScalarType::ULong, "18446744073709551616"), HasSubstr("does not fit"));
    EXPECT_THAT(reparsed(ScalarType::Long, "1e99999999999"), HasSubstr("does not fit"));
    EXPECT_THAT(reparsed(ScalarType::Half, "70000"), HasSubstr("does not fit"));
    EXPECT_THAT(reparsed(ScalarType::Float, "1e39"), HasSubstr("does not fit"));
    EXPECT_THAT(reparsed(ScalarType::Float, "1e-60"), HasSubstr("too small"));
    EXPECT_THAT(reparsed(ScalarType::Half, "1e-9"), HasSubstr("too small"));
    EXPECT_THAT(reparsed(ScalarType::Int, "1.00000000000000000001"), HasSubstr("not a whole number"));
    EXPECT_THAT(reparsed(ScalarType::Int, "nan"), HasSubstr("not a whole number"));
    for (const auto* text : {"", "-", "--1", "+-1", "1 2", "1e", "0x", "20F", "x"}) {
        EXPECT_THAT(reparsed(ScalarType::Int, text), HasSubstr("not a number"));
        EXPECT_THAT(reparsed(ScalarType::Float, text), HasSubstr("not a number"));
    }
}

TEST(Scalar, ConvertsLikeACast) {
    EXPECT_EQ(Scalar::fromInteger(ScalarType::Char, 200).toInteger(), -56);
    EXPECT_EQ(Scalar::fromInteger(ScalarType::UShort, -1).bits, 65535U);
    EXPECT_EQ(Scalar::fromDouble(ScalarType::Int, -2.9).toInteger(), -2);
    EXPECT_EQ(Scalar::fromDouble(ScalarType::Long, 1e30), Scalar::highest(ScalarType::Long));
    EXPECT_EQ(Scalar::fromDouble(ScalarType::Half, 1).bits, 0x3C00U);
}

TEST(Array, SlicesShareAndEditsCopy) {
    const auto seven = Scalar::fromInteger(ScalarType::Short, 7);
    const auto sevens = Array::filled(seven, 4);
    const auto edited = sevens.with(2, Scalar::fromInteger(ScalarType::Short, -1));
    EXPECT_THAT(std::vector(edited.as<std::int16_t>().begin(), edited.as<std::int16_t>().end()),
                testing::ElementsAre(7, 7, -1, 7));
    EXPECT_EQ(sevens[2], seven);
    EXPECT_EQ(edited.slice(0, 2), sevens.slice(2, 2));
    EXPECT_NE(edited, sevens);
    EXPECT_EQ(sevens.slice(1, 2).bytes().data(), &sevens.bytes()[2]);
}

} // namespace
} // namespace lanescope
