#include "tests/support/ssh_server.h"
#include "tests/window/window_test.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

class OtherComputerInWindow : public WindowTest {
protected:
    void connectTo(const QString& name) {
        fill("hostName", name);
        press(Qt::Key_Return);
    }

    void awaitRunOn(const std::string& host) {
        waitUntil([&] { return session().runs.isIdle() && cursor().recording() && recording().device.host == host; });
    }

    SshServer m_server;
};

TEST_F(OtherComputerInWindow, ThePickerSaysWhyALoginFailedAndThenConnectsAndDisconnects) {
    start();
    const std::vector<double> sum = result();
    click("devicePicker");
    connectTo("locked");
    waitUntil([this] { return textOf("hostNews").contains("refused the login"); });
    EXPECT_EQ(result(), sum);

    press(Qt::Key_A, Qt::ControlModifier);
    type("lab");
    press(Qt::Key_Return);
    awaitRunOn("lab");
    EXPECT_EQ(result(), sum);
    EXPECT_TRUE(textOf("devicePicker").startsWith("lab"));
    click("hostButton");
    awaitRunOn("");
    EXPECT_THAT(m_server.processesLeft(), testing::IsEmpty());
}

TEST_F(OtherComputerInWindow, ALostLinkKeepsThePictureAndTheChoices) {
    start({.settings = {.input = TypedInput{"5 6 7"}}, .host = {"lab"}});
    EXPECT_EQ(recording().device.host, "lab");
    const std::filesystem::path keys = m_server.home().path() / "user.pub";
    rename(keys, folder().path() / "keys");
    m_server.relay().cut();
    session().choices.setInput(TypedInput{"1 2"});
    settle();
    EXPECT_TRUE(textOf("problem").contains("lab")) << textOf("problem").toStdString();
    EXPECT_EQ(result(), std::vector{18.0});
    EXPECT_TRUE(all("verdict").isEmpty());

    rename(folder().path() / "keys", keys);
    // A login that has just failed is not tried again at once.
    waitUntil([this] {
        click("runOnceMore");
        settle();
        return !session().runs.failure();
    });
    EXPECT_EQ(result(), std::vector{3.0});
    quit();
    EXPECT_THAT(m_server.processesLeft(), testing::IsEmpty());
}

TEST_F(OtherComputerInWindow, AHostThatFailsAtTheStartIsNotSilentlyReplaced) {
    start({.host = {"stranger"}});
    EXPECT_TRUE(textOf("failure").contains("host key"));
    click("lookAgain");
    awaitRunOn("");
}

} // namespace
} // namespace lanescope
