#include "tests/support/process.h"

#include <QProcess>
#include <gtest/gtest.h>

#include <algorithm>

namespace lanescope {

ProcessRun runProcess(const ProcessRequest& request) {
    auto environment = QProcessEnvironment::systemEnvironment();
    for (const auto& [name, value] : request.environment) {
        if (value) {
            environment.insert(QString::fromStdString(name), QString::fromStdString(*value));
        } else {
            environment.remove(QString::fromStdString(name));
        }
    }
    QStringList words;
    std::ranges::transform(request.words, std::back_inserter(words), QString::fromStdString);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(request.folder));
    process.start(words.first(), words.mid(1));
    if (request.isTerminated && process.waitForReadyRead(-1)) {
        process.terminate();
    }
    EXPECT_TRUE(process.waitForFinished(-1)) << process.errorString().toStdString();
    return {process.exitStatus() == QProcess::CrashExit, process.exitCode(),
            process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

Words namesIn(const std::filesystem::path& folder) {
    Words names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    return names;
}

} // namespace lanescope
