#include "core/exercise/claims.h"

#include "core/base/ascii.h"
#include "core/data/number_text.h"
#include "core/exercise/spending.h"
#include "core/experiment/plan/expression.h"
#include "core/recording/completeness.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

bool namesStatement(const spec::Claim& claim, const Statement& statement) {
    return statement.text.find(claim.statement.text) != std::string::npos;
}

void addSpending(const Recording& recording, const spec::Claim& claim, const Hardware& hardware,
                 spec::Values& figures) {
    Spending total;
    for (const auto& [position, spending] : spendingByStep(recording, hardware, Counting::OnlyCombine)) {
        const Step& step = recording.passes[position.pass].trace->steps[position.step.value()];
        if (namesStatement(claim, recording.program->statements[step.statement])) {
            total.add(spending);
        }
    }
    for (const Measure& measure : measures) {
        figures[std::string(measure.name)] = std::to_string(total.*measure.count);
    }
    figures["steps"] = std::to_string(total.steps);
}

void addOutcome(const Recording& recording, spec::Values& figures) {
    figures["passes"] = std::to_string(recording.passes.size());
    figures["verified"] = recording.verdict && recording.verdict->verified ? "1" : "0";
    figures["wrong"] = recording.verdict && recording.verdict->isWrong() ? "1" : "0";
    figures["findings"] = std::to_string(recording.findings.size());
    for (int number = 0; number <= static_cast<int>(FindingKind::FailedAssertion); ++number) {
        const auto kind = static_cast<FindingKind>(number);
        std::string name(nameOf(kind));
        std::ranges::replace(name, '-', '_');
        figures["findings." + name] = std::to_string(std::ranges::count(recording.findings, kind, &Finding::kind));
    }
}

spec::Values figuresOf(const Recording& recording, const spec::Claim& claim, const Hardware& hardware) {
    if (!isWhollyTraced(recording)) {
        spec::refuse(claim.require.place, fmt::format("A claim counts every step, and {} is too large to trace whole.",
                                                      recording.plan.title));
    }
    spec::Values figures;
    addSpending(recording, claim, hardware, figures);
    addOutcome(recording, figures);
    return figures;
}

/// The same input and parameters, as far as the other has them.
Settings settingsLike(const Experiment& own, const Plan& plan, const Experiment& other) {
    Settings settings{.input = other.defaultInput ? own.defaultInput : std::nullopt};
    for (const Parameter& parameter : other.parameters) {
        if (std::ranges::count(own.parameters, parameter.name, &Parameter::name) > 0) {
            settings.parameters[parameter.name] = plan.words.at(parameter.name);
        }
    }
    return settings;
}

/// A file is named as an experiment names any other.
Experiment rivalOf(const Experiment& own, const spec::Text& name) {
    try {
        return openExperiment(name.text.ends_with(".toml") ? (own.folder / name.text).string() : name.text);
    } catch (const InputError& error) {
        spec::refuse(name.place, error.what());
    }
}

std::string evidenceFor(const std::string& condition, const spec::Values& values) {
    const auto belongs = [](char each) { return each == '_' || each == '.' || isDigit(each) || isAsciiLetter(each); };
    std::vector<std::string> parts;
    for (auto first = condition.begin(); first != condition.end();) {
        const auto end = std::find_if_not(first, condition.end(), belongs);
        if (const auto value = values.find({first, end}); value != values.end()) {
            std::string part = value->first + " = " + value->second;
            if (std::ranges::count(parts, part) == 0) {
                parts.push_back(std::move(part));
            }
        }
        first = std::find_if(end, condition.end(), belongs);
    }
    return fmt::format("{}, with {}", condition, fmt::join(parts, ", "));
}

} // namespace

std::vector<ClaimOutcome> testClaims(Engine& engine, const Experiment& experiment, const DeviceInfo& device,
                                     const Supervision& supervision) {
    std::vector<ClaimOutcome> outcomes;
    if (!experiment.definition || experiment.definition->claims.empty()) {
        return outcomes;
    }
    const auto run = [&](const Experiment& target, const Settings& settings) {
        return engine.run({.experiment = target, .settings = settings, .device = device}, supervision);
    };
    const std::shared_ptr<const Recording> recording = run(experiment, {});
    const Hardware hardware = costViewOf(recording->plan.staging).hardware;
    for (const spec::Claim& claim : experiment.definition->claims) {
        const auto isNamed = [&](const Statement& statement) { return namesStatement(claim, statement); };
        if (std::ranges::none_of(recording->program->statements, isNamed)) {
            spec::refuse(claim.statement.place,
                         fmt::format("No statement contains {}.", quoteText(claim.statement.text)));
        }
        spec::Values values = figuresOf(*recording, claim, hardware);
        values.insert(recording->plan.words.begin(), recording->plan.words.end());
        if (!claim.against.empty()) {
            const Experiment other = rivalOf(experiment, claim.against);
            const auto rival = run(other, settingsLike(experiment, recording->plan, other));
            for (const auto& [name, value] : figuresOf(*rival, claim, hardware)) {
                values["other." + name] = value;
            }
        }
        outcomes.push_back({spec::expand(claim.text, values), spec::holds(claim.require, values),
                            evidenceFor(claim.require.text, values)});
    }
    return outcomes;
}

} // namespace lanescope
