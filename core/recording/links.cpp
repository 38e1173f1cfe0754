#include "core/recording/links.h"

#include "core/recording/event_reader.h"

#include <algorithm>
#include <limits>

namespace lanescope {
namespace {

/// For each site or variable, one more than each work-item's latest event. Rows are made when first written.
template <class Key>
class LatestEvents {
public:
    LatestEvents(std::size_t keys, std::size_t items) : m_rows(keys), m_items(items) {}

    [[nodiscard]] std::uint32_t after(Key key, std::size_t item) const {
        return m_rows[key].empty() ? 0 : m_rows[key][item];
    }

    void set(Key key, std::size_t item, EventIndex event) {
        m_rows[key].resize(m_items);
        m_rows[key][item] = event.value + 1;
    }

private:
    Table<Key, std::vector<std::uint32_t>> m_rows;
    std::size_t m_items;
};

std::uint16_t linkCount(std::size_t links) {
    return static_cast<std::uint16_t>(std::min<std::size_t>(links, std::numeric_limits<std::uint16_t>::max()));
}

class Linker {
public:
    Linker(const ProgramMap& program, AlignedTrace& aligned, std::span<const Sighting> sightings)
        : m_program(program), m_trace(aligned.trace), m_contexts(aligned.contexts), m_sightings(sightings),
          m_atSite(program.sites.size(), m_trace.groups.size() * m_trace.groupSize),
          m_ofVariable(program.objects.size(), m_trace.groups.size() * m_trace.groupSize) {}

    void run() {
        for (EventIndex first; first < m_trace.events.endKey();) {
            const Site& site = m_program.sites[m_trace.events[first].site];
            EventIndex end(first.value + 1);
            if (site.kind == SiteKind::Collective) {
                end = endOfScope(m_trace, site, first);
                linkCollective(site, first, end);
            } else {
                linkEvent(site, first);
            }
            for (; first < end; ++first) {
                finish(site, first);
            }
        }
    }

private:
    [[nodiscard]] std::size_t itemOf(EventIndex event) const {
        return std::size_t{m_contexts[event].slot} * m_trace.groupSize + m_trace.events[event].item.value;
    }

    void addSource(const Source& source, EventIndex consumer) {
        const std::size_t item = itemOf(consumer);
        const auto* site = std::get_if<SiteId>(&source);
        const std::uint32_t after =
            site != nullptr ? m_atSite.after(*site, item) : m_ofVariable.after(std::get<ObjectId>(source), item);
        if (after > (site != nullptr ? m_atSite.after(m_trace.events[consumer].site, item) : 0)) {
            m_trace.links.emplace_back(after - 1);
        }
    }

    void addSources(const std::vector<Source>& sources, EventIndex consumer) {
        for (const Source& source : sources) {
            addSource(source, consumer);
        }
    }

    void linkEvent(const Site& site, EventIndex index) {
        Event& event = m_trace.events[index];
        event.firstLink = static_cast<std::uint32_t>(m_trace.links.size());
        if (site.kind == SiteKind::Read) {
            addSource(site.variable, index);
        } else {
            addSources(site.valueSources, index);
        }
        for (; !m_sightings.empty() && m_sightings.front().reader == index; m_sightings = m_sightings.subspan(1)) {
            m_trace.links.push_back(m_sightings.front().writer);
        }
        event.valueLinks = linkCount(m_trace.links.size() - event.firstLink);
        m_trace.links.resize(std::size_t{event.firstLink} + event.valueLinks);

        addSources(site.addressSources, index);
        event.addressLinks = linkCount(m_trace.links.size() - event.firstLink - event.valueLinks);
        if (site.kind == SiteKind::Read && event.valueLinks != 0) {
            event.firstValueByte = m_trace.events[m_trace.links[event.firstLink]].firstValueByte;
        }
    }

    /// The work-items of a scope share one list of sources, and each takes its stretch of it.
    void linkCollective(const Site& site, EventIndex first, EventIndex end) {
        const std::uint32_t width = scopeWidth(m_trace, site);
        std::vector<std::size_t> starts(width + 1);
        EventIndex next = first;
        for (std::uint32_t lane = 0; lane <= width; ++lane) {
            starts[lane] = m_trace.links.size();
            if (next < end && m_trace.events[next].item.value % width == lane) {
                addSources(site.valueSources, next);
                ++next;
            }
        }
        for (EventIndex index = first; index < end; ++index) {
            Event& event = m_trace.events[index];
            const std::uint32_t own = event.item.value % width;
            const std::uint32_t asked = std::min(m_contexts[index].askedLane, width);
            const std::uint32_t firstLane = site.exchange == Exchange::OneLane ? asked : 0;
            const std::uint32_t endLane = site.exchange == Exchange::All         ? width
                                          : site.exchange == Exchange::UpToOwn   ? own + 1
                                          : site.exchange == Exchange::BeforeOwn ? own
                                                                                 : std::min(asked + 1, width);
            event.firstLink = static_cast<std::uint32_t>(starts[firstLane]);
            event.valueLinks = linkCount(starts[endLane] - starts[firstLane]);
        }
    }

    void finish(const Site& site, EventIndex index) {
        Event& event = m_trace.events[index];
        const auto sources = m_trace.valueSourcesOf(event);
        const bool shared = isAccess(site.kind) &&
                            (event.fault == Fault::Wild || m_program.objects[event.object].space != Space::Private);
        event.carriesData = shared || std::any_of(sources.begin(), sources.end(), [&](EventIndex source) {
                                return m_trace.events[source].carriesData;
                            });
        m_atSite.set(event.site, itemOf(index), index);
        if (site.kind == SiteKind::Assign) {
            m_ofVariable.set(site.variable, itemOf(index), index);
        }

        Step& step = m_trace.steps[event.step];
        if (site.kind == SiteKind::Barrier) {
            step.kind = Step::Kind::Barrier;
        } else if (step.kind == Step::Kind::Control && isWorthShowing(site, event)) {
            step.kind = Step::Kind::Data;
        }
    }

    static bool isWorthShowing(const Site& site, const Event& event) {
        switch (site.kind) {
        case SiteKind::Load:
        case SiteKind::Store:
        case SiteKind::Atomic:
        case SiteKind::Assign:
            return event.carriesData || event.fault != Fault::None;
        case SiteKind::Collective:
        case SiteKind::Operation:
        case SiteKind::BadIndex:
        case SiteKind::ImageMisuse:
        case SiteKind::DivisionByZero:
        case SiteKind::DivisionOverflow:
        case SiteKind::MissingReturn:
        case SiteKind::FailedAssertion:
        case SiteKind::Runaway:
            return true;
        default:
            return false;
        }
    }

    const ProgramMap& m_program;
    Trace& m_trace;
    const Table<EventIndex, EventContext>& m_contexts;
    std::span<const Sighting> m_sightings;
    LatestEvents<SiteId> m_atSite;
    LatestEvents<ObjectId> m_ofVariable;
};

} // namespace

void linkEvents(const ProgramMap& program, AlignedTrace& aligned, std::span<const Sighting> sightings) {
    Linker(program, aligned, sightings).run();
}

} // namespace lanescope
