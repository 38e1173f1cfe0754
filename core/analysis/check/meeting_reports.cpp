#include "core/analysis/check/reporter.h"

#include "core/analysis/phrases.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

namespace lanescope {
namespace {

/// Details that tell faults of one kind at one meeting point apart, beyond any object's number.
enum MeetingDetail : std::uint32_t { UnevenArguments = logformat::serialModulus, NeverAwaited, NoSuchEvent };

} // namespace

void Reporter::divergence(const Witness& first, std::span<const std::uint64_t> present, std::size_t expected,
                          std::optional<SiteId> jump) {
    const Site& site = m_program.sites[first.site];
    m_consequences.noteDerailment(first.site);
    const bool isCopy = site.kind == SiteKind::CopyStart || site.kind == SiteKind::CopyWait;
    Finding* finding = count(isCopy ? FindingKind::AsyncCopy : FindingKind::BarrierDivergence, first);
    if (finding == nullptr) {
        return;
    }
    const std::string what = site.kind == SiteKind::Barrier
                                 ? (site.operation.starts_with("__") ? site.operation + "()" : "the barrier")
                             : site.kind == SiteKind::Collective ? site.operation
                             : site.kind == SiteKind::CopyStart  ? "the asynchronous copy"
                                                                 : "wait_group_events";
    const std::string_view scope = site.scope == Scope::SubGroup ? "sub-group" : "work-group";
    finding->message =
        fmt::format("Only {}{} {} {} on {}, but all {} of the {} must", listItems(present),
                    m_range.groupCount() > 1 ? " of " + nameGroup(m_range, first.group) : "",
                    present.size() == 1 ? "reaches" : "reach", what, nameLine(m_program, first.site), expected, scope);
    if (!jump) {
        finding->message += ".";
        finding->remedy = fmt::format("Move {} out of any branch or loop that differs within the {}.", what, scope);
        return;
    }
    const std::string cause = fmt::format("the {} on {}", m_program.sites[*jump].operation, nameLine(m_program, *jump));
    finding->message += fmt::format(": {} takes others past it.", cause);
    finding->remedy = fmt::format("Remove {}, and let its condition guard only the loads and stores, so that every "
                                  "work-item reaches {}.",
                                  cause, what);
    addLocation(*finding, locationOf(m_program, *jump));
}

void Reporter::unmetMask(const Witness& caller, std::uint32_t mask, std::span<const std::uint64_t> absent) {
    m_consequences.noteDerailment(caller.site);
    Finding* finding = count(FindingKind::BarrierDivergence, caller);
    if (finding == nullptr) {
        return;
    }
    const std::string flaw = absent.empty() ? "which leaves out its own lane"
                                            : fmt::format("but {} {} not come to it with that mask", listItems(absent),
                                                          absent.size() == 1 ? "does" : "do");
    finding->message =
        capitalised(fmt::format("{} calls {} on {} with the mask {:#010x}, {}.", nameItem(m_range, caller),
                                m_program.sites[caller.site].operation, nameLine(m_program, caller.site), mask, flaw));
    finding->remedy = "Name in the mask just the lanes that make the call, as __ballot_sync gives them before the "
                      "branch, or move the call out of the branch.";
}

void Reporter::unevenFlags(const Witness& one, const Witness& other) {
    if (Finding* finding = count(FindingKind::BarrierDivergence, one, UnevenArguments)) {
        finding->message = capitalised(fmt::format("{} and {} pass different flags to the barrier on {}.",
                                                   nameItem(m_range, one, false), nameItem(m_range, other),
                                                   nameLine(m_program, one.site)));
        finding->remedy = "All must pass the same flags: join those that any of them needs with |.";
        finding->witnesses.push_back(other);
    }
}

void Reporter::furtherDivergence(SiteId first, SiteId further) {
    const auto found = m_tally.faults.find({FindingKind::BarrierDivergence, m_program.sites[first].statement, 0});
    if (found != m_tally.faults.end()) {
        addLocation(found->second, locationOf(m_program, further));
    }
}

void Reporter::unevenCopy(const Witness& one, const Witness& other) {
    if (Finding* finding = count(FindingKind::AsyncCopy, one, UnevenArguments)) {
        finding->message = capitalised(fmt::format(
            "{} and {} pass different arguments to {} on {}.", nameItem(m_range, one, false), nameItem(m_range, other),
            m_program.sites[one.site].kind == SiteKind::CopyStart ? "the asynchronous copy" : "wait_group_events",
            nameLine(m_program, one.site)));
        finding->remedy = "The work-group makes one copy together, so every work-item must pass the same arguments.";
        finding->witnesses.push_back(other);
    }
}

void Reporter::unawaitedCopy(const Witness& start) {
    if (Finding* finding = count(FindingKind::AsyncCopy, start, NeverAwaited)) {
        finding->message = fmt::format("The kernel ends without waiting for the asynchronous copy on {}.",
                                       nameLine(m_program, start.site));
        finding->remedy = "Pass the event that the copy returns to wait_group_events, before its cells are used.";
    }
}

void Reporter::waitForNothing(const Witness& wait) {
    if (Finding* finding = count(FindingKind::AsyncCopy, wait, NoSuchEvent)) {
        finding->message = fmt::format("wait_group_events on {} is given an event that belongs to no copy in progress.",
                                       nameLine(m_program, wait.site));
        finding->remedy = "Wait only for events that asynchronous copies returned, and only once for each.";
    }
}

void Reporter::copyConflict(Witness copy, Witness other, bool copyCameFirst) {
    const auto unawaited =
        m_tally.faults.find({FindingKind::AsyncCopy, m_program.sites[copy.site].statement, NeverAwaited});
    if (copyCameFirst && unawaited != m_tally.faults.end()) {
        return addLocation(unawaited->second, locationOf(m_program, other.site));
    }
    Finding* finding = countAccess(FindingKind::AsyncCopy, copy);
    if (finding != nullptr) {
        finding->message =
            fmt::format("{} while the asynchronous copy on {} {} it.", describeAccess(other, cellOf(other)),
                        nameLine(m_program, copy.site),
                        m_program.sites[copy.site].kind == SiteKind::Load ? "may be reading" : "may be writing");
        finding->remedy = copyCameFirst ? "Call wait_group_events first: a barrier does not wait for a copy."
                                        : "Put a barrier before the copy: it does not wait for other work-items.";
        finding->witnesses = {other, copy};
        addLocation(*finding, locationOf(m_program, other.site));
    }
}

RacePair* Reporter::conflict(const Conflict& conflict, const Clock& clock) {
    const auto witness = [&](Stamp stamp) { return witnessOf(stamp, clock, conflict.object, conflict.offset); };
    const bool copyCameFirst = conflict.earlier.time == Stamp::inFlight;
    if (conflict.relation != Conflict::Relation::OtherGroup &&
        (copyCameFirst || conflict.later.time == Stamp::inFlight)) {
        copyConflict(witness(copyCameFirst ? conflict.earlier : conflict.later),
                     witness(copyCameFirst ? conflict.later : conflict.earlier), copyCameFirst);
        return nullptr;
    }
    const bool isConsequence = m_consequences.any() && (m_consequences.misplaces(witness(conflict.earlier)) ||
                                                        m_consequences.misplaces(witness(conflict.later)));
    RacePair& pair = (isConsequence ? m_tally.consequentRaces : m_tally.races)[pairKeyOf(conflict)];
    if (pair.count++ == 0) {
        pair = {.earlier = witness(conflict.earlier),
                .later = witness(conflict.later),
                .pass = m_index,
                .range = m_range,
                .relation = conflict.relation,
                .space = conflict.space,
                .barrier = conflict.barrier,
                .sequence = conflict.sequence,
                .count = 1};
        pair.earlier.occurrence = conflict.earlierOccurrence;
        pair.later.occurrence = conflict.laterOccurrence;
        for (ObjectId other; other < m_bindings.endKey(); ++other) {
            if (other != conflict.object && m_bindings[other].storage == m_bindings[conflict.object].storage) {
                pair.alias = other;
            }
        }
    }
    pair.firsts += conflict.isFirst ? 1 : 0;
    pair.withinWarps &= conflict.earlier.item().value / lockstepWidth == conflict.later.item().value / lockstepWidth;
    pair.withinFirstWarp &= std::max(conflict.earlier.item(), conflict.later.item()).value < lockstepWidth;
    return &pair;
}

} // namespace lanescope
