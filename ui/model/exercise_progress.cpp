#include "ui/model/exercise_progress.h"

#include <QSettings>

namespace lanescope {
namespace {

QString progressKeyOf(const Experiment& exercise) {
    const std::filesystem::path id = exercise.id;
    std::error_code ignored;
    const std::string name = exercise.origin == Origin::Lesson ? id : std::filesystem::weakly_canonical(id, ignored);
    return "exercises/" + QByteArray::fromStdString(name).toPercentEncoding();
}

} // namespace

ExerciseProgress progressOf(const Experiment& exercise) {
    const QString word = QSettings().value(progressKeyOf(exercise)).toString();
    return word == "solved"  ? ExerciseProgress::Solved
           : word == "tried" ? ExerciseProgress::Tried
                             : ExerciseProgress::Untried;
}

void noteProgress(const Experiment& exercise, ExerciseProgress progress) {
    if (progress > progressOf(exercise)) {
        QSettings().setValue(progressKeyOf(exercise), progress == ExerciseProgress::Solved ? "solved" : "tried");
    }
}

} // namespace lanescope
