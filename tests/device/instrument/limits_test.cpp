#include "tests/support/repeated.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace lanescope {
namespace {

using testing::HasSubstr;

class SourceLimits : public testing::Test {
protected:
    [[nodiscard]] std::string refusalOf(const std::string& before, const std::string& body) const {
        const auto path = m_folder.write("k.cl", before + "\nkernel void k(global int* out) {" + body + "}");
        try {
            sharedEngine().inspect(programOf(openExperiment(path), {{{"kernel", "k"}}}, testDevice()), testDevice());
        } catch (const InputError& error) {
            return error.what();
        }
        return "nothing was refused";
    }

    /// The pattern for each number from 1 to 40, which it knows as {0} and its predecessor as {1}.
    static std::string fortyLevels(fmt::format_string<int, int> pattern) {
        std::string text;
        for (int level = 1; level <= 40; ++level) {
            text += fmt::format(pattern, +level, level - 1);
        }
        return text;
    }

    ScratchFolder m_folder;
};

TEST_F(SourceLimits, Nesting) {
    EXPECT_THAT(refusalOf("", "*out = " + std::string(10000, '(')), HasSubstr("maximum of 256"));
    EXPECT_THAT(refusalOf("", std::string(10000, '{')), HasSubstr("maximum of 256"));
    EXPECT_THAT(refusalOf("", repeatedText("for (;;) ", 10000)), HasSubstr("more than 512 deep"));
    EXPECT_THAT(refusalOf("", repeatedText("if (*out) ; else ", 10000)), HasSubstr("more than 512 deep"));
    EXPECT_EQ(refusalOf("", repeatedText("if (*out) ; else ", 500) + ";"), "nothing was refused");
    EXPECT_THAT(refusalOf("", "*out = " + std::string(1000000, '!')), HasSubstr("20000 tokens"));
    EXPECT_THAT(refusalOf("", "*out = 1" + repeatedText("+1", 1000000)), HasSubstr("20000 tokens"));
}

TEST_F(SourceLimits, Includes) {
    EXPECT_THAT(refusalOf("#include \"k.cl\"", ""), HasSubstr("nested too deeply"));
    EXPECT_THAT(refusalOf("#include \"k.cl\"" + std::string(1U << 20U, '\n'), ""), HasSubstr("limit of 32 MiB"));
    std::filesystem::resize_file(m_folder.write("large.h", ""), 5U << 20U);
    EXPECT_THAT(refusalOf("#include \"large.h\"", ""), HasSubstr("large.h is larger than the limit of 4 MiB"));
}

TEST_F(SourceLimits, ShortTextsThatMultiply) {
    EXPECT_THAT(refusalOf("#define A0\n" + fortyLevels("#define A{0} A{1} A{1}\n"), "A40"), HasSubstr("500000 times"));
    EXPECT_THAT(refusalOf("typedef char S0;" + fortyLevels("typedef struct {{ S{1} a, b; }} S{0};"), "S40 s;"),
                HasSubstr("16384 fields"));
    EXPECT_THAT(refusalOf("constant int table[500000000] = {1};", "*out = table[*out];"), HasSubstr("limit of 16 MiB"));
}

} // namespace
} // namespace lanescope
