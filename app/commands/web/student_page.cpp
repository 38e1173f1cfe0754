#include "app/commands/web/student_page.h"

#include "core/base/files_read.h"
#include "ui/web/web_page.h"

#include <fmt/core.h>

namespace lanescope {
namespace {

/// A message quotes the student's source, which must not be taken for Markdown.
std::string asMarkdownText(std::string_view text) {
    std::string escaped;
    for (const char character : text) {
        escaped += std::string_view("\\`*_[]<>&#|~$!").find(character) != std::string_view::npos ? "\\" : "";
        escaped += character;
    }
    return escaped;
}

} // namespace

std::filesystem::path writeStudentPage(const std::filesystem::path& folder, const Grader& grader,
                                       const Submission& submission, const Judgement& judgement) {
    const auto recording = grader.recordFailure(submission, judgement);
    if (!recording) {
        return {};
    }
    const Stop stop{.note = asMarkdownText(fmt::format("The smallest case that fails has {}. {}",
                                                       judgement.failedCase.value().description, judgement.message))};
    const ShownRun run{.recording = recording,
                       .explanation = requireExercise(grader.exercise).task,
                       .timeline = Timeline(*recording, false)};
    const Deck deck{grader.exercise.title, {showStop(stop, {run})}};
    // The first part of the name is an entry of the submissions' folder, so no other student has it.
    std::filesystem::path page = folder / (submission.name.substr(0, submission.name.find('/')) + ".html");
    FilesRead::protectFrom(page);
    exportWebPage(page, deck, {});
    return page;
}

} // namespace lanescope
