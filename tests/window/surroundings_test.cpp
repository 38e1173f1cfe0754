#include "core/base/files.h"
#include "tests/window/window_test.h"

#include <QApplication>
#include <QLabel>
#include <QLocale>

#include <QDir>
#include <QStandardPaths>
#include <csignal>
#include <sys/resource.h>

namespace lanescope {
namespace {

/// While it lives, a write fails after a file's first few bytes.
class FullDisk {
public:
    FullDisk() : m_handler(std::signal(SIGXFSZ, SIG_IGN)) {
        ::getrlimit(RLIMIT_FSIZE, &m_usual);
        const rlimit tight{2, m_usual.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &tight);
    }
    ~FullDisk() {
        ::setrlimit(RLIMIT_FSIZE, &m_usual);
        std::signal(SIGXFSZ, m_handler);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    void (*m_handler)(int);
    rlimit m_usual{};
};

class Surroundings : public WindowTest {
protected:
    ~Surroundings() override { QLocale::setDefault(QLocale::system()); }

    /// Answers the open dialog with a file that exists by the time it is written, on a full disk.
    void expectSaveToFailAndKeep(const std::string& name) {
        SCOPED_TRACE(name);
        const std::filesystem::path file = folder().path() / name;
        find("fileNameEdit")->setProperty("text", QString::fromStdString(file));
        // The dialog would ask before replacing it. The save follows on the next turn of the event loop.
        QMetaObject::invokeMethod(QApplication::activeModalWidget(), "accept");
        writeFile(file, "old");
        {
            const FullDisk full;
            waitUntil([&] { return complainsOf(name); });
        }
        EXPECT_EQ(readFile(file, 100), "old");
        remove(file);
        if (QWidget* message = QApplication::activeModalWidget()) {
            message->close();
        }
    }

    [[nodiscard]] bool complainsOf(const std::string& name) const {
        return std::ranges::any_of(window().findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().startsWith("Cannot write") &&
                   label->text().contains(name.c_str());
        });
    }
};

TEST_F(Surroundings, AFullDiskDamagesNoFileAndLosesNoEdit) {
    const std::string kernel = "kernel void k(global int* data) { data[get_global_id(0)] *= 2; }";
    const std::filesystem::path file = folder().write("own.cl", kernel);
    start({.target = file});
    waitUntil([this] { return session().timing.timings().has_value(); });

    press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
    expectSaveToFailAndKeep("figure.png");
    press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    expectSaveToFailAndKeep("experiment.toml");
    click("menu");
    chooseFromMenu("Save the re");
    expectSaveToFailAndKeep("talk.lanescope");
    click("saveChart");
    expectSaveToFailAndKeep("times.csv");
    click("takeBuffer");
    chooseFromMenu("data after");
    chooseFromMenu("Save");
    expectSaveToFailAndKeep("buffer.csv");

    press(Qt::Key_E, Qt::ControlModifier);
    type(" ");
    {
        const FullDisk full;
        press(Qt::Key_S, Qt::ControlModifier);
    }
    EXPECT_TRUE(complainsOf("own.cl")) << textOf("problem").toStdString();
    EXPECT_EQ(readFile(file, 100), kernel);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder().path()), {}), 1);
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(readFile(file, 100), " " + kernel);
}

TEST_F(Surroundings, ALaunchRunsThoughNoDraftOfItCanBeKept) {
    const QString data = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation);
    ASSERT_TRUE(QDir().mkpath(data));
    writeFile(data.toStdString() + "/drafts", "a file in the folder's place");
    start();
    press(Qt::Key_L, Qt::ControlModifier);
    fill("Title", "Mine");
    click("runForm");
    EXPECT_TRUE(textOf("problem").contains("Cannot make"));
    settle();
    EXPECT_EQ(recording().plan.title, "Mine");
}

TEST_F(Surroundings, ADecimalCommaChangesNothingThatIsTypedOrShown) {
    const auto picturesIn = [this](QLocale::Language language) {
        QLocale::setDefault(QLocale(language));
        start({.settings = {.parameters = {{"type", "float"}}}});
        click("inputPicker");
        type("1.5 1000.25 2");
        press(Qt::Key_Return);
        settle();
        EXPECT_EQ(result(), std::vector{1003.75});
        press(Qt::Key_End);
        std::vector<QImage> pictures;
        for (const char* name : {"verdict", "bufferGrid"}) {
            pictures.push_back(find(name)->grab().toImage());
        }
        click("inputPicker");
        fill("size", "1,024");
        press(Qt::Key_Return);
        settle();
        EXPECT_EQ(textOf("inputPicker"), "1,024 random values");
        quit();
        return pictures;
    };
    EXPECT_EQ(picturesIn(QLocale::German), picturesIn(QLocale::English));
}

} // namespace
} // namespace lanescope
