#include "core/recording/file/recording_file.h"

#include "core/recording/file/formats.h"
#include "core/recording/file/validation.h"
#include "core/recording/shape/shapes.h"

#include <fmt/core.h>

#include <limits>

namespace lanescope {
namespace {

/// As in PNG, the odd bytes show up a transfer that took the file for text.
constexpr std::string_view recordingMagic = "\x89LANESCOPE\r\n\x1A\n";

/// Raise it when a released name or meaning in schema.h changes. Adding to the schema needs no new version.
constexpr std::uint16_t formatVersion = 2;

/// Format 1 has this after its version, to tell it from the layouts of unreleased builds.
constexpr std::uint64_t format1Fingerprint = 191646214681531360;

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

/// Gives the format's version.
std::uint16_t readRecordingHeader(FileReader& file) {
    if (!recordingMagic.starts_with(file.read(recordingMagic.size()))) {
        throw FileFault("is not a Lanescope recording");
    }
    const auto version = readHeaderField<std::uint16_t>(file);
    if (version > formatVersion) {
        throw FileFault(fmt::format("was saved by a newer Lanescope, in format {}, and this one reads up to format {}",
                                    version, formatVersion));
    }
    if (version == 0 || (version == 1 && readHeaderField<std::uint64_t>(file) != format1Fingerprint)) {
        throw FileFault("is damaged, or was saved by an unreleased build of Lanescope");
    }
    return version;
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

    const auto version = readRecordingHeader(file);
    Decompressor stream(file);
    Intake intake(stream, promptArrayBytes);
    SavedRecording saved = version == 1 ? readFormat1(intake) : readContents(intake);
    stream.finish();
    validateOutcome(saved);
    if (sameFile) {
        intake.fillDeferredArrays(*sameFile);
    }
    return saved;
}

/// Files of format 1 hold no shapes.
SavedRecording withShapes(SavedRecording saved) {
    if (saved.recording->tracedShapes.empty()) {
        auto recording = std::make_shared<Recording>(*saved.recording);
        findShapes(*recording);
        saved.recording = std::move(recording);
    }
    return saved;
}

/// The driver is a library that a worker would load, and the host a computer to log in to, so no file may name either.
SavedRecording withoutDriver(SavedRecording saved) {
    auto recording = std::make_shared<Recording>(*saved.recording);
    recording->device.driver.clear();
    recording->device.host.clear();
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
            write(std::string(recordingMagic) + bytesOf(formatVersion));
            Compressor stream(write);
            writeContents(stream, withoutDriver(saved));
            stream.finish();
        });
    } catch (const FileFault& fault) {
        throw InputError(fmt::format("{} was not saved, because it {}.", path.string(), fault.what()));
    }
}

SavedRecording loadRecording(const std::filesystem::path& path) {
    try {
        return withoutDriver(withShapes(readRecording(path)));
    } catch (const FileFault& fault) {
        throw InputError(fmt::format("{} {}.", path.string(), fault.what()));
    } catch (const std::bad_alloc&) {
        throw InputError(fmt::format("{} is damaged, or too large for this computer's memory.", path.string()));
    }
}

} // namespace lanescope
