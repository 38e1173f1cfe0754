#include "core/experiment/file/new_files.h"

#include <fmt/core.h>

namespace lanescope {

NewFiles::~NewFiles() {
    for (const std::filesystem::path& name : m_names) {
        std::error_code ignored;
        remove(m_folder / name, ignored);
    }
}

std::filesystem::path NewFiles::nameFor(const std::filesystem::path& file) {
    auto name = file.filename();
    std::error_code ignored;
    for (int number = 2; m_names.contains(name) || exists(symlink_status(m_folder / name, ignored)); ++number) {
        name = fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string());
    }
    m_names.insert(name);
    return name;
}

} // namespace lanescope
