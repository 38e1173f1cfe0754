#include "tests/support/fuzzing.h"
#include "tests/unit/experiment/workbench.h"

namespace lanescope {
namespace {

class SimFile : public Workbench {
protected:
    /// `arguments` starts on line 5 of the file.
    [[nodiscard]] Plan planned(const std::string& arguments) const {
        return planOf(openExperiment(m_folder.write("e.sim", "k.cl\nk\n8 2 1\n4 1 1\n" + arguments)));
    }

    [[nodiscard]] std::string firstBuffer(const std::string& argument) const {
        return textOf(planned(argument + " <null> <size=4> <size=4 fill=1>").buffers.at(0).initial.value_or(Array()));
    }
};

TEST_F(SimFile, ContentsAreListedFilledOrARange) {
    EXPECT_EQ(firstBuffer("<size=8> 1 # one\n -2"), "1 -2");
    EXPECT_EQ(firstBuffer("<size=3 uchar fill=200>"), "200 200 200");
    EXPECT_EQ(firstBuffer("<size=12 range=5:-3:-1>"), "5 2 -1");
    EXPECT_EQ(firstBuffer("<float size=16 range=0:0.1:0.3>"), "0 0.1 0.2 0.3");
    EXPECT_EQ(firstBuffer("<size=16 ulong range=18446744073709551614:1:18446744073709551615>"),
              "18446744073709551614 18446744073709551615");
    EXPECT_EQ(firstBuffer("<size=8 hex> 10 0xff"), "16 255");
    EXPECT_EQ(firstBuffer("<size=8 noinit>"), "");
}

TEST_F(SimFile, TheResultIsTheDumpedBufferOrElseTheLastWritten) {
    const auto plain = planned("<size=4 ro> 1 <size=8 wo noinit> <size=32> <size=4> 7");
    EXPECT_EQ(plain.buffers[plain.result.value_or(ResultPlace()).buffer].name, "output");
    EXPECT_TRUE(plain.buffers.front().readOnly && plain.buffers.back().writeOnly);
    EXPECT_EQ(plain.passes.front().range.dimensions, 2U);
    EXPECT_EQ(std::get<LocalArgument>(plain.passes.front().arguments[2]).bytes, 32U);
    const auto dumped = planned("<size=12 dump> 1 2 3 <size=8 noinit> <size=32> <size=4> 7");
    EXPECT_EQ(dumped.result.value_or(ResultPlace()).length, 3U);
}

TEST_F(SimFile, AMarkCommentsCarriageReturnsAndASpacedPathChangeNothing) {
    std::ignore = m_folder.write("my kernel.cl", "");
    const auto path =
        m_folder.write("e.sim", "\xEF\xBB\xBF# A test\r\n\r\nmy kernel.cl # source\r\nk\r\n2 1 1\r\n1 1 1\r\n"
                                "<size=8>\r\n4\t5\r\n<null><size=4><size=4>2");
    EXPECT_EQ(textOf(planOf(openExperiment(path)).buffers.at(0).initial.value_or(Array())), "4 5");
}

TEST_F(SimFile, MistakesAreRefusedWithTheirLine) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"<size=8> 1", "e.sim:5: 8 bytes of int hold 2 values, and 1 are given"},
        {"<size=4> 1 2", "hold 1 values, and 2 are given"},
        {"\n<size=4> 1.5", "e.sim:6: In this argument, \"1.5\""},
        {"<size=6 fill=0>", "multiple of the 4 bytes"},
        {"<size=8 range=0:1:5>", "gives 6 values"},
        {"<size=8 range=0:0:5>", "The range gives"},
        {"<size=4 fill=0> 1", "only one of"},
        {"<size=4 bool> 1", "\"bool\" does not belong"},
        {"<fill=1>", "needs its size"},
        {"<size=4 fill=1", "header should come here"},
        {"", "takes 4 arguments, and this file gives 3"}};
    for (const auto& mistake : mistakes) {
        EXPECT_TRUE(mentions(refusal([&] { std::ignore = firstBuffer(mistake.first); }), mistake.second));
    }
    EXPECT_TRUE(mentions(refusal([&] { openExperiment(m_folder.write("e.sim", "k.cl k\n6 1 1\n4 1 1")); }),
                         "e.sim:2: The global size 6 is not a multiple"));
    EXPECT_TRUE(mentions(refusal([&] { openExperiment(m_folder.write("e.sim", "gone.cl k")); }), "no source"));
}

TEST_F(SimFile, DamagedFilesArePlannedOrRefused) {
    std::mt19937 random(1);
    int accepted = 0;
    for (int round = 0; round < fuzzRounds(400); ++round) {
        const auto text = damaged("<size=16 float range=0:1:3> <size=8 hex dump> a b <size=4> <size=4 fill=1>", random);
        accepted += refusal<Error>([&] { std::ignore = planned(text); }) == "nothing was refused" ? 1 : 0;
    }
    EXPECT_GT(accepted, 0);
}

} // namespace
} // namespace lanescope
