#include "core/base/error.h"
#include "tests/support/scratch_folder.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace lanescope {
namespace {

namespace fs = std::filesystem;

TEST(Files, ReadingStopsAtTheLimit) {
    const ScratchFolder folder;
    const auto path = folder.write("file", "12345");
    EXPECT_EQ(readFile(path, 5), "12345");
    EXPECT_THROW(readFile(path, 4), InputError);
    EXPECT_THROW(readFile(folder.path(), 1U << 20U), InputError);
    EXPECT_THROW(readFile(folder.path() / "absent", 5), InputError);
}

TEST(Files, WritingKeepsLinksAndPermissions) {
    const ScratchFolder folder;
    const auto path = folder.write("file", "old");
    const auto permissions = fs::perms::owner_all | fs::perms::group_write;
    fs::permissions(path, permissions);
    fs::create_symlink("file", folder.path() / "link");
    writeFile(folder.path() / "link", "new");
    EXPECT_TRUE(fs::is_symlink(folder.path() / "link"));
    EXPECT_EQ(readFile(path, 10), "new");
    EXPECT_EQ(fs::status(path).permissions(), permissions);
}

TEST(Files, WritingFollowsALinkToAFileThatIsNotThereYet) {
    const ScratchFolder folder;
    fs::create_symlink("file", folder.path() / "link");
    writeFile(folder.path() / "link", "new");
    EXPECT_EQ(readFile(folder.path() / "file", 10), "new");
    fs::create_symlink("loop", folder.path() / "loop");
    EXPECT_THROW(writeFile(folder.path() / "loop", "new"), InputError);
}

TEST(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
    const ScratchFolder folder;
    const auto path = folder.write("file", "old");
    // A limit on file size fails a write midway, as a full disk does.
    rlimit usual{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
    const rlimit small{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    EXPECT_THROW(writeFile(path, std::string(200, 'x')), InputError);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_THROW(writeFile(folder.path() / "absent" / "file", "new"), InputError);
    EXPECT_EQ(readFile(path, 10), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, AKilledWriterLeavesTheOldFileAndNothingElse) {
    const ScratchFolder folder;
    const auto path = folder.write("file", "old");
    if (::close(::open(folder.path().c_str(), O_TMPFILE | O_WRONLY, 0600)) != 0) {
        GTEST_SKIP() << "This file system has no nameless files.";
    }
    const auto dieMidway = [](const ByteSink& write) {
        write("new");
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(writeFile(path, dieMidway), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(readFile(path, 10), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

} // namespace
} // namespace lanescope
