#include "tests/window/window_test.h"
#include "ui/panels/source/listing.h"

#include <QStandardPaths>

namespace lanescope {
namespace {

/// With a Latin-1 comment and CRLF. Its last line can be reached with Ctrl+End and Up.
constexpr std::string_view doubling = "// r\xe9sum\xe9\r\n"
                                      "kernel void scale(global const int* in, global int* out) {\r\n"
                                      "out[get_global_id(0)] = 2 * in[get_global_id(0)];\r\n"
                                      "}";

class OwnKernel : public WindowTest {
protected:
    void startOn(const std::filesystem::path& file) {
        start({.target = file, .settings = {.input = TypedInput{"1 2"}}});
    }

    /// Makes the factor 20.
    void editFactor() {
        press(Qt::Key_E, Qt::ControlModifier);
        press(Qt::Key_End, Qt::ControlModifier);
        press(Qt::Key_Up);
        press(Qt::Key_Home);
        for (std::size_t column = 0; column < std::string_view("out[get_global_id(0)] = 2").size(); ++column) {
            press(Qt::Key_Right);
        }
        type("0");
    }

    void run() {
        press(Qt::Key_R, Qt::ControlModifier);
        settle();
    }

    static std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
        return std::string(text).replace(text.find(from), from.size(), to);
    }

    static std::string contentsOf(const std::filesystem::path& file) { return readFile(file, 1 << 20); }
};

TEST_F(OwnKernel, OpensFromTheMenuEditsRunsAndSavesOnlyWhatChanged) {
    const auto file = folder().write("scale.cl", doubling);
    start();
    click("menu");
    chooseFromMenu("&Open");
    chooseFile(file);
    settle();
    ASSERT_EQ(session().choices.experiment()->title, "scale.cl");
    const double first = result().at(1);

    editFactor();
    EXPECT_EQ(cursor().position(), Position()) << "arrow keys in the editor must not step";
    run();
    EXPECT_EQ(result().at(1), 10 * first);
    EXPECT_EQ(contentsOf(file), doubling);

    press(Qt::Key_End);
    press(Qt::Key_Return);
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(contentsOf(file), replaced(replaced(doubling, "= 2", "= 20"), "];\r\n", "];\r\n\r\n"));
}

TEST_F(OwnKernel, ShowsWhatWasFittedAndWhatNeverRan) {
    start({.target = folder().write("wide.cl", "kernel void wide(global const int* in, global int* out) {\n"
                                               "    local int row[32];\n"
                                               "    row[get_local_id(0)] = in[get_global_id(0)];\n"
                                               "    if (get_global_id(0) == 123456)\n"
                                               "        out[0] = row[0];\n}\n")});
    EXPECT_EQ(session().choices.input(), Input(GeneratedInput{.size = 64}));
    press(Qt::Key_3, Qt::AltModifier);
    EXPECT_TRUE(textOf("checkNote").startsWith("Assumed: 64 work-items in groups of 32"));
    const auto* listing = dynamic_cast<Listing*>(find("listing"));
    EXPECT_FALSE(listing->isDimmed(4));
    EXPECT_TRUE(listing->isDimmed(5));
}

TEST_F(OwnKernel, AnErrorLeadsToItsLine) {
    startOn(folder().write("broken.cl", replaced(doubling, "out[get", "t[get")));
    EXPECT_EQ(textOf("editError"), "Edit line 3");
    click("editError");
    type("ou");
    run();
    EXPECT_EQ(result(), (std::vector{2.0, 4.0}));
}

TEST_F(OwnKernel, AKernelThatWasRenamedIsOfferedByItsNewName) {
    const std::string two = std::string(doubling) + "kernel void other(global int* out) { out[0] = 1; }";
    const auto file = folder().write("two.cl", two);
    start({.target = file, .settings = {.parameters = {{"kernel", "other"}}}});
    writeFile(file, replaced(two, "other", "renamed"));
    waitUntil([this] { return session().choices.kernels().back().name == "renamed"; });
    choose("parameter:kernel", "renamed");
    settle();
    EXPECT_EQ(recording().plan.passes.front().kernel, "renamed");
}

TEST_F(OwnKernel, ReloadsAChangedFileButNeverOverEdits) {
    const auto file = folder().write("scale.cl", doubling);
    startOn(file);
    writeFile(file, replaced(doubling, "= 2", "= 3"));
    waitUntil([this] { return result() == std::vector{3.0, 6.0}; });

    editFactor();
    writeFile(file, replaced(doubling, "= 2", "= 5"));
    EXPECT_TRUE(textOf("editorNotice").startsWith("Another program"));
    run();
    EXPECT_EQ(result(), (std::vector{30.0, 60.0}));
    click("discard");
    settle();
    EXPECT_EQ(result(), (std::vector{5.0, 10.0}));
}

TEST_F(OwnKernel, UnsavedEditsSurviveACrash) {
    const auto file = folder().write("scale.cl", doubling);
    startOn(file);
    editFactor();

    // What a crash would leave is what is on disk while the window is still open.
    const std::filesystem::path data = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation).toStdString();
    waitUntil([&data] { return exists(data / "drafts") && !is_empty(data / "drafts"); });
    copy(data, folder().path() / "at the crash", std::filesystem::copy_options::recursive);
    quit();
    remove_all(data);
    copy(folder().path() / "at the crash", data, std::filesystem::copy_options::recursive);

