#include "ui/panels/editor/saving.h"

#include "core/base/files.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/kit/controls/question.h"

#include <algorithm>

namespace lanescope {
namespace {

std::function<void()> copierOf(QWidget* window, const Document& document, Messages* messages) {
    const std::filesystem::path& file = document.path();
    const std::filesystem::path suggestion =
        document.isLessonFile() ? file.filename()
                                : file.parent_path() / (file.stem().string() + "-copy" + file.extension().string());
    return [window, messages, suggestion, text = document.text()] {
        askToSave(
            window, "Save a copy", {"Kernel (*" + pathText(suggestion.extension()) + ")"}, suggestion,
            [=](const std::filesystem::path& path) { messages->attempt([&] { writeFile(path, text); }); },
            Saved::OwnWork);
    };
}

} // namespace

void saveEdits(QWidget* window, Documents* documents, Messages* messages, const std::function<void()>& then) {
    // Not every file system tells of changes.
    documents->reload();
    const auto conflict = std::ranges::find_if(documents->all(), &Document::conflicts);
    if (conflict == documents->all().end()) {
        if (documents->save()) {
            then();
        }
        return;
    }
    const auto replace = [=, file = conflict->path(), version = conflict->versionOnDisk()] {
        documents->overrule(file, version);
        saveEdits(window, documents, messages, then);
    };
    askQuestion(window, "Save",
                QString("%1 %2 changed since your edits began. Replacing it loses those changes.")
                    .arg(toQt(conflict->name()), conflict->knowsBase() ? "has" : "may have"),
                {{"Replace it", "replaceFile", replace},
                 {"Save a copy…", "saveCopyInstead", copierOf(window, *conflict, messages), true}});
}

void saveCopyOf(QWidget* window, const Document& document, Messages* messages) {
    copierOf(window, document, messages)();
}

} // namespace lanescope
