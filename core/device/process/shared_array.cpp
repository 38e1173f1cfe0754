#include "core/device/process/shared_array.h"

#include <cstdlib>
#include <fcntl.h>
#include <filesystem>
#include <map>
#include <mutex>
#include <sys/mman.h>

namespace lanescope {
namespace {

constexpr std::size_t diskBytesLeftFree = std::size_t{1} << 30;

/// An Array does not tell who owns its bytes, so files are looked up by the address they are mapped at.
class MappedFiles {
public:
    static MappedFiles& instance() {
        // Never destroyed: arrays in static storage may outlive any static registry.
        static auto* const files = new MappedFiles;
        return *files;
    }

    void add(std::span<const std::byte> bytes, Descriptor file) {
        const std::scoped_lock lock(m_mutex);
        m_byEnd[bytes.data() + bytes.size()] = {bytes.data(), std::move(file)};
    }

    void remove(std::span<const std::byte> bytes) {
        const std::scoped_lock lock(m_mutex);
        m_byEnd.erase(bytes.data() + bytes.size());
    }

    std::optional<FileRegion> find(const std::byte* address) {
        const std::scoped_lock lock(m_mutex);
        const auto found = m_byEnd.upper_bound(address);
        if (found == m_byEnd.end() || std::less<>()(address, found->second.start)) {
            return std::nullopt;
        }
        Descriptor file(orThrow(::fcntl(found->second.file.get(), F_DUPFD_CLOEXEC, 0), "share a buffer"));
        return FileRegion{std::move(file), static_cast<std::size_t>(address - found->second.start)};
    }

private:
    struct Entry {
        const std::byte* start = nullptr;
        Descriptor file;
    };

    std::mutex m_mutex;
    std::map<const std::byte*, Entry, std::less<>> m_byEnd;
};

std::span<const std::byte> mapForReading(int file, std::size_t bytes) {
    void* start = ::mmap(nullptr, bytes, PROT_READ, file < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED, file, 0);
    orThrow(start == MAP_FAILED ? -1 : 0, "find memory for a buffer");
    return {static_cast<const std::byte*>(start), bytes};
}

std::shared_ptr<const void> ownerOfMapping(std::span<const std::byte> mapping) {
    return {mapping.data(), [mapping](const void* start) {
                MappedFiles::instance().remove(mapping);
                ::munmap(const_cast<void*>(start), mapping.size());
            }};
}

Descriptor namelessFile(Backing backing, std::size_t bytes) {
    if (backing == Backing::Memory) {
        return Descriptor(orThrow(::memfd_create("lanescope-array", MFD_CLOEXEC), "share a buffer"));
    }
    // Not /tmp, which is often memory itself.
    const char* chosen = std::getenv("TMPDIR");
    const std::string folder = chosen != nullptr && *chosen != '\0' ? chosen : "/var/tmp";
    const std::string action = "keep this run's buffers in " + folder;
    Descriptor file(orThrow(::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600), action.c_str()));
    if (std::filesystem::space(folder).available < bytes + diskBytesLeftFree) {
        throw DeviceError("There is too little room to " + action + ". Use a smaller input, or set TMPDIR.");
    }
    return file;
}

// Writing reports a full disk, where a store through a mapping would raise a signal.
FileRegion fileHolding(std::span<const std::byte> bytes, Backing backing) {
    Descriptor file = namelessFile(backing, bytes.size());
    while (!bytes.empty()) {
        bytes = bytes.subspan(orThrow(::write(file.get(), bytes.data(), bytes.size()), "keep a large buffer"));
    }
    return {std::move(file), 0};
}

} // namespace

Array shareableCopy(ScalarType type, std::span<const std::byte> bytes, Backing backing) {
    if (bytes.size() >= sharedArrayBytes) {
        return mapArray(type, fileHolding(bytes, backing), bytes.size());
    }
    const auto copy = std::make_shared<const std::vector<std::byte>>(bytes.begin(), bytes.end());
    return {type, *copy, copy};
}

Array shareable(const Array& array) {
    const std::size_t bytes = array.bytes().size();
    if (bytes < sharedArrayBytes || MappedFiles::instance().find(array.bytes().data())) {
        return array;
    }
    return shareableCopy(array.type(), array.bytes());
}

FileRegion regionOf(const Array& array) {
    auto region = MappedFiles::instance().find(array.bytes().data());
    return region ? std::move(*region) : fileHolding(array.bytes(), Backing::Memory);
}

Array mapArray(ScalarType type, FileRegion region, std::size_t bytes) {
    const auto mapping = mapForReading(region.file.get(), region.offset + bytes);
    auto owner = ownerOfMapping(mapping);
    MappedFiles::instance().add(mapping, std::move(region.file));
    return {type, mapping.subspan(region.offset), std::move(owner)};
}

void setAside(const Array& array) {
    if (const auto region = MappedFiles::instance().find(array.bytes().data())) {
        const std::byte* start = array.bytes().data() - region->offset;
        ::madvise(const_cast<std::byte*>(start), region->offset + array.bytes().size(), MADV_DONTNEED);
    }
}

Array zeroArray(ScalarType type, std::size_t length) {
    if (length * sizeOf(type) < sharedArrayBytes) {
        return Array::filled(Scalar{type, 0}, length);
    }
    const auto mapping = mapForReading(-1, length * sizeOf(type));
    return {type, mapping, ownerOfMapping(mapping)};
}

} // namespace lanescope
