#pragma once

#include <string>
#include <vector>

namespace lanescope {

struct InstalledDrivers {
    /// As dlopen takes them, each once, PoCL first.
    std::vector<std::string> libraries;
    /// One sentence for each .icd file that names no library.
    std::vector<std::string> problems;
};

/// The drivers that the ICD loader would load: those of OCL_ICD_VENDORS, which may name a folder, an .icd file or
/// a library, or else those of the system.
InstalledDrivers installedDrivers();

bool isPocl(const std::string& library);

} // namespace lanescope
