#include "core/experiment/reference/arrival/fold_arrival.h"
#include "core/experiment/reference/arrival/kernel_arrival.h"
#include "core/experiment/reference/arrival/map_arrival.h"
#include "tests/unit/experiment/workbench.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace lanescope::spec {
namespace {

using enum ScalarType;
using Reals = std::vector<double>;
/// What a faulty kernel makes of its input before it folds it.
using Mishap = std::function<void(Reals&)>;

enum class Order : std::uint8_t { Serial, Tree, Shuffled };

Array arrayWith(ScalarType type, const Reals& values) {
    return changed(Array::filled({type}, values.size()),
                   [&](std::size_t position, double) { return values[position]; });
}

Reals valuesIn(const Array& array) {
    Reals values(array.size());
    forEachValue(array, [&](std::size_t position, double value) { values[position] = value; });
    return values;
}

Reals drawnFrom(double low, double high, std::size_t length) {
    std::mt19937 random(1);
    Reals values(length);
    std::ranges::generate(values, [&] { return std::uniform_real_distribution(low, high)(random); });
    return values;
}

/// Stands for a device: every operation rounds to the type.
Array foldedAs(ScalarType type, Reals values, bool multiplies, Order order) {
    if (order == Order::Shuffled) {
        std::ranges::shuffle(values, std::mt19937(2));
    }
    return visitType(type, [&]<class Element>(Element) {
        const auto combine = [&](double first, double second) {
            return static_cast<double>(static_cast<Element>(multiplies ? first * second : first + second));
        };
        while (order == Order::Tree && values.size() > 1) {
            const std::size_t half = (values.size() + 1) / 2;
            for (std::size_t index = half; index < values.size(); ++index) {
                values[index - half] = combine(values[index - half], values[index]);
            }
            values.resize(half);
        }
        return arrayWith(type, {std::accumulate(values.begin() + 1, values.end(), values[0], combine)});
    });
}

Plan planTaking(const std::vector<Array>& inputs) {
    Plan plan;
    plan.passes.add({});
    for (const Array& input : inputs) {
        plan.passes.front().arguments.emplace_back(plan.buffers.add({"input", input.type(), input.size(), input}));
    }
    return plan;
}

struct HostFold {
    ScalarType type = Float;
    Reals values;
    bool multiplies = false;
    Order order = Order::Serial;
    std::size_t reruns = 0;

