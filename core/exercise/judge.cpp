#include "core/exercise/judge.h"

#include "core/engine/rejected_source.h"
#include "core/exercise/budget.h"
#include "core/exercise/departures.h"
#include "core/exercise/redaction.h"
#include "core/exercise/singled_out.h"
#include "core/experiment/plan/expression.h"
#include "core/recording/completeness.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

namespace lanescope {
namespace {

using Outcome = Judgement::Outcome;

/// A helper may die through no fault of the answer's, as when the system runs out of memory.
constexpr unsigned retriesAfterDeath = 2;

/// Why one case failed.
struct Flaw {
    Outcome outcome = Outcome::Refused;
    std::string message;
    std::optional<Position> position;
    /// No other case would fare better, or be worth the wait.
    bool endsJudging = false;
    double credit = 0;
};

Flaw flawOf(const Finding& finding, const ProgramMap& program) {
    const bool hangs = finding.kind == FindingKind::RunawayLoop;
    std::string place;
    if (!finding.locations.empty()) {
        const SourceLocation first = finding.locations.front();
        place = fmt::format("{}:{}: ", program.files.at(first.file).name, first.line);
    }
    // A dropped input is the explanation of a wrong result.
    const Outcome outcome = finding.kind == FindingKind::DroppedInput ? Outcome::WrongResult : Outcome::Findings;
    return {hangs ? Outcome::Hangs : outcome, place + finding.message, std::nullopt, hangs};
}

std::optional<Flaw> flawOf(const Recording& recording, const Preparation& model,
                           const std::vector<Allowance>& allowances) {
    const std::optional<Verdict>& verdict = recording.verdict;
    if (const auto& findings = recording.findings; !findings.empty()) {
        const auto runaway = std::ranges::find(findings, FindingKind::RunawayLoop, &Finding::kind);
        return flawOf(runaway != findings.end() ? *runaway : findings.front(), *recording.program);
    }
    if (verdict && verdict->isWrong()) {
        return Flaw{Outcome::WrongResult, fmt::format("The result is wrong: {}.", verdict->headline)};
    }
    if (const auto overwritten = overwrittenInput(recording, model)) {
        return Flaw{Outcome::WrongResult, *overwritten};
    }
    if (verdict && verdict->undecided) {
        return Flaw{Outcome::Unchecked, fmt::format("{}.", verdict->headline)};
    }
    if (!verdict || !isComplete(recording)) {
        const auto note = std::ranges::find_if(recording.notes, &Note::incomplete);
        return Flaw{Outcome::Unchecked, note != recording.notes.end() ? note->text : "Not all of it was checked."};
    }
    if (allowances.empty()) {
        return std::nullopt;
    }
    if (!isWhollyTraced(recording)) {
        return Flaw{Outcome::Unchecked, "The run is too long to trace whole, so its cost is unknown."};
    }
    const auto excess = findExcess(recording, allowances);
    if (!excess) {
        return std::nullopt;
    }
    return Flaw{Outcome::OverBudget, excess->message, excess->position, false, std::max(0.0, 1 - excess->penalty)};
}

/// Tries an answer beside a model: the solution or, without one, the starter.
class Examiner {
public:
    Examiner(Engine& engine, const Experiment& exercise, const std::string& answer, DeviceInfo device,
             const std::stop_token& stop)
        : m_engine(engine), m_answer(withAnswer(exercise, answer)), m_model(exercise),
          m_device(std::move(device)), m_supervision{.stop = stop, .retries = retriesAfterDeath} {
        if (const auto solution = solutionOf(exercise)) {
            m_model = withAnswer(exercise, *solution);
            m_model.sources[starterIndexOf(exercise)].name = requireExercise(exercise).solution.filename();
        } else if (!compiles(m_model)) {
            // A student who works in the starter's own file may have left it broken.
            m_model = m_answer;
        }
    }

