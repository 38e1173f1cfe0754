#include "core/experiment/reference/file/file_reference.h"

#include "core/experiment/reference/arrival/stand_ins.h"
#include "core/experiment/reference/comparison.h"
#include "core/experiment/reference/file/expected_data.h"
#include "core/experiment/reference/file/rounding.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

/// The likeliest reason why a file has another length than the result.
std::string causeOfLength(const ShapedArray& file, const Plan& plan, const ArrayShape& own, std::size_t length) {
    const std::size_t given = file.values.size();
    if (plan.result.value().lengthFrom) {
        return fmt::format("The kernels counted {} values.", length);
    }
    const ArrayShape& shape = file.shape;
    const bool areGrids = own.isGrid() && shape.isGrid();
    if (areGrids && shape.cellCount() == own.cellCount()) {
        return fmt::format("A cell of the file has {} channels, and one of the result {}.", shape.channels,
                           own.channels);
    }
    if (shape.isGrid() && (given - shape.rows() == length || given - shape.columns() == length ||
                           (shape.rows() - 1) * (shape.columns() - 1) == length)) {
        return "The file has a row or a column too many. Perhaps it numbers or names the others.";
    }
    for (const Buffer& buffer : plan.buffers) {
        if (buffer.length == given && &buffer != &plan.buffers[plan.result->buffer] && !buffer.initial) {
            return fmt::format("{0} has that length: to compare it, name it as in --expect {0}=FILE.", buffer.name);
        }
    }
    return given == 0 ? "The file holds no numbers." : "The file was made for another input or other sizes.";
}

Verdict otherLength(const std::string& name, const ShapedArray& file, const Plan& plan, const Array& result,
                    const ArrayShape& own) {
    const auto sizeText = [](const ArrayShape& shape, std::size_t length) {
        return shape.isGrid() ? shape.toString() : std::to_string(length);
    };
    const std::string got = sizeText(own, result.size());
    const std::string wanted = sizeText(file.shape, file.values.size());
    return {.headline = fmt::format("{} {}, expected {}", own.isGrid() ? "Shape" : "Length", got, wanted),
            .remarks = {fmt::format("{} holds {} numbers, and {} holds {}. {}",
                                    plan.buffers[plan.result.value().buffer].name, got, name, wanted,
                                    causeOfLength(file, plan, own, result.size()))},
            .expected = converted(file.values, result.type())};
}

/// An image of fractions has white for 1. Whichever fits more of the result is meant.
double levelsPerUnit(const ExpectedData& expected, const Array& result) {
    std::size_t fractions = 0;
    std::size_t levels = 0;
    forEachValue(result, [&](std::size_t position, double value) {
        const double level = expected.data.values[position].toDouble();
        const bool isNearerAsFraction = std::abs(value * expected.white.value() - level) < std::abs(value - level);
        (isNearerAsFraction ? fractions : levels) += level > 1 ? 1 : 0;
    });
    return fractions > levels ? expected.white.value() : 1;
}

/// An image's level may have been rounded or cut off, and its ends stand for all that lies beyond them.
KeptValues keptByImage(const ExpectedData& expected, const Array& result) {
    const double scale = levelsPerUnit(expected, result);
    const double white = expected.white.value();
    return {.values = changed(expected.data.values, [&](std::size_t, double level) { return level / scale; }),
            .gap =
                [=](double got, double wanted) {
                    const double excess = std::clamp(got * scale, 0.0, white) - wanted * scale;
                    return std::max({excess - 1, -excess - 0.5, 0.0}) / scale;
                },
            .grain = [=](double) { return 0.5 / scale; },
            .precision = fmt::format("the image's {} levels", white + 1)};
}

KeptValues keptByFile(const ExpectedData& expected, const Array& result) {
    if (expected.white) {
        return keptByImage(expected, result);
    }
    constexpr int digitsOfFloat = 8;
    const bool isShort = expected.digits && *expected.digits < digitsOfFloat;
    return {.values = expected.data.values,
            .gap =
                [&expected](double got, double wanted) {
                    return std::max(std::abs(got - wanted) - expected.lostDigitsOf(wanted), 0.0);
                },
            .grain = [&expected](double wanted) { return expected.lostDigitsOf(wanted); },
            .precision = isShort ? fmt::format("the file's {} digits", *expected.digits) : "",
            .roundoff = expected.roundoff};
}

} // namespace

Verdict judgeByFile(const FileReference& reference, const Plan& plan, const Array& result, const DeviceRuns& runs) {
    const std::string name = reference.file.path.filename().string();
    const std::string& buffer = plan.buffers[plan.result.value().buffer].name;
    ExpectedData expected = loadExpected(reference.file, buffer, result.type(), result.size());
    const ArrayShape shape = expected.data.shape;
    const ArrayShape& own = runs.resultShape;
    if (expected.data.values.size() != result.size()) {
        return otherLength(name, expected.data, plan, result, own);
    }
    Verdict verdict;
    if (!isFloating(result.type())) {
        verdict = compare(result, expected.data.values, {.subject = "Result", .ordered = reference.ordered});
    } else if (reference.ordered) {
        verdict = judgeWithinRounding(keptByFile(expected, result), reference.tolerance, plan, result, runs);
    } else {
        DeviceRuns sorting = runs;
        sorting.kernelsAgain = [&](const Replacements& values) {
            const auto again = runs.kernelsAgain(values);
            return again ? std::optional(sorted(*again)) : again;
        };
        expected.data.values = sorted(expected.data.values);
        const Array inOrder = sorted(result);
        verdict = judgeWithinRounding(keptByFile(expected, inOrder), reference.tolerance, plan, inOrder, sorting);
        verdict.firstWrong.reset();
        verdict.wrong = {};
        verdict.remarks.insert(verdict.remarks.begin(), "Both were sorted before they were compared.");
    }
    if (own.isGrid() && shape.isGrid() && own.columns() * own.channels != shape.columns() * shape.channels) {
        verdict.remarks.push_back(fmt::format("{} is {}, and {} is {}. They were compared number by number.", buffer,
                                              own.toString(), name, shape.toString()));
    }
    return verdict;
}

} // namespace lanescope::spec
