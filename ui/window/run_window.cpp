#include "ui/window/run_window.h"

#include "ui/window/main_window.h"
#include "ui/window/remembered_layout.h"

#include <QApplication>

#include <clocale>
#include <malloc.h>

namespace lanescope {
namespace {

/// Left alone, glibc raises these limits as large blocks come and go, until each thread's heap keeps 64 MiB that was
/// freed.
void returnFreedMemory() {
    constexpr int largeBytes = 4 << 20;
    ::mallopt(M_MMAP_THRESHOLD, largeBytes);
    ::mallopt(M_TRIM_THRESHOLD, largeBytes);
}

} // namespace

void prepareApplication() {
    returnFreedMemory();
    // Qt adopts the user's locale, in which libraries might read "0.5" as 0.
    std::setlocale(LC_NUMERIC, "C");
    // The system's reasons stand within English sentences.
    std::setlocale(LC_MESSAGES, "C");
    QApplication::setApplicationName("lanescope");
    // It names the folder of the settings. An organisation's name would move the drafts too.
    QApplication::setOrganizationDomain("lanescope");
    QApplication::setStyle("Fusion");
}

int runWindow(int& argc, char** argv, const WindowOptions& options) {
    const QApplication application(argc, argv);
    prepareApplication();
    MainWindow window(options);
    showWithinScreen(&window);
    return QApplication::exec();
}

} // namespace lanescope
