#include "core/base/paths.h"

namespace lanescope {
namespace {

std::filesystem::path installPrefix() {
    const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    const bool isHelper = folder.string().ends_with("/" LANESCOPE_HELPER_DIR);
    return isHelper ? folder.parent_path().parent_path() : folder.parent_path();
}

} // namespace

std::filesystem::path dataDirectory() {
    return installPrefix() / LANESCOPE_DATA_DIR;
}

std::filesystem::path mainProgram() {
    return installPrefix() / "bin/lanescope";
}

std::filesystem::path helperProgram(std::string_view name) {
    return installPrefix() / LANESCOPE_HELPER_DIR / name;
}

} // namespace lanescope
