#include "core/base/files.h"
#include "core/experiment/authoring.h"
#include "core/experiment/definition_file.h"
#include "core/experiment/exercise.h"
#include "core/experiment/free_name.h"

#include <fmt/core.h>

namespace lanescope {
namespace {

/// Brings an experiment's files under the folder where it is saved.
class Mover {
public:
    Mover(std::filesystem::path from, std::filesystem::path to) : m_from(std::move(from)), m_to(std::move(to)) {}

    void source(std::filesystem::path& file, const std::string& text) const {
        if (!stays(file)) {
            file = spec::freeFileName(m_to, file);
            writeFile(m_to / file, text);
        }
    }

    void data(std::filesystem::path& file) const {
        if (file.empty() || stays(file)) {
            return;
        }
        const auto original = m_from / file;
        file = spec::freeFileName(m_to, file);
        if (std::error_code error; !std::filesystem::copy_file(original, m_to / file, error)) {
            throw InputError(
                fmt::format("Cannot copy {} to {}: {}.", original.string(), m_to.string(), error.message()));
        }
    }

    void data(std::vector<spec::Storage>& buffers) const {
        for (auto& storage : buffers) {
            data(storage.data.file);
        }
    }

    void data(std::vector<spec::Step>& steps) const {
        for (auto& step : steps) {
            data(step.buffers);
            data(step.steps);
            if (step.write) {
                data(step.write->contents.data.file);
            }
        }
    }

private:
    /// If the file is under the new folder already, names it from there.
    bool stays(std::filesystem::path& file) const {
        if (!spec::liesUnder(m_from / file, m_to)) {
            return false;
        }
        file = std::filesystem::relative(m_from / file, m_to);
        return true;
    }

    std::filesystem::path m_from;
    std::filesystem::path m_to;
};

} // namespace

std::filesystem::path spec::freeFileName(const std::filesystem::path& folder, const std::filesystem::path& file) {
    auto name = file.filename();
    std::error_code ignored;
    for (int number = 2; exists(symlink_status(folder / name, ignored)); ++number) {
        name = fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string());
    }
    return name;
}

Experiment saveExperiment(const Experiment& experiment, const std::filesystem::path& path) {
    if (!experiment.definition || extensionOf(path) != ".toml") {
        throw InputError("Only an experiment with passes of its own can be saved, under a name that ends in .toml.");
    }
    auto definition = *experiment.definition;
    // A default that cannot be written should stop the save before any file is copied.
    spec::definitionText(definition);
    const Mover mover(experiment.folder, std::filesystem::absolute(path).parent_path());
    for (std::size_t index = 0; index < definition.sources.size(); ++index) {
        mover.source(definition.sources[index].file, experiment.sources.at(index).text);
    }
    if (auto& exercise = definition.exercise) {
        exercise->starter = definition.sources[starterIndexOf(experiment)].file;
        if (!solutionOf(experiment)) {
            exercise->solution.clear();
        }
        mover.data(exercise->solution);
    }
    if (definition.input) {
        mover.data(definition.input->data.file);
    }
    mover.data(definition.buffers);
    mover.data(definition.steps);
    for (auto& routine : definition.routines) {
        mover.data(routine.steps);
    }
    if (definition.reference) {
        mover.data(definition.reference->launch.buffers);
    }
    writeFile(path, spec::definitionText(definition));
    return openExperiment(path.string());
}

} // namespace lanescope
