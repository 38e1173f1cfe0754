#include "tests/support/devices.h"
#include "tests/support/scratch_folder.h"
#include "ui/window/run_window.h"

#include <QApplication>
#include <gtest/gtest.h>

#include <cstdio>
#include <iostream>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    lanescope::installTestDrivers();

    // The tests have a display, settings and drafts of their own, and never touch the user's.
    const lanescope::ScratchFolder home;
    qputenv("XDG_CONFIG_HOME", (home.path() / "config").c_str());
    qputenv("XDG_DATA_HOME", (home.path() / "data").c_str());
    // QProcess would leave ThreadSanitizer blind to this thread. The display ends with its last client.
    // NOLINTBEGIN(bugprone-command-processor, bugprone-unchecked-string-to-number-conversion): the command is fixed.
    FILE* display = ::popen("exec Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -terminate", "re");
    int number = 0;
    if (display == nullptr || std::fscanf(display, "%d", &number) != 1) {
        std::cerr << "The window tests need Xvfb.\n";
        return 1;
    }
    // NOLINTEND(bugprone-command-processor, bugprone-unchecked-string-to-number-conversion)
    qputenv("DISPLAY", ':' + QByteArray::number(number));
    qputenv("QT_QPA_PLATFORM", "xcb");

    int status = 0;
    {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        const QApplication application(argc, argv);
        lanescope::prepareApplication();
        status = RUN_ALL_TESTS();
    }
    ::pclose(display);
    return status;
}
