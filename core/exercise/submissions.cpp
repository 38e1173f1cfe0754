#include "core/exercise/submissions.h"

#include "core/base/files.h"
#include "core/engine/remote/connection.h"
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

bool holdsKernels(const fs::path& path) {
    return extensionOf(path) == ".cl" || extensionOf(path) == ".cu";
}

std::vector<fs::path> kernelFilesBelow(const fs::path& folder) {
    std::vector<fs::path> files;
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::recursive_directory_iterator(); ++entry) {
        if (isHidden(entry->path())) {
            entry.disable_recursion_pending();
        } else if (holdsKernels(entry->path())) {
            files.push_back(entry->path());
        }
    }
    return files;
}

Submission submissionOfFile(const fs::path& file, const fs::path& root) {
    Submission submission{file.lexically_relative(root).string(), file};
    if (fs::is_symlink(file)) {
        submission.problem = "It is a link to another file.";
    } else if (!fs::is_regular_file(file) || !holdsKernels(file)) {
        submission.problem = "It is not a .cl or .cu file.";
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
            std::erase_if(files, [&](const fs::path& file) { return file.stem() != fs::path(starterName).stem(); });
        }
        if (files.size() == 1) {
            return submissionOfFile(files.front(), entry.parent_path());
        }
        return {.name = folderName,
                .problem = found == 0 ? "The folder has no .cl or .cu file."
                                      : fmt::format("The folder has {} kernel files, and not exactly one named {}.",
                                                    found, starterName)};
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

/// A link to another computer that drops is made once more, and the work starts over.
template <class Work>
auto withinLimit(std::chrono::milliseconds timeLimit, const Work& work) {
    const auto attempt = [&] {
        const std::stop_source stop;
        const std::jthread watchdog = startWatchdog(stop, timeLimit);
        return work(stop.get_token());
    };
    try {
        return attempt();
    } catch (const LinkError&) {
        return attempt();
    }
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

Submission submissionOfStudent(const fs::path& folder, const std::string& starterName) {
    std::error_code error;
    const fs::path found = fs::canonical(folder, error);
    if (error) {
        throw InputError(fmt::format("Cannot read {}: {}.", folder.string(), error.message()));
    }
    return submissionOfEntry(found, starterName);
}

Judgement Grader::judge(const Submission& submission) const {
    const std::vector<ExerciseCase> cases = casesOf(exercise, device);
    const auto refused = [&](std::string message) {
        return Judgement{.outcome = Judgement::Outcome::Refused, .message = std::move(message), .cases = cases.size()};
    };
    if (!submission.problem.empty()) {
        return refused(submission.problem);
    }
    std::string answer;
    try {
        answer = spec::readSource(submission.file).text;
    } catch (const InputError& error) {
        return refused(error.what());
    }
    try {
        return withinLimit(timeLimit, [&](const std::stop_token& stop) {
            return judgeCases(engine, exercise, cases, answer, device, {stop});
        });
    } catch (JudgingCancelled& cancelled) {
        const double seconds = std::chrono::duration<double>(timeLimit).count();
        addMark(cancelled.soFar, cases.at(cancelled.soFar.marks.size()),
                {Judgement::Outcome::Hangs, fmt::format("It was stopped at the time limit of {:g} s.", seconds), 0});
        return std::move(cancelled.soFar);
    }
}

std::shared_ptr<const Recording> Grader::recordFailure(const Submission& submission, const Judgement& judgement) const {
    if (!judgement.failedCase || judgement.outcome == Judgement::Outcome::Crashes) {
        return nullptr;
    }
    try {
        return withinLimit(timeLimit, [&](const std::stop_token& stop) {
            const std::string answer = spec::readSource(submission.file).text;
            return recordForStudent(engine, exercise, *judgement.failedCase, answer, device, stop);
        });
    } catch (const LinkError&) {
        throw;
    } catch (const Error&) {
        // As it did when it was judged, and the grade says why.
        return nullptr;
    }
}

} // namespace lanescope
