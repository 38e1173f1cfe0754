#include "tests/device/mutation/mutants.h"

#include "core/experiment/exercise.h"
#include "core/experiment/lessons.h"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

namespace lanescope::mutation {
namespace {

std::string subjectNameOf(const std::filesystem::path& file) {
    return std::filesystem::relative(file, spec::lessonFolder());
}

bool takes(const Experiment& lesson, ScalarType type) {
    const auto parameter = std::ranges::find(lesson.parameters, "type", &Parameter::name);
    return parameter == lesson.parameters.end() ? type == ScalarType::Int
                                                : std::ranges::count(parameter->choices, nameOf(type)) > 0;
}

/// A reference or a setup that is broken is no mistake of the lesson's kernels.
std::map<std::string, Subject> subjectsIn(ScalarType type) {
    std::map<std::string, Subject> subjects;
    for (const Experiment& listed : catalogue()) {
        const Experiment lesson = listed.isPitfall ? openExperiment(listed.twin) : listed;
        for (const SourceFile& file : lesson.sources) {
            if (takes(lesson, type) && !file.name.ends_with("-reference.cl") && !file.name.ends_with("-setup.cl")) {
                const std::string name = subjectNameOf(file.path);
                subjects.try_emplace(name, Subject{name, file.text, {}}).first->second.lessons.push_back(lesson.id);
            }
        }
    }
    return subjects;
}

Mutant controlOf(Subject subject, std::optional<ScalarType> type) {
    std::string entry = subject.name;
    return {std::make_shared<const Subject>(std::move(subject)), {.kind = "unchanged"}, type, std::move(entry)};
}

std::vector<Mutant> makeControls() {
    std::vector<Mutant> controls;
    for (const ScalarType type : {ScalarType::Int, ScalarType::Float}) {
        for (auto& [name, subject] : subjectsIn(type)) {
            controls.push_back(controlOf(std::move(subject), type));
        }
    }
    for (const Experiment& exercise : builtInExercises()) {
        const std::string name = subjectNameOf(exercise.folder / requireExercise(exercise).solution);
        controls.push_back(controlOf({name, solutionOf(exercise).value(), {exercise.id}}, std::nullopt));
    }
    return controls;
}

std::vector<Mutant> makeMutants() {
    std::vector<Mutant> mutants;
    for (const Mutant& control : allControls()) {
        std::map<std::string, int> repeats;
        for (Edit& edit : editsOf(control.subject->text)) {
            std::string entry = fmt::format("{}: {}", control.entry, edit.shownIn(control.subject->text));
            if (const int repeat = ++repeats[entry]; repeat > 1) {
                entry += fmt::format(" #{}", repeat);
            }
            mutants.push_back({control.subject, std::move(edit), control.type, std::move(entry)});
        }
    }
    return mutants;
}

} // namespace

std::size_t Mutant::positionIn(const Experiment& lesson) const {
    const auto isSubject = [this](const SourceFile& file) { return subjectNameOf(file.path) == subject->name; };
    return isAnswer() ? starterIndexOf(lesson)
                      : std::ranges::find_if(lesson.sources, isSubject) - lesson.sources.begin();
}

Experiment Mutant::placed(Experiment lesson, std::string source) const {
    lesson.sources.at(positionIn(lesson)).text = std::move(source);
    return lesson;
}

std::ostream& operator<<(std::ostream& stream, const Mutant& mutant) {
    return stream << mutant.entry << " [" << mutant.typeName() << ", line " << mutant.edit.line << ']';
}

const std::vector<Mutant>& allMutants() {
    static const std::vector<Mutant> mutants = makeMutants();
    return mutants;
}

const std::vector<Mutant>& allControls() {
    static const std::vector<Mutant> controls = makeControls();
    return controls;
}

} // namespace lanescope::mutation
