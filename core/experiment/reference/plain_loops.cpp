#include "core/experiment/reference/plain_loops.h"

#include "core/data/element.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <numeric>

namespace lanescope::spec {
namespace {

/// `loop` writes to `output`, which nothing reads.
double medianTimeOf(const void* output, const std::function<void()>& loop) {
    using Clock = std::chrono::steady_clock;
    constexpr std::size_t mostRuns = 15;
    const auto deadline = Clock::now() + std::chrono::milliseconds(50);
    std::vector<double> times;
    while (times.empty() || (times.size() < mostRuns && Clock::now() < deadline)) {
        const auto start = Clock::now();
        loop();
        asm volatile("" : : "r"(output) : "memory");
        times.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());
    }
    std::ranges::sort(times);
    return times[(times.size() - 1) / 2];
}

/// Integers wrap around, as they do on the device.
template <class Element>
using Wrapping = std::conditional_t<isFloatingElement<Element>, Element, std::uint64_t>;

template <class Element, class Visitor>
double visitOperation(Operation operation, const Visitor& visitor) {
    const auto wrapping = [&](auto function) {
        return visitor([function](Element first, Element second) {
            return static_cast<Element>(
                function(static_cast<Wrapping<Element>>(+first), static_cast<Wrapping<Element>>(+second)));
        });
    };
    if (operation == Operation::Min) {
        return visitor([](Element first, Element second) { return std::min(first, second); });
    }
    if (operation == Operation::Max) {
        return visitor([](Element first, Element second) { return std::max(first, second); });
    }
    if constexpr (!isFloatingElement<Element>) {
        if (operation == Operation::And) {
            return wrapping(std::bit_and());
        }
        if (operation == Operation::Or) {
            return wrapping(std::bit_or());
        }
        if (operation == Operation::Xor) {
            return wrapping(std::bit_xor());
        }
    }
    return operation == Operation::Sum ? wrapping(std::plus()) : wrapping(std::multiplies());
}

} // namespace

double timeFold(const Fold& fold) {
    return visitType(fold.input.type(), [&]<class Element>(Element) {
        const auto input = fold.input.as<Element>();
        const auto identity = toElement<Element>(fold.combine.identity(fold.input.type()));
        const bool reduces = fold.kind == Aggregation::Kind::Reduction;
        std::vector<Element> output(reduces ? 1 : input.size());
        return visitOperation<Element>(fold.combine.operation, [&](auto combine) {
            return medianTimeOf(output.data(), [&] {
                if (reduces) {
                    output.front() = std::accumulate(input.begin(), input.end(), identity, combine);
                } else {
                    std::exclusive_scan(input.begin(), input.end(), output.begin(), identity, combine);
                }
            });
        });
    });
}

double timeSelection(const Array& values, const Array& flags) {
    return visitType(values.type(), [&]<class Element>(Element) {
        std::vector<Element> output(values.size());
        return medianTimeOf(output.data(), [&] {
            Element* next = output.data();
            const auto* kept = flags.as<std::uint8_t>().data();
            for (const Element value : values.as<Element>()) {
                *next = value;
                next += *kept++ != 0 ? 1 : 0;
            }
        });
    });
}

double timeHistogram(const Array& values, std::size_t bins) {
    std::vector<std::uint32_t> counts(std::min(bins, maxElements));
    return visitType(values.type(), [&]<class Element>(Element) {
        return medianTimeOf(counts.data(), [&] {
            for (const Element value : values.as<Element>()) {
                if (const auto bin = static_cast<std::size_t>(+value); bin < counts.size()) {
                    ++counts[bin];
                }
            }
        });
    });
}

} // namespace lanescope::spec
