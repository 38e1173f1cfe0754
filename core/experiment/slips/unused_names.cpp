#include "core/experiment/slips/name_uses.h"
#include "core/experiment/slips/slips.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

struct Declaration {
    enum class Kind : std::uint8_t { Parameter, Buffer, Routine, Let };

    std::string name;
    Kind kind = Kind::Parameter;
    Place place;
    /// The file, or the place of the pass. A name replaces only one of another scope.
    std::string scope;
};

std::string describeDeclaration(const Declaration& declaration) {
    constexpr std::array nouns{"parameter", "buffer", "routine", "name"};
    return fmt::format("Nothing uses the {} {}", nouns.at(static_cast<std::size_t>(declaration.kind)),
                       declaration.name);
}

std::vector<Declaration> declarationsOf(const Definition& definition) {
    using enum Declaration::Kind;
    std::vector<Declaration> all;
    const auto addEach = [&all](const auto& entries, Declaration::Kind kind) {
        for (const auto& entry : entries) {
            all.push_back({entry.name, kind, entry.place, entry.place.file()});
        }
    };
    addEach(definition.parameters, Parameter);
    addEach(definition.buffers, Buffer);
    addEach(definition.routines, Routine);
    if (const auto& input = definition.input) {
        all.push_back({input->buffer, Buffer, input->place, input->place.file()});
    }
    for (const Binding& binding : definition.let) {
        const Place& place = binding.values.at(0).place;
        all.push_back({binding.name, Let, place, place.file()});
    }
    for (const Step* step : stepsOf(definition)) {
        for (const Storage& storage : step->buffers) {
            all.push_back({storage.name, Buffer, storage.place, step->place.text});
        }
        for (const Binding& binding : step->let) {
            all.push_back({binding.name, Let, binding.values.at(0).place, step->place.text});
        }
    }
    return all;
}

/// TOML puts every key below a heading into that table.
bool isMisplacedKey(const Declaration& declaration) {
    static const std::map<Declaration::Kind, NameSet> keysAbove{
        {Declaration::Kind::Parameter,
         {"include", "source", "options", "sub_group_width", "input", "result", "reference"}},
        {Declaration::Kind::Buffer, {"items", "groups", "group_size", "when", "while", "until"}},
        {Declaration::Kind::Let, {"when", "while", "until"}}};
    const auto keys = keysAbove.find(declaration.kind);
    return keys != keysAbove.end() && keys->second.contains(declaration.name);
}

class NameReview {
public:
    NameReview(const Definition& definition, NameSet read)
        : m_declarations(declarationsOf(definition)), m_read(std::move(read)) {
        std::ranges::copy_if(m_declarations, std::back_inserter(m_replaceable),
                             [this](const Declaration& each) { return m_read.contains(each.name); });
        if (definition.reference) {
            for (const std::string& name : parametersTakenBy(*definition.reference)) {
                if (!isDeclared(name)) {
                    m_replaceable.push_back({.name = name, .scope = "the reference"});
                }
            }
        }
    }

    /// `next` and a call's `args` are there only to hand a value to something that reads it.
    void reviewChanges(const std::vector<Binding>& bindings, std::string_view key, std::vector<Slip>& slips) const {
        for (const Binding& binding : bindings) {
            if (!m_read.contains(binding.name) && !isDeclared(binding.name) && binding.name != "n") {
                const auto meant = nameMeantBy({.name = binding.name, .kind = Declaration::Kind::Let, .scope = "?"});
                slips.push_back({binding.values.at(0).place,
                                 fmt::format("`{}` sets {}, which nothing uses.{}", key, binding.name,
                                             meant.empty() ? "" : fmt::format(" Should it be {}?", meant)),
                                 true});
            }
        }
    }

    void reviewDeclarations(const Experiment& experiment, std::vector<Slip>& slips) const {
        for (const Declaration& declaration : m_declarations) {
            if (m_read.contains(declaration.name) || !isInOwnFile(declaration.place, experiment)) {
                continue;
            }
            std::string advice;
            if (isMisplacedKey(declaration)) {
                advice = " As a key, it belongs above this table's [heading].";
            } else if (const auto meant = nameMeantBy(declaration); !meant.empty()) {
                advice = adviceToRespell(meant);
            }
            slips.push_back({declaration.place, describeDeclaration(declaration) + "." + advice, !advice.empty()});
        }
    }

private:
    [[nodiscard]] bool isDeclared(const std::string& name) const {
        return std::ranges::count(m_declarations, name, &Declaration::name) > 0;
    }

    /// A name in use that this one would replace if it were spelt right, or nothing.
    [[nodiscard]] std::string nameMeantBy(const Declaration& unused) const {
        const auto meant = std::ranges::find_if(m_replaceable, [&unused](const Declaration& other) {
            return other.scope != unused.scope &&
                   (other.kind == unused.kind || unused.kind == Declaration::Kind::Let) &&
                   isMisspeltAs(other.name, unused.name);
        });
        return meant == m_replaceable.end() ? "" : meant->name;
    }

    std::vector<Declaration> m_declarations;
    NameSet m_read;
    std::vector<Declaration> m_replaceable;
};

} // namespace

std::vector<Slip> unusedNames(const Experiment& experiment, const Definition& definition,
                              const std::vector<KernelSignature>& kernels) {
    const NameReview review(definition, namesReadBy(definition, kernels, experiment.sources));
    std::vector<Slip> slips;
    for (const Step* step : stepsOf(definition)) {
        review.reviewChanges(step->next, "next", slips);
        review.reviewChanges(step->read, "read", slips);
        if (!step->call.empty()) {
            review.reviewChanges(step->arguments, "args", slips);
        }
    }
    review.reviewDeclarations(experiment, slips);
    return slips;
}

} // namespace lanescope::spec
