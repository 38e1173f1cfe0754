#include "tests/support/repeated.h"
#include "tests/unit/experiment/workbench.h"

#include <fmt/core.h>

namespace lanescope {
namespace {

class ExperimentLimits : public Workbench {
protected:
    [[nodiscard]] std::string refusalOf(const std::string& text) const {
        return refusal<Error>([&] { std::ignore = planOf(open(text)); });
    }

    [[nodiscard]] std::string refusalOfSim(const std::string& arguments) const {
        const auto path = m_folder.write("e.sim", "k.cl k 1 1 1 1 1 1 " + arguments);
        return refusal<Error>([&] { std::ignore = planOf(openExperiment(path)); });
    }

    const std::string m_launch = "[[pass]]\nkernel = 'k'\ngroup_size = 1\n";
    const std::string m_whole = "input.size = 8\nbuffers.output = 8\n" + m_launch;
};

TEST_F(ExperimentLimits, Nesting) {
    const auto parts = repeatedText(".a", 100000);
    EXPECT_TRUE(mentions(refusalOf("a" + parts + " = 1"), "more than 256 parts"));
    EXPECT_TRUE(mentions(refusalOf("[a" + parts + "]"), "more than 256 parts"));
    EXPECT_TRUE(mentions(refusalOf("a" + repeatedText(R"(."\",")", 100000) + " = 1"), "more than 256 parts"));
    EXPECT_TRUE(mentions(refusalOf("a = " + std::string(100000, '[')), "depth of 256"));
    EXPECT_TRUE(mentions(refusalOf("pass" + repeatedText(".pass", 64) + ".kernel = 'k'"), "at most 64 deep"));
    EXPECT_TRUE(mentions(refusalOf(m_whole + "items = '" + std::string(3000, '(') + "'"), "at most 1024 characters"));
}

TEST_F(ExperimentLimits, ListsOfAnythingButNumbers) {
    EXPECT_TRUE(mentions(refusalOf(repeatedText("[[pass]]\n", 8193)), "at most 8192 entries"));
    std::string parameters = "[parameters]\n";
    for (int number = 0; number <= 8192; ++number) {
        parameters += fmt::format("p{} = 1\n", number);
    }
    EXPECT_TRUE(mentions(refusalOf(parameters), "at most 8192 entries"));
    for (const auto& values : {repeatedText("1.0, ", 9000), "'" + repeatedText("1.0 ", 9000) + "'"}) {
        const auto plan = planOf(open("input = [" + values + "]\nbuffers.output = 1\n" + m_launch));
        EXPECT_EQ(plan.buffers.front().length, 9000U);
    }
}

TEST_F(ExperimentLimits, FilesAloneAndTogether) {
    const std::string comment = "#" + std::string(3U << 20U, ' ') + "\n";
    EXPECT_TRUE(mentions(refusalOf(comment + comment), "limit of 4 MiB"));
    std::ignore = m_folder.write("large.cl", comment);
    std::ignore = m_folder.write("a.toml", "format = 1\nsource = [" + repeatedText("'large.cl', ", 5000) + "]");
    EXPECT_TRUE(mentions(refusalOf("include = 'a.toml'\n" + m_whole), "limit of 16 MiB"));
    std::ignore = m_folder.write("b.toml", "format = 1\n");
    std::ignore = m_folder.write("c.toml", "");
    std::filesystem::resize_file(m_folder.path() / "c.toml", 8U << 20U);
    EXPECT_TRUE(mentions(refusalOf("include = ['b.toml', 'c.toml']"), "8 MiB together"));
}

TEST_F(ExperimentLimits, PassesThatNeverEnd) {
    const std::string endless = m_whole + "[[pass]]\nwhile = true\n";
    EXPECT_TRUE(mentions(refusalOf(endless + repeatedText("[[pass.pass]]\nkernel = 'k'\nwhen = false\n", 100)),
                         "skipped 32768 times"));
    EXPECT_TRUE(mentions(refusalOf("parameters.x = '" + std::string(100000, 'x') + "'\n" + m_whole + "label = '" +
                                   repeatedText("{x}", 100000) + "'"),
                         "at most 4 MiB"));
}

// Made before they were refused, these contents would take terabytes.
TEST_F(ExperimentLimits, SizesAreRefusedBeforeContentsAreMade) {
    m_device.globalMemoryBytes = UINT64_MAX;
    EXPECT_TRUE(mentions(refusalOf(m_whole + "while = true\nbuffers.more = { size = 5e8, fill = 1 }"), "4096 steps"));
    EXPECT_TRUE(mentions(
        refusalOf("buffers.large = 5e8\n" + m_whole + "[[pass]]\nwhile = true\nwrite = 'large'\npattern = 'random'"),
        "limit of 8 GiB"));
    EXPECT_TRUE(mentions(refusalOfSim("<size=2000000000 fill=1> <null> <size=4> <size=4> 1"), "buffer input needs"));
}

TEST_F(ExperimentLimits, SimFiles) {
    EXPECT_TRUE(mentions(refusalOfSim(repeatedText("<null>", 1025)), "at most 1024 arguments"));
    EXPECT_TRUE(mentions(refusalOfSim("<size=4>" + repeatedText(" 1", 2000)), "more values than size=4"));
    const auto huge = m_folder.write("huge.sim", "");
    std::filesystem::resize_file(huge, 257U << 20U);
    EXPECT_TRUE(mentions(refusal([&] { openExperiment(huge); }), "limit of 256 MiB"));
}

} // namespace
} // namespace lanescope
