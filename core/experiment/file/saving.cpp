#include "core/base/files.h"
#include "core/experiment/authoring.h"
#include "core/experiment/exercise.h"
#include "core/experiment/file/definition_file.h"
#include "core/experiment/file/new_files.h"
#include "core/experiment/file/source_file.h"
#include "core/experiment/file/toml_keys.h"
#include "core/experiment/slips/slips.h"

#include <fmt/core.h>

namespace lanescope {
namespace {

/// Brings an experiment's files under the folder where it is saved.
class Mover {
public:
    Mover(std::filesystem::path from, NewFiles& copies)
        : m_from(std::move(from)), m_to(copies.folder()), m_copies(copies) {}

    void source(std::filesystem::path& file, const std::string& text) {
        // An edited text needs a file of its own, since the original is never overwritten.
        if (spec::readSource(m_from / file).text != text || !stays(file)) {
            file = m_copies.nameFor(file);
            writeFile(m_to / file, text);
        }
    }

    void data(std::filesystem::path& file) {
        if (file.empty() || stays(file)) {
            return;
        }
        const auto original = m_from / file;
        file = m_copies.nameFor(file);
        if (std::error_code error; !std::filesystem::copy_file(original, m_to / file, error)) {
            throw InputError(
                fmt::format("Cannot copy {} to {}: {}.", original.string(), m_to.string(), error.message()));
        }
    }

    void data(std::vector<spec::Storage>& buffers) {
        for (auto& storage : buffers) {
            data(storage.data.file);
        }
    }

    void data(std::vector<spec::Step>& steps) {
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
    NewFiles& m_copies;
};

} // namespace

Experiment saveExperiment(const Experiment& experiment, const std::filesystem::path& path) {
    if (!experiment.definition || extensionOf(path) != ".toml") {
        throw InputError("Only an experiment with passes of its own can be saved, under a name that ends in .toml.");
    }
    auto definition = *experiment.definition;
    if (experiment.origin == Origin::Lesson) {
        spec::dropIdleCaptions(definition, experiment.sources);
    }
    NewFiles copies(std::filesystem::absolute(path).parent_path());
    Mover mover(experiment.folder, copies);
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
        if (auto& options = definition.reference->options; options.contains("file")) {
            std::filesystem::path file = options.at("file").text;
            mover.data(file);
            options.at("file") = file.generic_string();
        }
    }
    if (definition.readBack) {
        for (auto& read : definition.readBack->reads) {
            mover.data(read.data.file);
        }
    }
    std::string text = spec::definitionText(definition);
    if (std::error_code absent; std::filesystem::equivalent(experiment.id, path, absent)) {
        text.insert(0, spec::commentsMissingFrom(text, path));
    }
    if (text.size() > spec::largestTomlFile) {
        throw InputError(fmt::format("The experiment would be larger than the limit of {}. Keep its values in a file.",
                                     formatBytes(spec::largestTomlFile)));
    }
    writeFile(path, text);
    copies.keep();
    return openExperiment(path.string());
}

} // namespace lanescope
