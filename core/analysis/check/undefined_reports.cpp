// The Reporter's words for values that the specification leaves undefined.

#include "core/analysis/check/reporter.h"
#include "core/analysis/phrases.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

/// The first division in the function by the same divisor, as `i / width` is for `i % width`.
std::uint32_t firstDivisionLike(const ProgramMap& program, SiteId division) {
    const auto keyOf = [&](const Site& site) {
        return std::tie(site.kind, site.operation, program.statements[site.statement].function);
    };
    const auto first = std::ranges::find(program.sites, keyOf(program.sites[division]), keyOf);
    return static_cast<std::uint32_t>(first - program.sites.begin());
}

} // namespace

void Reporter::unsetRead(GroupIndex group, const UnsetRead& read) {
    if (m_tally.missedByStores.contains(memoryOf(read.object))) {
        return;
    }
    const Witness reader{group, read.stamp.item(), read.stamp.siteId(), std::nullopt, read.object, read.offset};
    // Memory that was left unset is one fault, wherever it is read.
    Finding* finding = countAccess(FindingKind::UninitializedRead, reader, Span::Program);
    if (finding == nullptr) {
        return;
    }
    const Object& object = m_program.objects[read.object];
    if (read.use) {
        finding->message = fmt::format("{} before anything has written it, and {} uses the value.",
                                       describeAccess(reader, nameCell(object, read.offset, read.bytes)),
                                       nameLine(m_program, *read.use));
        finding->remedy = fmt::format("Give a value to every lane or field of {} that is used.", object.name);
        addLocation(*finding, locationOf(m_program, *read.use));
        return;
    }
    finding->message = describeAccess(reader, cellOf(reader)) + " before anything has written it.";
    if (read.firstStore && *read.firstStore < reader.site) {
        finding->remedy =
            fmt::format("The write on {} fills only part of {}: make it cover every cell that will be read.",
                        nameLine(m_program, *read.firstStore), object.name);
        return;
    }
    finding->remedy =
        object.space == Space::Private ? fmt::format("Give {} a value on every path that leads here.", object.name)
        : object.space == Space::Local
            ? "Local memory starts with leftovers: write every cell that will be read, then call a barrier."
            : fmt::format("Fill {} on the host or in an earlier launch, or read only the part that is written.",
                          object.name);
}

void Reporter::divisionByZero(const Witness& division) {
    const std::uint32_t first = firstDivisionLike(m_program, division.site);
    if (Finding* finding = count(FindingKind::DivisionByZero, division, first, Span::Program)) {
        finding->message =
            capitalised(fmt::format("{} divides by zero in {} on {}.", nameItem(m_range, division),
                                    m_program.sites[division.site].text, nameLine(m_program, division.site)));
        finding->remedy = "Test the divisor first: an integer divided by zero has no defined value.";
    }
}

void Reporter::divisionOverflow(const Witness& division) {
    const std::uint32_t first = firstDivisionLike(m_program, division.site);
    if (Finding* finding = count(FindingKind::DivisionOverflow, division, first, Span::Program)) {
        const Site& site = m_program.sites[division.site];
        finding->message = capitalised(fmt::format(
            "{0} divides the lowest {1} by -1 in {2} on {3}, and no {1} holds the quotient.",
            nameItem(m_range, division), nameOf(site.type.scalar), site.text, nameLine(m_program, division.site)));
        finding->remedy = "Treat a divisor of -1 apart, or divide in a wider type. The remainder is undefined as well.";
    }
}

void Reporter::missingReturn(const Witness& call) {
    const Site& site = m_program.sites[call.site];
    Finding* finding = count(FindingKind::MissingReturn, call, site.variable.value, Span::Program);
    if (finding != nullptr) {
        finding->message = capitalised(fmt::format("{} uses the value of {} on {}, but {} ends without a return.",
                                                   nameItem(m_range, call), site.text, nameLine(m_program, call.site),
                                                   site.operation));
        finding->remedy = fmt::format("Return a value on every path through {}.", site.operation);
        addLocation(*finding, m_program.objects[site.variable].location);
    }
}

void Reporter::failedAssertion(const Witness& failure) {
    if (Finding* finding = count(FindingKind::FailedAssertion, failure)) {
        finding->message =
            capitalised(fmt::format("{} fails {} on {}.", nameItem(m_range, failure),
                                    m_program.sites[failure.site].text, nameLine(m_program, failure.site)));
        finding->remedy =
            "Give the kernel the launch and the data that it asks for. On a GPU, it would be stopped here.";
    }
}

void Reporter::danglingPointer(const Witness& access) {
    if (Finding* finding = countAccess(FindingKind::DanglingPointer, access, Span::Program)) {
        const Object& variable = m_program.objects[access.object];
        finding->message = fmt::format("{} through a pointer to {} of {}, whose block or call has ended.",
                                       describeAccess(access, m_program.sites[access.site].text), variable.name,
                                       nameLine(m_program, variable.location));
        finding->remedy = fmt::format("Declare {} in a block that outlasts the pointer, or pass on its value instead.",
                                      variable.name);
        addLocation(*finding, variable.location);
    }
}

void Reporter::badLane(const BadLane& asked, std::optional<SiteId> use) {
    Finding* finding = count(FindingKind::BadLane, asked.reader);
    if (finding == nullptr) {
        return;
    }
    const Site& site = m_program.sites[asked.reader.site];
    const bool isGroup = site.scope == Scope::WorkGroup;
    const std::string_view noun = isGroup ? "work-item" : "lane";
    const std::string lane = asked.lane < asked.lanes ? fmt::format("lane {}, which does not come to it", asked.lane)
                                                      : fmt::format("{} outside its {} of {}",
                                                                    asked.lane == logformat::noLane
                                                                        ? fmt::format("a {}", noun)
                                                                        : fmt::format("{} {},", noun, asked.lane),
                                                                    isGroup ? "work-group" : "sub-group", asked.lanes);
    finding->message =
        capitalised(fmt::format("{} asks {} on {} for {}{}.", nameItem(m_range, asked.reader), site.operation,
                                nameLine(m_program, asked.reader.site), lane,
                                use ? fmt::format(", and {} uses the value", nameLine(m_program, *use)) : ""));
    finding->remedy = asked.lane < asked.lanes
                          ? "Let every lane that is read from make the call, or leave its value out."
                      : isGroup ? "Keep each id below get_local_size() in its dimension."
                      : use     ? "Use the value only where the lane is from 0 to get_sub_group_size() - 1."
                                : "Keep the lane below get_sub_group_size().";
    if (use) {
        addLocation(*finding, locationOf(m_program, *use));
    }
}

void Reporter::unevenBroadcast(const Witness& one, const Witness& other) {
    if (Finding* finding = count(FindingKind::BadLane, one)) {
        const Site& site = m_program.sites[one.site];
        finding->message =
            capitalised(fmt::format("{} and {} pass different ids to {} on {}.", nameItem(m_range, one, false),
                                    nameItem(m_range, other), site.operation, nameLine(m_program, one.site)));
        finding->remedy =
            fmt::format("A broadcast has one source, so pass the same id everywhere. For a source each, use {}.",
                        site.scope == Scope::SubGroup ? "sub_group_shuffle" : "local memory");
        finding->witnesses.push_back(other);
    }
}

} // namespace lanescope
