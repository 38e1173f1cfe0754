#include "ui/model/settings_transfer.h"

#include "core/experiment/exercise.h"
#include "core/program/schedule_words.h"

#include <algorithm>

namespace lanescope {
namespace {

/// Keeps what `data` says of the type, the shape and the range of generated values.
spec::Data dataFor(const Input& input, const spec::Data& data) {
    spec::Data chosen{.type = data.type, .range = data.range, .shape = data.shape, .channels = data.channels};
    if (const auto* generated = std::get_if<GeneratedInput>(&input)) {
        chosen.pattern = std::string(nameOf(generated->pattern));
        chosen.seed = std::to_string(generated->seed);
        chosen.size = std::to_string(generated->size);
    } else if (const auto* file = std::get_if<FileInput>(&input)) {
        chosen.file = std::filesystem::absolute(file->path);
        chosen.column = file->column;
    } else {
        const auto& typed = std::get<TypedInput>(input);
        chosen.values = typed.text;
        if (chosen.shape.empty() && typed.shape.isGrid()) {
            std::ranges::transform(typed.shape.extents, std::back_inserter(chosen.shape),
                                   [](std::size_t extent) { return std::to_string(extent); });
            chosen.channels = typed.shape.channels > 1 ? std::to_string(typed.shape.channels) : "";
        }
        // Pasted from code, they may stand in braces, which an experiment file takes for an expression.
        std::ranges::replace(chosen.values->text, '{', '[');
        std::ranges::replace(chosen.values->text, '}', ']');
    }
    return chosen;
}

/// An experiment's reference is for its result, and a file or a kernel of its own sources.
bool fitsDefinition(const std::string& buffer, const Expectation& expectation) {
    return buffer.empty() && (expectation.file.empty() || !expectation.isKernel());
}

spec::Reference referenceFor(const Expectation& expectation, const spec::Definition& definition) {
    if (expectation.isKernel()) {
        const spec::Step& own = *spec::launchesOf(definition).at(0);
        return {.kind = "kernel",
                .launch = {.kernel = expectation.part,
                           .items = own.items,
                           .groups = own.groups,
                           .groupSize = own.groupSize,
                           .arguments = own.arguments}};
    }
    spec::Reference reference{.kind = "file", .options = {{"file", absolute(expectation.file).string()}}};
    if (!expectation.part.empty()) {
        reference.options["column"] = expectation.part;
    }
    return reference;
}

} // namespace

Settings carriedOver(const Settings& settings, const Experiment& from, const Experiment& to) {
    // The case that one exercise failed on means nothing to the next.
    if (exerciseOf(to) != nullptr && from.id != to.id) {
        return {};
    }
    const bool related = from.id == to.id || from.twin == to.id ||
                         (from.twin.empty() && !from.family.empty() && from.family == to.family);
    Settings carried{.schedule = from.id == to.id || from.twin == to.id ? settings.schedule : std::nullopt};
    if (to.defaultInput && settings.input && (related || std::holds_alternative<FileInput>(*settings.input))) {
        carried.input = settings.input;
    }
    // After the form, the files are in the experiment itself.
    if (from.id == to.id && from.definition == to.definition) {
        carried.buffers = settings.buffers;
    }
    for (const auto& [name, expectation] : settings.expected) {
        if (from.id == to.id && (from.definition == to.definition || !fitsDefinition(name, expectation))) {
            carried.expected[name] = expectation;
        }
    }
    for (const Parameter& parameter : to.parameters) {
        const auto value = settings.parameters.find(parameter.name);
        if (related && value != settings.parameters.end() &&
            (parameter.kind != Parameter::Kind::Choice || std::ranges::count(parameter.choices, value->second) > 0)) {
            carried.parameters.insert(*value);
        }
    }
    return carried;
}

spec::Definition withDefaults(spec::Definition definition, const Settings& settings) {
    for (spec::Variable& variable : definition.parameters) {
        if (const auto chosen = settings.parameters.find(variable.name); chosen != settings.parameters.end()) {
            variable.value = chosen->second;
            variable.fit = {};
        }
    }
    if (settings.schedule) {
        definition.schedule = std::string(wordsOf(*settings.schedule).name);
    }
    if (definition.input && settings.input) {
        definition.input->data = dataFor(*settings.input, definition.input->data);
    }
    for (const auto& [name, input] : settings.buffers) {
        if (const auto storage = std::ranges::find(definition.buffers, name, &spec::Storage::name);
            storage != definition.buffers.end()) {
            storage->data.shape.clear();
            *storage = {.name = name,
                        .data = dataFor(input, storage->data),
                        .readOnly = storage->readOnly,
                        .writeOnly = storage->writeOnly};
        } else if (definition.input && definition.input->buffer == name) {
            definition.input->data = dataFor(input, definition.input->data);
        }
    }
    for (const auto& [name, expectation] : settings.expected) {
        if (fitsDefinition(name, expectation)) {
            definition.reference = referenceFor(expectation, definition);
        }
    }
    return definition;
}

} // namespace lanescope
