#include "core/experiment/reference/arrival/kernel_arrival.h"

#include "core/experiment/reference/arrival/kernel_reruns.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace lanescope::spec {
namespace {

bool isUniform(const Array& values) {
    const std::size_t size = sizeOf(values.type());
    return values.empty() ||
           std::ranges::equal(values.bytes().subspan(size), values.bytes().first(values.bytes().size() - size));
}

/// The floating-point data or, without any, the input. Other integers may be indices, and a filled buffer an identity.
std::set<BufferIndex> dataOf(const Plan& plan, const std::set<BufferIndex>& taken) {
    const auto thoseThat = [&](const auto& test) {
        std::set<BufferIndex> found;
        std::ranges::copy_if(taken, std::inserter(found, found.end()), [&](BufferIndex index) {
            const Buffer& buffer = plan.buffers[index];
            return buffer.initial && !buffer.initial->empty() && test(buffer, index);
        });
        return found;
    };
    const auto varied = thoseThat([](const Buffer& buffer, BufferIndex) {
        return isFloating(buffer.type) && (buffer.isInput || !isUniform(*buffer.initial));
    });
    return !varied.empty() ? varied : thoseThat([&](const Buffer& buffer, BufferIndex index) {
        return buffer.isInput || (isFloating(buffer.type) && index != plan.result.value().buffer &&
                                  magnitudesOf(*buffer.initial).most > 0);
    });
}

VariedData variedDataOf(const KernelReference& reference, const std::set<BufferIndex>& buffers) {
    const auto& all = reference.plan.buffers;
    VariedData data{{buffers.begin(), buffers.end()}};
    std::ranges::stable_sort(data.buffers, std::greater<>(), [&](BufferIndex buffer) { return all[buffer].length; });
    const Array& values = all[data.buffers.front()].initial.value();
    const auto length = static_cast<double>(values.size());
    // A result that is many times a typical input took many of them. It stops growing where the additions stall.
    double growth = 0;
    const double mean = magnitudesOf(values).mean;
    forEachValue(reference.expected, [&](std::size_t, double value) {
        growth = std::isfinite(value) ? std::fmax(growth, std::abs(value) / mean) : length;
    });
    const bool mayHaveStalled = 4 * growth >= exactLimit(reference.expected.type());
    data.fanIn = std::max(std::ceil(length / static_cast<double>(reference.expected.size())),
                          mayHaveStalled ? length : std::min(growth, length));
    return data;
}

/// Even the smallest term would have moved the largest sum.
bool sumsShowEveryTerm(const KernelReference& reference, const VariedData& data) {
    double spread = 4 * data.fanIn * roundoff(reference.expected.type());
    for (const BufferIndex buffer : data.buffers) {
        const Magnitudes magnitudes = magnitudesOf(reference.plan.buffers[buffer].initial.value());
        spread *= magnitudes.most > 0 ? magnitudes.most / magnitudes.least : 1;
    }
    bool isFinite = true;
    forEachValue(reference.expected, [&](std::size_t, double value) { isFinite = isFinite && std::isfinite(value); });
    return spread < 1 && isFinite && magnitudesOf(reference.expected).most > 0;
}

/// Our own tolerance is relative to each value, which is too strict where terms cancel or are more than it guessed.
/// Rounding is really relative to the terms, whose magnitudes the reference can add up itself.
bool anotherOrderCouldGive(const Array& result, const KernelReference& reference, const VariedData& data,
                           const KernelReruns& reruns) {
    const Array& values = reference.plan.buffers[data.buffers.front()].initial.value();
    const double unit = roundoff(result.type());
    const double relative = 2 * unit * std::max(data.fanIn, std::sqrt(static_cast<double>(values.size())));
    const double floor = 16 * unit * std::max(magnitudesOf(values).most, magnitudesOf(reference.expected).most);
    const Array expected = reference.comparison.ordered ? reference.expected : sorted(reference.expected);
    const Array magnitudes = requireLength(reruns.referenceWith([](const Array& each) {
        return changed(each, [](std::size_t, double value) { return std::abs(value); });
    }),
                                           result.size());
    bool could = true;
    forEachValue(reference.comparison.ordered ? result : sorted(result), [&](std::size_t position, double got) {
        const double wanted = expected[position].toDouble();
        const double scale = std::max(std::abs(wanted), std::abs(magnitudes[position].toDouble()));
        const bool isSame = got == wanted || (std::isnan(got) && std::isnan(wanted));
        could = could && (isSame || (std::isfinite(got - wanted) ? std::abs(got - wanted) <= relative * scale + floor
                                                                 : relative >= 1 && !std::isnan(got - wanted)));
    });
    return could;
}

/// Gives nothing if the result is wrong after all.
std::optional<Verdict> excusedByOrder(const Array& result, const KernelReference& reference, const VariedData& data,
                                      const KernelReruns& reruns) {
    try {
        if (!anotherOrderCouldGive(result, reference, data, reruns)) {
            return std::nullopt;
        }
    } catch (const CannotTell&) {
        return std::nullopt;
    }
    Verdict verdict{.verified = true,
                    .headline = reference.comparison.subject + " verified",
                    .remarks = {"The result differs from the reference's, but by no more than another order of the "
                                "operations can explain."},
                    .expected = reference.expected};
    confirmArrival(verdict, reruns.inquiry(false, true));
    const bool boundSaysNothing = 2 * data.fanIn >= exactLimit(result.type());
    return verdict.verified || (verdict.undecided && boundSaysNothing) ? std::optional(verdict) : std::nullopt;
}

bool isIdenticalTo(const KernelReference& reference, const Array& result) {
    return compare(result, reference.expected, {.ordered = reference.comparison.ordered}).verified;
}

/// `verdict` is that of the plain comparison.
Verdict judgedByReruns(Verdict verdict, const KernelReference& reference, const Array& result,
                       const std::set<BufferIndex>& varied, const DeviceRuns& runs) {
    const VariedData data = variedDataOf(reference, varied);
    const KernelReruns reruns(reference, data, runs);
    if (!verdict.verified) {
        return reference.isToleranceGiven ? verdict : excusedByOrder(result, reference, data, reruns).value_or(verdict);
    }
    if (const bool isIdentical = isIdenticalTo(reference, result);
        !isIdentical || !sumsShowEveryTerm(reference, data)) {
        confirmArrival(verdict, reruns.inquiry(isIdentical, false));
    }
    return verdict;
}

/// Whether the result changes once those of `buffers` that are not `shared` hold zeros.
bool dependsOnMoreThan(const std::set<BufferIndex>& shared, const std::set<BufferIndex>& buffers, const Plan& plan,
                       const Array& result, const DeviceRuns& runs) {
    Replacements zeros;
    for (const BufferIndex index : buffers) {
        if (const Buffer& buffer = plan.buffers[index]; !shared.contains(index)) {
            zeros[index] = Array::filled({buffer.type}, buffer.length);
        }
    }
    return !zeros.empty() && runs.kernelsAgain(zeros) != result;
}

} // namespace

