#include "core/experiment/cuda/lesson_in_cuda.h"

#include "core/base/files.h"
#include "core/experiment/authoring.h"
#include "core/experiment/cuda/lesson_text.h"
#include "core/experiment/file/definition_file.h"
#include "core/experiment/lessons.h"
#include "core/program/warp_intrinsics.h"

#include <algorithm>
#include <iterator>
#include <sstream>

namespace lanescope {
namespace {

constexpr std::size_t threadsInBlock = std::size_t{2} * nvidiaWarpWidth;

void rewordQuotations(spec::Definition& definition) {
    const auto reword = [](std::string& code) { code = spec::cudaStatementOf(" " + code).substr(1); };
    for (Caption& caption : definition.captions) {
        reword(caption.statement);
        caption.text = spec::cudaProseOf(caption.text);
        caption.row = spec::cudaProseOf(caption.row);
    }
    for (FoldRule& fold : definition.folds) {
        reword(fold.loop);
        reword(fold.from);
        reword(fold.to);
        fold.text = spec::cudaProseOf(fold.text);
    }
    for (spec::Claim& claim : definition.claims) {
        reword(claim.statement.text);
        claim.text.text = spec::cudaProseOf(claim.text.text);
    }
    for (spec::Variable& parameter : definition.parameters) {
        parameter.label = spec::cudaProseOf(parameter.label);
    }
    definition.title = spec::cudaProseOf(definition.title);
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

/// Two warps' values, each made of those of one of the first two sub-groups.
std::string repeatedOverWarps(const std::string& values, std::size_t width) {
    std::istringstream stream(values);
    const std::vector<std::string> numbers(std::istream_iterator<std::string>(stream), {});
    std::string repeated;
    for (std::size_t thread = 0; thread < threadsInBlock; ++thread) {
        repeated += numbers.at((thread / nvidiaWarpWidth * width + thread % width) % numbers.size()) + " ";
    }
    return repeated;
}

/// A lesson draws sub-groups of a few lanes, and CUDA's warps have 32.
void widenToWarps(spec::Definition& definition) {
    const std::string warp = std::to_string(nvidiaWarpWidth);
    for (spec::Variable& parameter : definition.parameters) {
        if (parameter.name == "width") {
            if (definition.input && definition.input->data.values) {
                std::string& values = definition.input->data.values->text;
                values = repeatedOverWarps(values, std::stoul(parameter.value.text));
            }
            parameter.value = parameter.fit = warp;
            parameter.choices = {warp};
        } else if (parameter.name == "group_size") {
            parameter.value = std::to_string(threadsInBlock);
            parameter.min = warp;
        }
    }
}

bool isWrittenOut(const std::filesystem::path& file) {
    std::error_code ignored;
    return is_regular_file(file, ignored);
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
        const std::filesystem::path& file = definition.sources[index].file.replace_extension(".cu");
        // A library that hides OpenCL's atomics has a twin in CUDA, since no reader sees either.
        if (!isWrittenOut(lesson.folder / file) && !spec::cudaTextOf(lesson.sources[index].text)) {
            return std::nullopt;
        }
    }
    if (!definition.subGroupWidth.empty()) {
        widenToWarps(definition);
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
    if (path.extension() != ".cu" || isWrittenOut(path) || !isWrittenOut(original) ||
        !spec::liesUnder(original, spec::lessonFolder())) {
        return std::nullopt;
    }
    return spec::cudaTextOf(readFile(original, maxSourceBytes));
}

} // namespace lanescope
