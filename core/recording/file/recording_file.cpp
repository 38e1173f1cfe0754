#include "core/recording/file/recording_file.h"

#include "core/recording/file/archive.h"
#include "core/recording/file/validation.h"

#include <fmt/core.h>

#include <cstring>

namespace lanescope {
namespace {

/// As in PNG, the odd bytes show up a transfer that took the file for text.
constexpr std::string_view recordingMagic = "\x89LANESCOPE\r\n\x1A\n";

/// Raise it with any change to a type that SavedRecording reaches.
constexpr std::uint16_t formatVersion = 1;

/// FNV-1a of the shape of everything stored. With it, a build whose types changed while the version did not
/// refuses a file rather than misread it.
std::uint64_t layoutFingerprint() {
    std::string layout;
    shapes::describe<SavedRecording>(layout);
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const unsigned char byte : layout) {
        hash = (hash ^ byte) * 0x100000001B3U;
    }
    return hash;
}

template <class Number>
std::string bytesOf(Number number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

template <class Number>
Number readHeaderField(FileReader& file) {
    Number number = 0;
    if (file.read(std::as_writable_bytes(std::span(&number, 1))) < sizeof number) {
        throw FileFault("is cut short. Copy or save it again");
    }
    return number;
}

void readRecordingHeader(FileReader& file) {
    if (!recordingMagic.starts_with(file.read(recordingMagic.size()))) {
        throw FileFault("is not a Lanescope recording");
    }
    if (const auto version = readHeaderField<std::uint16_t>(file); version > formatVersion) {
        throw FileFault(fmt::format("was saved by a newer Lanescope, in format {}, and this one reads format {}",
                                    version, formatVersion));
    } else if (readHeaderField<std::uint64_t>(file) != layoutFingerprint() || version != formatVersion) {
        throw FileFault("is damaged, or was saved by an unreleased build of Lanescope");
    }
}

/// The driver is a library that a worker would load, so no file may name one.
SavedRecording withoutDriver(SavedRecording saved) {
    auto recording = std::make_shared<Recording>(*saved.recording);
    recording->device.driver.clear();
    saved.recording = std::move(recording);
    return saved;
}

} // namespace

bool isRecordingFile(const std::filesystem::path& path) {
    return extensionOf(path) == ".lanescope";
}

void saveRecording(const std::filesystem::path& path, const SavedRecording& saved) {
    try {
        writeFile(path, [&](const ByteSink& write) {
            write(std::string(recordingMagic) + bytesOf(formatVersion) + bytesOf(layoutFingerprint()));
            Compressor stream(write);
            ArchiveWriter(stream).put(withoutDriver(saved));
            stream.finish();
        });
    } catch (const FileFault& fault) {
        throw InputError(fmt::format("{} was not saved, because it {}.", path.string(), fault.what()));
    }
}

SavedRecording loadRecording(const std::filesystem::path& path) {
    try {
        FileReader file(path, maxRecordedArrayBytes + maxRecordedTableBytes);
        readRecordingHeader(file);
        Decompressor stream(file);
        const auto saved = ArchiveReader(stream).take<SavedRecording>();
        stream.finish();
        validate(saved);
        return withoutDriver(saved);
    } catch (const FileFault& fault) {
        throw InputError(fmt::format("{} {}.", path.string(), fault.what()));
    } catch (const std::bad_alloc&) {
        throw InputError(fmt::format("{} is damaged, or too large for this computer's memory.", path.string()));
    }
}

} // namespace lanescope
