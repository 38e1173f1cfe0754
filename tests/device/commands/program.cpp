#include "tests/device/commands/program.h"

#include <QProcess>

namespace lanescope {

ProgramRun Program::run(const std::vector<std::string>& arguments) {
    const auto folder = QString::fromStdString(path().string());
    auto environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    environment.remove("WAYLAND_DISPLAY");
    environment.remove("QT_QPA_PLATFORM");
    if (m_hidesDrivers) {
        environment.insert("OCL_ICD_VENDORS", folder);
        environment.remove("OCL_ICD_FILENAMES");
    }
    QStringList words;
    std::ranges::transform(arguments, std::back_inserter(words), QString::fromStdString);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.start(LANESCOPE_PROGRAM, words);
    EXPECT_TRUE(process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit);
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

nlohmann::json Program::report(std::vector<std::string> arguments, int status) {
    arguments.emplace_back("--json");
    const auto result = run(arguments);
    EXPECT_EQ(result.status, status) << result.out << result.err;
    return result.json();
}

std::string Program::simulation(const std::string& body) {
    writeFile(path() / "k.cl", "kernel void k(global int* data) {\n" + body + "\n}\n");
    return write("k.sim", "k.cl\nk\n4 1 1\n4 1 1\n<size=16 range=1:1:4>\n").filename();
}

} // namespace lanescope
