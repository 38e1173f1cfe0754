#include "core/recording/file/recording_file.h"

#include "core/recording/file/archive_reader.h"
#include "core/recording/file/archive_writer.h"
#include "core/recording/file/validation.h"

#include <fmt/core.h>

#include <limits>

namespace lanescope {
namespace {

/// As in PNG, the odd bytes show up a transfer that took the file for text.
constexpr std::string_view recordingMagic = "\x89LANESCOPE\r\n\x1A\n";

/// Raise it with any change to a type that SavedRecording reaches, be it only a new enumerator.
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
        throw FileFault(cutShort);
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

/// Each pass is validated before the next is read, so that nonsense cannot pile up.
void readPasses(ArchiveReader& archive, Recording& recording) {
    validateLaunches(recording);
    for (auto count = archive.takeLength<decltype(recording.passes)>(); count > 0; --count) {
        archive.beginPart();
        validatePass(recording, recording.passes.add(archive.take<PassRecord>()));
    }
    archive.beginPart();
}

SavedRecording readContents(ArchiveReader& archive) {
    auto recording = std::make_shared<Recording>();
    shapes::forEachField(*recording, [&]<class Field>(Field& field) {
        if constexpr (std::is_same_v<Field, decltype(Recording::passes)>) {
            readPasses(archive, *recording);
        } else {
            field = archive.take<Field>();
        }
    });
    return {recording, archive.take<decltype(SavedRecording::timings)>(), archive.take<std::string>()};
}

SavedRecording readRecording(const std::filesystem::path& path) {
    constexpr std::uint64_t largestFile = maxRecordedArrayBytes + maxRecordedTableBytes;
    FileReader file(path, largestFile);
    // Opened now, in case the file is replaced meanwhile. A pipe can be read only once.
    std::optional<FileReader> sameFile;
    std::uint64_t promptArrayBytes = std::numeric_limits<std::uint64_t>::max();
    if (file.size() != 0) {
        readRecordingHeader(sameFile.emplace(path, largestFile));
        promptArrayBytes = (std::uint64_t{16} << 20) + 8 * file.size();
    }

    readRecordingHeader(file);
    Decompressor stream(file);
    ArchiveReader archive(stream, promptArrayBytes);
    SavedRecording saved = readContents(archive);
    stream.finish();
    validateOutcome(saved);
    if (sameFile) {
        archive.fillDeferredArrays(*sameFile);
    }
    return saved;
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
        return withoutDriver(readRecording(path));
    } catch (const FileFault& fault) {
        throw InputError(fmt::format("{} {}.", path.string(), fault.what()));
    } catch (const std::bad_alloc&) {
        throw InputError(fmt::format("{} is damaged, or too large for this computer's memory.", path.string()));
    }
}

} // namespace lanescope
