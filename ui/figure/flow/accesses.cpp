#include "ui/figure/flow/accesses.h"

#include "core/recording/access.h"

#include <algorithm>

namespace lanescope::diagram {
namespace {

/// A `combine` may stand in the arm of a `?:` that was not taken, so only its own event shows that it ran.
bool performsOperation(const Site& site) {
    return site.kind == SiteKind::Operation ||
           (!site.operation.empty() && site.operation != "combine" && site.kind != SiteKind::Collective);
}

/// It is a `?:` whose arms do different things, as in "min or max". The reads in each arm name what that one does.
bool choosesOperation(const Site& site) {
    return site.operation.find(" or ") != std::string::npos;
}

} // namespace

Accesses::Accesses(const Recording& recording, PassIndex pass)
    : m_program(*recording.program), m_trace(*recording.passes[pass].trace), m_deeds(m_trace.events.size()),
      m_memoryOfObject(m_program.objects.size()) {
    for (const Step& step : m_trace.steps) {
        classify(step);
    }
    const Bindings bindings = bindObjects(m_program, recording.plan.passes[pass], recording.plan.buffers);
    for (EventIndex event; event < m_deeds.endKey(); ++event) {
        if (const ObjectId object = m_trace.events[event].object;
            m_deeds[event] != Deed::None && !m_memoryOfObject[object]) {
            addMemory(recording.plan, bindings, object);
        }
    }
}

/// Two arguments that are bound to one buffer are one memory.
void Accesses::addMemory(const Plan& plan, const Bindings& bindings, ObjectId id) {
    const Object& object = m_program.objects[id];
    const Binding binding = id < bindings.endKey() ? bindings[id] : Binding{{}, object.element.bytes, id};
    std::optional<StorageIndex>& index = m_memoryOfObject[binding.storage];
    if (!index) {
        Storage memory{.name = object.name,
                       .space = object.space,
                       .element = object.element,
                       .buffer = binding.buffer,
                       .object = id};
        if (memory.element.shape == ValueType::Shape::Opaque || memory.element.bytes == 0) {
            const ScalarType scalar = binding.buffer ? plan.buffers[*binding.buffer].type : ScalarType::UChar;
            memory.element = {.scalar = scalar, .bytes = static_cast<std::uint32_t>(sizeOf(scalar))};
        }
        memory.length = static_cast<std::int64_t>(binding.bytes / memory.element.bytes);
        index = m_memories.add(std::move(memory));
    }
    m_memoryOfObject[id] = index;
}

/// A site's events in a step are treated alike, so that the picture has no holes.
void Accesses::classify(const Step& step) {
    for (EventIndex first = step.firstEvent, end = first; first < step.endEvent; first = end) {
        while (end < step.endEvent && m_trace.events[end].site == m_trace.events[first].site) {
            ++end;
        }
        const SiteKind kind = siteOf(first).kind;
        const std::span events(&m_trace.events[first], end.value - first.value);
        if ((!isAccess(kind) && kind != SiteKind::Assign) ||
            std::ranges::none_of(events, [this](const Event& event) { return movesData(event); })) {
            continue;
        }
        const bool reads = std::ranges::all_of(events, [this](const Event& event) { return onlyReads(event); });
        for (EventIndex index = first; index < end; ++index) {
            m_deeds[index] = m_trace.events[index].fault == Fault::Wild ? Deed::None : reads ? Deed::Load : Deed::Write;
        }
    }
}

/// What goes wrong counts as data.
bool Accesses::movesData(const Event& event) const {
    const auto isCollective = [this](EventIndex source) { return siteOf(source).kind == SiteKind::Collective; };
    return event.carriesData || event.fault != Fault::None ||
           (m_program.sites[event.site].kind == SiteKind::Load && event.valueLinks == 0) ||
           std::ranges::any_of(m_trace.valueSourcesOf(event), isCollective);
}

bool Accesses::onlyReads(const Event& event) const {
    const Site& site = m_program.sites[event.site];
    if (site.kind != SiteKind::Atomic || !writesMemory(site)) {
        return readsMemory(site);
    }
    const auto bringsData = [this](EventIndex source) {
        return m_trace.events[source].carriesData && !writesMemory(siteOf(source));
    };
    return readsMemory(site) && event.fault == Fault::None &&
           std::ranges::equal(m_trace.valueOf(event, site), m_trace.writtenBy(event, site)) &&
           std::ranges::none_of(m_trace.valueSourcesOf(event), bringsData);
}

std::span<const EventIndex> Accesses::writesSeenBy(EventIndex load) const {
    std::span<const EventIndex> sources = m_trace.valueSourcesOf(m_trace.events[load]);
    // An atomic lists its operands first. The load may have seen an atomic that changed nothing.
    bool isAtomic = siteOf(load).kind == SiteKind::Atomic;
    for (std::size_t hops = 0; !sources.empty() && (isAtomic || loads(sources.back())); ++hops) {
        const EventIndex seen = sources.back();
        // In a damaged recording they may name each other in a circle.
        if (!writesMemory(siteOf(seen)) || hops == m_trace.events.size()) {
            return {};
        }
        if (!loads(seen)) {
            return sources.last(1);
        }
        sources = m_trace.valueSourcesOf(m_trace.events[seen]);
        isAtomic = true;
    }
    return sources;
}

void Accesses::derive(EventIndex event, Derivation& into) const {
    into.sources.clear();
    into.operation.reset();
    into.collective.reset();
    followSources(event, false, into);
}

void Accesses::follow(EventIndex index, bool address, Derivation& into) const {
    const SiteKind kind = siteOf(index).kind;
    if (kind == SiteKind::Operation || kind == SiteKind::Read || kind == SiteKind::Collective) {
        followSources(index, address, into);
    } else if (m_deeds[index] != Deed::None) {
        into.sources.push_back({index, address});
    }
    if (loads(index)) {
        followAddress(m_trace.events[index], into);
    }
}

void Accesses::followSources(EventIndex index, bool address, Derivation& into) const {
    const Event& event = m_trace.events[index];
    const Site& site = siteOf(index);
    const bool mixesLanes = site.kind == SiteKind::Collective && site.exchange != Exchange::OneLane;
    // An exchange only gives back the value that it finds. What it stores is its operand.
    const bool replaces = site.atomic == AtomicOperation::Exchange || site.atomic == AtomicOperation::Store;
    const auto isReplaced = [&](const Event& source) {
        return replaces && source.object == event.object && source.offset == event.offset &&
               writesMemory(m_program.sites[source.site]);
    };
    if (!address && mixesLanes) {
        into.collective = event.site;
    } else if (!address && !into.operation && choosesOperation(site)) {
        const auto reads = m_trace.valueSourcesOf(event);
        const auto read =
            std::ranges::find_if(reads, [this](EventIndex each) { return !siteOf(each).operation.empty(); });
        into.operation = read == reads.end() ? std::nullopt : std::optional(m_trace.events[*read].site);
    } else if (!address && !into.operation && !replaces && performsOperation(site)) {
        into.operation = event.site;
    }

    // Each lane enters a collective once. Dependencies from all to all would tell nothing.
    const std::uint32_t lane = event.item.value - (site.exchange == Exchange::BeforeOwn ? 1 : 0);
    for (const EventIndex source : m_trace.valueSourcesOf(event)) {
        if ((!mixesLanes || m_trace.events[source].item.value == lane) && !isReplaced(m_trace.events[source])) {
            follow(source, address, into);
        }
    }
    followAddress(event, into);
}

void Accesses::followAddress(const Event& event, Derivation& into) const {
    for (const EventIndex source : m_trace.addressSourcesOf(event)) {
        if (m_trace.events[source].carriesData) {
            follow(source, true, into);
        }
    }
}

} // namespace lanescope::diagram
