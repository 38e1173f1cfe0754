#include "tests/window/window_test.h"
#include "ui/kit/controls/controls.h"
#include "ui/panels/editor/code_editor.h"

#include <QCryptographicHash>
#include <QSettings>
#include <QStandardPaths>
#include <gmock/gmock.h>

namespace lanescope {
namespace {

/// None of this needs a kernel to run, so there is no device.
class UnsavedWork : public WindowTest {
protected:
    UnsavedWork() { hideDrivers(); }

    void openFile() { start({.target = m_file}); }

    [[nodiscard]] std::string inEditor() const { return find("editor")->findChild<CodeEditor*>()->bytes(); }
    [[nodiscard]] std::string onDisk() const { return readFile(m_file, 1000); }

    void append(const QString& text) {
        if (all("editor").isEmpty()) {
            press(Qt::Key_E, Qt::ControlModifier);
        }
        click("code");
        press(Qt::Key_End, Qt::ControlModifier);
        type(text);
    }

    void save() { press(Qt::Key_S, Qt::ControlModifier); }

    void expectSaveToAsk(const std::string& newer) {
        save();
        EXPECT_TRUE(textOf("question").contains("changed since your edits began"));
        EXPECT_EQ(onDisk(), newer);
    }

    void setUpLaunch(const QString& title) {
        press(Qt::Key_L, Qt::ControlModifier);
        fill("Title", title);
        click("runForm");
    }

    static std::filesystem::path draftFolder() {
        return toPath(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)) / "drafts";
    }

    /// As a release did that kept one draft for each file, and noted nothing but its text.
    static void keepPlainDraft(const std::string& name, const char* ending, std::string_view text) {
        const QByteArray key = QCryptographicHash::hash(QByteArray::fromStdString(name), QCryptographicHash::Sha256);
        const std::filesystem::path draft = draftFolder() / (key.toHex().left(32).toStdString() + ending);
        create_directories(draft.parent_path());
        writeFile(draft, text);
    }

    std::filesystem::path writeExperiment(const std::string& title) {
        return folder().write("a.toml", "format = 1\ntitle = '" + title +
                                            "'\nsource = 'a.cl'\ninput = [1]\n[[pass]]\nkernel = 'k'\n");
    }

