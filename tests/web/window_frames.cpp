// window_frames RECORDING WIDTH HEIGHT light|dark FOLDER STEP:PHASE...
// Saves what the window's diagram shows at each of those moments, as FOLDER/STEP:PHASE.png.
#include "core/lecture/step_names.h"
#include "core/recording/file/recording_file.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/model/cursor.h"
#include "ui/panels/diagram/diagram_view.h"

#include <QApplication>

int main(int argc, char** argv) {
    using namespace lanescope;
    const QApplication application(argc, argv);
    const QStringList words = QApplication::arguments();
    const Theme theme = words.at(4) == "dark" ? Theme::dark() : Theme::light();
    Cursor cursor;
    DiagramView view(&cursor);
    setTheme(&view, theme);
    view.resize(words.at(2).toInt(), words.at(3).toInt());
    view.setBareScale(1);
    cursor.setRecording(loadRecording(words.at(1).toStdString()).recording);
    for (const QString& moment : words.sliced(6)) {
        Timeline timeline = cursor.timeline();
        const StepName step{.number = moment.section(':', 0, 0).toULongLong()};
        cursor.setPosition(stopsNamed(step, *cursor.recording(), timeline).front(), moment.section(':', 1).toDouble());
        QImage image(view.size(), QImage::Format_RGB32);
        image.fill(theme.card);
        view.render(&image, {}, {}, QWidget::DrawChildren);
        if (!image.save(words.at(5) + "/" + moment + ".png")) {
            return 1;
        }
    }
    return 0;
}
