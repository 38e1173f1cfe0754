#include "core/engine/cause/resizing.h"

#include "core/data/data_file.h"
#include "core/experiment/definition.h"
#include "core/recording/shape/shapes.h"
#include "core/recording/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace lanescope {
namespace {

/// Its first rows and columns, a row to a line.
std::string cornerOf(const Array& values, const ArrayShape& whole, const ArrayShape& corner) {
    const std::size_t width = corner.columns() * corner.channels;
    std::string text;
    for (std::size_t row = 0; row < corner.rows(); ++row) {
        const std::size_t first = std::min(row * whole.columns() * whole.channels, values.size());
        text += toText(values.slice(first, std::min(width, values.size() - first)), width);
    }
    return text;
}

} // namespace

std::optional<BufferIndex> inputBufferOf(const Recording& recording) {
    const auto& buffers = recording.plan.buffers;
    const auto input = std::ranges::find_if(buffers, &Buffer::isInput);
    return input != buffers.end() ? std::optional(BufferIndex(input - buffers.begin())) : std::nullopt;
}

Resizer::Resizer(const RunRequest& request, const Recording& recording)
    : m_experiment(&request.experiment), m_recording(&recording), m_input(inputBufferOf(recording).value()) {
    const NdRange& range = recording.plan.passes.front().range;
    if (shapeOf(recording, m_input).extents.size() != 2 ||
        (range.dimensions == 1 && !recording.plan.buffers[m_input].shape.isGrid())) {
        return;
    }
    m_spacing = range.dimensions == 1 ? 1 : std::ranges::max(range.local);
    for (BufferIndex buffer; buffer < recording.plan.buffers.endKey(); ++buffer) {
        if (const ArrayShape shape = shapeOf(recording, buffer); shape.extents.size() == 2) {
            std::ranges::copy_if(shape.extents, std::inserter(m_extents, m_extents.end()),
                                 [&](std::size_t extent) { return extent > m_spacing; });
        }
    }
}

std::size_t Resizer::fullSize() const {
    return isOfMatrices() ? *m_extents.rbegin() : m_recording->plan.buffers[m_input].length;
}

bool Resizer::makeSquare() {
    return m_extents.size() > 1 && std::exchange(m_spacing, 0) != 0;
}

std::size_t Resizer::extentAt(std::size_t extent, std::size_t size) const {
    const auto found = m_extents.find(extent);
    const auto rank = static_cast<std::size_t>(std::distance(m_extents.begin(), found));
    return found == m_extents.end() ? extent : std::min(extent, size + rank * m_spacing);
}

ArrayShape Resizer::shapeAt(BufferIndex buffer, std::size_t size) const {
    ArrayShape shape = shapeOf(*m_recording, buffer);
    for (std::size_t& extent : shape.extents) {
        extent = extentAt(extent, size);
    }
    return shape;
}

std::size_t Resizer::inputLengthAt(std::size_t size) const {
    return isOfMatrices() ? shapeAt(m_input, size).size() : size;
}

std::string Resizer::describe(std::size_t size) const {
    return isOfMatrices() ? fmt::format("an input of {}", shapeAt(m_input, size).toString()) : countOf(size, "value");
}

Input Resizer::resized(const Input& input, BufferIndex buffer, std::size_t size) const {
    const Buffer& whole = m_recording->plan.buffers[buffer];
    const std::size_t length = isOfMatrices() ? shapeAt(buffer, size).size() : size;
    if (const auto* generated = std::get_if<GeneratedInput>(&input)) {
        return GeneratedInput{generated->pattern, length, generated->seed};
    }
    if (length >= whole.length) {
        return input;
    }
    const Array& values = whole.initial.value();
    return TypedInput{isOfMatrices() ? cornerOf(values, shapeOf(*m_recording, buffer), shapeAt(buffer, size))
                                     : toText(values.slice(0, length))};
}

/// A parameter that has the value of an extent is taken for it. Says whether there was one.
bool Resizer::resizeParameters(Settings& settings, std::size_t size) const {
    std::map<std::string, std::string> values = settings.parameters;
    if (m_experiment->definition) {
        for (const spec::Variable& parameter : m_experiment->definition->parameters) {
            if (parameter.fit.empty() && m_recording->plan.words.contains(parameter.name)) {
                values[parameter.name] = m_recording->plan.words.at(parameter.name);
            }
        }
    }
    bool hasAny = false;
    for (const auto& [name, value] : values) {
        for (const std::size_t extent : m_extents) {
            if (value == std::to_string(extent)) {
                settings.parameters[name] = std::to_string(extentAt(extent, size));
                hasAny = true;
            }
        }
    }
    return hasAny;
}

Settings Resizer::resized(Settings settings, std::size_t size) const {
    if (const bool followsParameters = resizeParameters(settings, size); settings.input || !followsParameters) {
        settings.input = resized(settings.input ? *settings.input : m_experiment->defaultInput.value(), m_input, size);
    }
    for (BufferIndex buffer; buffer < m_recording->plan.buffers.endKey(); ++buffer) {
        const Buffer& whole = m_recording->plan.buffers[buffer];
        // Beside a list, one of another length is a table or a filter, and stays.
        if (const auto given = settings.buffers.find(whole.name);
            given != settings.buffers.end() && (isOfMatrices() || whole.length == fullSize())) {
            given->second = resized(given->second, buffer, size);
        }
    }
    return settings;
}

} // namespace lanescope
