#include "core/experiment/authoring.h"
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

TEST_F(SimFile, NumbersMeanWhatTheyDoInOclgrind) {
    const std::vector<std::pair<std::string, std::string>> spellings{
        {"<size=8 uint fill=-1>", "4294967295 4294967295"},
        {"<size=4 ushort> -2 +010", "65534 10"},
        {"<size=8 ulong hex> -a", "18446744073709551606"},
        {"<size=12 hex> -a +1f -0X10", "-10 31 -16"},
        {"<size=16 uint range=-2:1:1>", "4294967294 4294967295 0 1"},
        {"<size=3 char range=100:-100:-100>", "100 0 -100"},
        {"<size=12 uint hex range=a:10:2a>", "10 26 42"},
        {"<size=20 float> .5 5. -1E+2 1e-60 1e-45", "0.5 5 -100 0 1e-45"},
        {"<size=8 float hex> 10 1e1", "10 10"},
        {"<size=0>", ""},
        {"<size=0 fill=1>", ""}};
    for (const auto& [argument, values] : spellings) {
        EXPECT_EQ(firstBuffer(argument), values) << argument;
    }
    EXPECT_TRUE(firstBuffer("<size=44 float range=0:0.1:1>").ends_with(" 0.9000001 1.0000001"));
}

TEST_F(SimFile, ValuesAndLocalMemoryGetTheirBytesWhateverTheType) {
    m_kernels[0].parameters[3].type = {.scalar = ScalarType::Float, .lanes = 3, .bytes = 16, .spelling = "float3"};
    const auto pass =
        planned("<null> <null> <size=6 char fill=0> <size=12 uint hex> 3f800000 7fc00001 0").passes.front();
    EXPECT_EQ(std::get<LocalArgument>(pass.arguments[2]).bytes, 6U);
    const auto& bytes = std::get<ValueArgument>(pass.arguments[3]).bytes;
    EXPECT_EQ(textOf(Array(ScalarType::UInt, bytes, nullptr)), "1065353216 2143289345 0 0");
    EXPECT_TRUE(mentions(refusal([&] { std::ignore = planned("<null> <null> <size=4> <size=8> 1 2"); }),
                         "e.sim:5: n is a float3, which takes size=16"));
}

TEST_F(SimFile, SavedAsAnExperimentItRunsTheSame) {
    const auto path = m_folder.write(
        "e.sim",
        "k.cl k 8 2 1 4 1 1 <size=12 float ro range=1:-0.5:0 dump> <size=2 char wo> 4 -5 <size=6> <size=4> -1");
    const Experiment simulated = openExperiment(path);
    const Experiment saved =
        saveExperiment(redefined(simulated, definitionOf(simulated, {}, m_kernels)), m_folder.path() / "saved.toml");
    for (const Plan& plan : {planOf(simulated), planOf(saved)}) {
        EXPECT_EQ(textOf(plan.buffers.front().initial.value_or(Array())), "1 0.5 0");
        EXPECT_EQ(textOf(plan.buffers.back().initial.value_or(Array())), "4 -5");
        EXPECT_TRUE(plan.buffers.front().readOnly && plan.buffers.back().writeOnly);
        EXPECT_EQ(plan.result.value_or(ResultPlace()).length, 3U);
        const Pass& pass = plan.passes.front();
        EXPECT_EQ(pass.range.groupCounts(), (Extent{2, 2, 1}));
        EXPECT_EQ(std::get<LocalArgument>(pass.arguments[2]).bytes, 6U);
        EXPECT_EQ(std::get<ValueArgument>(pass.arguments[3]).bytes, std::vector(4, std::byte{255}));
    }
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
    std::string wide = "\xFF\xFE";
    for (const char character : std::string("k.cl k 1 1 1 1 1 1 <size=4> 6 <null> <size=4> <size=4> 2")) {
        wide += {character, '\0'};
    }
    EXPECT_EQ(textOf(planOf(openExperiment(m_folder.write("e.sim", wide))).buffers.at(0).initial.value_or(Array())),
              "6");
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
