#include "core/analysis/check/carried_values.h"

#include <algorithm>

namespace lanescope {

CarriedValues::CarriedValues(const ProgramMap& program, const Dependences& dependences, Reporter& reporter,
                             Consequences& consequences, std::size_t groupSize)
    : m_program(program), m_dependences(dependences), m_reporter(reporter), m_consequences(consequences),
      m_held(groupSize), m_offers(groupSize) {}

void CarriedValues::beginGroup(GroupIndex group, logformat::Level level) {
    m_group = group;
    m_isTraced = level == logformat::Level::Trace;
    if (any()) {
        m_origins.clear();
        m_memory.clear();
        std::ranges::fill(m_held, std::map<Source, Held>());
        std::ranges::fill(m_offers, Gaps());
    }
}

void CarriedValues::carryUnset(const Access& load, std::span<const UnsetNumber> numbers) {
    if (!m_isTraced) {
        m_doubt = {m_doubt ? m_doubt->group : m_group, true};
        return;
    }
    Gaps& gaps = m_held[load.stamp.item()][load.stamp.siteId()].gaps;
    for (const auto& [number, firstUnset, isInactive] : numbers) {
        gaps.push_back({{firstUnset, number.end}, static_cast<std::uint32_t>(m_origins.size())});
        m_origins.push_back({UnsetRead{.stamp = load.stamp,
                                       .object = load.object,
                                       .offset = load.offset + number.first,
                                       .bytes = number.end - number.first},
                             isInactive});
    }
}

void CarriedValues::pass(SiteId site, ItemIndex from, ItemIndex to) {
    hold(to, site, m_offers[from]);
}

void CarriedValues::carryBadLane(const BadLane& asked) {
    const std::pair kind(asked.reader.site, asked.lane < asked.lanes);
    if (m_isTraced) {
        m_followedShuffles.insert(kind);
        hold(asked.reader.item, asked.reader.site, {{{}, static_cast<std::uint32_t>(m_origins.size())}});
        m_origins.push_back({asked});
    } else if (!m_doubt && !m_followedShuffles.contains(kind)) {
        m_doubt = {m_group, false};
    }
}

void CarriedValues::follow(RawEvent event, Stamp stamp) {
    const ItemIndex item = stamp.item();
    const Site& site = m_program.sites[event.site()];
    use(gather(m_dependences[event.site()].address, stamp), stamp, Consequences::OnAddress);
    Gaps value = gather(m_dependences[event.site()].value, stamp);
    markServed(stamp);

    const ObjectId object = event.header().object();
    const bool hasObject =
        (isAccess(site.kind) && event.fault() == logformat::Fault::None) || site.kind == SiteKind::Declare;
    const bool isScratch =
        hasObject && object.value < m_program.memoryObjects && m_program.objects[object].space >= Space::Local;
    switch (site.kind) {
    case SiteKind::Declare:
        return storeAt(addressOf(object, item, 0), isScratch ? m_program.objects[object].bytes : 0, {});
    case SiteKind::Load:
        return hold(item, event.site(),
                    isScratch ? loadFrom(addressOf(object, item, event.words[1]), site.type.bytes) : Gaps());
    case SiteKind::Store:
        return isScratch ? storeAt(addressOf(object, item, event.words[1]), site.type.bytes, value)
                         : storeInBuffer(std::move(value), stamp);
    case SiteKind::Assign:
        return hold(item, site.variable, std::move(value));
    case SiteKind::Read:
    case SiteKind::Operation:
        return hold(item, event.site(), std::move(value));
    case SiteKind::Choice:
        return hold(item, event.site(), chosen(value, site, event.words + 1));
    case SiteKind::Condition:
        return decide(std::move(value), stamp);
    default:
        if (site.kind == SiteKind::Collective && site.exchange == Exchange::OneLane) {
            m_offers[item] = std::move(value);
        } else {
            use(value, stamp, Consequences::OnValue);
        }
    }
}

CarriedValues::Gaps CarriedValues::gather(const std::vector<Ingredient>& ingredients, Stamp user) {
    const std::map<Source, Held>& held = m_held[user.item()];
    Gaps gathered;
    for (const auto& [source, from, to, bytewise] : ingredients) {
        const auto found = held.find(source);
        if (found == held.end() || std::ranges::count(found->second.servedUsers, user.siteId()) > 0) {
            continue;
        }
        for (const Gap& gap : found->second.gaps) {
            const std::uint32_t first = std::max(gap.bytes.first, from.first);
            const std::uint32_t end = std::min(gap.bytes.end, from.end);
            const ByteRange bytes =
                bytewise ? ByteRange{first - from.first + to.first, end - from.first + to.first} : to;
            // One origin for a byte is enough, and keeps a loop from heaping them up.
            const auto covers = [&](const Gap& known) {
                return known.bytes.first <= bytes.first && known.bytes.end >= bytes.end;
            };
            if (first < end && std::ranges::none_of(gathered, covers)) {
                gathered.push_back({bytes, gap.origin});
            }
        }
    }
    return gathered;
}

void CarriedValues::markServed(Stamp user) {
    std::map<Source, Held>& held = m_held[user.item()];
    for (const auto* ingredients : {&m_dependences[user.siteId()].address, &m_dependences[user.siteId()].value}) {
        for (const Ingredient& ingredient : *ingredients) {
            const auto found =
                std::holds_alternative<SiteId>(ingredient.source) ? held.find(ingredient.source) : held.end();
            if (found != held.end() && std::ranges::count(found->second.servedUsers, user.siteId()) == 0) {
                found->second.servedUsers.push_back(user.siteId());
            }
        }
    }
}

void CarriedValues::hold(ItemIndex item, Source source, Gaps gaps) {
    if (gaps.empty()) {
        m_held[item].erase(source);
    } else {
        m_held[item][source] = {std::move(gaps)};
    }
}

void CarriedValues::use(const Gaps& gaps, Stamp user, Consequences::Bearing bearing) {
    if (gaps.empty()) {
        return;
    }
    if (!m_origins[gaps.front().origin].isReported) {
        report(m_origins[gaps.front().origin], user.siteId());
    }
    for (const Gap& gap : gaps) {
        m_origins[gap.origin].isReported = true;
    }
    m_consequences.spoil(user.item(), user.siteId(), bearing);
}

void CarriedValues::report(const Origin& origin, SiteId user) {
    if (const auto* asked = std::get_if<BadLane>(&origin.cause)) {
        return m_reporter.badLane(*asked, user);
    }
    UnsetRead read = std::get<UnsetRead>(origin.cause);
    read.use = user;
    if (m_program.objects[read.object].space == Space::Private) {
        m_reporter.unsetRead(m_group, read);
    } else {
        m_usedReads.push_back(read);
    }
}

/// A union may go into a buffer with only one of its members set.
void CarriedValues::storeInBuffer(Gaps gaps, Stamp stamp) {
    if (m_program.sites[stamp.siteId()].type.shape == ValueType::Shape::Record) {
        std::erase_if(gaps, [&](const Gap& gap) { return m_origins[gap.origin].isInactive; });
    }
    use(gaps, stamp, Consequences::OnValue);
}

/// The lanes at the end of a sub-group often compare what they shuffled in and keep the better value, though theirs
/// is never needed. That matters only if it decides about more than their own variables.
void CarriedValues::decide(Gaps gaps, Stamp condition) {
    const Dependence& dependence = m_dependences[condition.siteId()];
    const auto hasEffect = [](const Site& site) {
        return writesMemory(site) || isMeeting(site.kind) || site.kind == SiteKind::Jump ||
               site.kind == SiteKind::Iterate;
    };
    if (!gaps.empty() && std::none_of(m_program.sites.begin() + dependence.firstGoverned.value,
                                      m_program.sites.begin() + dependence.endGoverned.value, hasEffect)) {
        std::erase_if(gaps,
                      [&](const Gap& gap) { return std::holds_alternative<BadLane>(m_origins[gap.origin].cause); });
    }
    use(gaps, condition, Consequences::OnValue);
}

CarriedValues::Gaps CarriedValues::chosen(const Gaps& operands, const Site& choice, const std::uint32_t* words) {
    const ValueType& mask = choice.type;
    const auto laneBytes = static_cast<std::uint32_t>(sizeOf(mask.scalar));
    const auto bytes = std::as_bytes(std::span(words, wordsFor(mask.bytes)));
    Gaps gaps;
    for (std::uint32_t start = 0; start < mask.lanes * laneBytes; start += laneBytes) {
        const auto lane = bytes.subspan(start, laneBytes);
        // A lane of a vector holds by its highest bit, and a scalar by any.
        const bool holds =
            mask.lanes > 1 ? lane.back() >= std::byte{0x80} : std::ranges::count(lane, std::byte{}) < std::ssize(lane);
        // The mask of a shuffle numbers one of `extent` lanes by its lowest bits.
        const std::uint32_t first = choice.extent != 0
                                        ? std::to_integer<std::uint32_t>(lane.front()) % choice.extent * laneBytes
                                        : start + (holds ? mask.bytes : 0);
        const auto gap = std::ranges::find_if(
            operands, [&](const Gap& each) { return each.bytes.first < first + laneBytes && each.bytes.end > first; });
        if (gap != operands.end()) {
            gaps.push_back({{start, start + laneBytes}, gap->origin});
        }
    }
    return gaps;
}

std::uint64_t CarriedValues::addressOf(ObjectId object, ItemIndex item, std::uint64_t offset) const {
    const bool isOwn = object < m_program.objects.endKey() && m_program.objects[object].space == Space::Private;
    return (std::uint64_t{object.value} << 48) + (std::uint64_t{isOwn ? item.value : 0} << 32) + offset;
}

CarriedValues::Gaps CarriedValues::loadFrom(std::uint64_t address, std::uint32_t bytes) const {
    Gaps gaps;
    for (auto byte = m_memory.lower_bound(address); byte != m_memory.end() && byte->first < address + bytes; ++byte) {
        const auto offset = static_cast<std::uint32_t>(byte->first - address);
        if (gaps.empty() || gaps.back().origin != byte->second || gaps.back().bytes.end != offset) {
            gaps.push_back({{offset, offset}, byte->second});
        }
        ++gaps.back().bytes.end;
    }
    return gaps;
}

void CarriedValues::storeAt(std::uint64_t address, std::uint64_t bytes, const Gaps& gaps) {
    m_memory.erase(m_memory.lower_bound(address), m_memory.lower_bound(address + bytes));
    for (const Gap& gap : gaps) {
        for (std::uint64_t byte = gap.bytes.first; byte < std::min<std::uint64_t>(gap.bytes.end, bytes); ++byte) {
            m_memory[address + byte] = gap.origin;
        }
    }
}

} // namespace lanescope
