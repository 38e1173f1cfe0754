#include "tests/device/commands/program.h"

namespace lanescope {
namespace {

using testing::HasSubstr;

class Locale : public Program {
protected:
    void SetUp() override {
        writeFile(path() / "Größe ½.csv", "Maß\n1.5\n-0.25\n1234.125\n");
        writeFile(path() / "k é.cl", R"(kernel void k(global const float* input, global float* output, float gain) {
            size_t i = get_global_id(0);
            output[i] = input[i] * gain + 0.5f + BIAS;
            if (i == 0) printf("%.2f\n", output[i]);
        })");
        writeFile(path() / "k é.toml", R"(format = 1
            source = "k é.cl"
            options = "-DBIAS={gain / 2}f"
            input = { file = "Größe ½.csv" }
            parameters.gain = 0.5
            buffers.output = "n * 0.5 * 2"
            pass = { kernel = "k", group_size = 1 })");
        std::filesystem::create_directory(path() / "élèves");
        writeFile(path() / "élèves/zoë.cl", "kernel void");
        // The working folder has an accent too.
        m_environment["TMPDIR"] = path();
        m_environment["LOCPATH"] = path();
        m_environment["LANGUAGE"] = std::nullopt;
    }

    /// By command or by file. Times differ from run to run, so they come from a recording.
    std::map<std::string, std::string> outputsUnder(const std::string& locale) {
        m_environment["LC_ALL"] = m_environment["LANG"] = locale;
        std::map<std::string, std::string> outputs;
        const auto keep = [&](const Words& command, int status = 0) {
            const ProcessRun done = run(command);
            EXPECT_EQ(done.status, status) << locale << ": " << done.err;
            outputs[testing::PrintToString(command)] = done.out + done.err;
        };
        keep({"list", "--json"});
        keep({"run", "k é.toml", "--set", "gain=2.5", "--json", "--output", "résultat.csv"});
        keep({"check", "k é.toml", "--set", "gain=2.5"});
        keep({"run", "été.lanescope"});
        keep({"grade", "exercise/guarded-map", "élèves/zoë.cl", "--time-limit", "60.5"}, 1);
        keep({"capture", "-o", "prise é", "--timeout", "60.5", "--", "echo", "é"});
        for (const std::string file : {"é.svg", "é.png", "é.csv"}) {
            keep({"export", "été.lanescope", "-o", file});
        }
        keep({"export", "été.lanescope", "--chart", "-o", "durée.png"});
        for (const std::string file : {"résultat.csv", "é.svg", "é.png", "é.csv", "durée.png"}) {
            outputs[file] = readFile(path() / file, 1 << 24);
            std::filesystem::remove(path() / file);
        }
        return outputs;
    }
};

TEST_F(Locale, DecimalCommasAndPlainAsciiChangeNothing) {
    ASSERT_EQ(runProcess({{"localedef", "-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8"}, path()}).status, 0);
    ASSERT_EQ(runProcess({{"locale", "decimal_point"}, path(), {{"LOCPATH", path()}, {"LC_ALL", "de_DE.UTF-8"}}}).out,
              ",\n");
    ASSERT_EQ(run({"run", "k é.toml", "--set", "gain=2.5", "--save", "été.lanescope"}).status, 0);

    const auto usual = outputsUnder("C.UTF-8");
    EXPECT_EQ(usual.at("résultat.csv"), "5.5\n1.125\n3087.0625\n");
    EXPECT_THAT(usual.at("é.svg"), HasSubstr(">5.5<"));
    for (const char* locale : {"de_DE.UTF-8", "C"}) {
        for (const auto& [name, output] : outputsUnder(locale)) {
            EXPECT_TRUE(output == usual.at(name)) << name << " differs under " << locale << ":\n"
                                                  << output.substr(0, 2000);
        }
    }

    m_environment["LC_ALL"] = "de_DE.UTF-8";
    EXPECT_THAT(run({"export", "été.lanescope", "-o", "absent/é.svg"}).err, HasSubstr("No such file"));
    EXPECT_THAT(run({"bench", "k é.toml", "--set", "gain=2.5"}).out,
                testing::ContainsRegex(R"( at [0-9]+\.[0-9]+ GB/s)"));
}

} // namespace
} // namespace lanescope