    startOn(file);
    EXPECT_TRUE(textOf("editorNotice").contains("unsaved edits"));
    run();
    EXPECT_EQ(result(), (std::vector{20.0, 40.0}));
    EXPECT_EQ(contentsOf(file), doubling);
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(contentsOf(file), replaced(doubling, "= 2", "= 20"));
}

TEST_F(OwnKernel, ALessonIsEditedAsACopy) {
    start({.settings = {.input = TypedInput{"{1, 2, 3}"}}});
    const SourceFile lesson = session().choices.experiment()->sources.back();
    click("edit");
    press(Qt::Key_End, Qt::ControlModifier);
    type("// mine");
    press(Qt::Key_S, Qt::ControlModifier);
    chooseFile(folder().path() / "mine");
    settle();
    EXPECT_EQ(session().choices.experiment()->id, folder().path() / "mine.toml");
    EXPECT_EQ(result(), std::vector{6.0});
    EXPECT_EQ(contentsOf(folder().path() / lesson.name), lesson.text + "// mine");
    EXPECT_EQ(contentsOf(lesson.path), lesson.text);

    chooseLesson("reduce/sequential");
    EXPECT_EQ(textOf("editorNotice"), "You are editing a copy. The lesson stays as it is.");
}

TEST_F(OwnKernel, ASavedExperimentHoldsTheEditsAndReplacesTheFileOnlyIfAsked) {
    for (const bool inPlace : {false, true}) {
        const auto file = folder().write(inPlace ? "replaced.cl" : "kept.cl", doubling);
        const auto saved = std::filesystem::path(file).replace_extension(".toml");
        startOn(file);
        editFactor();
        run();
        press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        chooseFile(saved);
        click(inPlace ? "saveEditsInPlace" : "saveEditsInCopy");
        settle();
        quit();

        const std::string edited = replaced(doubling, "= 2", "= 20");
        const SourceFile source = openExperiment(saved).sources.back();
        EXPECT_EQ(source.text, edited);
        EXPECT_EQ(source.name, inPlace ? "replaced.cl" : "kept-2.cl");
        EXPECT_EQ(contentsOf(file), inPlace ? edited : std::string(doubling));
    }
}

TEST_F(OwnKernel, AFileThatCannotOpenLeavesThePicture) {
    start();
    drop(folder().write("bad.toml", "passes = ["));
    EXPECT_TRUE(textOf("problem").contains("bad.toml"));
    EXPECT_TRUE(recording().verdict->verified);
}

