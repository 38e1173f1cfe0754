#include "core/analysis/contributions.h"

#include "core/recording/access.h"

#include <algorithm>

namespace lanescope {
namespace {

void addUpToTwo(std::uint8_t& count, unsigned more) {
    count = static_cast<std::uint8_t>(std::min(count + more, 2U));
}

/// Whether a site may list a source that does not end up in its value just once.
bool blursCounts(const Site& site) {
    return site.type.lanes > 1 || site.operation.find('-') != std::string::npos ||
           site.operation.find("select") != std::string::npos || site.atomic == AtomicOperation::CompareExchange;
}

} // namespace

Contributions::Contributions(const FlowGraph& graph, BufferIndex input, const Origins& outputs)
    : m_graph(graph), m_input(input), m_ancestors(graph.ancestorsOf(outputs.events)),
      m_times(graph.recording().plan.buffers[input].length), m_considered(m_times.size()),
      m_consideredEvents(graph.eventCount()) {
    count(outputs);
    std::transform(m_times.begin(), m_times.end(), m_considered.begin(), [](std::uint8_t times) { return times != 0; });
    consider(outputs.events);
    considerComparisons();
}

void Contributions::count(const Origins& outputs) {
    std::vector<std::uint8_t> times(m_graph.eventCount());
    const auto passOn = [&](const Origins& origins, unsigned uses) {
        for (const EventPlace source : origins.events) {
            addUpToTwo(times[m_graph.numberOf(source)], uses);
        }
        for (const BufferCell& cell : origins.uploaded) {
            if (cell.buffer == m_input) {
                addUpToTwo(m_times[cell.index], uses);
            }
        }
    };
    passOn(outputs, 1);
    for (auto place = m_ancestors.rbegin(); place != m_ancestors.rend(); ++place) {
        passOn(m_graph.originsOf(*place), times[m_graph.numberOf(*place)]);
        if (m_graph.eventAt(*place).carriesData && blursCounts(m_graph.siteAt(*place))) {
            m_exact = false;
        }
    }
}

void Contributions::consider(std::vector<EventPlace> events) {
    while (!events.empty()) {
        const EventPlace place = events.back();
        events.pop_back();
        if (m_consideredEvents[m_graph.numberOf(place)]) {
            continue;
        }
        m_consideredEvents[m_graph.numberOf(place)] = true;
        const Origins origins = m_graph.originsOf(place);
        events.insert(events.end(), origins.events.begin(), origins.events.end());
        for (const EventIndex chooser : m_graph.traceOf(place.pass).addressSourcesOf(m_graph.eventAt(place))) {
            events.push_back({place.pass, chooser});
        }
        for (const BufferCell& cell : origins.uploaded) {
            if (cell.buffer == m_input) {
                m_considered[cell.index] = true;
            }
        }
    }
}

bool Contributions::isCopyOfConsidered(EventPlace place) const {
    constexpr int longestChainOfCopies = 8;
    for (int copies = 0; copies < longestChainOfCopies; ++copies) {
        if (m_consideredEvents[m_graph.numberOf(place)]) {
            return true;
        }
        const Origins origins = m_graph.originsOf(place);
        if (origins.uploaded.size() == 1 && origins.uploaded.front().buffer == m_input) {
            return m_considered[origins.uploaded.front().index];
        }
        if (origins.events.size() != 1) {
            break;
        }
        place = origins.events.front();
    }
    return false;
}

/// In `if (x < least) least = x`, an x that loses leaves no trace in the value, yet it was not dropped.
void Contributions::considerComparisons() {
    std::vector<EventPlace> comparisons;
    m_graph.forEachEvent([&](EventPlace place) {
        if (m_graph.siteAt(place).kind == SiteKind::Condition && m_graph.eventAt(place).carriesData) {
            comparisons.push_back(place);
        }
    });
    for (auto comparison = comparisons.rbegin(); comparison != comparisons.rend(); ++comparison) {
        const std::vector<EventPlace> sides = m_graph.originsOf(*comparison).events;
        if (std::any_of(sides.begin(), sides.end(), [&](EventPlace side) { return isCopyOfConsidered(side); })) {
            consider(sides);
        }
    }
}

std::optional<EventPlace> Contributions::whereDoubled(std::size_t input) const {
    std::vector<std::uint8_t> times(m_graph.eventCount());
    for (const EventPlace place : m_ancestors) {
        const Origins origins = m_graph.originsOf(place);
        std::uint8_t& held = times[m_graph.numberOf(place)];
        for (const EventPlace source : origins.events) {
            addUpToTwo(held, times[m_graph.numberOf(source)]);
        }
        for (const BufferCell& cell : origins.uploaded) {
            addUpToTwo(held, cell.buffer == m_input && cell.index == input ? 1 : 0);
        }
        if (held > 1) {
            return place;
        }
    }
    return std::nullopt;
}

} // namespace lanescope
