#include "app/commands/grade.h"

#include "app/commands/export.h"
#include "app/commands/gradescope.h"
#include "app/commands/json.h"
#include "app/commands/terminal.h"
#include "app/commands/web/student_page.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/files_read.h"
#include "core/data/text/text_file.h"
#include "core/exercise/grade_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace lanescope {
namespace {

namespace fs = std::filesystem;

void printGradesJson(const std::vector<Grade>& grades) {
    auto list = Json::array();
    for (const auto& [submission, judgement, score, page] : grades) {
        list.push_back({{"submission", submission},
                        {"outcome", nameOf(judgement.outcome)},
                        {"cases_passed", judgement.casesPassed},
                        {"cases_right", judgement.casesRight},
                        {"cases", judgement.cases},
                        {"failed_case", judgement.failedCase ? Json(judgement.failedCase->description) : Json()},
                        {"message", judgement.message},
                        {"points", score.total.earned},
                        {"max_points", score.total.most},
                        {"page", page.empty() ? Json() : Json(page)}});
    }
    printJson({{"grades", list}});
}

/// A new file grows with each grade, so that an interrupted run leaves those that it has. An earlier table gives way
/// only to a whole one.
class TableFile {
public:
    /// An empty path asks for none.
    explicit TableFile(fs::path path) : m_path(std::move(path)) {
        if (!m_path.empty() && extensionOf(m_path) != ".csv") {
            throw InputError("The table of grades needs a name that ends in .csv.");
        }
        std::error_code ignored;
        m_grows = !m_path.empty() && !fs::exists(m_path, ignored);
        if (fs::is_regular_file(m_path, ignored)) {
            requireReplaceable();
        }
    }

    void keepSoFar(const std::vector<Grade>& grades) const {
        if (m_grows) {
            writeFile(m_path, gradeTable(grades));
        }
    }

    void finish(const std::vector<Grade>& grades) const {
        if (!m_grows && !m_path.empty()) {
            FilesRead::protectFrom(m_path);
            writeFile(m_path, gradeTable(grades));
        }
    }

private:
    /// A write that is given up shows at once what would otherwise show after a whole class is graded.
    void requireReplaceable() const {
        try {
            writeFile(m_path, [](const ByteSink& write) {
                write(gradeTable({}));
                throw Cancelled();
            });
        } catch (const Cancelled&) {
            // The file is as it was.
        }
    }

    fs::path m_path;
    bool m_grows = false;
};

double pointsFor(const GradeOptions& options, const Experiment& exercise) {
    const double points = options.points.value_or(pointsOf(requireExercise(exercise)));
    if (std::isnan(points) || points < 0 || points > mostPoints) {
        throw InputError(fmt::format("--points takes a number from 0 to {}.", mostPoints));
    }
    return points;
}

class Grading {
public:
    Grading(const GradeOptions& options, const RunOptions& runOptions)
        : m_options(options), m_table(options.output), m_exercise(openExperiment(options.exercise)),
          m_starter(m_exercise.sources.at(starterIndexOf(m_exercise))), m_points(pointsFor(options, m_exercise)),
          m_device(deviceOf(runOptions, m_engine)), m_cases(casesOf(m_exercise, m_device)) {}

    [[nodiscard]] const std::vector<Grade>& grades() const { return m_grades; }

    ExitStatus run() {
        const std::string& given = m_options.submissions;
        std::error_code ignored;
        const ExitStatus status = !m_options.gradescope.empty()         ? gradeForGradescope(given)
                                  : given.empty()                       ? tryExercise()
                                  : fs::is_regular_file(given, ignored) ? gradeFile(given)
                                                                        : gradeFolder(given);
        m_table.finish(m_grades);
        return status;
    }

private:
    ExitStatus tryExercise() {
        if (!m_options.pages.empty()) {
            throw InputError("--pages are for students, so name their submissions.");
        }
        const auto solution = solutionOf(m_exercise);
        if (!solution) {
            throw InputError("This exercise has no solution file to try. To grade submissions, name their folder.");
        }
        add({m_starter.name, judge(m_starter.text)});
        add({requireExercise(m_exercise).solution.string(), judge(*solution)});
        const bool isSound = !m_grades.front().judgement.passed() && m_grades.back().judgement.passed();
        warn(isSound ? "The starter fails and the solution passes, as they should."
                     : "The starter should fail, and the solution should pass.");
        return isSound ? ExitStatus::Fine : ExitStatus::Faulty;
    }

