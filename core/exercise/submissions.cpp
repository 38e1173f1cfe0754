#include "core/exercise/submissions.h"

#include "core/base/files.h"
#include "core/experiment/file/source_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace lanescope {
namespace {

namespace fs = std::filesystem;

/// Archives made on macOS bring such a folder, and "._NAME" files.
bool isHidden(const fs::path& path) {
    return path.filename().string().starts_with('.') || path.filename() == "__MACOSX";
}

std::vector<fs::path> kernelFilesBelow(const fs::path& folder) {
    std::vector<fs::path> files;
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::recursive_directory_iterator(); ++entry) {
        if (isHidden(entry->path())) {
            entry.disable_recursion_pending();
        } else if (extensionOf(entry->path()) == ".cl") {
            files.push_back(entry->path());
        }
    }
    return files;
}

Submission submissionOfFile(const fs::path& file, const fs::path& root) {
    Submission submission{file.lexically_relative(root).string(), file};
    if (fs::is_symlink(file)) {
        submission.problem = "It is a link to another file.";
    } else if (!fs::is_regular_file(file) || extensionOf(file) != ".cl") {
        submission.problem = "It is not a .cl file.";
    }
    return submission;
}

Submission submissionOfEntry(const fs::path& entry, const std::string& starterName) {
    const std::string folderName = entry.filename().string() + "/";
    try {
        if (!fs::is_directory(fs::symlink_status(entry))) {
            return submissionOfFile(entry, entry.parent_path());
        }
        std::vector<fs::path> files = kernelFilesBelow(entry);
        const std::size_t found = files.size();
        if (found > 1) {
            std::erase_if(files, [&](const fs::path& file) { return file.filename() != starterName; });
        }
        if (files.size() == 1) {
            return submissionOfFile(files.front(), entry.parent_path());
        }
        return {.name = folderName,
                .problem = found == 0 ? "The folder has no .cl file."
                                      : fmt::format("The folder has {} .cl files, and not exactly one named {}.", found,
                                                    starterName)};
    } catch (const fs::filesystem_error& error) {
        return {.name = folderName, .problem = fmt::format("It cannot be read: {}.", error.code().message())};
    }
}

/// Requests a stop once the time is up, unless the thread is destroyed first.
std::jthread startWatchdog(std::stop_source stop, std::chrono::milliseconds timeLimit) {
    return std::jthread([stop = std::move(stop), timeLimit](const std::stop_token& finished) mutable {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, finished, timeLimit, [] { return false; });
        stop.request_stop();
    });
}

} // namespace

std::vector<Submission> submissionsIn(const fs::path& folder, const std::string& starterName) {
    std::vector<Submission> submissions;
    try {
        for (const auto& entry : fs::directory_iterator(folder)) {
            if (!isHidden(entry.path())) {
                submissions.push_back(submissionOfEntry(entry.path(), starterName));
            }
        }
    } catch (const fs::filesystem_error& error) {
        throw InputError(fmt::format("Cannot read {}: {}.", folder.string(), error.code().message()));
    }
    std::ranges::sort(submissions, {}, &Submission::name);
    return submissions;
}

Grade gradeSubmission(Engine& engine, const Experiment& exercise, const Submission& submission,
                      const DeviceInfo& device, std::chrono::milliseconds timeLimit) {
    const auto failed = [&](Judgement::Outcome outcome, std::string message) {
        return Grade{submission.name,
                     {.outcome = outcome, .message = std::move(message), .cases = casesOf(exercise, device).size()}};
    };
    if (!submission.problem.empty()) {
        return failed(Judgement::Outcome::Refused, submission.problem);
    }
    std::string answer;
    try {
        answer = spec::readSource(submission.file).text;
    } catch (const InputError& error) {
        return failed(Judgement::Outcome::Refused, error.what());
    }
    const std::stop_source stop;
    const std::jthread watchdog = startWatchdog(stop, timeLimit);
    try {
        return {submission.name, judgeAnswer(engine, exercise, answer, device, {stop.get_token()})};
    } catch (const Cancelled&) {
        return failed(Judgement::Outcome::Hangs, fmt::format("It was stopped at the time limit of {:g} s.",
                                                             std::chrono::duration<double>(timeLimit).count()));
    }
}

} // namespace lanescope
