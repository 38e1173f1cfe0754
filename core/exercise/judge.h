#pragma once

#include "core/engine/engine.h"
#include "core/experiment/exercise.h"
#include "core/recording/timeline.h"

namespace lanescope {

struct Judgement {
    enum class Outcome : std::uint8_t {
        Passed,
        /// It could not be read, includes other files, calls the reference, or does not fit the exercise's launches.
        Refused,
        DoesNotCompile,
        Hangs,
        Crashes,
        Findings,
        WrongResult,
        /// Some of it could not be guarded, checked or traced.
        Unchecked,
        OverBudget,
    };

    struct Mark {
        Outcome outcome = Outcome::Passed;
        std::string message;
        /// The share of the case's points that it earned.
        double credit = 1;
    };

    /// These four tell of the smallest case that failed. An answer that did not get to run has no such case.
    Outcome outcome = Outcome::Passed;
    std::string message;
    std::optional<ExerciseCase> failedCase;
    /// For a budget, the step that costs most.
    std::optional<Position> position;

    std::size_t cases = 0;
    /// With a right result and no findings, whatever they cost.
    std::size_t casesRight = 0;
    std::size_t casesPassed = 0;
    /// One for each case that was tried, in their order. Judging ends at a case after which none could pass.
    std::vector<Mark> marks;

    [[nodiscard]] bool passed() const { return outcome == Outcome::Passed; }
};

/// Judging was withdrawn in the case after the last that has a mark.
class JudgingCancelled : public Cancelled {
public:
    explicit JudgingCancelled(Judgement judgement) : soFar(std::move(judgement)) {}

    Judgement soFar;
};

/// Marks the next case.
void addMark(Judgement& judgement, const ExerciseCase& tried, Judgement::Mark mark);

/// As the table of grades has it: "wrong-result".
std::string_view nameOf(Judgement::Outcome outcome);

/// Runs an answer, in place of the starter, on every case. Whatever is wrong with the answer is an outcome. Throws
/// InputError for what is wrong with the exercise itself, LinkError and JudgingCancelled.
Judgement judgeAnswer(Engine& engine, const Experiment& exercise, const std::string& answer, const DeviceInfo& device,
                      const Supervision& supervision = {});
/// The same, on some of its cases.
Judgement judgeCases(Engine& engine, const Experiment& exercise, const std::vector<ExerciseCase>& cases,
                     const std::string& answer, const DeviceInfo& device, const Supervision& supervision = {});

/// The answer's run on one case, with its picture, to give to its author: it holds no line of other files that did not
/// run as part of the answer. Throws what Engine::run() does.
std::shared_ptr<const Recording> recordForStudent(Engine& engine, const Experiment& exercise, const ExerciseCase& tried,
                                                  const std::string& answer, const DeviceInfo& device,
                                                  const std::stop_token& stop);

} // namespace lanescope
