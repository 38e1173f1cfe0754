#include "core/recording/alignment.h"

#include "core/recording/event_reader.h"

#include <algorithm>
#include <map>

namespace lanescope {
namespace {

/// The Enter sites of the calls in progress, then the site that comes next.
using SitePath = std::vector<SiteId>;

struct TracedItem {
    EventReader reader;
    std::uint32_t slot = 0;
    ItemIndex item;
    std::uint32_t interval = 0;
    /// Its log ends with a CUDA thread's `return`, so no barrier waits for it.
    bool hasLeft = false;
};

struct OpenLoop {
    /// The call that the loop runs in, if it is not the kernel's own.
    std::optional<SiteId> call;
    LoopId loop;
    std::uint32_t iteration = 0;
};

/// Moves to the next event that belongs in a trace.
bool moveToStep(const ProgramMap& program, TracedItem& item) {
    EventReader& reader = item.reader;
    bool returns = false;
    while (reader.next()) {
        if (const SiteKind kind = reader.entry().kind;
            kind != SiteKind::Jump && kind != SiteKind::Choice && kind != SiteKind::Output) {
            return true;
        }
        returns = program.sites[reader.event().site()].operation == "return";
    }
    item.hasLeft = returns && program.language == Language::Cuda;
    return false;
}

/// Runs the work-items with the lowest path first, so that those which took different branches meet again.
class Aligner {
public:
    Aligner(const ProgramMap& program, std::uint32_t groupSize, std::span<const GroupLog> logs)
        : m_program(program), m_layout(program, logformat::Level::Trace) {
        m_trace.groupSize = groupSize;
        std::size_t events = 0;
        for (const GroupLog& log : logs) {
            events += addGroup(log);
        }
        m_trace.events.reserve(events);
        m_contexts.reserve(events);

        // Events without a value all point at these zeros.
        for (const Site& site : program.sites) {
            m_trace.valueBytes.resize(std::max<std::size_t>(m_trace.valueBytes.size(), site.type.bytes));
        }
    }

    AlignedTrace run() && {
        std::vector<std::uint32_t> everyone(m_items.size());
        for (std::uint32_t position = 0; position < everyone.size(); ++position) {
            everyone[position] = position;
        }
        advance(everyone, {});

        while (!m_waiting.empty()) {
            auto next = m_waiting.extract(m_waiting.begin());
            SitePath calls = std::move(next.key());
            const SiteId site = calls.back();
            calls.pop_back();
            if (!std::is_sorted(next.mapped().begin(), next.mapped().end())) {
                std::sort(next.mapped().begin(), next.mapped().end());
            }
            pass(site, calls, next.mapped());
            if (m_program.sites[site].kind == SiteKind::Enter) {
                calls.push_back(site);
            }
            advance(next.mapped(), calls);
        }
        return {std::move(m_trace), std::move(m_contexts)};
    }

private:
    /// Gives the number of events.
    std::size_t addGroup(const GroupLog& log) {
        std::size_t events = 0;
        std::size_t start = 0;
        for (ItemIndex item; item.value < m_trace.groupSize; ++item) {
            EventReader reader(m_layout, log.words, start);
            m_items.push_back({reader, static_cast<std::uint32_t>(m_trace.groups.size()), item});
            while (reader.next()) {
                ++events;
            }
            start = reader.position() + 1 - log.words.data();
        }
        m_trace.groups.push_back(log.group);
        m_trace.subGroupWidth = log.subGroupWidth;
        return events;
    }

    void advance(const std::vector<std::uint32_t>& items, const SitePath& calls) {
        std::vector<std::uint32_t>* queue = nullptr;
        SiteId queued;
        for (const std::uint32_t item : items) {
            EventReader& reader = m_items[item].reader;
            if (!moveToStep(m_program, m_items[item])) {
                continue;
            }
            if (queue == nullptr || reader.event().site() != queued) {
                queued = reader.event().site();
                SitePath path = calls;
                if (reader.entry().kind == SiteKind::Leave && !path.empty()) {
                    path.pop_back();
                }
                path.push_back(queued);
                queue = &m_waiting[path];
            }
            queue->push_back(item);
        }
    }

    void pass(SiteId id, const SitePath& calls, const std::vector<std::uint32_t>& items) {
        const Site& site = m_program.sites[id];
        if (site.kind == SiteKind::Iterate && site.scope == Scope::SubGroup) {
            // It only keeps lanes together that have met from different arms of a branch.
            return;
        }
        if (!continuesStep(id, calls)) {
            beginStep(site, calls);
        }
        const EventIndex first = m_trace.events.endKey();
        for (const std::uint32_t item : items) {
            addEvent(site, m_items[item]);
        }

        Step& step = m_trace.steps.back();
        step.endEvent = m_trace.events.endKey();
        if (!site.masked &&
            (site.kind == SiteKind::Barrier || (site.kind == SiteKind::Collective && !isShuffle(site)))) {
            step.divergent = step.divergent || someAreMissing(site, first);
        }
        if (site.kind == SiteKind::Iterate && !m_loops.empty() && m_loops.back().loop == site.loop) {
            ++m_loops.back().iteration;
        }
    }

    [[nodiscard]] bool continuesStep(SiteId id, const SitePath& calls) const {
        if (m_trace.steps.empty()) {
            return false;
        }
        const Step& step = m_trace.steps.back();
        const SiteId previous = m_trace.events.back().site;
        return step.statement == m_program.sites[id].statement && step.calls == calls && previous < id &&
               m_program.sites[previous].kind != SiteKind::Barrier;
    }

