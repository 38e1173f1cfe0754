#include "core/recording/access.h"
#include "core/recording/binding.h"
#include "core/recording/file/validation.h"

#include <algorithm>
#include <limits>
#include <set>

namespace lanescope {
namespace {

/// Of loops, and of the parts of an expression. The picture follows both by recursion.
constexpr std::size_t deepestNesting = 1024;
constexpr std::size_t mostPartsOfExpression = std::size_t{1} << 20;
/// Well above the private memory that a launch may take.
constexpr std::size_t largestVariable = std::size_t{1} << 20;

/// The expression that ends in an event, down to the memory and variables that it reads.
struct ExpressionSize {
    std::uint32_t depth = 1;
    std::uint32_t parts = 1;
};

class TraceValidator {
public:
    TraceValidator(const Recording& recording, PassIndex pass)
        : m_program(*recording.program), m_trace(*recording.passes[pass].trace),
          m_range(recording.plan.passes[pass].range),
          m_bindings(bindObjects(m_program, recording.plan.passes[pass], recording.plan.buffers)) {}

    void run() const {
        validateGroups();
        requireConsistent(std::ranges::all_of(m_trace.links, [&](auto link) { return link < m_trace.events.endKey(); }),
                          "a link");
        EventIndex next;
        for (StepIndex step; step < m_trace.steps.endKey(); ++step) {
            validateStep(m_trace.steps[step], next);
            for (; next < m_trace.steps[step].endEvent; ++next) {
                validateEvent(m_trace.events[next], step);
            }
        }
        requireConsistent(next == m_trace.events.endKey(), "the list of events");
        validateLinks();
        validateVariables();
        requireConsistent(m_trace.histories.size() == m_program.objects.size() ||
                              (m_trace.histories.empty() && m_trace.groups.empty()),
                          "the list of histories");
        for (const auto& history : m_trace.histories) {
            validateHistory(history);
        }
    }

private:
    void validateGroups() const {
        const auto& groups = m_trace.groups;
        requireConsistent(std::ranges::adjacent_find(groups, std::greater_equal()) == groups.end(),
                          "the list of groups");
        requireConsistent(groups.empty() || groups.back().value < m_range.groupCount(), "the list of groups");
        requireConsistent(m_trace.groupSize == m_range.groupSize() || (groups.empty() && m_trace.groupSize == 0),
                          "a group size");
        requireConsistent(groups.size() * m_trace.groupSize <= largestRecordedGroup, "the list of groups");
        requireConsistent(m_trace.subGroupWidth <= std::numeric_limits<std::uint16_t>::max(), "a sub-group width");
    }

    void validateStep(const Step& step, EventIndex first) const {
        const auto isSite = [&](SiteId site) { return site < m_program.sites.endKey(); };
        const auto isLoop = [&](const auto& iteration) { return iteration.first < m_program.loops.endKey(); };
        requireConsistent(
            step.firstEvent == first && first < step.endEvent && step.endEvent <= m_trace.events.endKey() &&
                step.statement < m_program.statements.endKey() && step.iterations.size() <= deepestNesting &&
                std::ranges::all_of(step.calls, isSite) && std::ranges::all_of(step.iterations, isLoop),
            "a step");
    }

    void validateEvent(const Event& event, StepIndex step) const {
        requireConsistent(event.step == step && event.site < m_program.sites.endKey() && m_trace.slotOf(event.group) &&
                              event.item.value < m_trace.groupSize,
                          "an event");
        const Site& site = m_program.sites[event.site];
        const std::uint64_t values = site.kind == SiteKind::Atomic ? 2 : 1;
        requireConsistent(liesWithin(event.firstValueByte, values * site.type.bytes, m_trace.valueBytes.size()),
                          "an event's value");
        requireConsistent(liesWithin(event.firstLink, event.valueLinks + event.addressLinks, m_trace.links.size()),
                          "an event's links");
        requireConsistent(hasItsObject(event, site), "an event's address");
    }

    [[nodiscard]] const Site& siteOf(EventIndex event) const { return m_program.sites[m_trace.events[event].site]; }

    /// Links lead backwards, but for those to the write that a read saw: in a race, that may stand later.
    void validateLinks() const {
        Table<EventIndex, ExpressionSize> sizes(m_trace.events.size());
        for (EventIndex index; index < sizes.endKey(); ++index) {
            const Site& site = siteOf(index);
            ExpressionSize size;
            const auto add = [&](EventIndex source) {
                requireConsistent(source < index, "a link");
                size.depth = std::max(size.depth, sizes[source].depth + 1);
                // The picture follows one lane of a collective.
                size.parts = site.kind == SiteKind::Collective ? std::max(size.parts, sizes[source].parts + 1)
                                                               : size.parts + sizes[source].parts;
                requireConsistent(size.depth <= deepestNesting && size.parts <= mostPartsOfExpression, "an expression");
            };
            std::ranges::for_each(m_trace.addressSourcesOf(m_trace.events[index]), add);
            const ExpressionSize address = size;
            for (const EventIndex source : m_trace.valueSourcesOf(m_trace.events[index])) {
                if (!readsMemory(site) || !writesMemory(siteOf(source))) {
                    add(source);
                }
            }
            if (site.kind != SiteKind::Assign && site.kind != SiteKind::Store) {
                sizes[index] = isAccess(site.kind) ? address : size;
            }
        }
    }

    /// A function that ran had room for its variables, and the window reads each of them whole at every step.
    void validateVariables() const {
        std::set<std::string_view> functions;
        for (const Step& step : m_trace.steps) {
            functions.insert(m_program.statements[step.statement].function);
        }
        for (const Object& object : m_program.objects) {
            requireConsistent(object.space != Space::Private || object.element.bytes <= largestVariable ||
                                  !functions.contains(object.function),
                              "a variable");
        }
    }

    [[nodiscard]] bool hasItsObject(const Event& event, const Site& site) const {
        if (isAccess(site.kind)) {
            if (event.fault == Fault::Wild) {
                return event.object == ObjectId();
            }
            if (event.object >= m_bindings.endKey()) {
                return false;
            }
            // A faulty offset may be far out, but must leave room to add a size to it.
            constexpr std::int64_t farthest = std::int64_t{1} << 62;
            return event.fault == Fault::None
                       ? liesWithin(event.offset, site.type.bytes, m_bindings[event.object].bytes)
                       : event.offset > -farthest && event.offset < farthest;
        }
        if (event.fault != Fault::None || (event.offset != 0 && site.kind != SiteKind::BadIndex)) {
            return false;
        }
        return site.kind == SiteKind::Declare
                   ? event.object < m_bindings.endKey()
                   : event.object == site.variable || (event.object == ObjectId() && site.kind != SiteKind::Assign);
    }

    void validateHistory(const ObjectHistory& history) const {
        const auto isWrite = [&](const CellWrite& write) {
            if (write.step >= m_trace.steps.endKey() || write.event >= m_trace.events.endKey()) {
                return false;
            }
            const Site& site = siteOf(write.event);
            return writesMemory(site) || site.kind == SiteKind::Assign;
        };
        const auto orderOf = [](const CellWrite& write) { return std::pair(write.cell, write.step); };
        requireConsistent(history.cellBytes > 0 && std::ranges::all_of(history.writes, isWrite) &&
                              std::ranges::is_sorted(history.writes, {}, orderOf),
                          "a history");
    }

    const ProgramMap& m_program;
    const Trace& m_trace;
    const NdRange& m_range;
    Bindings m_bindings;
};

} // namespace

void validateTrace(const Recording& recording, PassIndex pass) {
    TraceValidator(recording, pass).run();
}

} // namespace lanescope