    std::optional<Flaw> tryCase(const ExerciseCase& each) {
        const ProgramSource source = programOf(m_answer, each.settings, m_device);
        const auto compile = [&] {
            requireCompiling(source, each);
            return std::nullopt;
        };
        if (auto flaw = surviving(compile)) {
            return flaw;
        }
        const Preparation model = prepare(m_model, each);
        const auto allowances = allowancesFor(requireExercise(m_model), model.plan, each.size);
        return surviving([&] { return run(each, model, allowances); });
    }

    /// After all cases: one with a value that the answer tests for, on which it fails and the solution does not.
    std::optional<std::pair<ExerciseCase, Flaw>> trySingledOutValues() {
        for (ExerciseCase& each : m_singledOut.cases()) {
            std::optional<Preparation> model;
            const auto tryModel = [&] {
                model = prepare(m_model, each);
                return flawOf(
                    *m_engine.run({m_model, each.settings, m_device, Thoroughness::Everything, false}, m_supervision),
                    *model, {});
            };
            if (auto flaw = surviving(tryModel) ? std::nullopt : surviving([&] { return run(each, *model, {}); })) {
                return std::pair(std::move(each), std::move(*flaw));
            }
        }
        return std::nullopt;
    }

    /// It seeks no cause, since that may quote the reference kernel.
    std::shared_ptr<const Recording> draw(const ExerciseCase& each) {
        return record(each, prepare(m_model, each), true);
    }

private:
    std::shared_ptr<const Recording> record(const ExerciseCase& each, const Preparation& model, bool forPicture) {
        return m_engine.run({.experiment = m_answer,
                             .settings = each.settings,
                             .device = m_device,
                             .thoroughness = Thoroughness::Everything,
                             .forPicture = forPicture,
                             .onlyGuarded = true,
                             .model = model.plan},
                            m_supervision);
    }

    /// The errors of an answer that includes the solution would quote it.
    void requireCompiling(const ProgramSource& answer, const ExerciseCase& each) {
        try {
            m_engine.mapOf(answer, m_device, m_supervision);
        } catch (const RejectedSource& rejected) {
            if (!rejected.included().empty() && compiles(m_model)) {
                if (const auto objection = foreignInclude(rejected.included(), prepare(m_model, each))) {
                    throw InputError(*objection);
                }
            }
            throw;
        }
    }

    bool compiles(const Experiment& experiment) {
        try {
            m_engine.mapOf(programOf(experiment, {}, m_device), m_device, m_supervision);
            return true;
        } catch (const BuildError&) {
            return false;
        }
    }

    Preparation prepare(const Experiment& experiment, const ExerciseCase& each) {
        std::shared_ptr<const ProgramMap> program;
        const auto signaturesOf = [&](const ProgramSource& source) {
            program = m_engine.mapOf(source, m_device, m_supervision);
            return program->kernels;
        };
        Plan plan =
            makePlan(experiment, each.settings, signaturesOf, m_device, m_engine.planRunner(m_device, m_supervision));
        return {program, std::move(plan)};
    }

    static std::optional<Flaw> surviving(const std::function<std::optional<Flaw>()>& attempt) {
        const auto ending = [](Outcome outcome, const Error& error) {
            return Flaw{outcome, error.what(), std::nullopt, true};
        };
        try {
            return attempt();
        } catch (const BuildError& error) {
            return ending(Outcome::DoesNotCompile, error);
        } catch (const CannotGuard& error) {
            return ending(Outcome::Unchecked, error);
        } catch (const InputError& error) {
            return ending(Outcome::Refused, error);
        } catch (const DeviceError& error) {
            return ending(Outcome::Crashes, error);
        }
    }

    std::optional<std::string> useOfReference(const Preparation& answer, const Preparation& model) {
        const spec::Text& kernel = m_model.definition->reference.value().launch.kernel;
        if (kernel.empty()) {
            return std::nullopt;
        }
        ProgramSource source = model.plan.source;
        source.kernels = {spec::expand(kernel, model.plan.words)};
        const auto reference = m_engine.mapOf(source, m_device, m_supervision);
        return callOfReference(*answer.program, *model.program, *reference, source.kernels.front());
    }