TEST_F(OwnKernel, AnExperimentWithASlipOpensAndRunsOnceMended) {
    std::ignore = folder().write("scale.cl", doubling);
    const std::string text = "format = 1\nsource = 'scale.cl'\ninput.buffer = 'in'\nparameters.spare = 1\n[[pass]]\n"
                             "kernel = 'scale'\ngroup_size = 2\nbuffers.out = 'n'\nnext.inn = 'out'\n";
    startOn(folder().write("slip.toml", text));
    EXPECT_TRUE(session().runs.failure().value_or(RunFailure()).message.starts_with("slip.toml:9: `next` sets inn"));
    std::ignore = folder().write("slip.toml", replaced(text, "inn", "in"));
    waitUntil([this] { return !session().runs.failure(); });
    settle();
    EXPECT_EQ(result(), (std::vector{2.0, 4.0}));
    EXPECT_EQ(recording().notes.at(0).text, "slip.toml:4: Nothing uses the parameter spare.");
}

TEST_F(OwnKernel, ASimFileOpensInTheFormAndIsSavedAsAnExperiment) {
    std::ignore = folder().write("scale.cl", doubling);
    start({.target = folder().write("scale.sim", "scale.cl scale 2 1 1 2 1 1 <size=8 range=5:1:6> <size=8 noinit>")});
    press(Qt::Key_L, Qt::ControlModifier);
    EXPECT_EQ(textOf("First of in"), "5");
    fill("Step of in", "-3");
    click("saveForm");
    chooseFile(folder().path() / "scale.toml");
    settle();
    EXPECT_EQ(session().choices.experiment()->origin, Origin::Experiment);
    EXPECT_EQ(result(), (std::vector{10.0, 4.0}));
}

TEST_F(OwnKernel, AnUnsavedLaunchComesBackInTheForm) {
    const auto file = folder().write("scale.cl", R"(
        #ifndef FACTOR
        #define FACTOR 1
        #endif
        kernel void scale(global const int* in, global int* out) {
            out[get_global_id(0)] = FACTOR * in[get_global_id(0)];
        })");
    startOn(file);
    press(Qt::Key_L, Qt::ControlModifier);
    fill("Build options", "-DFACTOR=7");
    click("runForm");
    settle();
    quit();

    startOn(file);
    EXPECT_TRUE(textOf("problem").contains("Ctrl+L"));
    press(Qt::Key_L, Qt::ControlModifier);
    click("runForm");
    settle();
    EXPECT_EQ(result(), (std::vector{7.0, 14.0}));

    drop(file);
    press(Qt::Key_L, Qt::ControlModifier);
    click("discardLaunch");
    EXPECT_EQ(textOf("Build options"), "");
}

TEST_F(OwnKernel, TheFormSetsOptionsSourcesPassesAndAReferenceAndSavesThem) {
    const auto helper = folder().write("helper.cl", "int scaled(int x) { return FACTOR * x; }\n");
    startOn(folder().write("two.cl", R"(
        kernel void scale(global const int* in, global int* out) {
            out[get_global_id(0)] = scaled(in[get_global_id(0)]);
        }
        kernel void total(global const int* values, global int* sum, int n) {
            if (get_global_id(0) < n) atomic_add(sum, values[get_global_id(0)] / FACTOR);
        })"));
    click("setUp");
    fill("Build options", "-DFACTOR=7");
    click("addSource");
    chooseFile(helper);
    EXPECT_EQ(textOf("Kernel of pass 1"), "scale");
    click("addPass");
    chooseFromMenu("total");
    choose("values in pass 2", "out");
    choose("Reference", "reduce");
    click("saveForm");
    chooseFile(folder().path() / "two.toml");
    settle();

    quit();
    start({.target = folder().path() / "two.toml"});
    EXPECT_EQ(recording().passes.size(), 2);
    EXPECT_EQ(result(), std::vector{3.0}) << "the typed input is saved too";
    EXPECT_TRUE(textOf("verdict").startsWith("✓"));
}

} // namespace
} // namespace lanescope
