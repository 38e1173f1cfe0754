#include "core/analysis/check/reporter.h"

#include "core/analysis/phrases.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

namespace lanescope {
namespace {

using logformat::Fault;

/// Details that tell causes of one kind in one statement apart, beyond any object's number.
enum Detail : std::uint32_t { WildPointer = logformat::serialModulus };

} // namespace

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

std::string Reporter::describeSize(ObjectId object) const {
    const Object& described = m_program.objects[object];
    if (described.extents.size() > 1) {
        return fmt::format("{} elements", fmt::join(described.extents, " × "));
    }
    const std::uint64_t bytes = m_bindings[object].bytes;
    if (described.element.bytes == 0 || bytes % described.element.bytes != 0) {
        return countOf(bytes, "byte");
    }
    return countOf(bytes / described.element.bytes, "element");
}

void Reporter::faultyAccess(const Witness& access, Fault fault) {
    const Site& site = m_program.sites[access.site];
    if (fault == Fault::Wild) {
        if (Finding* finding = count(FindingKind::OutOfBounds, access, WildPointer)) {
            finding->message = describeAccess(access, site.text) + " through a pointer that points to nothing.";
            finding->remedy = "Point it into a buffer or an array first, or test it against NULL.";
        }
    } else if (fault == Fault::Misaligned) {
        if (Finding* finding = countAccess(FindingKind::MisalignedAccess, access)) {
            finding->message =
                fmt::format("{}, but byte {} of {} is not aligned for {}.", describeAccess(access, site.text),
                            access.offset, finding->buffer, site.type.spelling);
            finding->remedy =
                site.type.lanes > 1 && site.type.shape == ValueType::Shape::Number
                    ? fmt::format("Use vload{1}{0} and vstore{1}{0}, which need only the alignment of one "
                                  "element.",
                                  site.type.lanes, site.type.scalar == ScalarType::Half ? "_half" : "")
                    : "Keep the offset a multiple of the type's size, or copy byte by byte.";
        }
    } else if (fault == Fault::Dangling) {
        danglingPointer(access);
    } else {
        outOfBounds(access);
    }
}

void Reporter::outOfBounds(const Witness& access) {
    const Site& site = m_program.sites[access.site];
    const Object& object = m_program.objects[access.object];
    // A local argument that is too short is one slip of the host's, whichever statements run into it.
    const bool isShortArgument =
        object.kind == Object::Kind::Argument && object.space == Space::Local && access.offset >= 0;
    Finding* finding = countAccess(FindingKind::OutOfBounds, access, isShortArgument ? Span::Program : Span::Statement);
    if (finding == nullptr) {
        return;
    }
    const bool isWide = site.type.bytes > object.element.bytes;
    const std::string deed = describeAccess(
        access, isWide ? fmt::format("{} bytes from {}", site.type.bytes, cellOf(access)) : cellOf(access));
    const std::string size = describeSize(access.object);
    if (access.offset < 0) {
        finding->message = fmt::format("{}, before the start: {} has {}.", deed, object.name, size);
        finding->remedy = fmt::format("Test the index in {} before the access.", site.text);
    } else if (isShortArgument) {
        const std::string bytes = countOf(m_bindings[access.object].bytes, "byte");
        finding->message =
            fmt::format("{}, but {} has {}{}.", deed, object.name, size, size == bytes ? "" : " in its " + bytes);
        finding->remedy = fmt::format("Test the index in {} before the access, or make {} larger: a host program gives "
                                      "its size in bytes, so multiply the elements by sizeof({}).",
                                      site.text, object.name, object.element.spelling);
    } else {
        finding->message = fmt::format("{}, but {} has {}.", deed, object.name, size);
        finding->remedy =
            fmt::format("Test the index in {} before the access, or make {} larger.", site.text, object.name);
    }
}

void Reporter::fieldOverrun(const Witness& access, std::int32_t offset, std::uint32_t bytes) {
    if (Finding* finding = countAccess(FindingKind::OutOfBounds, access)) {
        const Site& site = m_program.sites[access.site];
        finding->message =
            fmt::format("{}, which is {} from byte {} of a field that has only {}.", describeAccess(access, site.text),
                        countOf(site.type.bytes, "byte"), offset, countOf(bytes, "byte"));
        finding->remedy =
            "Keep the access inside the field that the pointer was made from: next to it lie other fields or padding.";
    }
}

void Reporter::badIndex(const Witness& access, std::int64_t index, std::uint32_t extent) {
    if (Finding* finding = countAccess(FindingKind::OutOfBounds, access)) {
        finding->message = fmt::format("{} with index {}, where there {} only {}.",
                                       describeAccess(access, m_program.sites[access.site].text), index,
                                       extent == 1 ? "is" : "are", countOf(extent, "element"));
        finding->remedy =
            fmt::format("Keep the index from 0 to {}: beyond that lies another row or field.", extent - 1);
    }
}

void Reporter::readOnlyWrite(const Witness& write) {
    if (Finding* finding = countAccess(FindingKind::ReadOnlyWrite, write)) {
        finding->message =
            fmt::format("{}, but {} is read-only.", describeAccess(write, cellOf(write)), finding->buffer);
        finding->remedy = "Write to another buffer, or create this one without the read-only flag.";
    }
}

void Reporter::writeOnlyRead(const Witness& read) {
    if (Finding* finding = countAccess(FindingKind::UninitializedRead, read, Span::Program)) {
        finding->message = fmt::format("{}, but {} is write-only, so the value is undefined.",
                                       describeAccess(read, cellOf(read)), finding->buffer);
        finding->remedy = "Keep the value in a variable, or create the buffer without the write-only flag.";
    }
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