    Verdict with(const Mishap& mishap) {
        const auto run = [&](const Array& input) {
            Reals taken = valuesIn(input);
            if (mishap) {
                mishap(taken);
            }
            return foldedAs(type, std::move(taken), multiplies, order);
        };
        const Array input = arrayWith(type, values);
        const auto again = [&](const Replacements& replacements) {
            ++reruns;
            return run(replacements.at(BufferIndex(0)));
        };
        return judgeFoldAndArrival({.combine = operatorNamed(multiplies ? "product" : "sum", type), .input = input},
                                   run(input), planTaking({input}), {BufferIndex(0)}, {.kernelsAgain = again});
    }
};

Mishap losing(std::size_t position, double identity = 0) {
    return [=](Reals& values) { values[position] = identity; };
}

TEST(Arrival, EveryOrderPassesAndNoMishapDoes) {
    constexpr std::size_t at = 1234;
    for (const ScalarType type : {Half, Float, Double}) {
        for (const auto& [low, high] : {std::pair(0.0, 1.0), std::pair(-1.0, 1.0), std::pair(0.997, 1.003)}) {
            HostFold reduction{type, drawnFrom(low, high, 5000), low > 0};
            const double identity = reduction.multiplies ? 1 : 0;
            reduction.values[at] = identity + (type == Double ? 1e-14 : type == Float ? 1e-6 : 1e-3);
            SCOPED_TRACE(std::string(nameOf(type)) + " from " + std::to_string(low));
            for (const Order order : {Order::Serial, Order::Shuffled, Order::Tree}) {
                reduction.order = order;
                EXPECT_TRUE(reduction.with({}).verified);
            }
            EXPECT_EQ(reduction.with(losing(at, identity)).headline, "input[1234] is lost");
            EXPECT_EQ(reduction.with([](Reals& values) { values.push_back(values[at]); }).headline,
                      "input[1234] counts twice");
            EXPECT_TRUE(reduction.with([](Reals& values) { values[at + 1] = values[at + 2]; }).isWrong());
        }
    }
}

TEST(Arrival, ALongHalfSumIsCoveredInParts) {
    HostFold reduction{Half, drawnFrom(0, 0.1, 200'000), false, Order::Tree};
    EXPECT_TRUE(reduction.with({}).verified);
    EXPECT_EQ(reduction.with(losing(123'456)).headline, "input[123456] is lost");
}

TEST(Arrival, ALossThatDependsOnTheValueIsFound) {
    HostFold reduction{Float, drawnFrom(1, 100, 50'000)};
    reduction.values[777] = 1e-9;
    reduction.values[888] = -0.5;
    const auto dropping = [](auto isDropped) -> Mishap {
        return [=](Reals& values) { std::ranges::replace_if(values, isDropped, 0); };
    };
    EXPECT_EQ(reduction.with(dropping([](double x) { return std::abs(x) < 1e-6; })).headline, "input[777] is lost");
    EXPECT_EQ(reduction.with(dropping([](double x) { return x < 0; })).headline, "input[888] is lost");
    EXPECT_TRUE(reduction.with(dropping([](double x) { return x > 2 && x < 2.1; })).isWrong());
}

TEST(Arrival, NothingHidesBehindInfinityNanZeroOrCancelling) {
    for (const double first : {double{INFINITY}, double{NAN}, 1e30}) {
        HostFold sum{Float, {first, 2, 3}};
        EXPECT_TRUE(sum.with({}).verified) << first;
        EXPECT_EQ(sum.with(losing(2)).headline, "input[2] is lost") << first;
    }
    EXPECT_TRUE((HostFold{Float, {5, -5, 1}}.with([](Reals& values) { values = {values[2]}; }).isWrong()));
    HostFold product{Float, {0, 2, 3}, true};
    EXPECT_TRUE(product.with({}).verified);
    EXPECT_EQ(product.with(losing(2, 1)).headline, "input[2] is lost");
}

TEST(Arrival, NothingRunsAgainWhereTheBoundTells) {
    for (HostFold reduction : {HostFold{Float, {0.1, 0, 2.5, 7.3}}, HostFold{Float, Reals(100'000, 3)},
                               HostFold{Double, drawnFrom(1, 2, 500)}, HostFold{Float, {1.5, 2.7, 3}, true}}) {
        EXPECT_TRUE(reduction.with({}).verified);
        EXPECT_EQ(reduction.reruns, 0U);
    }
}

TEST(Arrival, WhatCannotBeToldIsNeitherVerifiedNorWrong) {
    // Right for this input, but not for the fractions that stand in for it.
    Reals whole(20'000, 3);
    const Mishap truncating = [](Reals& values) {
        std::ranges::transform(values, values.begin(), [](double value) { return std::trunc(value); });
    };
    whole.back() = -3;
    const Verdict verdict = HostFold{Float, whole}.with(truncating);
    EXPECT_TRUE(verdict.undecided);
    EXPECT_FALSE(verdict.verified);
    EXPECT_EQ(verdict.headline, "Sum 59994 not verified");
}

/// Holds `compute` after a mishap to `compute` as a reference kernel.
Verdict verdictAgainstItself(const Array& input,
                             const std::function<Array(const Reals& taken, const Reals& all)>& compute,
                             const Mishap& mishap) {
    const auto run = [&](const Array& values, const Mishap& change) {
        Reals taken = valuesIn(values);
        if (change) {
            change(taken);
        }
        return compute(taken, valuesIn(values));
    };
    const Plan plan = planTaking({input});
    const DeviceRuns runs{
        .kernelsAgain = [&](const Replacements& other) { return run(other.at(BufferIndex(0)), mishap); },
        .referenceAgain = [&](const Plan& other) { return run(other.buffers.front().initial.value(), {}); }};
    return judgeAgainstKernel({plan, run(input, {}), {.subject = "Result", .tolerance = 0.05}}, run(input, mishap),
                              plan, runs);
}

double meanOf(const Reals& values, const std::function<double(double)>& term = std::identity()) {
    return std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(), term) /
           static_cast<double>(values.size());
}

/// A statistic of halves, worked out in a wider type.
struct HostStatistic {
    Reals values;
    std::function<double(double)> term = std::identity();
    std::function<double(double)> ofMean = std::identity();

    [[nodiscard]] Verdict with(const Mishap& mishap) const {
        const auto compute = [this](const Reals& taken, const Reals&) {
            return arrayWith(Half, {ofMean(meanOf(taken, term))});
        };
        return verdictAgainstItself(arrayWith(Half, values), compute, mishap);
    }
};

TEST(Arrival, ASpreadOfNearlyEqualValuesIsVerified) {
    const auto variance = [](const Reals& taken, const Reals& all) {
        return arrayWith(Float, {meanOf(taken, [mean = meanOf(all)](double x) { return (x - mean) * (x - mean); })});
    };
    const Mishap rounding = [](Reals& values) { values[0] *= values[0] > 1000 ? 1.000001 : 1; };
    EXPECT_TRUE(verdictAgainstItself(arrayWith(Float, drawnFrom(1000.1, 1000.9, 200)), variance, rounding).verified);
}

TEST(Arrival, ALargerOutputHidesNoLossInAnother) {
    const auto moments = [](const Reals& taken, const Reals& all) {
        return arrayWith(Float, {meanOf(taken), meanOf(all, [](double x) { return x * x; }), 3e6});
    };
    const Array input = arrayWith(Float, drawnFrom(1, 900, 3000));
    EXPECT_TRUE(verdictAgainstItself(input, moments, {}).verified);
    EXPECT_TRUE(verdictAgainstItself(input, moments, losing(77)).isWrong());
}

TEST(Arrival, AnInputMayNotHideBelowTheResultsLastDigit) {
    const HostStatistic tiny{drawnFrom(0.01, 0.02, 5000)};
    EXPECT_TRUE(tiny.with({}).verified);
    EXPECT_TRUE(tiny.with([](Reals& values) { values[77] *= 2; }).isWrong());
    EXPECT_FALSE(tiny.with(losing(77)).verified);

    const HostStatistic shifted{.values = drawnFrom(0.01, 0.02, 300), .ofMean = [](double mean) { return mean + 1; }};
    EXPECT_FALSE(shifted.with(losing(77)).verified);
    EXPECT_FALSE(shifted.with({}).isWrong());
}

TEST(Arrival, StandInsThatTheReferenceIgnoresClearNothing) {
    const HostStatistic rootMeanSquare{drawnFrom(-2, 9, 5000), [](double x) { return x * x; },
                                       [](double mean) { return std::sqrt(mean); }};
    EXPECT_TRUE(rootMeanSquare.with({}).verified);
    EXPECT_TRUE(rootMeanSquare.with(losing(77)).isWrong());

    HostStatistic ofLargeValues{drawnFrom(1, 100, 400), [](double x) { return x > 90 ? x : 0; }};
    ofLargeValues.values[77] = 95;
    EXPECT_FALSE(ofLargeValues.with(losing(77)).verified);
}

TEST(Arrival, AMapsOperandMayNotVanishUnseen) {
    const Array large = arrayWith(Float, {1e9, 2e9});
    const Array small = arrayWith(Float, {1, 2});
    const auto verdictAdding = [&](double share) {
        const auto run = [&](const Array& first, const Array& second) {
            return changed(first, [&](std::size_t index, double x) { return x + share * second[index].toDouble(); });
        };
        const auto again = [&](const Replacements& other) {
            return run(other.at(BufferIndex(0)), other.at(BufferIndex(1)));
        };
        return judgeMapAndArrival({"add", large, small, {Float}, {Float}}, run(large, small),
                                  planTaking({large, small}), {BufferIndex(0), BufferIndex(1)},
                                  {.kernelsAgain = again});
    };
    EXPECT_TRUE(verdictAdding(1).verified);
    EXPECT_TRUE(verdictAdding(0).isWrong());
    EXPECT_TRUE(verdictAdding(2).isWrong());
}

} // namespace
} // namespace lanescope::spec
