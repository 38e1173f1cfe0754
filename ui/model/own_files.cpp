#include "ui/model/own_files.h"

#include "core/base/files.h"
#include "core/experiment/file/definition_file.h"
#include "core/lecture/lecture.h"

#include <QSettings>
#include <QStandardPaths>

#include <algorithm>

namespace lanescope {
namespace {

constexpr const char* recentKey = "own/recent";
constexpr const char* ownFolderKey = "own/folder";
constexpr qsizetype mostRecentFiles = 8;
constexpr std::size_t mostOwnFiles = 500;

/// A file that cannot be opened goes by its name, and says why when it is picked.
std::string titleOfFile(const std::filesystem::path& file) {
    try {
        if (isLecture(file)) {
            return openLecture(file).title + " (lecture)";
        }
        return originOf(file) == Origin::Experiment ? openExperiment(file).title : file.filename().string();
    } catch (const InputError&) {
        return file.filename();
    }
}

std::vector<std::filesystem::path> targetsIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code error;
    using Walker = std::filesystem::recursive_directory_iterator;
    for (Walker entry(folder, std::filesystem::directory_options::skip_permission_denied, error);
         entry != Walker() && files.size() < mostOwnFiles; entry.increment(error)) {
        const std::filesystem::path& path = entry->path();
        const bool isHidden = path.filename().native().starts_with('.');
        if (entry.depth() > 0 || isHidden) {
            entry.disable_recursion_pending();
        }
        const bool isHostCode = extensionOf(path) == ".c" || extensionOf(path) == ".h";
        if (!isHidden && !isHostCode && originOf(path) != Origin::Lesson && entry->is_regular_file(error)) {
            files.push_back(path);
        }
    }
    std::ranges::sort(files);
    return files;
}

/// What an experiment beside or above a file names is a part of that experiment.
void dropParts(std::vector<std::filesystem::path>& files) {
    std::vector<std::pair<std::filesystem::path, std::string>> experiments;
    for (const std::filesystem::path& file : files) {
        try {
            if (originOf(file) == Origin::Experiment && !isLecture(file)) {
                experiments.emplace_back(file.parent_path(), readFile(file, spec::largestTomlFile));
            }
        } catch (const InputError&) {
            // It names nothing.
        }
    }
    std::erase_if(files, [&](const std::filesystem::path& file) {
        return std::ranges::any_of(experiments, [&](const auto& experiment) {
            const std::string name = file.lexically_relative(experiment.first).generic_string();
            return experiment.second.find('"' + name + '"') != std::string::npos;
        });
    });
}

} // namespace

OwnPlaces ownPlaces() {
    const QSettings settings;
    const QString usual = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/lessons";
    OwnPlaces places{.folder = settings.value(ownFolderKey, usual).toString().toStdString()};
    for (const QString& file : settings.value(recentKey).toStringList()) {
        places.recent.emplace_back(file.toStdString());
    }
    return places;
}

void noteRecentFile(const std::filesystem::path& file) {
    std::error_code ignored;
    const QString name = QString::fromStdString(absolute(file, ignored).lexically_normal());
    QStringList recent = QSettings().value(recentKey).toStringList();
    recent.removeAll(name);
    recent.prepend(name);
    QSettings().setValue(recentKey, recent.mid(0, mostRecentFiles));
}

void setOwnFolder(const std::filesystem::path& folder) {
    QSettings().setValue(ownFolderKey, QString::fromStdString(folder));
}

std::vector<Experiment> listOwnFiles(const OwnPlaces& places) {
    std::vector<Experiment> entries;
    for (const std::filesystem::path& file : places.recent) {
        if (std::error_code absent; is_regular_file(file, absent)) {
            // The folder tells apart the many files that are called kernel.cl.
            const std::string title = titleOfFile(file) + " – " + file.parent_path().filename().string();
            entries.push_back({.id = file, .title = title, .family = "Recent files"});
        }
    }
    std::vector<std::filesystem::path> files = targetsIn(places.folder);
    dropParts(files);
    for (const std::filesystem::path& file : files) {
        const std::string within = file.lexically_relative(places.folder).parent_path();
        const std::string title = (within.empty() ? "" : within + " › ") + titleOfFile(file);
        entries.push_back({.id = file, .title = title, .family = "Your lessons"});
    }
    return entries;
}

} // namespace lanescope
