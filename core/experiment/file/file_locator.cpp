#include "core/experiment/file/file_locator.h"

#include "core/base/files_read.h"
#include "core/data/number_text.h"
#include "core/experiment/file/definition_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {

namespace fs = std::filesystem;

bool liesUnder(const fs::path& path, const fs::path& folder) {
    std::error_code ignored;
    const auto relative = fs::relative(fs::absolute(path, ignored), folder, ignored);
    return !relative.empty() && *relative.begin() != "..";
}

fs::path FileLocator::confine(Text name) const {
    std::ranges::replace(name.text, '\\', '/');
    auto path = (base / name.text).lexically_normal();
    if (!liesUnder(folder / path, root)) {
        refuse(name.place, fmt::format("{} is outside the experiment's folder, and an experiment reads only files "
                                       "under its own folder. Copy it there.",
                                       quoteText(name.text)));
    }
    // Even if this run passes it over, no output may take its place.
    FilesRead::note(folder / path);
    return path;
}

fs::path FileLocator::locate(const Text& name) const {
    auto path = confine(name);
    if (std::error_code ignored; !fs::is_regular_file(folder / path, ignored)) {
        refuse(name.place, fmt::format("There is no file {}.", (folder / path).string()));
    }
    return path;
}

} // namespace lanescope::spec
