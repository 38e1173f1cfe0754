#include "tests/device/commands/program.h"

#include <unistd.h>

namespace lanescope {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// Root may write anywhere, until it gives up its capabilities.
Words withoutPrivileges() {
    return ::geteuid() == 0 ? Words{"setpriv", "--securebits=+noroot", "--inh-caps=-all"} : Words();
}

class Writing : public Program {
protected:
    void SetUp() override {
        ASSERT_EQ(run({"run", "reduce/sequential", "--values", "30 12", "--save", "run.lanescope"}).status, 0);
        fs::create_directory(m_folder);
        for (const Words& command : m_commands) {
            writeFile(path() / command.back(), "old");
        }
    }

    void TearDown() override { fs::permissions(m_folder, fs::perms::owner_all); }

    void expectEachToFailHarmlessly(const Words& wrapper, const std::string& cause) {
        const Words before = namesIn(m_folder);
        for (const Words& command : m_commands) {
            SCOPED_TRACE(command.back());
            const ProcessRun failed = run(command, wrapper);
            EXPECT_EQ(failed.status, 2);
            EXPECT_THAT(failed.err, HasSubstr("Cannot write " + command.back() + ": " + cause));
            EXPECT_EQ(readFile(path() / command.back(), 1 << 24), "old");
        }
        EXPECT_EQ(namesIn(m_folder), before);
    }

    fs::path m_folder = path() / "out";
    /// Every kind of file that a command replaces. Each ends with its name.
    std::vector<Words> m_commands{
        {"run", "run.lanescope", "--save", "out/copy.lanescope"},
        {"run", "run.lanescope", "--output", "out/result.csv"},
        {"run", "run.lanescope", "--output", "out/result.npy"},
        {"export", "run.lanescope", "-o", "out/figure.png"},
        {"export", "run.lanescope", "-o", "out/figure.svg"},
        {"export", "run.lanescope", "--step", "0", "-o", "out/slides.pdf"},
        {"export", "run.lanescope", "--step", "0", "-o", "out/film.gif"},
        {"export", "run.lanescope", "-o", "out/times.csv"},
        {"export", "run.lanescope", "--chart", "-o", "out/chart.pdf"},
        {"grade", "exercise/rotate", "-o", "out/grades.csv"},
    };
};

TEST_F(Writing, AFullDiskLeavesTheOldFile) {
    expectEachToFailHarmlessly({"prlimit", "--fsize=2"}, "File too large");
}

TEST_F(Writing, AReadOnlyFolderLeavesTheOldFile) {
    fs::permissions(m_folder, fs::perms::owner_read | fs::perms::owner_exec);
    expectEachToFailHarmlessly(withoutPrivileges(), "Permission denied");
    const ProcessRun capture = run({"capture", "-o", "out", "--", "echo", "ran"}, withoutPrivileges());
    EXPECT_EQ(capture.status, 2);
    EXPECT_THAT(capture.err, HasSubstr("Cannot write in out: Permission denied"));
    EXPECT_EQ(capture.out, "");
}

TEST_F(Writing, AReadOnlyFileIsNotReplaced) {
    for (const Words& command : m_commands) {
        fs::permissions(path() / command.back(), fs::perms::owner_read);
    }
    expectEachToFailHarmlessly(withoutPrivileges(), "Permission denied");
}

TEST_F(Writing, ALinkStaysAndItsFileIsReplaced) {
    fs::create_symlink("out/result.csv", path() / "link.csv");
    EXPECT_EQ(run({"run", "run.lanescope", "--output", "link.csv"}).status, 0);
    EXPECT_TRUE(fs::is_symlink(path() / "link.csv"));
    EXPECT_EQ(readFile(m_folder / "result.csv", 100), "42\n");
}

TEST_F(Program, AFullOrClosedStandardOutputIsAFailure) {
    const Words toFullDevice{"sh", "-c", R"(exec "$@" >/dev/full)", "sh"};
    for (const Words& command : {Words{"--version"}, {"--help"}, {"list"}, {"list", "--json"}}) {
        const ProcessRun failed = run(command, toFullDevice);
        EXPECT_EQ(failed.status, 2);
        EXPECT_THAT(failed.err, HasSubstr("standard output: No space left on device"));
    }
    EXPECT_EQ(run({"list"}, {"sh", "-c", R"(exec "$@" >&-)", "sh"}).status, 2);
}

TEST_F(Program, ACacheThatPoclCannotWriteIsNamed) {
    m_environment["OCL_ICD_VENDORS"] = "pocl.icd";
    m_environment["POCL_CACHE_DIR"] = std::nullopt;
    m_environment["XDG_CACHE_HOME"] = std::nullopt;
    m_environment["HOME"] = write("no folder", "");
    EXPECT_THAT(report({"run", "reduce/sequential"}, 3).at("error"),
                HasSubstr("no folder/.cache/pocl: Not a directory"));

    fs::create_directory(path() / "cache");
    fs::permissions(path() / "cache", fs::perms::owner_read | fs::perms::owner_exec);
    m_environment["POCL_CACHE_DIR"] = path() / "cache";
    const ProcessRun failed = run({"run", "reduce/sequential"}, withoutPrivileges());
    EXPECT_EQ(failed.status, 3);
    EXPECT_THAT(failed.err, HasSubstr("cache: Permission denied"));
}

} // namespace
} // namespace lanescope
