#include "core/experiment/exercise.h"

#include "core/experiment/cuda/lesson_in_cuda.h"
#include "core/experiment/file/source_file.h"
#include "core/experiment/plan/buffers.h"
#include "core/experiment/plan/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace lanescope {
namespace {

constexpr std::size_t mostCases = 1000;
constexpr std::size_t mostValuesInOwnRange = 1024;

void limitCases(std::size_t count, const spec::Place& place) {
    if (count > mostCases) {
        spec::refuse(place, fmt::format("An exercise has at most {} cases.", mostCases));
    }
}

struct AmountRule {
    double usual = 0;
    double most = 0;
};

double amountOf(const spec::Text& text, std::string_view what, const spec::Values& values, AmountRule rule) {
    const double amount = text.empty() ? rule.usual : spec::evaluate(text, values);
    if (std::isnan(amount) || amount < 0 || amount > rule.most) {
        spec::refuse(text.place, fmt::format("{} is from 0 to {}.", what, spec::numberText(rule.most)));
    }
    return amount;
}

std::string countedValues(std::size_t count, std::string_view kind) {
    return fmt::format("{} {} value{}", count, kind, count == 1 ? "" : "s");
}

/// Only the experiment can give generated values a range, so those of a case's own range are written out.
TypedInput writtenOut(const GeneratedInput& input, ValueRange range) {
    const Array values = loadInput(input, {.type = ScalarType::Double, .generated = range});
    TypedInput typed;
    for (const double value : values.as<double>()) {
        typed.text += fmt::format("{}\n", value);
    }
    return typed;
}

ExerciseCase generatedCase(const spec::Cases& cases, const GeneratedInput& input, const spec::Values& values) {
    const std::string counted = countedValues(input.size, nameOf(input.pattern));
    if (cases.range.empty()) {
        return {{.input = input}, input.size, fmt::format("{}, seed {}", counted, input.seed)};
    }
    const ValueRange range{spec::evaluate(cases.range.front(), values), spec::evaluate(cases.range.back(), values)};
    if (input.size > mostValuesInOwnRange) {
        spec::refuse(cases.place, fmt::format("A case with a range has at most {} values.", mostValuesInOwnRange));
    }
    return {{.input = writtenOut(input, range)},
            input.size,
            fmt::format("{} from {} to {}, seed {}", counted, range.low, range.high, input.seed)};
}

std::vector<ExerciseCase> inputsOf(const spec::Cases& cases, const spec::Values& values) {
    if (!cases.values.empty()) {
        std::string text;
        for (const auto& value : cases.values) {
            text += value.text + "\n";
        }
        return {{{.input = TypedInput{text}}, cases.values.size(), countedValues(cases.values.size(), "listed")}};
    }
    const auto seeds = cases.seeds.empty() ? std::vector<spec::Text>{"1"} : cases.seeds;
    limitCases(cases.sizes.size() * seeds.size(), cases.place);
    std::vector<ExerciseCase> inputs;
    for (const auto& size : cases.sizes) {
        for (const auto& seed : seeds) {
            const Input input = spec::inputOf({.pattern = cases.pattern, .seed = seed, .size = size}, {}, values);
            inputs.push_back(generatedCase(cases, std::get<GeneratedInput>(input), values));
        }
    }
    return inputs;
}

std::vector<ExerciseCase> crossedWith(const std::vector<ExerciseCase>& cases, const spec::Binding& parameter) {
    std::vector<ExerciseCase> crossed;
    for (const auto& value : parameter.values) {
        for (auto each : cases) {
            each.settings.parameters[parameter.name] = value.text;
            each.description += fmt::format(", {} {}", parameter.name, value.text);
            crossed.push_back(std::move(each));
        }
    }
    return crossed;
}

} // namespace

const spec::Exercise* exerciseOf(const Experiment& experiment) {
    return experiment.definition && experiment.definition->exercise ? &*experiment.definition->exercise : nullptr;
}

const spec::Exercise& requireExercise(const Experiment& experiment) {
    const auto* exercise = exerciseOf(experiment);
    if (exercise == nullptr) {
        throw InputError(fmt::format("{} is not an exercise: it has no [exercise] section.", experiment.id));
    }
    return *exercise;
}

std::size_t starterIndexOf(const Experiment& experiment) {
    const auto& starter = requireExercise(experiment).starter;
    const auto& sources = experiment.definition->sources;
    const auto found = std::ranges::find(sources, starter, &spec::Source::file);
    if (found == sources.end()) {
        throw InputError(fmt::format("The exercise's starter, {}, is not among its sources.", starter.string()));
    }
    return found - sources.begin();
}

Experiment withAnswer(Experiment experiment, std::string answer) {
    auto& starter = experiment.sources.at(starterIndexOf(experiment));
    starter.text = std::move(answer);
    starter.supplied = false;
    return experiment;
}

std::optional<std::string> solutionOf(const Experiment& experiment) {
    const auto file = experiment.folder / requireExercise(experiment).solution;
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
        return derivedLessonFile(file);
    }
    return spec::readSource(file).text;
}

std::vector<ExerciseCase> casesOf(const Experiment& experiment, const DeviceInfo& device) {
    const spec::Exercise& exercise = requireExercise(experiment);
    const spec::Values values = spec::resolve(*experiment.definition, {}, device, {});
    std::vector<ExerciseCase> all;
    for (const auto& cases : exercise.cases) {
        auto some = inputsOf(cases, values);
        for (const auto& parameter : cases.parameters) {
            limitCases(some.size() * parameter.values.size(), cases.place);
            some = crossedWith(some, parameter);
        }
        for (ExerciseCase& each : some) {
            each.weight = amountOf(cases.weight, "A weight", values, {.usual = 1, .most = mostPoints});
        }
        std::ranges::move(some, std::back_inserter(all));
        limitCases(all.size(), cases.place);
    }
    if (!all.empty() && std::ranges::count(all, 0.0, &ExerciseCase::weight) == std::ssize(all)) {
        spec::refuse(exercise.cases.front().place, "Some case needs a weight above 0.");
    }
    std::ranges::stable_sort(all, {}, &ExerciseCase::size);
    return all;
}

double pointsOf(const spec::Exercise& exercise) {
    return amountOf(exercise.points, "The number of points", {}, {.usual = 100, .most = mostPoints});
}

double penaltyOf(const spec::Budget& budget) {
    return amountOf(budget.penalty, "A penalty", {}, {.usual = 1, .most = 1});
}

} // namespace lanescope
