#include "core/experiment/cuda/lesson_in_cuda.h"

#include "core/base/files.h"
#include "core/experiment/authoring.h"
#include "core/experiment/cuda/lesson_text.h"
#include "core/experiment/file/definition_file.h"
#include "core/experiment/lessons.h"

#include <algorithm>

namespace lanescope {
namespace {

void rewordQuotations(spec::Definition& definition) {
    const auto reword = [](std::string& code) { code = spec::cudaStatementOf(" " + code).substr(1); };
    for (Caption& caption : definition.captions) {
        reword(caption.statement);
    }
    for (FoldRule& fold : definition.folds) {
        reword(fold.loop);
        reword(fold.from);
        reword(fold.to);
    }
    definition.explanation = spec::cudaProseOf(definition.explanation);
    if (std::optional<spec::Exercise>& exercise = definition.exercise) {
        exercise->starter.replace_extension(".cu");
        exercise->solution.replace_extension(".cu");
        exercise->task = spec::cudaProseOf(exercise->task);
        exercise->hint = spec::cudaProseOf(exercise->hint);
        for (spec::Budget& budget : exercise->budgets) {
            budget.text = spec::cudaProseOf(budget.text);
        }
    }
}

} // namespace

std::optional<Experiment> inCuda(const Experiment& lesson) {
    const auto isAboutOpenCl = [&](const spec::Family& family) {
        return std::ranges::count(family.onlyOpenCl, lesson.id) > 0;
    };
    if (lesson.origin != Origin::Lesson || std::ranges::any_of(spec::families(), isAboutOpenCl)) {
        return std::nullopt;
    }
    spec::Definition definition = *lesson.definition;
    for (std::size_t index = 0; index < definition.sources.size(); ++index) {
        if (!spec::cudaTextOf(lesson.sources[index].text)) {
            return std::nullopt;
        }
        definition.sources[index].file.replace_extension(".cu");
    }
    rewordQuotations(definition);
    Experiment experiment = redefined(lesson, std::move(definition));
    experiment.family = lesson.family;
    return experiment;
}

Experiment openLike(const Experiment& model, const std::string& target) {
    const auto isCuda = [](const SourceFile& file) { return extensionOf(file.name) == ".cu"; };
    Experiment experiment = openExperiment(target);
    const bool follows = model.origin == Origin::Lesson && std::ranges::any_of(model.sources, isCuda);
    return follows ? inCuda(experiment).value_or(experiment) : experiment;
}

std::optional<std::string> derivedLessonFile(const std::filesystem::path& path) {
    const std::filesystem::path original = std::filesystem::path(path).replace_extension(".cl");
    if (std::error_code ignored; path.extension() != ".cu" || !is_regular_file(original, ignored) ||
                                 !spec::liesUnder(original, spec::lessonFolder())) {
        return std::nullopt;
    }
    return spec::cudaTextOf(readFile(original, maxSourceBytes));
}

} // namespace lanescope
