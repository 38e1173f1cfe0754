#include "tests/support/devices.h"

#include "core/device/drivers.h"
#include "tests/support/scratch_folder.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>
#include <unistd.h>

namespace lanescope {
namespace {

std::string contentsOfProcFile(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

} // namespace

void installTestDrivers() {
    static std::optional<ScratchFolder> vendors;
    if (vendors) {
        return;
    }
    vendors.emplace();
    std::vector<std::string> libraries = installedDrivers().libraries;
    if (hasSecondDevice()) {
        libraries.emplace_back(LANESCOPE_OCLGRIND_ICD);
    }
    for (std::size_t position = 0; position < libraries.size(); ++position) {
        std::ofstream(vendors->path() / fmt::format("{:02}.icd", position)) << libraries[position];
    }
    ::setenv("OCL_ICD_VENDORS", vendors->path().c_str(), 1);
    ::unsetenv("OCL_ICD_FILENAMES");
}

Engine& sharedEngine() {
    installTestDrivers();
    static Engine engine;
    return engine;
}

const DeviceInfo& testDevice() {
    const char* wanted = std::getenv("LANESCOPE_TEST_DEVICE");
    static const DeviceInfo device = sharedEngine().findDevice(wanted != nullptr ? wanted : "");
    return device;
}

bool hasSecondDevice() {
    return !std::string_view(LANESCOPE_OCLGRIND_ICD).empty();
}

void requireSecondDevice() {
    if (!hasSecondDevice()) {
        // GTEST_SKIP only leaves the function that it stands in. GoogleTest ends the test quietly on this exception.
        [] { GTEST_SKIP() << "Oclgrind is not installed."; }();
        throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, ""});
    }
}

const DeviceInfo& secondDevice() {
    requireSecondDevice();
    static const DeviceInfo device = sharedEngine().findDevice("Oclgrind");
    return device;
}

bool isThorough() {
    return std::getenv("LANESCOPE_THOROUGH") != nullptr;
}

std::vector<int> childProcesses(std::string_view commandPart) {
    const std::string parentLine = fmt::format("\nPPid:\t{}\n", ::getpid());
    std::vector<int> children;
    for (const auto& process : std::filesystem::directory_iterator("/proc")) {
        if (contentsOfProcFile(process.path() / "status").find(parentLine) != std::string::npos &&
            contentsOfProcFile(process.path() / "cmdline").find(commandPart) != std::string::npos) {
            children.push_back(std::stoi(process.path().filename()));
        }
    }
    return children;
}

} // namespace lanescope