    ExitStatus gradeFile(const fs::path& file) {
        gradeAll({{file.filename().string(), file}});
        return m_grades.front().judgement.passed() ? ExitStatus::Fine : ExitStatus::Faulty;
    }

    ExitStatus gradeForGradescope(const fs::path& given) {
        if (given.empty() || extensionOf(m_options.gradescope) != ".json") {
            throw InputError("--gradescope needs one student's file or folder, and a name that ends in .json.");
        }
        std::error_code ignored;
        const bool isFile = fs::is_regular_file(given, ignored);
        const Submission submission =
            isFile ? Submission{given.filename().string(), given} : submissionOfStudent(given, m_starter.name);
        requireSoundExercise();
        gradeAll({submission});
        FilesRead::protectFrom(m_options.gradescope);
        writeFile(m_options.gradescope, gradescopeResults(m_grades.front(), m_cases));
        return isFile && !m_grades.front().judgement.passed() ? ExitStatus::Faulty : ExitStatus::Fine;
    }

    ExitStatus gradeFolder(const fs::path& folder) {
        auto submissions = submissionsIn(folder, m_starter.name);
        std::erase_if(submissions, [&](const Submission& submission) {
            std::error_code ignored;
            return !submission.problem.empty() && (fs::equivalent(submission.file, m_options.output, ignored) ||
                                                   fs::equivalent(folder / submission.name, m_options.pages, ignored));
        });
        if (submissions.empty()) {
            throw InputError(fmt::format("There are no submissions in {}.", folder.string()));
        }
        requireSoundExercise();
        gradeAll(submissions);
        const auto passed = std::ranges::count_if(m_grades, [](const Grade& each) { return each.judgement.passed(); });
        warn(fmt::format("{} of {} passed.", passed, m_grades.size()));
        return ExitStatus::Fine;
    }

    Judgement judge(const std::string& answer) {
        return judgeAnswer(m_engine, m_exercise, answer, m_device, ProgressLine().supervision());
    }

    /// A mistake in the exercise, or a device that cannot run it, must not pass for everybody's failure.
    void requireSoundExercise() {
        const auto solution = solutionOf(m_exercise);
        const Judgement own = judge(solution.value_or(m_starter.text));
        if (solution ? !own.passed() : own.outcome == Judgement::Outcome::DoesNotCompile) {
            throw InputError(fmt::format("Nothing was graded, because the exercise's own {} fails on {}. {}",
                                         solution ? "solution" : "starter", m_device.name, own.message));
        }
    }

    void gradeAll(const std::vector<Submission>& submissions) {
        for (const Submission& submission : submissions) {
            FilesRead::note(submission.file);
        }
        FilesRead::protectFrom(m_options.output);
        const auto timeLimit =
            std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(m_options.seconds));
        if (std::error_code error; !m_options.pages.empty() && !create_directories(m_options.pages, error) && error) {
            throw InputError(fmt::format("Cannot make the folder {}: {}.", m_options.pages.string(), error.message()));
        }
        const Grader grader{m_engine, m_exercise, m_device, timeLimit};
        ProgressLine progress;
        for (const Submission& submission : submissions) {
            if (const auto report = progress.supervision().report) {
                report({fmt::format("Submission {} of {}", m_grades.size() + 1, submissions.size())});
            }
            Grade grade{submission.name, grader.judge(submission)};
            if (!m_options.pages.empty()) {
                grade.page = writeStudentPage(m_options.pages, grader, submission, grade.judgement);
            }
            add(std::move(grade));
        }
    }

    void add(Grade grade) {
        grade.submission = readableName(grade.submission);
        grade.page = readableName(grade.page);
        grade.score = scoreOf(grade.judgement, m_cases, m_points);
        m_grades.push_back(std::move(grade));
        m_table.keepSoFar(m_grades);
    }

    const GradeOptions& m_options;
    FilesRead m_filesRead;
    TableFile m_table;
    Experiment m_exercise;
    SourceFile m_starter;
    double m_points;
    Engine m_engine;
    DeviceInfo m_device;
    std::vector<ExerciseCase> m_cases;
    std::vector<Grade> m_grades;
};

} // namespace

ExitStatus gradeCommand(const GradeOptions& options, const RunOptions& runOptions, Format format) {
    Grading grading(options, runOptions);
    ExitStatus status{};
    if (options.pages.empty()) {
        status = grading.run();
    } else {
        withFonts([&] { status = grading.run(); });
    }
    if (format == Format::Json) {
        printGradesJson(grading.grades());
    } else if (options.output.empty()) {
        print(gradeTable(grading.grades()));
    }
    return status;
}

} // namespace lanescope
