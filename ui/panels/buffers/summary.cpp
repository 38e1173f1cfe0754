#include "ui/panels/buffers/summary.h"

#include "core/data/element.h"

#include <algorithm>
#include <cmath>

namespace lanescope {
namespace {

double shareBetween(double value, double low, double high) {
    // Halved, so that the widest range of doubles does not overflow.
    const double span = high / 2 - low / 2;
    return span > 0 ? (value / 2 - low / 2) / span : 0;
}

template <class Element, class Visitor>
void forEachCountedValue(const BufferState& state, Visitor visitor) {
    const std::span<const Element> values = state.values.as<Element>();
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (state.isWritten(index) &&
            (!isFloatingElement<Element> || std::isfinite(static_cast<double>(values[index])))) {
            visitor(values[index]);
        }
    }
}

template <class Element>
Summary summarizeValues(const BufferState& state) {
    auto low = toElement<Element>(Scalar::highest(scalarTypeOf<Element>));
    auto high = toElement<Element>(Scalar::lowest(scalarTypeOf<Element>));
    forEachCountedValue<Element>(state, [&](Element value) {
        low = std::min(low, value);
        high = std::max(high, value);
    });
    Summary summary;
    if (low > high) {
        return summary;
    }
    summary.range.emplace(toScalar(low), toScalar(high));
    // More bins than there are integers in the range would leave gaps.
    constexpr double mostBins = 12;
    const double integers = static_cast<double>(high) - static_cast<double>(low) + 1;
    const auto bins = static_cast<std::size_t>(isFloatingElement<Element> ? mostBins : std::min(mostBins, integers));
    summary.histogram.resize(bins);
    forEachCountedValue<Element>(state, [&](Element value) {
        const double share =
            shareBetween(static_cast<double>(value), static_cast<double>(low), static_cast<double>(high));
        ++summary.histogram[std::min(bins - 1, static_cast<std::size_t>(share * static_cast<double>(bins)))];
    });
    return summary;
}

} // namespace

double Summary::shareOf(double value) const {
    return range && std::isfinite(value) ? shareBetween(value, range->first.toDouble(), range->second.toDouble()) : 0;
}

Summary summarize(const BufferRow& row) {
    Summary summary = visitType(row.state.values.type(),
                                [&row]<class Element>(Element) { return summarizeValues<Element>(row.state); });
    const std::size_t size = row.state.values.size();
    constexpr std::size_t mostBlocksAcross = 128;
    const std::size_t side = std::max(row.shape.columns(), row.shape.rows()) / mostBlocksAcross + 1;
    const bool marksSpots = row.isWrong && row.shape.isGrid();
    const std::size_t blocksAcross = row.shape.columns() / side + 1;
    std::vector<bool> isMarked(marksSpots ? blocksAcross * (row.shape.rows() * row.shape.slices() / side + 1) : 0);
    for (std::size_t index = row.firstDifferenceIn(0, size); index < size;
         index = row.firstDifferenceIn(index + 1, size)) {
        ++summary.differences;
        if (marksSpots) {
            const std::size_t cell = index / row.shape.channels;
            const std::size_t columns = row.shape.columns();
            auto marked = isMarked[cell / columns / side * blocksAcross + cell % columns / side];
            if (!marked) {
                summary.wrongSpots.push_back(index);
            }
            marked = true;
        }
    }
    return summary;
}

} // namespace lanescope
