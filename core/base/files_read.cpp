#include "core/base/files_read.h"

#include "core/base/error.h"

#include <fmt/core.h>

#include <mutex>

namespace lanescope {
namespace {

struct LivingLists {
    std::mutex mutex;
    std::set<FilesRead*> all;
};

LivingLists& livingLists() {
    static LivingLists lists;
    return lists;
}

} // namespace

FilesRead::FilesRead() {
    const std::scoped_lock lock(livingLists().mutex);
    livingLists().all.insert(this);
}

FilesRead::~FilesRead() {
    const std::scoped_lock lock(livingLists().mutex);
    livingLists().all.erase(this);
}

void FilesRead::note(const std::filesystem::path& file) {
    const std::scoped_lock lock(livingLists().mutex);
    for (FilesRead* list : livingLists().all) {
        list->m_files.insert(file);
    }
}

void FilesRead::protectFrom(const std::filesystem::path& output) {
    std::error_code absent;
    // Writing to a pipe or a terminal replaces nothing.
    if (!std::filesystem::is_regular_file(output, absent)) {
        return;
    }
    const std::scoped_lock lock(livingLists().mutex);
    for (const FilesRead* list : livingLists().all) {
        for (const std::filesystem::path& file : list->m_files) {
            if (std::filesystem::equivalent(file, output, absent)) {
                const auto alias = file.filename() == output.filename() ? "" : fmt::format(", as {}", file.string());
                throw InputError(fmt::format("{} is an input{}. Write to another file.", output.string(), alias));
            }
        }
    }
}

} // namespace lanescope
