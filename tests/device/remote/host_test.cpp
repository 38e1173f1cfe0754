#include "core/base/paths.h"
#include "core/engine/remote/connection.h"
#include "core/recording/file/recording_file.h"
#include "tests/support/devices.h"
#include "tests/support/process.h"
#include "tests/support/ssh_server.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

class OtherHost : public testing::Test {
protected:
    void TearDown() override {
        m_connection.reset();
        EXPECT_THAT(m_server.processesLeft(), IsEmpty());
    }

    DeviceInfo connect(const Host& host = {"lab"}, const Supervision& supervision = {}) {
        m_connection.emplace(host);
        return chooseDevice(m_engine.scanHost(host.destination, supervision), testDevice().name);
    }

    std::string whyNot(const Host& host) {
        try {
            connect(host);
        } catch (const LinkError& error) {
            return error.what();
        }
        return "It connected.";
    }

    ProcessRun command(Words arguments) {
        arguments.insert(arguments.begin(), mainProgram());
        return runProcess({arguments, m_server.home().path()});
    }

    static RunRequest sumOn(const DeviceInfo& device, std::size_t size = 8) {
        return {.experiment = openExperiment("reduce/sequential"),
                .settings = {.parameters = {{"group_size", "64"}}, .input = GeneratedInput{.size = size}},
                .device = device};
    }

    SshServer m_server;
    Engine m_engine;
    std::optional<Connection> m_connection;
};

TEST_F(OtherHost, ItsDeviceStepsChecksAndTimesAsALocalOneDoes) {
    std::ignore = m_server.home().write(".bashrc", "printf 'Welcome\\nto the lab'");
    const DeviceInfo device = connect();
    EXPECT_EQ(device.host, "lab");
    for (const char* lesson : {"reduce/sequential", "pitfall/unguarded-tail"}) {
        RunRequest request{.experiment = openExperiment(lesson), .device = device, .seeksCause = true};
        const auto there = m_engine.run(request);
        request.device = testDevice();
        const auto here = sharedEngine().run(request);
        EXPECT_EQ(there->result, here->result);
        EXPECT_EQ(there->verdict->headline, here->verdict->headline);
        EXPECT_EQ(there->passes.front().trace->valueBytes, here->passes.front().trace->valueBytes);
        ASSERT_EQ(there->findings.size(), here->findings.size());
        const std::optional<Timings> timings = m_engine.time(*there);
        EXPECT_TRUE(here->findings.empty() ? timings.value().runs > 0
                                           : there->findings[0].message == here->findings[0].message);
    }
}

TEST_F(OtherHost, ProgramsAndBuffersGoOnceAndAllEnginesShareOneLogin) {
    const RunRequest request = sumOn(connect(), 100000);
    const auto bytesForRun = [&](Engine& engine) {
        const std::size_t before = m_server.relay().bytesSent();
        EXPECT_TRUE(engine.run(request)->verdict->verified);
        return m_server.relay().bytesSent() - before;
    };
    EXPECT_GT(bytesForRun(m_engine), 50000U);
    EXPECT_LT(bytesForRun(m_engine), 4000U);
    Engine second;
    EXPECT_LT(bytesForRun(second), 4000U);
    EXPECT_EQ(m_server.relay().connections(), 1U);
}

TEST_F(OtherHost, ADroppedLinkIsReportedAndTheNextRunLogsInAgain) {
    const RunRequest request = sumOn(connect(), 100000);
    m_server.relay().afterSending(20000, [this] { m_server.relay().cut(); });
    EXPECT_THAT([&] { m_engine.run(request); }, ThrowsMessage<LinkError>(HasSubstr("link to lab was lost")));
    EXPECT_THAT(m_server.processesLeft(), IsEmpty());
    EXPECT_TRUE(m_engine.run(request)->verdict->verified);
}

TEST_F(OtherHost, ACancelledRunLeavesTheLinkUsable) {
    const RunRequest request = sumOn(connect(), 100000);
    std::stop_source stop;
    m_server.relay().afterSending(20000, [&] { stop.request_stop(); });
    EXPECT_THROW(m_engine.run(request, {stop.get_token()}), Cancelled);
    EXPECT_TRUE(m_engine.run(request)->verdict->verified);
    EXPECT_EQ(m_server.relay().connections(), 1U);
}

