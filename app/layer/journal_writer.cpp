#include "app/layer/journal_writer.h"

#include "core/capture/journal_archive.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <fcntl.h>
#include <fstream>
#include <sstream>
#include <unistd.h>
#include <utility>

namespace lanescope::layer {
namespace {

bool writeAt(int file, std::uint64_t position, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::pwrite(file, bytes.data(), bytes.size(), static_cast<off_t>(position));
        if (written < 0 && errno != EINTR) {
            return false;
        }
        position += std::max<ssize_t>(written, 0);
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
}

int createFile(const std::string& path) {
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    return file;
}

} // namespace

JournalWriter::JournalWriter(const std::filesystem::path& folder) {
    std::ifstream instructions(folder / journal::instructionsFile, std::ios::binary);
    cereal::BinaryInputArchive{instructions}(m_instructions);
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    const std::string stem = folder / (std::to_string(now) + "-" + std::to_string(::getpid()));
    m_data = createFile(stem + journal::dataExtension);
    m_entries = createFile(stem + journal::entriesExtension);
    writeTally();
}

bool JournalWriter::selects(const journal::Launch& launch) {
    const LaunchSelection& selection = m_instructions.selection;
    m_isClosed = m_isClosed || launch.number > selection.last;
    // A template's name stands for all of its instances.
    const auto namesIt = [&](const std::string& name) {
        return launch.kernel == name || launch.kernel.starts_with(name + "<");
    };
    if (m_isClosed || launch.number < selection.first ||
        (!selection.kernels.empty() && std::ranges::none_of(selection.kernels, namesIt))) {
        return false;
    }
    if (m_capturedLaunches >= mostCapturedLaunches) {
        closeBefore(launch, "a capture holds at most " + std::to_string(mostCapturedLaunches) + " launches");
    }
    return !m_isClosed;
}

bool JournalWriter::admitsData(const journal::Launch& launch, std::uint64_t bytes) {
    if (bytes > mostCapturedBytes) {
        closeBefore(launch, "a capture holds at most " + std::to_string(mostCapturedBytes >> 20) + " MiB");
    }
    return bytes <= mostCapturedBytes;
}

journal::Id JournalWriter::admitRead(std::uint64_t bytes) {
    constexpr journal::Id mostReads = 4096;
    if (m_admittedReads == mostReads || m_admittedReadBytes + bytes > mostReadBackBytes) {
        remark("The program read more than a capture can keep, so the replay is not held to all of it.");
        return 0;
    }
    m_admittedReadBytes += bytes;
    return ++m_admittedReads;
}

void JournalWriter::closeBefore(const journal::Launch& launch, const std::string& reason) {
    remark("The capture ends before launch " + std::to_string(launch.number) + ", because " + reason +
           ". Choose others by kernel name or launch range.");
    m_isClosed = true;
}

void JournalWriter::add(const journal::Entry& entry) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(entry);
    if (m_tally.writeError == 0 && !writeAt(m_entries, m_entriesEnd, stream.view())) {
        noteWriteError();
    }
    m_entriesEnd += stream.view().size();
    ++m_entryCount;
    m_capturedLaunches += std::holds_alternative<journal::Launch>(entry) ? 1 : 0;
}

void JournalWriter::remark(const std::string& text) {
    constexpr std::size_t mostRemarks = 64;
    if (m_remarks.size() < mostRemarks && m_remarks.insert(text).second) {
        add(journal::Remark{text});
    }
}

std::optional<std::uint64_t> JournalWriter::store(std::string_view bytes) {
    if (!writeAt(m_data, m_dataEnd, bytes)) {
        // A bad pointer is the program's own fault, and the driver's to refuse.
        if (errno != EFAULT) {
            noteWriteError();
        }
        return std::nullopt;
    }
    return std::exchange(m_dataEnd, m_dataEnd + bytes.size());
}

void JournalWriter::addReadBack(journal::ReadBack readBack, std::string_view bytes) {
    if (const auto position = store(bytes)) {
        readBack.found.dataPosition = *position;
        readBack.found.dataBytes = bytes.size();
        m_readBackBytes += bytes.size();
        add(readBack);
    }
}

void JournalWriter::raise(bool journal::Tally::*flag) {
    if (!std::exchange(m_tally.*flag, true)) {
        writeTally();
    }
}

std::uint64_t JournalWriter::countLaunch(const std::string& kernel) {
    ++m_tally.launches;
    m_tally.lastKernel = {};
    kernel.copy(m_tally.lastKernel.data(), m_tally.lastKernel.size() - 1);
    writeTally();
    return m_tally.launches;
}

void JournalWriter::noteWriteError() {
    m_tally.writeError = errno;
    writeTally();
}

void JournalWriter::writeTally() const {
    writeAt(m_data, 0, {reinterpret_cast<const char*>(&m_tally), sizeof m_tally});
}

} // namespace lanescope::layer
