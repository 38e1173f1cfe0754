#include "core/device/drivers.h"

#include "core/base/error.h"
#include "core/base/files.h"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>

namespace lanescope {
namespace {

std::string environmentValue(const char* name, const std::string& fallback) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? value : fallback;
}

std::vector<std::filesystem::path> icdFilesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
        if (entry.path().extension() == ".icd") {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

/// Empty if the file names none.
std::string libraryNamedIn(const std::filesystem::path& file) {
    constexpr std::size_t largestIcdFile = 1U << 16U;
    std::error_code missing;
    // Opening a pipe would wait for a writer.
    if (!std::filesystem::is_regular_file(file, missing)) {
        return {};
    }
    try {
        const std::string text = boost::trim_copy(readFile(file, largestIcdFile));
        const std::string library = boost::trim_copy(text.substr(0, text.find('\n')));
        return boost::all(library, !boost::is_cntrl()) ? library : "";
    } catch (const InputError&) {
        return {};
    }
}

void addDriver(const std::string& library, InstalledDrivers& drivers) {
    if (!library.empty() && std::ranges::find(drivers.libraries, library) == drivers.libraries.end()) {
        drivers.libraries.push_back(library);
    }
}

void addDriverNamedIn(const std::filesystem::path& file, InstalledDrivers& drivers) {
    const std::string library = libraryNamedIn(file);
    if (library.empty()) {
        drivers.problems.push_back(fmt::format("{} cannot be read or names no driver.", file.string()));
    }
    addDriver(library, drivers);
}

} // namespace

InstalledDrivers installedDrivers() {
    const std::filesystem::path systemFolder = environmentValue("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
    const std::filesystem::path chosen = environmentValue("OCL_ICD_VENDORS", systemFolder);
    InstalledDrivers drivers;
    std::istringstream named(environmentValue("OCL_ICD_FILENAMES", ""));
    for (std::string library; std::getline(named, library, ':');) {
        addDriver(library, drivers);
    }
    std::error_code missing;
    if (chosen == systemFolder || std::filesystem::is_directory(chosen, missing)) {
        drivers.anyLoaderFindsThem = drivers.libraries.empty() && std::getenv("OPENCL_VENDOR_PATH") == nullptr;
        for (const auto& file : icdFilesIn(chosen)) {
            addDriverNamedIn(file, drivers);
        }
    } else if (chosen.extension() == ".icd") {
        const bool installed = !chosen.has_parent_path() && std::filesystem::exists(systemFolder / chosen, missing);
        addDriverNamedIn(installed ? systemFolder / chosen : chosen, drivers);
    } else {
        addDriver(chosen, drivers);
    }
    std::stable_partition(drivers.libraries.begin(), drivers.libraries.end(), isPocl);
    return drivers;
}

void confineLoaderTo(const std::string& library) {
    // ocl-icd takes a library in the first. Khronos's loader finds no folder there, and takes the second.
    ::setenv("OCL_ICD_VENDORS", library.c_str(), 1);
    ::setenv("OCL_ICD_FILENAMES", library.c_str(), 1);
}

bool isPocl(const std::string& library) {
    return std::filesystem::path(library).filename().string().starts_with("libpocl");
}

} // namespace lanescope
