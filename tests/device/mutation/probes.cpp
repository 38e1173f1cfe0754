#include "tests/device/mutation/probes.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace lanescope::mutation {
namespace {

using oracle::Scalars;
using oracle::Trial;

std::mt19937 diceFor(const std::string& lesson) {
    std::seed_seq seed(lesson.begin(), lesson.end());
    return std::mt19937(seed);
}

/// Each choice that remains costs every survivor a build.
Experiment withFewerChoices(Experiment lesson, std::optional<ScalarType> type) {
    using Choices = std::set<std::string>;
    const std::map<std::string, Choices> wanted{
        {"type", type ? Choices{std::string(nameOf(*type))} : Choices{"int", "float"}},
        {"op", {"sum", "min", "product"}},
        {"width", {"2", "4"}},
        {"run", {"2", "4"}}};
    for (Parameter& parameter : lesson.parameters) {
        if (const auto kept = wanted.find(parameter.name); kept != wanted.end()) {
            std::erase_if(parameter.choices, [&](const std::string& choice) { return !kept->second.contains(choice); });
        }
    }
    return lesson;
}

/// Few trials, in which each of a lesson's kernels meets each value of each parameter, and groups of each magnitude.
std::vector<Trial> trialsOf(const Experiment& lesson, std::optional<ScalarType> type) {
    const Experiment narrowed = withFewerChoices(lesson, type);
    std::mt19937 random = diceFor(lesson.id);
    std::vector<Trial> drawn(200);
    for (Trial& trial : drawn) {
        trial = oracle::drawTrial(narrowed, random, 16);
        if (trial.is("runs", "2")) {
            // Two hides a sum that should be a product.
            trial.parameters["runs"] = "3";
        }
    }

    const auto traitsOf = [](Trial trial) {
        trial.parameters["group_size"] = std::to_string(std::bit_width(std::min<std::size_t>(trial.groupSide(), 8)));
        const std::string kernel = trial.parameters["for_cpu"] + trial.parameters["function"];
        std::set<std::string> traits;
        for (const auto& [name, value] : trial.parameters) {
            traits.insert(fmt::format("{} {} {}", kernel, name, value));
        }
        return traits;
    };
    std::set<std::string> met;
    const auto novelty = [&](const Trial& trial) {
        const auto isNew = [&](const std::string& trait) { return !met.contains(trait); };
        return std::pair(std::ranges::count_if(traitsOf(trial), isNew), trial.groupSide());
    };
    std::vector<Trial> trials;
    for (Trial best; best = std::ranges::max(drawn, {}, novelty), novelty(best).first > 0; trials.push_back(best)) {
        met.merge(traitsOf(best));
    }
    return trials;
}

const std::vector<Trial>& rememberedTrialsOf(const Experiment& lesson, std::optional<ScalarType> type) {
    static std::map<std::pair<std::string, std::optional<ScalarType>>, std::vector<Trial>> remembered;
    auto& trials = remembered[{lesson.id, type}];
    if (trials.empty()) {
        trials = trialsOf(lesson, type);
    }
    return trials;
}

bool compilesLine(const Mutant& mutant, const Experiment& lesson, const Trial& trial) {
    const Experiment original = mutant.placed(lesson, mutant.subject->text);
    const SourceFile& subject = original.sources[mutant.positionIn(original)];
    const auto program = sharedEngine().mapOf(programOf(original, {trial.parameters}, testDevice()), testDevice());
    const auto file = std::ranges::find(program->files, subject.path, &SourceFile::path);
    const auto holdsLine = [&](const Statement& statement) {
        return statement.location.file == file - program->files.begin() &&
               statement.location.line <= mutant.edit.line && mutant.edit.line <= statement.lastLine;
    };
    // A library's functions need not leave statements.
    const bool anyLineWillDo = subject.supplied || mutant.edit.line == 0;
    return file != program->files.end() && (anyLineWillDo || std::ranges::any_of(program->statements, holdsLine));
}

/// Floats get fractions that add up exactly. Only positive values show a minimum that is padded with zero.
Scalars inputFor(const Trial& trial, std::size_t length, std::mt19937& random) {
    Scalars input = oracle::drawInput(trial, length * trial.valuesForEach(), random);
    const bool isMinimum = trial.spelledOut().is("op", "min");
    for (Scalar& value : input) {
        if (isFloating(value.type) && trial.lesson == "reduce/argmax" && random() % 3 == 0) {
            value = Scalar::fromDouble(value.type, NAN);
        } else if (isFloating(value.type) && !trial.is("op", "product")) {
            const double fraction = value.toDouble() + 0.25 * static_cast<double>(random() % 4);
            value = Scalar::fromDouble(value.type, isMinimum ? 1 + std::abs(fraction) : fraction);
        } else if (isMinimum) {
            value = Scalar::fromInteger(value.type, std::abs(value.toInteger() / 2));
        }
    }
    if (length > 1 && (trial.lesson.starts_with("sort/") || trial.lesson == "reduce/argmax")) {
        // Only a tie, for the greatest value too, shows what an order does with equal values.
        input.back() = std::ranges::max(input, {}, [](const Scalar& value) { return std::fmax(value.toDouble(), 0); });
    }
    return input;
}

/// The first shows most mistakes.
std::vector<std::size_t> lengthsFor(const Mutant& mutant, const Trial& trial) {
    const std::size_t group = trial.groupSide();
    const std::size_t manyTiles = trial.parameters.contains("runs")      ? 701
                                  : trial.parameters.contains("columns") ? 37
                                                                         : 263;
    std::vector<std::size_t> lengths{5 * group + 3, 1, 2, group - 1, group, group + 1, 2 * group, manyTiles};
    if (!mutant.isAnswer()) {
        lengths.push_back(0);
    }
    return lengths;
}

/// Groups seldom overtake each other in a short run, so look-back is also tried with no message arriving.
std::vector<Experiment> variantsOf(const Experiment& lesson) {
    std::vector<Experiment> variants{lesson};
    if (const auto silenced = oracle::withNoMessageArriving(lesson)) {
        variants.push_back(*silenced);
    }
    return variants;
}

std::string firstObjectionIn(const Mutant& mutant, const Experiment& mutated, const Trial& trial,
                             const Critic& objectionTo) {
    std::mt19937 random = diceFor(trial.lesson);
    for (const std::size_t length : lengthsFor(mutant, trial)) {
        Probe probe{trial, inputFor(trial, length, random), {}};
        probe.request = oracle::requestOf(mutated, trial.parameters, probe.input);
        probe.request.onlyGuarded = true;
        try {
            if (const std::string objection = objectionTo(probe); !objection.empty()) {
                return fmt::format("{} ({} values, {} {})", objection, length, trial.lesson, trial.parameters);
            }
        } catch (const LimitError&) {
            // The lesson does not take this length.
        }
    }
    return "";
}

} // namespace

std::optional<std::string> firstObjection(const Mutant& mutant, const Critic& objectionTo) {
    bool tried = false;
    for (const std::string& id : mutant.subject->lessons) {
        const Experiment lesson = openExperiment(id);
        const bool oneTrialWillDo = tried;
        for (const Trial& trial : rememberedTrialsOf(lesson, mutant.type)) {
            if (!compilesLine(mutant, lesson, trial)) {
                continue;
            }
            for (const Experiment& mutated : variantsOf(mutant.placed(lesson, mutant.text()))) {
                if (std::string objection = firstObjectionIn(mutant, mutated, trial, objectionTo); !objection.empty()) {
                    return objection;
                }
            }
            tried = true;
            if (oneTrialWillDo) {
                break;
            }
        }
    }
    return tried ? std::optional<std::string>("") : std::nullopt;
}

} // namespace lanescope::mutation