Verdict judgeAgainstKernel(const KernelReference& reference, const Array& result, const Plan& plan,
                           const DeviceRuns& runs) {
    Verdict verdict = compare(result, reference.expected, reference.comparison);
    if (!isFloating(result.type()) || result.empty() || result.size() != reference.expected.size()) {
        return verdict;
    }
    KernelReference alike = reference;
    alike.expected = verdict.expected;
    const std::set<BufferIndex> buffers = dataOf(plan, buffersTakenBy(plan));
    if (buffers.empty()) {
        return verdict;
    }
    const std::set<BufferIndex> shared = dataOf(reference.plan, buffersTakenBy(reference.plan));
    if (!shared.empty() && std::ranges::includes(buffers, shared)) {
        Verdict judged = judgedByReruns(verdict, alike, result, shared, runs);
        // Further data may be derived from what was varied, and a rerun that disagrees then proves nothing.
        if (judged.verified || !dependsOnMoreThan(shared, buffers, plan, result, runs)) {
            return judged;
        }
    }
    if (verdict.verified && !isIdenticalTo(alike, result)) {
        leaveUndecided(verdict, "the reference kernel reads other data than the kernels do, so the two cannot be "
                                "tried on values that would show it");
    }
    return verdict;
}

} // namespace lanescope::spec
