#include "ui/window/run_window.h"

#include "ui/window/main_window.h"

#include <QApplication>

#include <clocale>

namespace lanescope {

void prepareApplication() {
    // Qt adopts the user's locale, in which libraries might read "0.5" as 0.
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setApplicationName("lanescope");
    QApplication::setStyle("Fusion");
}

int runWindow(int& argc, char** argv, const WindowOptions& options) {
    const QApplication application(argc, argv);
    prepareApplication();
    MainWindow window(options);
    window.show();
    return QApplication::exec();
}

} // namespace lanescope