    std::filesystem::path m_file = folder().write("a.cl", "// old");
};

TEST_F(UnsavedWork, AnOldDraftReplacesANewerFileOnlyIfTheUserSaysSo) {
    openFile();
    append(" mine");
    quit();
    // Its time says nothing: a file from a backup or an archive may seem older than the draft.
    const auto before = last_write_time(m_file);
    writeFile(m_file, "// newer");
    last_write_time(m_file, before);

    openFile();
    EXPECT_TRUE(textOf("editorNotice").startsWith("Another program changed"));
    append("!");
    quit();
    openFile();
    expectSaveToAsk("// newer");
    press(Qt::Key_Return);
    chooseFile(folder().path() / "copy");
    EXPECT_EQ(readFile(folder().path() / "copy.cl", 100), "// old mine!");

    expectSaveToAsk("// newer");
    writeFile(m_file, "// newest");
    click("replaceFile");
    EXPECT_EQ(onDisk(), "// newest") << "the answer was about another version";
    click("replaceFile");
    EXPECT_EQ(onDisk(), "// old mine!");
    quit();
    EXPECT_TRUE(is_empty(draftFolder()));
}

TEST_F(UnsavedWork, SaveLooksAtTheDiskItselfAndUndoBringsTheConflictBack) {
    openFile();
    append(" mine");
    writeFile(m_file, "// newer");
    expectSaveToAsk("// newer");
    click("cancelQuestion");
    click("discard");
    EXPECT_EQ(inEditor(), "// newer");
    click("code");
    press(Qt::Key_Z, Qt::ControlModifier);
    ASSERT_EQ(inEditor(), "// old mine");
    expectSaveToAsk("// newer");
}

TEST_F(UnsavedWork, TwoWindowsEachKeepTheirEdits) {
    openFile();
    append(" one");
    press(Qt::Key_R, Qt::ControlModifier);
    std::unique_ptr<MainWindow> other = exchangeWindow(nullptr);
    openFile();
    append(" two");
    EXPECT_EQ(inEditor(), "// old two");
    click("otherDraft");
    EXPECT_TRUE(textOf("problem").contains("open in another window"));
    other.reset();
    quit();

    openFile();
    std::vector<std::string> offered{inEditor()};
    click("otherDraft");
    offered.push_back(inEditor());
    EXPECT_THAT(offered, testing::UnorderedElementsAre("// old one", "// old two"));
    save();
    EXPECT_EQ(onDisk(), offered.back());
    click("otherDraft");
    EXPECT_EQ(inEditor(), offered.front());
    expectSaveToAsk(offered.back());
}

TEST_F(UnsavedWork, AnIdleWindowDoesNotDropWorkFromAnother) {
    start({.target = "exercise/rotate"});
    std::unique_ptr<MainWindow> idle = exchangeWindow(nullptr);
    start({.target = "exercise/rotate"});
    append("// mine");
    exchangeWindow(std::move(idle));
    press(Qt::Key_R, Qt::ControlModifier);
    quit();
    start({.target = "exercise/rotate"});
    EXPECT_THAT(inEditor(), testing::EndsWith("// mine"));
}

TEST_F(UnsavedWork, ADeletedFileIsSavedAgainAndEditsFollowARenamedOne) {
    openFile();
    append("");
    remove(m_file);
    EXPECT_TRUE(textOf("editorNotice").contains("deleted or moved"));
    save();
    EXPECT_EQ(onDisk(), "// old");

    append(" mine");
    quit();
    start({.target = folder().write("twin.cl", "// old")});
    EXPECT_TRUE(all("editor").isEmpty()) << "a copy takes no edits from its original";
    rename(m_file, folder().path() / "b.cl");
    m_file = folder().path() / "b.cl";
    drop(m_file);
    save();
    EXPECT_EQ(onDisk(), "// old mine");
}

TEST_F(UnsavedWork, AFileThatCannotBeWrittenOffersACopy) {
    create_directory(folder().path() / "stick");
    start({.target = folder().write("stick/a.cl", "// old")});
    append(" mine");
    remove_all(folder().path() / "stick");
    save();
    EXPECT_TRUE(textOf("problem").startsWith("Cannot write"));

    click("saveCopy");
    chooseFile(folder().path() / "a");
    EXPECT_EQ(textOf("question"), "a.cl already exists.");
    EXPECT_EQ(onDisk(), "// old");
    click("replaceFile");
    EXPECT_EQ(onDisk(), "// old mine");
}

TEST_F(UnsavedWork, EditsWithNoRoomForADraftOutlastAnotherLessonAndHoldUpQuitting) {
    create_directories(draftFolder().parent_path());
    writeFile(draftFolder(), "a file in the folder's place");
    openFile();
    append(" mine");
    chooseLesson("reduce/sequential");
    press(Qt::Key_Q, Qt::ControlModifier);
    click("cancelQuestion");
    ASSERT_TRUE(window().isVisible());

    drop(m_file);
    EXPECT_EQ(inEditor(), "// old mine");
    press(Qt::Key_Q, Qt::ControlModifier);
    click("loseChanges");
    EXPECT_FALSE(window().isVisible());
}

TEST_F(UnsavedWork, AnOldLaunchReplacesANewerExperimentOnlyIfTheUserSaysSo) {
    const std::filesystem::path experiment = writeExperiment("Old");
    const auto saveOverIt = [&] {
        press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        chooseFile(std::filesystem::path(experiment).replace_extension());
        click("replaceFile");
    };
    start({.target = experiment});
    setUpLaunch("Mine");
    quit();
    writeExperiment("Newer");

    start({.target = experiment});
    press(Qt::Key_L, Qt::ControlModifier);
    click("runForm");
    saveOverIt();
    EXPECT_TRUE(textOf("question").contains("changes that this launch lacks"));
    EXPECT_EQ(openExperiment(experiment).title, "Newer");
    click("replaceFile");
    EXPECT_EQ(openExperiment(experiment).title, "Mine");

    setUpLaunch("Mine again");
    saveOverIt();
    EXPECT_EQ(openExperiment(experiment).title, "Mine again") << "with no other change, there is no second question";
}

TEST_F(UnsavedWork, TwoWindowsEachKeepTheirLaunchAndEscapeAsksBeforeLosingOne) {
    start();
    setUpLaunch("One");
    std::unique_ptr<MainWindow> other = exchangeWindow(nullptr);
    start();
    press(Qt::Key_L, Qt::ControlModifier);
    fill("Title", "Two");
    press(Qt::Key_Escape);
    click("cancelQuestion");
    click("runForm");
    other.reset();
    quit();

    QStringList titles;
    for (int round = 0; round < 2; ++round) {
        start();
        press(Qt::Key_L, Qt::ControlModifier);
        titles << textOf("Title");
        click("discardLaunch");
        quit();
    }
    EXPECT_THAT(titles, testing::UnorderedElementsAre("One", "Two"));
}

TEST_F(UnsavedWork, WhatAnEarlierReleaseKeptComesBack) {
    keepPlainDraft(weakly_canonical(m_file), ".cl", "// r\xe9sum\xe9\r\n");
    keepPlainDraft(weakly_canonical(m_file), "/launch.toml", readFile(writeExperiment("Kept"), 1000));
    keepPlainDraft("exercise/rotate.cl", ".cl", "// my answer");
    QSettings().sync();
    create_directories(toPath(QSettings().fileName()).parent_path());
    writeFile(toPath(QSettings().fileName()), "[exercises]\nexercise%252Frotate=solved\n");

    openFile();
    EXPECT_EQ(inEditor(), "// r\xe9sum\xe9\r\n");
    expectSaveToAsk("// old");
    click("replaceFile");
    EXPECT_EQ(onDisk(), "// r\xe9sum\xe9\r\n");
    press(Qt::Key_L, Qt::ControlModifier);
    EXPECT_EQ(textOf("Title"), "Kept");
    click("cancelForm");

    chooseLesson("exercise/rotate");
    EXPECT_EQ(inEditor(), "// my answer");
    EXPECT_EQ(find("exercise")->accessibleName(), "Exercise · solved");
}

} // namespace
} // namespace lanescope
