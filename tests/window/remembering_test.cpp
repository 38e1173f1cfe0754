#include "core/base/files.h"
#include "core/recording/file/recording_file.h"
#include "tests/window/window_test.h"
#include "ui/window/remembered_layout.h"

#include <QSplitter>

#include <QCoreApplication>
#include <QSettings>
#include <sys/stat.h>

namespace lanescope {
namespace {

class Remembering : public WindowTest {
protected:
    /// Runs a kernel of the user's, closes the window, and gives the file.
    std::filesystem::path runOwnKernel() {
        std::filesystem::path kernel = folder().path() / "mine.cl";
        writeFile(kernel, "kernel void mine(global int* out) { out[get_global_id(0)] = 1; }\n");
        start({.target = kernel});
        quit();
        return kernel;
    }

    void expectFirstLessonSaying(const QString& why) {
        start();
        waitUntil([this] { return cursor().recording() != nullptr; });
        EXPECT_EQ(session().choices.experiment()->id, "reduce/sequential");
        EXPECT_TRUE(textOf("problem").contains(why)) << textOf("problem").toStdString();
    }
};

TEST_F(Remembering, TheLayoutAndTheLastExperimentComeBack) {
    start({.target = "scan/sklansky", .settings = {.input = TypedInput{"5 2 7 1"}}});
    choose("parameter:op", "max");
    settle();
    const std::vector<double> maxima = result();
    window().resize(1200, 680);
    auto* columns = window().findChild<QSplitter*>();
    columns->setSizes({600, 560});
    QCoreApplication::processEvents();
    const QList<int> sizes = columns->sizes();
    press(Qt::Key_Q, Qt::ControlModifier);
    quit();

    start();
    EXPECT_EQ(session().choices.experiment()->id, "scan/sklansky");
    EXPECT_EQ(result(), maxima);
    EXPECT_EQ(window().size(), QSize(1200, 680));
    EXPECT_EQ(window().findChild<QSplitter*>()->sizes(), sizes);
}

TEST_F(Remembering, OnlyAFirstWindowWithNoRoomForItsFrameIsMaximised) {
    const auto isMaximisedAt = [](QSize size) {
        QWidget shown;
        shown.resize(size);
        showWithinScreen(&shown);
        return shown.isMaximized();
    };
    EXPECT_TRUE(isMaximisedAt({1280, 720}));
    EXPECT_FALSE(isMaximisedAt({1000, 600}));
    const QWidget earlier;
    saveLayout(&earlier);
    EXPECT_FALSE(isMaximisedAt({1280, 720}));
}

TEST_F(Remembering, TheWarpWidthAndTheBankCountComeBack) {
    start({.target = "reduce/add-on-load"});
    press(Qt::Key_4, Qt::AltModifier);
    choose("warpWidth", "Warps of 4");
    choose("bankCount", "8 banks");
    quit();

    start();
    EXPECT_EQ(cursor().costView().hardware, (Hardware{4, 8}));
}

TEST_F(Remembering, AFileThatIsGoneGivesTheFirstLesson) {
    remove(runOwnKernel());
    expectFirstLessonSaying("mine.cl");
}

TEST_F(Remembering, AFileThatWouldNeverAnswerGivesTheFirstLesson) {
    const std::filesystem::path kernel = runOwnKernel();
    remove(kernel);
    ASSERT_EQ(::mkfifo(kernel.c_str(), 0600), 0);
    expectFirstLessonSaying("not a file");
}

TEST_F(Remembering, AFileThatNoLongerRunsGivesTheFirstLesson) {
    writeFile(runOwnKernel(), "kernel void mine(");
    expectFirstLessonSaying("was not reopened");
}

TEST_F(Remembering, ALargeRecordingSaysWhichGroupsItHoldsAndTracesNoOthers) {
    start({.settings = {.parameters = {{"group_size", "64"}}, .input = GeneratedInput{.size = 65536}}});
    const std::size_t traced = recording().passes.front().trace->groups.size();
    ASSERT_LT(traced, 1024);
    const std::filesystem::path file = folder().path() / "large.lanescope";
    saveRecording(file, {cursor().recording()});
    press(Qt::Key_E, Qt::ControlModifier);
    drop(file);
    EXPECT_TRUE(all("editor").isEmpty()) << "a recording has nothing to edit";
    EXPECT_TRUE(textOf("remark").contains(QString("0–%1 of 1").arg(traced - 1))) << textOf("remark").toStdString();
    EXPECT_TRUE(session().choices.parameters().empty());
    session().runs.traceGroups({}, GroupIndex(1000));
    EXPECT_EQ(session().runs.task(), Runs::Task::None);
    EXPECT_TRUE(textOf("problem").contains("holds only"));
}

} // namespace
} // namespace lanescope
