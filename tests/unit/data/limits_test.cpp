#include "tests/support/repeated.h"
#include "tests/support/scratch_folder.h"
#include "tests/unit/data/outcome.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <thread>

namespace lanescope {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

class DataLimits : public testing::Test, protected ScratchFolder {
protected:
    /// The zeros after the start take no room on the disk.
    std::string outcomeOfPadded(const std::string& name, const std::string& start, std::uint64_t bytes) {
        const auto file = write(name, start);
        std::filesystem::resize_file(file, bytes);
        return outcomeOf(FileInput{file}, m_rules);
    }

    [[nodiscard]] std::filesystem::path newPipe() const {
        auto pipe = path() / "pipe";
        std::filesystem::remove(pipe);
        EXPECT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
        return pipe;
    }

    /// The text is written that many times, or until the reader leaves.
    std::string outcomeOfPipe(const std::string& text, std::size_t times) {
        const auto pipe = newPipe();
        const std::jthread writer([&] {
            sigset_t brokenPipe;
            sigemptyset(&brokenPipe);
            sigaddset(&brokenPipe, SIGPIPE);
            pthread_sigmask(SIG_BLOCK, &brokenPipe, nullptr);
            std::ofstream stream(pipe);
            for (std::size_t count = 0; count < times && stream; ++count) {
                stream << text;
            }
        });
        return outcomeOf(FileInput{pipe}, m_rules);
    }

    const InputRules m_rules{.maxLength = 1000};
};

TEST_F(DataLimits, AHugeFileIsRefusedFromItsStart) {
    constexpr std::uint64_t threeGiB = std::uint64_t{3} << 30;
    EXPECT_THAT(outcomeOfPadded("a.csv", "1\n", 2 * threeGiB), HasSubstr("limit of 4 GiB"));
    EXPECT_THAT(outcomeOfPadded("a.png", "", threeGiB), HasSubstr("limit of 1 GiB"));
    EXPECT_THAT(outcomeOfPadded("a.pgm", "P5 30000 30000 255\n", 900000019), HasSubstr("limit of 1000 numbers"));
    EXPECT_THAT(outcomeOfPadded("film.mp4", "", threeGiB), HasSubstr("is not text"));
    EXPECT_THAT(outcomeOfPadded("a.csv", "a,b\n" + repeatedText("1,2\n", 100000), threeGiB), HasSubstr("Choose"));
    for (const std::string entry : {"1\n", "1 ", "1,x\n"}) {
        EXPECT_THAT(outcomeOfPadded("a.csv", repeatedText(entry, 5000000), threeGiB), HasSubstr("limit of 1000"));
    }
}

TEST_F(DataLimits, ALargeFileWithinThemIsReadWhole) {
    const auto file = write("a.csv", repeatedText("7," + std::string(20000, 'x') + "\n", 1000));
    EXPECT_EQ(loadInput(FileInput{file}, m_rules), Array::filled(Scalar::fromInteger(ScalarType::Int, 7), 1000));
}

TEST_F(DataLimits, PipesAndDevices) {
    EXPECT_EQ(outcomeOfPipe("1 2 ", 2), "1 2 1 2");
    EXPECT_THAT(outcomeOfPipe(repeatedText("1\n", 4096), SIZE_MAX), HasSubstr("limit of 1000 numbers"));
    EXPECT_THAT(outcomeOfPipe(repeatedText("y\n", 4096), SIZE_MAX), HasSubstr("\"y\" is not a number"));
    EXPECT_THAT(outcomeOf(FileInput{newPipe()}), HasSubstr("nothing was written"));
    EXPECT_THAT(outcomeOf(FileInput{"/dev/zero"}), HasSubstr("a device, not a file"));
}

TEST_F(DataLimits, ARowWithoutEnd) {
    const auto table = "name,value\n" + repeatedText("x,1\n", 2000);
    for (const std::string cell : {"1,", "\"1\","}) {
        EXPECT_THAT(outcomeOf(FileInput{write("a.csv", table + repeatedText(cell, 1100000))}),
                    HasSubstr("at most 1048576 cells"));
    }
}

TEST_F(DataLimits, ATinyImageThatClaimsToBeHuge) {
    const auto gif = "GIF89a\x80\x3E\x80\x3E\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0;"s;
    EXPECT_THAT(outcomeOf(FileInput{write("a.gif", gif)}), HasSubstr("claims 16000 × 16000 pixels"));
}

} // namespace
} // namespace lanescope
