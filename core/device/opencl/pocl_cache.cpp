#include "core/device/opencl/pocl_cache.h"

#include "core/base/error.h"
#include "core/device/process/descriptor.h"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <filesystem>
#include <unistd.h>

namespace lanescope {
namespace {

/// More than the files of one build take.
constexpr off_t roomForOneBuild = off_t{4} << 20;

std::filesystem::path poclCacheFolder() {
    constexpr std::array<std::pair<const char*, const char*>, 3> places{
        {{"POCL_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/pocl"}, {"HOME", "/.cache/pocl"}}};
    for (const auto& [variable, below] : places) {
        if (const char* folder = std::getenv(variable); folder != nullptr && *folder != '\0') {
            return std::string(folder) + below;
        }
    }
    return "/tmp/pocl";
}

/// By trial, since the free space of a disk says nothing of a user's quota.
std::error_code errorOnWritingIn(const std::filesystem::path& folder) {
    std::error_code error;
    create_directories(folder, error);
    if (error) {
        return error;
    }
    std::string trial = folder / "trial-XXXXXX";
    const Descriptor file(::mkstemp(trial.data()));
    if (file.get() < 0) {
        return {errno, std::generic_category()};
    }
    ::unlink(trial.c_str());
    return {::posix_fallocate(file.get(), 0, roomForOneBuild), std::generic_category()};
}

} // namespace

void requirePoclCache() {
    const std::filesystem::path folder = poclCacheFolder();
    if (const std::error_code error = errorOnWritingIn(folder)) {
        throw DeviceError(fmt::format("PoCL cannot write its cache in {}: {}. Set POCL_CACHE_DIR to another folder.",
                                      folder.string(), error.message()));
    }
}

} // namespace lanescope
