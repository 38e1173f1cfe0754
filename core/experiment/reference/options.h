#pragma once

#include "core/data/number_text.h"
#include "core/experiment/definition.h"
#include "core/experiment/plan/expression.h"
#include "core/experiment/slips/name_uses.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {

/// A reference's options, worked out for one plan.
class ReferenceOptions {
public:
    ReferenceOptions(const Definition& definition, const Plan& plan)
        : m_definition(definition), m_reference(definition.reference.value()), m_plan(plan) {}

    [[nodiscard]] const std::string& kind() const { return m_reference.kind.text; }
    [[nodiscard]] const Place& place() const { return m_reference.kind.place; }
    [[nodiscard]] bool has(const std::string& key) const { return m_reference.options.contains(key); }

    /// The option, or else the parameter of the same name, or else the fallback.
    [[nodiscard]] Text text(const std::string& key, const std::string& fallback) const {
        if (has(key)) {
            return m_reference.options.at(key);
        }
        const auto& parameters = m_definition.parameters;
        const bool shared = std::ranges::count(parametersTakenBy(m_reference), key) > 0;
        const bool exists = std::ranges::find(parameters, key, &Variable::name) != parameters.end();
        return {shared && exists ? m_plan.words.at(key) : fallback, place()};
    }
    [[nodiscard]] Text word(const std::string& key, const std::string& fallback) const {
        const auto written = text(key, fallback);
        return {expand(written, m_plan.words), written.place};
    }
    [[nodiscard]] std::size_t count(const std::string& key, std::size_t fallback) const {
        return countOf(text(key, std::to_string(fallback)), m_plan.words);
    }

    [[nodiscard]] BufferIndex bufferIndex(const std::string& key) const {
        const auto name = text(key, m_definition.input ? m_definition.input->buffer : "input");
        const auto found = std::ranges::find(m_plan.buffers, name.text, &Buffer::name);
        if (found == m_plan.buffers.end() || !found->initial) {
            refuse(name.place,
                   fmt::format("The reference needs a buffer {} that starts with values. Name it with `{}`.",
                               quoteText(name.text), key));
        }
        return BufferIndex(found - m_plan.buffers.begin());
    }
    [[nodiscard]] Array contents(const std::string& key) const {
        return m_plan.buffers[bufferIndex(key)].initial.value_or(Array());
    }

    /// A buffer with a value for each value of the input.
    [[nodiscard]] std::optional<Array> companion(const std::string& key) const {
        if (!has(key)) {
            return std::nullopt;
        }
        if (contents(key).size() < contents("of").size()) {
            refuse(text(key, "").place, fmt::format("The buffer named by `{}` is shorter than the input.", key));
        }
        return contents(key);
    }

    [[nodiscard]] std::optional<BufferIndex> companionIndex(const std::string& key) const {
        return has(key) ? std::optional(bufferIndex(key)) : std::nullopt;
    }

    [[nodiscard]] Aggregation::Kind foldKind() const {
        if (kind() == "reduce") {
            return Aggregation::Kind::Reduction;
        }
        const auto mode = word("mode", "exclusive");
        if (mode.text != "exclusive" && mode.text != "inclusive") {
            refuse(mode.place, fmt::format("A scan is exclusive or inclusive, not {}.", quoteText(mode.text)));
        }
        return mode.text == "inclusive" ? Aggregation::Kind::InclusiveScan : Aggregation::Kind::ExclusiveScan;
    }

private:
    const Definition& m_definition;
    const Reference& m_reference;
    const Plan& m_plan;
};

} // namespace lanescope::spec
