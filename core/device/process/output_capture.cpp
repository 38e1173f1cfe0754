#include "core/device/process/output_capture.h"

#include <fcntl.h>
#include <sys/mman.h>

namespace lanescope {
namespace {

constexpr const char* capturing = "capture a helper program's output";

} // namespace

OutputCapture::OutputCapture()
    : m_file(orThrow(::memfd_create("lanescope-output", MFD_CLOEXEC | MFD_ALLOW_SEALING), capturing)) {
    orThrow(::ftruncate(file(), capacity), capturing);
    orThrow(::fcntl(file(), F_ADD_SEALS, F_SEAL_GROW), capturing);
}

std::string OutputCapture::take() {
    // Writers share this descriptor's position.
    std::string text(orThrow(::lseek(file(), 0, SEEK_CUR), capturing), '\0');
    text.resize(orThrow(::pread(file(), text.data(), text.size(), 0), capturing));
    ::lseek(file(), 0, SEEK_SET);
    return text;
}

std::string lastLineOf(std::string text) {
    constexpr std::size_t longestLine = 300;
    text.erase(text.find_last_not_of(" \t\r\n") + 1);
    return text.substr(text.rfind('\n') + 1, longestLine);
}

} // namespace lanescope