    std::optional<Flaw> run(const ExerciseCase& each, const Preparation& model,
                            const std::vector<Allowance>& allowances) {
        const Preparation answer = prepare(m_answer, each);
        m_singledOut.note(each, answer);
        for (const auto& objection :
             {foreignInclude(answer, model), changedLaunch(answer.plan, model.plan), useOfReference(answer, model)}) {
            if (objection) {
                throw InputError(*objection);
            }
        }
        return flawOf(*record(each, model, !allowances.empty()), model, allowances);
    }

    Engine& m_engine;
    Experiment m_answer;
    Experiment m_model;
    DeviceInfo m_device;
    Supervision m_supervision;
    SingledOutValues m_singledOut;
};

} // namespace

std::string_view nameOf(Judgement::Outcome outcome) {
    constexpr std::array names{"passed",   "refused",      "does-not-compile", "hangs",      "crashes",
                               "findings", "wrong-result", "unchecked",        "over-budget"};
    return names.at(static_cast<std::size_t>(outcome));
}

Judgement judgeAnswer(Engine& engine, const Experiment& exercise, const std::string& answer, const DeviceInfo& device,
                      const Supervision& supervision) {
    return judgeCases(engine, exercise, casesOf(exercise, device), answer, device, supervision);
}

Judgement judgeCases(Engine& engine, const Experiment& exercise, const std::vector<ExerciseCase>& cases,
                     const std::string& answer, const DeviceInfo& device, const Supervision& supervision) {
    Judgement judgement{.cases = cases.size()};
    try {
        Examiner examiner(engine, exercise, answer, device, supervision.stop);
        for (const ExerciseCase& each : cases) {
            if (supervision.report) {
                supervision.report({fmt::format("Case {} of {}", judgement.marks.size() + 1, cases.size())});
            }
            ExerciseCase tried = each;
            Flaw flaw = examiner.tryCase(each).value_or(Flaw{.outcome = Outcome::Passed, .credit = 1});
            if (&each == &cases.back() && judgement.passed() && flaw.outcome == Outcome::Passed) {
                std::tie(tried, flaw) = examiner.trySingledOutValues().value_or(std::pair(tried, flaw));
            }
            if (judgement.passed()) {
                judgement.position = flaw.position;
            }
            addMark(judgement, tried, {flaw.outcome, flaw.message, flaw.credit});
            if (flaw.endsJudging) {
                break;
            }
        }
    } catch (const Cancelled&) {
        throw JudgingCancelled(std::move(judgement));
    }
    return judgement;
}

void addMark(Judgement& judgement, const ExerciseCase& tried, Judgement::Mark mark) {
    const bool isPass = mark.outcome == Outcome::Passed;
    judgement.casesPassed += isPass ? 1 : 0;
    judgement.casesRight += isPass || mark.outcome == Outcome::OverBudget ? 1 : 0;
    if (!isPass && judgement.passed()) {
        judgement.outcome = mark.outcome;
        judgement.message = mark.message;
        if (mark.outcome != Outcome::DoesNotCompile && mark.outcome != Outcome::Refused) {
            judgement.failedCase = tried;
        }
    }
    judgement.marks.push_back(std::move(mark));
}

std::shared_ptr<const Recording> recordForStudent(Engine& engine, const Experiment& exercise, const ExerciseCase& tried,
                                                  const std::string& answer, const DeviceInfo& device,
                                                  const std::stop_token& stop) {
    const auto recording = Examiner(engine, exercise, answer, device, stop).draw(tried);
    return std::make_shared<const Recording>(redacted(*recording, exercise.sources[starterIndexOf(exercise)].name));
}

} // namespace lanescope