TEST_F(OtherHost, EachFailedLoginSaysWhy) {
    EXPECT_THAT(whyNot({"stranger"}), HasSubstr("host key of stranger is unknown"));
    EXPECT_THAT(whyNot({"impostor"}), HasSubstr("host key of impostor has changed"));
    EXPECT_THAT(whyNot({"locked"}), HasSubstr("locked refused the login"));
    EXPECT_THAT(whyNot({"lab", "echo No free GPU >&2; false &&"}),
                AllOf(HasSubstr("launcher"), HasSubstr("No free GPU")));
    remove(m_server.home().path() / ".local/bin/lanescope");
    EXPECT_THAT(whyNot({"lab"}), HasSubstr("Lanescope was not found on lab"));
}

TEST_F(OtherHost, ADifferentLanescopeIsRefused) {
    m_server.replaceLanescope("echo 'Lanescope is ready: 9.9 (abc)'; cat");
    EXPECT_THAT(whyNot({"lab"}), HasSubstr("different Lanescope: 9.9 (abc)"));
    m_server.replaceLanescope("echo 'lanescope: Not expected: --serve. See lanescope --help.' >&2; exit 2");
    EXPECT_THAT(whyNot({"lab"}), HasSubstr("different Lanescope: an older one"));
    m_server.replaceLanescope("echo Lanescope is ready: $(cat '" + helperProgram("edition").string() +
                              "'); echo nonsense; cat");
    EXPECT_THAT(whyNot({"lab"}), HasSubstr("A reply from lab is damaged"));
}

TEST_F(OtherHost, TheLauncherGoesBeforeTheWorker) {
    m_connection.emplace(Host{"lab", "env OCL_ICD_FILENAMES= OCL_ICD_VENDORS=/launched.icd"});
    EXPECT_THAT(m_engine.scanHost("lab").problems, Contains(HasSubstr("On lab: /launched.icd")));
}

TEST_F(OtherHost, AJobThatWaitsInAQueueIsGivenUpWithTheConnection) {
    std::stop_source stop;
    const Supervision waiting{stop.get_token(), [&](const Progress& progress) {
                                  if (progress.activity.starts_with("Waiting for `sleep 600;`")) {
                                      stop.request_stop();
                                  }
                              }};
    EXPECT_THROW(connect({"lab", "sleep 600;"}, waiting), Cancelled);
    while (std::ranges::count(m_server.processes(), "sleep 600 ") == 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

TEST_F(OtherHost, ANameIsNeverAnOptionOrACommand) {
    for (const char* name : {"", "-V", "ada@-V", "ssh://-V", "lab -V", "lab;true", "$(true)", "`true`", "a%20b@lab"}) {
        EXPECT_THROW(Connection({name}), InputError) << name;
        EXPECT_EQ(command({"devices", "--host", name}).status, 2) << name;
    }
    EXPECT_EQ(m_server.relay().connections(), 0U);
}

TEST_F(OtherHost, OnlyAConnectionLeadsThereAndNoRecordingNamesIt) {
    const auto recording = m_engine.run(sumOn(connect()));
    const std::filesystem::path file = m_server.home().path() / "run.lanescope";
    saveRecording(file, {recording});
    EXPECT_EQ(loadRecording(file).recording->device.host, "");
    m_connection.reset();
    EXPECT_THAT([&] { m_engine.time(*recording); }, ThrowsMessage<LinkError>(HasSubstr("no connection to lab")));
    EXPECT_EQ(m_server.relay().connections(), 1U);
}

TEST_F(OtherHost, TheCommandsTakeAHost) {
    EXPECT_THAT(command({"devices", "--host", "lab"}).out, HasSubstr(testDevice().name));
    EXPECT_THAT(command({"run", "reduce/sequential", "--values", "3 1 4", "--host", "lab", "--launcher", "env"}).out,
                HasSubstr("Sum 8 verified"));
    for (const char* name : {"run", "check", "bench"}) {
        const ProcessRun refused = command({name, "reduce/sequential", "--host", "locked"});
        EXPECT_EQ(refused.status, 3) << name;
        EXPECT_THAT(refused.err, HasSubstr("refused the login"));
    }
    EXPECT_EQ(command({"grade", "exercise/tree-sum", "--host", "locked"}).status, 3);
    EXPECT_EQ(command({"run", "reduce/sequential", "--launcher", "env"}).status, 2);
}

} // namespace
} // namespace lanescope
