#include "core/base/files.h"
#include "core/data/number_text.h"
#include "core/experiment/authoring.h"
#include "core/experiment/bare/proposal.h"
#include "core/experiment/exercise.h"
#include "core/experiment/file/definition_file.h"
#include "core/experiment/file/source_file.h"
#include "core/experiment/lessons.h"
#include "core/experiment/plan/buffers.h"
#include "core/experiment/plan/parameters.h"
#include "core/experiment/simulation/simulation.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t mostBytesOfSources = std::uint64_t{16} << 20;

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

Experiment openDefinition(const fs::path& path) {
    // Lessons share files across their families.
    const auto root = spec::liesUnder(path, spec::lessonFolder()) ? spec::lessonFolder() : path.parent_path();
    auto definition = spec::readDefinition(path, root);
    if (definition.title.empty()) {
        definition.title = path.stem().string();
    }
    const auto page = fs::path(path).replace_extension(".md");
    if (definition.explanation.empty() && isFile(page) && spec::liesUnder(page, root)) {
        definition.explanation = spec::readSource(page).text;
    }
    return experimentOf(std::move(definition), path.parent_path());
}

Experiment openSimulation(const fs::path& path) {
    Experiment experiment{.title = path.filename().string(), .folder = path.parent_path()};
    experiment.simulation = std::make_shared<const spec::Simulation>(spec::readSimulation(path));
    experiment.sources = {spec::readSource(experiment.folder / experiment.simulation->source)};
    return experiment;
}

Experiment openBareKernel(const fs::path& path) {
    Experiment experiment{.title = path.filename().string(), .folder = path.parent_path()};
    experiment.sources = {spec::readSource(path)};
    std::ranges::transform(bare::fileParameters({}), std::back_inserter(experiment.parameters), spec::describe);
    experiment.defaultInput = GeneratedInput();
    return experiment;
}

Experiment openLesson(const std::string& id, const spec::Family& family) {
    auto experiment = openDefinition(spec::lessonFolder() / (id + ".toml"));
    experiment.id = id;
    experiment.origin = Origin::Lesson;
    experiment.family = family.title;
    return experiment;
}

Experiment findLesson(const std::string& id) {
    if (id.starts_with("lecture/")) {
        throw InputError(quoteText(id) + " names a lecture, and one lesson is needed here.");
    }
    const auto folder = id.substr(0, id.find('/')) + "/";
    for (const auto& family : spec::families()) {
        if (!family.lessons.empty() && family.lessons.front().starts_with(folder) && spec::isLesson(id)) {
            return openLesson(id, family);
        }
    }
    throw InputError(
        fmt::format("{} is not a lesson, and not a .toml, .cl, .cu or .sim file. `lanescope list` names the "
                    "lessons.",
                    quoteText(id)));
}

std::vector<Experiment> openFamilies(bool ofExercises) {
    std::vector<Experiment> lessons;
    for (const auto& family : spec::families()) {
        for (const auto& id : family.lessons) {
            if (family.holdsExercises == ofExercises) {
                lessons.push_back(openLesson(id, family));
            }
        }
    }
    return lessons;
}

bool isInCatalogue(const std::string& id) {
    return std::ranges::any_of(spec::families(), [&id](const spec::Family& family) {
        return !family.holdsExercises && std::ranges::count(family.lessons, id) > 0;
    });
}

bool typesOwnCode(const Experiment& experiment, const Settings& settings) {
    return std::ranges::any_of(experiment.parameters, [&](const Parameter& parameter) {
        const auto chosen = settings.parameters.find(parameter.name);
        return parameter.kind == Parameter::Kind::Text && chosen != settings.parameters.end() &&
               chosen->second != parameter.defaultValue && std::ranges::count(parameter.choices, chosen->second) == 0;
    });
}

} // namespace

std::vector<Experiment> catalogue() {
    return openFamilies(false);
}

std::vector<Experiment> builtInExercises() {
    return openFamilies(true);
}

std::vector<Experiment> lessonsAndExercises() {
    auto all = catalogue();
    std::ranges::move(builtInExercises(), std::back_inserter(all));
    return all;
}

Experiment openExperiment(const std::string& target) {
    const Origin origin = originOf(target);
    Experiment experiment;
    switch (origin) {
    case Origin::Lesson:
        return findLesson(target);
    case Origin::Experiment:
        experiment = openDefinition(fs::absolute(target));
        break;
    case Origin::BareKernel:
        experiment = openBareKernel(fs::absolute(target));
        break;
    case Origin::Simulation:
        experiment = openSimulation(fs::absolute(target));
        break;
    case Origin::Recording:
        experiment.title = fs::path(target).filename().string();
        break;
    }
    experiment.id = target;
    experiment.origin = origin;
    return experiment;
}

bool isKnownSafe(const Experiment& experiment, const Settings& settings) {
    if (experiment.origin != Origin::Lesson || !isInCatalogue(experiment.id) || typesOwnCode(experiment, settings) ||
        !settings.buffers.empty()) {
        return false;
    }
    const Experiment shipped = findLesson(experiment.id);
    return !shipped.isPitfall && shipped.sources == experiment.sources && *shipped.definition == *experiment.definition;
}

Experiment redefined(const Experiment& original, spec::Definition definition) {
    Experiment experiment = experimentOf(std::move(definition), original.folder);
    experiment.id = original.id;
    experiment.origin = original.origin;
    if (experiment.title.empty()) {
        experiment.title = original.title;
    }
    return experiment;
}

Experiment experimentOf(spec::Definition definition, const fs::path& folder) {
    Experiment experiment{.title = definition.title, .explanation = definition.explanation, .folder = folder};
    experiment.twin = definition.twin.text;
    experiment.isPitfall = definition.isPitfall;
    std::uint64_t sourceBytes = 0;
    for (const auto& source : definition.sources) {
        experiment.sources.push_back(spec::readSource(folder / source.file));
        experiment.sources.back().supplied = source.library;
        sourceBytes += experiment.sources.back().text.size();
        if (sourceBytes > mostBytesOfSources) {
            throw InputError(fmt::format("Together, the sources of {} are larger than the limit of {}.",
                                         definition.title, formatBytes(mostBytesOfSources)));
        }
    }
    spec::Values defaults;
    for (const auto& variable : definition.parameters) {
        experiment.parameters.push_back(spec::describe(variable));
        defaults[variable.name] = variable.value.text;
    }
    if (definition.input) {
        experiment.defaultInput = spec::inputOf(definition.input->data, folder, defaults);
    }
    experiment.definition = std::make_shared<const spec::Definition>(std::move(definition));
    return experiment;
}

} // namespace lanescope
