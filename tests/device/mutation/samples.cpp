#include "tests/device/mutation/samples.h"

#include "tests/device/lessons/trial_runs.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>

namespace lanescope::mutation {
namespace {

std::uint32_t lotOf(const Mutant& mutant) {
    const std::string name = spellingsOf(mutant).back();
    std::array<std::uint32_t, 1> lot{};
    std::seed_seq(name.begin(), name.end()).generate(lot.begin(), lot.end());
    return lot.front();
}

} // namespace

const std::set<std::string>& explainedSurvivors() {
    static const auto entries = [] {
        std::set<std::string> read;
        for (const auto& [name, group] : toml::parse_file(LANESCOPE_MUTATION_DIR "/survivors.toml")) {
            for (const toml::node& entry : *group.as_array()) {
                read.insert(entry.ref<std::string>());
            }
        }
        return read;
    }();
    return entries;
}

std::vector<Mutant> sampleOf(std::vector<Mutant> mutants, std::size_t count) {
    if (isThorough()) {
        return mutants;
    }
    std::multimap<std::uint32_t, const Mutant*> byLot;
    for (const Mutant& mutant : mutants) {
        byLot.emplace(lotOf(mutant), &mutant);
    }
    std::vector<Mutant> sample;
    for (auto drawn = byLot.begin(); drawn != byLot.end() && sample.size() < count; ++drawn) {
        sample.push_back(*drawn->second);
    }
    return sample;
}

std::vector<Mutant> mutantsThat(const std::function<bool(const Mutant&)>& holds) {
    std::vector<Mutant> mutants;
    std::ranges::copy_if(allMutants(), std::back_inserter(mutants), holds);
    return mutants;
}

std::array<std::string, 2> spellingsOf(const Mutant& mutant) {
    return {mutant.entry, fmt::format("{} [{}]", mutant.entry, mutant.typeName())};
}

bool isExplained(const Mutant& mutant) {
    return std::ranges::any_of(spellingsOf(mutant),
                               [](const std::string& spelling) { return explainedSurvivors().contains(spelling); });
}

std::string nameOfMutant(const testing::TestParamInfo<Mutant>& each) {
    const Mutant& mutant = each.param;
    const std::string& file = mutant.subject->name;
    return fmt::format("{}_{}_{}_{}_{}", oracle::testName(file.substr(0, file.rfind('.'))), mutant.edit.line,
                       mutant.edit.kind, mutant.typeName(), each.index);
}

} // namespace lanescope::mutation
