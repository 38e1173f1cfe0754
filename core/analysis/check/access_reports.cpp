// The Reporter's words for accesses that are faulty in themselves.

#include "core/analysis/check/reporter.h"
#include "core/analysis/phrases.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

namespace lanescope {
namespace {

/// Stands for the object of an access that has none.
constexpr std::uint32_t wildPointer = logformat::serialModulus;

} // namespace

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

std::variant<BufferIndex, ObjectId> Reporter::memoryOf(ObjectId object) const {
    if (const std::optional<BufferIndex> buffer = m_bindings[object].buffer) {
        return *buffer;
    }
    return object;
}

void Reporter::noteMissedStore(const Witness& access, logformat::Fault fault) {
    const Site& site = m_program.sites[access.site];
    if (fault != logformat::Fault::Wild && site.kind == SiteKind::Store && !site.update) {
        m_tally.missedByStores.insert(memoryOf(access.object));
    }
}

void Reporter::faultyAccess(const Witness& access, logformat::Fault fault) {
    using logformat::Fault;
    const Site& site = m_program.sites[access.site];
    noteMissedStore(access, fault);
    if (fault == Fault::Wild) {
        if (Finding* finding = count(FindingKind::OutOfBounds, access, wildPointer)) {
            finding->message = describeAccess(access, site.text) + " through a pointer that points to nothing.";
            finding->remedy = "Point it into a buffer or an array first, or test it against NULL.";
        }
    } else if (fault == Fault::Misaligned) {
        if (Finding* finding = countAccess(FindingKind::MisalignedAccess, access)) {
            finding->message =
                fmt::format("{}, but byte {} of {} is not aligned for {}.", describeAccess(access, site.text),
                            access.offset, finding->buffer, site.type.spelling);
            finding->remedy =
                site.type.lanes > 1 && site.type.shape == ValueType::Shape::Number &&
                        m_program.language != Language::Cuda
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

Finding* Reporter::countOverrun(const Witness& access) {
    if (!m_consequences.explains(access)) {
        m_tally.overruns.add(m_program, m_index, access);
    }
    return countAccess(FindingKind::OutOfBounds, access, Span::Program);
}

void Reporter::outOfBounds(const Witness& access) {
    const Site& site = m_program.sites[access.site];
    const Object& object = m_program.objects[access.object];
    Finding* finding = countOverrun(access);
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
    } else if (object.kind == Object::Kind::Argument && object.space == Space::Local) {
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
    noteMissedStore(access, logformat::Fault::Subobject);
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
    noteMissedStore(access, logformat::Fault::Subobject);
    if (Finding* finding = countOverrun(access)) {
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

} // namespace lanescope
