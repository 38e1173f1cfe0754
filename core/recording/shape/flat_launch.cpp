#include "core/recording/shape/flat_launch.h"

#include <algorithm>
#include <span>

namespace lanescope {
namespace {

/// Coordinates are worked out first.
constexpr std::size_t stepsLookedAt = 24;

/// What one assignment gave each work-item, by its global id.
using Assigned = std::map<std::size_t, std::size_t>;

/// Those of whole numbers that are no data, and that one of some operations made.
std::map<SiteId, Assigned> assignmentsBy(std::string_view operations, const Trace& trace, const ProgramMap& program,
                                         const NdRange& range) {
    std::map<SiteId, Assigned> assignments;
    for (const Step& step : std::span(trace.steps).first(std::min(trace.steps.size(), stepsLookedAt))) {
        for (const Event& event : trace.eventsOf(step)) {
            const Site& site = program.sites[event.site];
            if (site.kind == SiteKind::Assign && !event.carriesData && site.operation.size() == 1 &&
                operations.find(site.operation) != std::string_view::npos && !isFloating(site.type.scalar) &&
                site.type.lanes == 1) {
                const double number = Scalar::fromBytes(site.type.scalar, trace.valueOf(event, site).data()).toDouble();
                assignments[event.site].emplace(range.offset[0] + event.group.value * range.local[0] + event.item.value,
                                                static_cast<std::size_t>(std::clamp<double>(number, 0, maxElements)));
            }
        }
    }
    return assignments;
}

std::optional<std::size_t> rowLengthFrom(const Assigned& rows, const Assigned& columns) {
    const auto [lastId, lastRow] = *rows.rbegin();
    const auto lastColumn = columns.find(lastId);
    if (lastColumn == columns.end() || lastColumn->second > lastId || rows.size() < 2) {
        return std::nullopt;
    }
    const std::size_t length = lastRow == 0 ? 0 : (lastId - lastColumn->second) / lastRow;
    const bool holds = std::ranges::all_of(rows, [&](const auto& row) {
        const auto column = columns.find(row.first);
        return column != columns.end() && row.second * length + column->second == row.first &&
               (length == 0 || column->second < length);
    });
    return holds && length != 1 ? std::optional(length) : std::nullopt;
}

} // namespace

std::optional<std::size_t> rowLengthOfIds(const Trace& trace, const ProgramMap& program, const NdRange& range) {
    const auto quotients =
        range.dimensions == 1 ? assignmentsBy("/", trace, program, range) : std::map<SiteId, Assigned>();
    if (quotients.empty()) {
        return std::nullopt;
    }
    for (const auto& [columnSite, columns] : assignmentsBy("%-", trace, program, range)) {
        for (const auto& [rowSite, rows] : quotients) {
            if (const std::optional<std::size_t> length = rowLengthFrom(rows, columns)) {
                return length;
            }
        }
    }
    return std::nullopt;
}

} // namespace lanescope
