#include "core/analysis/check/reporter.h"

#include "core/analysis/phrases.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

namespace lanescope {

Witness witnessOf(Stamp stamp, const Clock& clock, ObjectId object, std::int64_t offset) {
    return {clock.groupAt(stamp.time), stamp.item(), stamp.siteId(), std::nullopt, object, offset};
}

Finding* Reporter::count(FindingKind kind, const Witness& witness, std::uint32_t detail, Span span) {
    const Site& site = m_program.sites[witness.site];
    const bool spansStatements = span == Span::Program;
    // Unset reads are reported too late to tell what came first. AccessChecker leaves their consequences out.
    const bool isConsequence = kind != FindingKind::UninitializedRead && m_consequences.explains(witness);
    const auto [entry, isNew] = (isConsequence ? m_tally.consequentFaults : m_tally.faults)
                                    .try_emplace({kind, spansStatements ? StatementId() : site.statement, detail});
    Finding& finding = entry->second;
    if (!isNew) {
        if (spansStatements) {
            addLocation(finding, locationOf(m_program, witness.site));
        }
        // The load of an update has been counted.
        const bool isRepeat = site.update && site.kind == SiteKind::Store && kind != FindingKind::ReadOnlyWrite;
        // A runaway loop stops innocent work-items too, so there is no telling how many ran away.
        finding.count += isRepeat || kind == FindingKind::RunawayLoop ? 0 : 1;
        return nullptr;
    }
    finding = {
        .kind = kind, .locations = {locationOf(m_program, witness.site)}, .pass = m_index, .witnesses = {witness}};
    return &finding;
}

Finding* Reporter::countAccess(FindingKind kind, const Witness& access, Span span) {
    Finding* finding = count(kind, access, access.object.value, span);
    if (finding != nullptr) {
        finding->buffer = m_program.objects[access.object].name;
    }
    return finding;
}

std::string Reporter::describeAccess(const Witness& access, std::string_view cell) const {
    const Site& site = m_program.sites[access.site];
    return capitalised(fmt::format("{} {} {} on {}", site.asynchronous ? "the copy" : nameItem(m_range, access),
                                   nameAction(site), cell, nameLine(m_program, access.site)));
}

std::string Reporter::cellOf(const Witness& access) const {
    return nameCell(m_program.objects[access.object], access.offset, m_program.sites[access.site].type.bytes);
}

void Reporter::runaway(const Witness& stopped) {
    if (m_consequences.explains(stopped)) {
        // The launch's Status words have named the loop before any log could tell why it ran away.
        m_tally.faults.erase({FindingKind::RunawayLoop, m_program.sites[stopped.site].statement, 0});
    }
    m_consequences.noteDerailment(stopped.site);
    Finding* finding = count(FindingKind::RunawayLoop, stopped);
    if (finding == nullptr) {
        return;
    }
    const std::optional<LoopId> loop = m_program.sites[stopped.site].loop;
    if (loop) {
        finding->locations = {m_program.loops[*loop].location};
    }
    finding->message =
        capitalised(fmt::format("{} was stopped in the loop on {}, which does not seem to end.",
                                nameItem(m_range, stopped), nameLine(m_program, finding->locations.front())));
    finding->remedy = "Make sure that the condition can become false: an unsigned counter never falls below zero, and "
                      "a work-item that is waited for may not be running.";
}

} // namespace lanescope
