#include "tests/device/commands/program.h"

namespace lanescope {

ProcessRun Program::run(const Words& arguments, const Words& wrapper) {
    Words words = wrapper;
    words.emplace_back(LANESCOPE_PROGRAM);
    words.insert(words.end(), arguments.begin(), arguments.end());
    ProcessRun result = runProcess({words, path(), m_environment});
    EXPECT_FALSE(result.crashed) << result.err;
    return result;
}

nlohmann::json Program::report(Words arguments, int status) {
    arguments.emplace_back("--json");
    const auto result = run(arguments);
    EXPECT_EQ(result.status, status) << result.out << result.err;
    return nlohmann::json::parse(result.out);
}

std::string Program::simulation(const std::string& body) {
    writeFile(path() / "k.cl", "kernel void k(global int* data) {\n" + body + "\n}\n");
    return write("k.sim", "k.cl\nk\n4 1 1\n4 1 1\n<size=16 range=1:1:4>\n").filename();
}

void Program::hideDrivers() {
    m_environment["OCL_ICD_VENDORS"] = path();
    m_environment["OCL_ICD_FILENAMES"] = std::nullopt;
}

} // namespace lanescope