    void beginStep(const Site& site, const SitePath& calls) {
        std::vector<OpenLoop> loops;
        std::optional<SiteId> call;
        const auto addLoopsAround = [&](StatementId statement) {
            for (const LoopId loop : m_program.statements[statement].loops) {
                loops.push_back({call, loop});
            }
        };
        for (const SiteId enter : calls) {
            addLoopsAround(m_program.sites[enter].statement);
            call = enter;
        }
        addLoopsAround(site.statement);
        for (std::size_t depth = 0; depth < std::min(loops.size(), m_loops.size()); ++depth) {
            if (loops[depth].call != m_loops[depth].call || loops[depth].loop != m_loops[depth].loop) {
                break;
            }
            loops[depth].iteration = m_loops[depth].iteration;
        }
        m_loops = std::move(loops);

        Step step{.statement = site.statement, .firstEvent = m_trace.events.endKey(), .calls = calls};
        for (const OpenLoop& open : m_loops) {
            step.iterations.emplace_back(open.loop, open.iteration);
        }
        m_trace.steps.add(std::move(step));
    }

    void addEvent(const Site& site, TracedItem& item) {
        const RawEvent raw = item.reader.event();
        Event event{raw.site(), m_trace.groups[item.slot], item.item, StepIndex(m_trace.steps.size() - 1)};
        EventContext context{item.slot, item.interval};
        switch (site.kind) {
        case SiteKind::Load:
        case SiteKind::Store:
        case SiteKind::Atomic:
            describeAccess(event, site, raw);
            break;
        case SiteKind::Declare:
            event.object = memoryObjectOf(raw);
            break;
        case SiteKind::Collective:
            context.askedLane = raw.words[1];
            event.firstValueByte = addValue(site, raw.words + 2);
            break;
        case SiteKind::BadIndex:
            event.offset = raw.wide();
            break;
        case SiteKind::Assign:
        case SiteKind::Operation:
        case SiteKind::Operand:
        case SiteKind::Mishap:
            event.firstValueByte = addValue(site, raw.words + 1);
            [[fallthrough]];
        case SiteKind::Read:
            event.object = site.variable;
            break;
        default:
            event.flags = static_cast<std::uint8_t>(raw.header().flags());
        }
        if (site.kind == SiteKind::Barrier && site.scope == Scope::WorkGroup) {
            ++item.interval;
        }
        m_trace.events.push_back(event);
        m_contexts.push_back(context);
    }

    void describeAccess(Event& event, const Site& site, RawEvent raw) {
        event.fault = raw.fault();
        event.object = event.fault == Fault::Wild ? ObjectId() : memoryObjectOf(raw);
        event.offset = raw.offset();
        event.firstValueByte = addValue(site, raw.accessValues());
        if (site.kind == SiteKind::Atomic) {
            addValue(site, raw.accessValues() + wordsFor(site.type.bytes));
        }
    }

    [[nodiscard]] ObjectId memoryObjectOf(RawEvent raw) const {
        if (raw.header().object().value >= m_program.memoryObjects) {
            throwDamagedLog();
        }
        return raw.header().object();
    }

    std::uint32_t addValue(const Site& site, const std::uint32_t* words) {
        const auto first = static_cast<std::uint32_t>(m_trace.valueBytes.size());
        const auto* bytes = reinterpret_cast<const std::byte*>(words);
        m_trace.valueBytes.insert(m_trace.valueBytes.end(), bytes, bytes + site.type.bytes);
        return first;
    }

    [[nodiscard]] bool someAreMissing(const Site& site, EventIndex first) const {
        const std::uint32_t width = scopeWidth(m_trace, site);
        while (first < m_trace.events.endKey()) {
            const EventIndex end = endOfScope(m_trace, site, first);
            const std::uint32_t firstItem = m_trace.events[first].item.value / width * width;
            const auto group =
                std::span(m_items).subspan(std::size_t{m_contexts[first].slot} * m_trace.groupSize, m_trace.groupSize);
            const auto gone =
                m_program.language == Language::Cuda ? std::ranges::count(group, true, &TracedItem::hasLeft) : 0;
            if (end.value - first.value + gone != std::min(width, m_trace.groupSize - firstItem)) {
                return true;
            }
            first = end;
        }
        return false;
    }

    const ProgramMap& m_program;
    LogLayout m_layout;
    Trace m_trace;
    Table<EventIndex, EventContext> m_contexts;
    std::vector<TracedItem> m_items;
    std::map<SitePath, std::vector<std::uint32_t>> m_waiting;
    std::vector<OpenLoop> m_loops;
};

} // namespace

AlignedTrace alignLogs(const ProgramMap& program, std::uint32_t groupSize, std::span<const GroupLog> logs) {
    return Aligner(program, groupSize, logs).run();
}

EventIndex endOfScope(const Trace& trace, const Site& site, EventIndex first) {
    const Event& leader = trace.events[first];
    const std::uint32_t width = scopeWidth(trace, site);
    EventIndex end = first;
    for (; end < trace.steps[leader.step].endEvent; ++end) {
        const Event& event = trace.events[end];
        if (event.site != leader.site || event.group != leader.group ||
            event.item.value / width != leader.item.value / width) {
            break;
        }
    }
    return end;
}

} // namespace lanescope
