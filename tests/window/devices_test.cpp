#include "tests/support/devices.h"
#include "tests/window/window_test.h"
#include "ui/kit/controls/controls.h"

#include <csignal>

namespace lanescope {
namespace {

class DeviceChoice : public WindowTest {
protected:
    void chooseOclgrind() {
        requireSecondDevice();
        chooseDevice("Oclgrind");
    }

    /// Oclgrind interprets, so this keeps it busy for far longer than a test takes.
    void startLongRunOnOclgrind() {
        chooseOclgrind();
        settle();
        click("inputPicker");
        choose("pattern", "ones");
        fill("size", "262144");
        press(Qt::Key_Return);
        std::ignore = find("progress");
    }
};

TEST_F(DeviceChoice, ASwitchKeepsTheStepAndTheResult) {
    start();
    const std::vector<double> sum = result();
    press(Qt::Key_Right, Qt::ControlModifier);
    press(Qt::Key_Right);
    const Position position = cursor().position();
    chooseOclgrind();
    settle();
    EXPECT_EQ(recording().device.platform, "Oclgrind");
    EXPECT_EQ(cursor().position(), position);
    EXPECT_EQ(result(), sum);

    click("devicePicker");
    click("rescan");
    settle();
    EXPECT_EQ(session().devices.current()->platform, "Oclgrind");
}

TEST_F(DeviceChoice, ASwitchInMidRunShowsOnlyTheNewDevice) {
    start();
    const DeviceInfo first = recording().device;
    press(Qt::Key_Right);
    const StatementId statement = cursor().step()->statement;
    startLongRunOnOclgrind();
    EXPECT_TRUE(all("verdict").isEmpty());

    std::vector<std::string> shown;
    const QObject listener;
    QObject::connect(&cursor(), &Cursor::recordingChanged, &listener,
                     [&] { shown.push_back(recording().device.name); });
    chooseDevice(toQt(first.name));
    settle();
    EXPECT_EQ(shown, std::vector{first.name});
    EXPECT_EQ(result(), std::vector{262144.0});
    ASSERT_NE(cursor().step(), nullptr);
    EXPECT_EQ(cursor().step()->statement, statement);
    EXPECT_TRUE(all("progress").isEmpty());
}

TEST_F(DeviceChoice, AWorkerKilledInMidRunIsReportedAndTheNextRunWorks) {
    start();
    startLongRunOnOclgrind();
    // The engine gives a dead worker's job a second try.
    waitUntil([this] {
        for (const int worker : childProcesses("oclgrind")) {
            ::kill(worker, SIGKILL);
        }
        return session().runs.failure().has_value();
    });
    EXPECT_TRUE(textOf("failure").contains("killed")) << textOf("failure").toStdString();
    click("resetSettings");
    settle();
    EXPECT_EQ(recording().device.platform, "Oclgrind");
    EXPECT_TRUE(recording().verdict->verified);
}

TEST_F(DeviceChoice, CancelEndsARunAndClosingLeavesNoWorker) {
    start();
    startLongRunOnOclgrind();
    click("cancel");
    EXPECT_EQ(cursor().recording(), nullptr);
    click("runAgain");
    std::ignore = find("progress");
    quit();
    EXPECT_EQ(childProcesses("lanescope-worker"), std::vector<int>());
}

TEST_F(DeviceChoice, WithNoDeviceItSaysWhatToInstallAndLooksAgain) {
    hideDrivers();
    start();
    EXPECT_TRUE(textOf("failure").contains("pocl-opencl-icd")) << textOf("failure").toStdString();

    restoreDrivers();
    click("lookAgain");
    settle();
    EXPECT_TRUE(recording().verdict->verified);
}

TEST_F(DeviceChoice, ASavedRecordingPlaysWithNoDevice) {
    start({.settings = {.input = TypedInput{"5 6 7"}}});
    waitUntil([this] { return session().timing.timings().has_value(); });
    click("menu");
    chooseFromMenu("Save the re");
    chooseFile(folder().path() / "talk");
    waitUntil([this] { return exists(folder().path() / "talk.lanescope"); });
    quit();

    hideDrivers();
    start({.target = folder().path() / "talk.lanescope"});
    EXPECT_EQ(result(), std::vector{18.0});
    EXPECT_EQ(all("timingPlot").size(), 1);
    press(Qt::Key_Right);
    EXPECT_NE(cursor().step(), nullptr);
    chooseLesson("scan/blelloch");
    EXPECT_EQ(session().runs.failure().value().cause, RunFailure::Cause::NoDevice);
}

} // namespace
} // namespace lanescope
