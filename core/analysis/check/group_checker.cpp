#include "core/analysis/check/group_checker.h"

#include "core/analysis/check/lanes.h"
#include "core/analysis/check/race/interval.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>

namespace lanescope {

using logformat::Header;

GroupChecker::GroupChecker(PassState& state, AccessChecker& accesses, const LogLayout& layout, const LogSlice& slice)
    : m_state(state), m_accesses(accesses), m_layout(layout), m_slice(slice),
      m_subGroupWidth(slice.words[logformat::SubGroupWidth] != 0 ? slice.words[logformat::SubGroupWidth]
                                                                 : slice.groupSize),
      m_positions(slice.groupSize + lookAhead), m_waitingAt(slice.groupSize) {}

bool GroupChecker::check(GroupIndex group) {
    m_group = group;
    m_state.clock.beginGroup(group, m_slice.groupSize, m_subGroupWidth);
    m_state.consequences.beginGroup(group);
    m_state.carried.beginGroup(group, m_slice.level);
    for (std::uint32_t item = 0; item < m_slice.groupSize; ++item) {
        m_positions[item] = static_cast<std::uint32_t>(m_slice.startOf(group, ItemIndex(item)));
    }
    std::fill(m_waitingAt.begin(), m_waitingAt.end(), running);
    m_lastSerial = m_openEvents = m_copies = 0;
    m_jumps.clear();
    m_returned.assign(m_slice.groupSize, false);
    m_soundConflicts = m_soundUnsetReads = 0;
    m_firstDivergence.reset();
    m_stopped = false;

    while (true) {
        const bool together = runAll();
        if (together && m_waitingAt.front() == ended) {
            break;
        }
        if (together && siteOf(m_waitingAt.front()).scope == Scope::WorkGroup) {
            meetAsGroup({m_waitingAt.front()});
        } else if (m_state.program.language == Language::Cuda ? !meetAsLanes() && !meetWithoutReturned()
                                                              : !reconcileFlags() && !meetAsSubGroups()) {
            releaseDiverged();
        }
    }

    const bool ranToEnd = !m_firstDivergence && !m_stopped;
    m_accesses.endGroup(ranToEnd);
    if (!ranToEnd) {
        m_state.suspicions.conflicts.resize(m_soundConflicts);
        auto& reads = m_state.suspicions.unsetReads;
        const auto isConsequence = [&](const UnsetRead& read) {
            return !m_state.consequences.mayHaveDerailed(read.stamp.siteId());
        };
        reads.erase(
            std::remove_if(reads.begin() + static_cast<std::ptrdiff_t>(m_soundUnsetReads), reads.end(), isConsequence),
            reads.end());
    }
    prepareExamples();
    return ranToEnd;
}

bool GroupChecker::runAll() {
    std::uint32_t differences = 0;
    for (std::uint32_t item = 0; item < m_slice.groupSize; ++item) {
        // Each work-item's log lies elsewhere, in an order that the processor cannot guess.
        const std::uint32_t* upcoming = m_slice.words.data() + m_positions[item + lookAhead];
        __builtin_prefetch(upcoming);
        __builtin_prefetch(upcoming + wordsPerTurn);
        if (m_waitingAt[item] == running) {
            m_waitingAt[item] = run(item);
        }
        differences |= m_waitingAt[item] ^ m_waitingAt.front();
    }
    return differences == 0;
}

[[gnu::always_inline]] inline std::uint32_t GroupChecker::run(std::uint32_t item) {
    EventReader reader(m_layout, m_slice.words, m_positions[item]);
    while (reader.next()) {
        const RawEvent event = reader.event();
        const LogLayout::Entry& entry = reader.entry();
        const Stamp stamp{m_state.clock.now(), static_cast<std::uint16_t>(item),
                          static_cast<std::uint16_t>(event.site().value)};
        if (m_accesses.isWary()) [[unlikely]] {
            m_accesses.follow(event, entry.kind, stamp);
        }
        if (isMeeting(entry.kind)) {
            m_positions[item] = static_cast<std::uint32_t>(reader.position() - m_slice.words.data());
            return event.header().word;
        }
        const bool isSound = event.fault() == logformat::Fault::None;
        if (entry.kind == SiteKind::Load && isSound) {
            m_accesses.load(event, entry.bytes, stamp);
        } else if (entry.kind == SiteKind::Store && isSound) {
            m_accesses.store(event, entry.bytes, stamp);
        } else if (entry.kind == SiteKind::Atomic && isSound) {
            m_accesses.atomic(event, entry.bytes, stamp);
        } else if (entry.kind <= SiteKind::Runaway) {
            reportRareEvent(event, entry.kind, stamp);
        }
    }
    return ended;
}

void GroupChecker::reportRareEvent(RawEvent event, SiteKind kind, Stamp stamp) {
    const Witness witness{m_group, stamp.item(), event.site()};
    const std::uint32_t runawaySite = m_slice.words[logformat::RunawaySite];
    switch (kind) {
    case SiteKind::Declare:
        return m_accesses.declare(event, stamp);
    case SiteKind::Fence:
        stamp.time = m_state.clock.tick();
        return m_state.sync.addFence({stamp, event.header().flags()});
    case SiteKind::Jump:
        m_jumps.emplace_back(stamp.item().value, event.header());
        m_returned[stamp.item().value] = m_state.program.sites[event.site()].operation == "return";
        return;
    case SiteKind::FailedAssertion:
        return m_state.reporter.failedAssertion(witness);
    case SiteKind::BadIndex:
    case SiteKind::FieldOverrun:
    case SiteKind::BadPixel:
        m_badIndex = event;
        return;
    case SiteKind::ImageMisuse:
        m_state.reporter.imageMisuse({m_group, stamp.item(), event.site(), std::nullopt, event.header().object()},
                                     static_cast<logformat::ImageMisuse>(event.header().flags()),
                                     SamplerArgument::fromBits(event.words[1]));
        break;
    case SiteKind::DivisionByZero:
        m_state.reporter.divisionByZero(witness);
        break;
    case SiteKind::DivisionOverflow:
        m_state.reporter.divisionOverflow(witness);
        break;
    case SiteKind::MissingReturn:
        m_state.reporter.missingReturn(witness);
        break;
    case SiteKind::Runaway:
        // Once one loop has run away, work-items give up in whatever loop they are in.
        if (runawaySite == 0 || runawaySite == event.site().value + 1) {
            m_state.reporter.runaway(witness);
        }
        m_stopped = true;
        return;
    default:
        reportFaultyAccess(event, witness);
    }
    if (kind != SiteKind::Store) {
        m_state.consequences.spoil(witness.item, witness.site);
    }
}

void GroupChecker::reportFaultyAccess(RawEvent event, Witness witness) {
    witness.offset = event.offset();
    if (event.fault() != logformat::Fault::Wild) {
        witness.object = event.header().object();
    }
    if (witness.object.value >= std::max(m_state.program.memoryObjects, 1U)) {
        throwDamagedLog();
    }
    if (event.fault() != logformat::Fault::Subobject || m_badIndex.words == nullptr) {
        m_state.reporter.faultyAccess(witness, event.fault());
    } else if (const Site& check = m_state.program.sites[m_badIndex.site()]; check.kind == SiteKind::BadIndex) {
        m_state.reporter.badIndex(witness, m_badIndex.wide(), check.extent);
    } else if (check.kind == SiteKind::BadPixel) {
        m_state.reporter.outsideImage(witness, static_cast<std::int32_t>(m_badIndex.words[1]),
                                      static_cast<std::int32_t>(m_badIndex.words[2]));
    } else {
        m_state.reporter.fieldOverrun(witness, static_cast<std::int32_t>(m_badIndex.words[1]), m_badIndex.words[2]);
    }
}

const Site& GroupChecker::siteOf(std::uint32_t header) const {
    return m_state.program.sites[Header{header}.site()];
}

void GroupChecker::meetAsGroup(Header header) {
    const Site& site = siteOf(header.word);
    if (site.kind == SiteKind::Barrier) {
        passBarrier(header, 0, m_slice.groupSize);
    } else if (site.kind == SiteKind::Collective) {
        exchange(header.word, 0, m_slice.groupSize);
    } else {
        meetAtCopy(site);
    }
    m_lastSerial = header.serial();
    m_jumps.clear();
    if (!m_firstDivergence && !m_stopped) {
        m_soundConflicts = m_state.suspicions.conflicts.size();
        m_soundUnsetReads = m_state.suspicions.unsetReads.size();
    }
    std::ranges::replace(m_waitingAt, header.word, running);
}

void GroupChecker::passBarrier(Header header, std::uint32_t first, std::uint32_t end) {
    const Site& site = siteOf(header.word);
    std::optional<std::uint32_t> subGroup;
    if (site.scope == Scope::SubGroup) {
        subGroup = first / m_subGroupWidth;
        m_state.clock.passSubGroupBarrier(*subGroup, header.flags());
    } else {
        m_state.clock.passBarrier(header.site(), header.flags());
    }
    const std::uint32_t now = m_state.clock.now();
    m_state.sync.addBarrier(now, header.flags(), subGroup);
    for (std::uint32_t item = first; isFence(site) && item < end; ++item) {
        m_state.sync.addFence(
            {{now, static_cast<std::uint16_t>(item), static_cast<std::uint16_t>(header.site().value)}, header.flags()});
    }
}

bool GroupChecker::reconcileFlags() {
    bool reconciled = false;
    for (std::uint32_t first = 0, width = 0; first < m_slice.groupSize; first += width) {
        const Header header{m_waitingAt[first]};
        const bool atBarrier = header.word != ended && siteOf(header.word).kind == SiteKind::Barrier;
        width = atBarrier && first == 0 && siteOf(header.word).scope == Scope::WorkGroup ? m_slice.groupSize
                                                                                         : m_subGroupWidth;
        if (!atBarrier || (first != 0 && siteOf(header.word).scope == Scope::WorkGroup)) {
            continue;
        }
        const auto members = std::span(m_waitingAt).subspan(first, std::min(width, m_slice.groupSize - first));
        const auto other = std::ranges::find_if(members, [&](std::uint32_t word) { return word != header.word; });
        const auto isThere = [&](std::uint32_t word) {
            return Header{word}.site() == header.site() && Header{word}.serial() == header.serial();
        };
        if (other != members.end() && std::ranges::all_of(members, isThere)) {
            m_state.reporter.unevenFlags(waiterAt(first),
                                         waiterAt(first + static_cast<std::uint32_t>(other - members.begin())));
            std::ranges::fill(members, std::reduce(members.begin(), members.end(), 0U, std::bit_or()));
            reconciled = true;
        }
    }
    return reconciled;
}

void GroupChecker::meetAtCopy(const Site& site) {
    // Both kinds of event end in the bits of the copies concerned, and a start has a hash before them.
    const std::uint32_t words = site.kind == SiteKind::CopyStart ? 2 : 1;
    const auto argumentsOf = [&](std::uint32_t item) {
        return m_slice.words.subspan(m_positions[item] - words, words);
    };
    for (std::uint32_t item = 1; item < m_slice.groupSize; ++item) {
        if (!std::ranges::equal(argumentsOf(0), argumentsOf(item))) {
            m_state.reporter.unevenCopy(waiterAt(0), waiterAt(item));
            m_stopped = true;
            break;
        }
    }
    const std::uint32_t events = argumentsOf(0).back();
    if (site.kind == SiteKind::CopyWait) {
        const bool isStale = m_copies <= std::numeric_limits<std::uint32_t>::digits && (events & ~m_openEvents) != 0;
        if ((events == 0 || isStale) && !m_stopped && !m_firstDivergence) {
            m_state.reporter.waitForNothing(waiterAt(0));
            m_stopped = true;
        }
        m_openEvents &= ~events;
        return m_accesses.awaitCopies(events);
    }
    m_openEvents |= events;
    ++m_copies;
    const auto id = static_cast<std::uint16_t>(Header{m_waitingAt.front()}.site().value);
    m_accesses.startCopy({m_state.clock.now(), 0, id}, events);
}

bool GroupChecker::meetAsSubGroups() {
    bool met = false;
    for (std::uint32_t first = 0; first < m_slice.groupSize; first += m_subGroupWidth) {
        const auto members =
            std::span(m_waitingAt).subspan(first, std::min(m_subGroupWidth, m_slice.groupSize - first));
        const bool together = std::count(members.begin(), members.end(), members.front()) == std::ssize(members);
        const Header header{together ? members.front() : earliestShuffle(members)};
        if (header.word == ended || siteOf(header.word).scope != Scope::SubGroup) {
            continue;
        }
        if (siteOf(header.word).kind == SiteKind::Barrier) {
            passBarrier(header, first, first + static_cast<std::uint32_t>(members.size()));
        } else {
            exchange(header.word, first, first + static_cast<std::uint32_t>(members.size()));
        }
        std::replace(members.begin(), members.end(), header.word, running);
        met = true;
    }
    return met;
}

std::uint32_t GroupChecker::earliestShuffle(std::span<const std::uint32_t> waiting) const {
    std::uint32_t earliest = ended;
    for (const std::uint32_t header : waiting) {
        const std::uint32_t lead = (Header{header}.serial() - Header{earliest}.serial()) % logformat::serialModulus;
        if (header != ended && (earliest == ended || lead > logformat::serialModulus / 2) &&
            isShuffle(siteOf(header))) {
            earliest = header;
        }
    }
    return earliest;
}

void GroupChecker::exchange(std::uint32_t header, std::uint32_t first, std::uint32_t end, std::uint32_t lanes) {
    const SiteId site = Header{header}.site();
    m_state.consequences.share(site, first, end);
    if (siteOf(header).exchange != Exchange::OneLane) {
        return;
    }
    const std::uint32_t wordsFromLane = m_layout.entries()[site.value].words - 1;
    m_askedLanes.assign(end - first, std::nullopt);
    for (std::uint32_t item = first; item < end; ++item) {
        if (waitsWith(item, header) && (lanes >> item % nvidiaWarpWidth & 1) != 0) {
            m_askedLanes[item - first] = m_slice.words[m_positions[item] - wordsFromLane];
        }
    }
    checkLanes(m_state, {m_group, ItemIndex(first), site}, m_askedLanes);
}

void GroupChecker::releaseDiverged() {
    const auto lateness = [&](std::uint32_t header) {
        if (header == ended) {
            return std::pair(logformat::serialModulus, true);
        }
        return std::pair((Header{header}.serial() - m_lastSerial) % logformat::serialModulus,
                         siteOf(header).scope == Scope::WorkGroup);
    };
    const auto earliest = std::min_element(m_waitingAt.begin(), m_waitingAt.end(),
                                           [&](auto left, auto right) { return lateness(left) < lateness(right); });
    const Header header{*earliest};
    const auto item = static_cast<std::uint32_t>(earliest - m_waitingAt.begin());
    const std::uint32_t width = siteOf(header.word).scope == Scope::SubGroup ? m_subGroupWidth : m_slice.groupSize;
    const std::uint32_t first = item / width * width;
    const std::uint32_t end = std::min(first + width, m_slice.groupSize);

    if (m_firstDivergence) {
        m_state.reporter.furtherDivergence(*m_firstDivergence, header.site());
    } else if (!m_stopped && m_slice.words[logformat::RunawaySite] == 0) {
        reportDivergence(item, first, end);
    } else {
        m_stopped = true;
    }
    m_lastSerial = header.serial();
    std::replace(m_waitingAt.begin() + first, m_waitingAt.begin() + end, header.word, running);
}

void GroupChecker::reportDivergence(std::uint32_t item, std::uint32_t first, std::uint32_t end) {
    if (siteOf(m_waitingAt[item]).masked) {
        return reportMask(item, first, end);
    }
    std::vector<std::uint64_t> present;
    for (std::uint32_t member = first; member < end; ++member) {
        if (m_waitingAt[member] == m_waitingAt[item]) {
            present.push_back(member);
        }
    }
    const Witness witness = waiterAt(item);
    m_state.reporter.divergence(witness, present, end - first, jumpPast(m_waitingAt[item], first, end));
    m_firstDivergence = witness.site;
}

std::optional<SiteId> GroupChecker::jumpPast(std::uint32_t header, std::uint32_t first, std::uint32_t end) const {
    const auto latenessOf = [&](Header event) { return (event.serial() - m_lastSerial) % logformat::serialModulus; };
    std::set<std::uint32_t> harmless;
    for (const auto& [item, jump] : m_jumps) {
        if (m_waitingAt[item] == header) {
            harmless.insert(jump.word);
        }
    }
    for (const auto& [item, jump] : m_jumps) {
        const bool hasLeft =
            m_state.program.language == Language::Cuda && m_returned[item] && m_waitingAt[item] == ended;
        if (item >= first && item < end && !hasLeft && !harmless.contains(jump.word) &&
            latenessOf(jump) < latenessOf({header})) {
            return jump.site();
        }
    }
    return std::nullopt;
}

Witness GroupChecker::waiterAt(std::uint32_t item) const {
    Witness witness{m_group, ItemIndex(item), Header{m_waitingAt[item]}.site()};
    std::uint32_t passed = 0;
    EventReader reader(m_layout, m_slice.words, m_slice.startOf(m_group, witness.item));
    while (reader.next() && reader.position() != m_slice.words.data() + m_positions[item]) {
        passed += reader.event().site() == witness.site ? 1 : 0;
    }
    witness.occurrence = passed;
    return witness;
}

void GroupChecker::prepareExamples() {
    const IntervalReader intervals(m_state.program, m_state.clock, m_layout, m_slice, m_group);
    std::set<std::uint64_t> prepared;
    for (Conflict& conflict : m_state.suspicions.conflicts) {
        if (m_state.reporter.knows(conflict) || conflict.later.time == Stamp::inFlight) {
            continue;
        }
        const auto [entry, isNew] = m_sequences.try_emplace(pairKeyOf(conflict));
        if (isNew) {
            entry->second = intervals.sequenceOf(conflict);
        }
        conflict.sequence = entry->second;
        // Between work-items that signal with atomics, most conflicts turn out to be no race.
        if (conflict.sequence.needsDetail && !m_state.unclearRace && !m_state.sync.followsAtomics()) {
            m_state.unclearRace = m_group;
        }
        if (prepared.insert(entry->first).second) {
            conflict.earlierOccurrence = intervals.occurrenceOf(conflict.earlier, conflict);
            conflict.laterOccurrence = intervals.occurrenceOf(conflict.later, conflict);
        }
    }
}

} // namespace lanescope
