#pragma once

#include <string>
#include <vector>

namespace lanescope {

struct InstalledDrivers {
    /// As dlopen takes them, each once, PoCL first.
    std::vector<std::string> libraries;
    /// One sentence for each .icd file that names no library.
    std::vector<std::string> problems;
    /// They are simply those of a folder, which is the only way to name drivers that the ICD loaders agree on.
    bool anyLoaderFindsThem = false;
};

/// The drivers that Khronos's ICD loader or ocl-icd would load: the libraries in OCL_ICD_FILENAMES, and those of
/// OCL_ICD_VENDORS, which may name a folder, an .icd file or a library, or else those of the system.
InstalledDrivers installedDrivers();

/// Has either loader load only this driver into this process. Call it before any thread starts.
void confineLoaderTo(const std::string& library);

bool isPocl(const std::string& library);

} // namespace lanescope
