#include "tests/device/engine/outcomes.h"
#include "tests/support/scratch_folder.h"

#include <array>
#include <csignal>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lanescope {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

/// Points OCL_ICD_VENDORS elsewhere while it lives.
class VendorsOverride {
public:
    explicit VendorsOverride(const std::filesystem::path& vendors) {
        installTestDrivers();
        m_before = std::getenv("OCL_ICD_VENDORS");
        ::setenv("OCL_ICD_VENDORS", vendors.c_str(), 1);
    }
    ~VendorsOverride() { ::setenv("OCL_ICD_VENDORS", m_before.c_str(), 1); }
    VendorsOverride(const VendorsOverride&) = delete;
    VendorsOverride& operator=(const VendorsOverride&) = delete;

private:
    std::string m_before;
};

int testWorker() {
    expectNextRunWorks();
    return childProcesses(testDevice().driver).at(0);
}

/// Takes far longer than any test waits for it.
Plan longPlan() {
    Plan plan = kernelPlan(R"(
kernel void churn(global uint* out) {
    uint x = get_global_id(0);
    for (int i = 0; i < 500; ++i)
        x = x * 1664525 + 1013904223;
    out[get_global_id(0)] = x;
})",
                           "churn", lineOf(1 << 16, 16), {unsetBuffer("out", 1 << 16, ScalarType::UInt)});
    plan.passes.resize(200, plan.passes.front());
    return plan;
}

/// Calls `action` once, when the first pass has made some headway.
Supervision inMidRun(std::function<void()> action, std::stop_token stop = {}) {
    return {std::move(stop), [action = std::move(action)](const Progress& progress) mutable {
                if (progress.fraction > 0 && action) {
                    std::exchange(action, nullptr)();
                }
            }};
}

TEST(Workers, OneKilledInMidRunIsReportedAndReplaced) {
    const int worker = testWorker();
    const Supervision killing = inMidRun([&] { ::kill(worker, SIGKILL); });
    EXPECT_THAT(messageOf<DeviceError>([&] { sharedEngine().record(longPlan(), testDevice(), killing); }),
                AllOf(HasSubstr("was killed"), HasSubstr("running `churn`")));
    EXPECT_NE(testWorker(), worker);
}

TEST(Workers, OneKilledWhileIdleIsReplacedUnnoticed) {
    const int worker = testWorker();
    ::kill(worker, SIGKILL);
    siginfo_t death{};
    ::waitid(P_PID, worker, &death, WEXITED | WNOWAIT);
    EXPECT_NE(testWorker(), worker);
}

TEST(Workers, ACrashInOptimisedCodeIsTriedAgainUnoptimised) {
    Plan plan = squaresPlan();
    plan.buffers.front() = bufferOf("data", Numbers(1 << 17, 3));
    plan.passes.front().range = lineOf(1 << 17, 32);
    plan.source.files.front().text += "\nkernel void other() {}";
    plan.source.kernels.emplace_back("other");
    const int worker = testWorker();
    int builds = 0;
    // The second build is the optimised one, for the groups that are not traced.
    const Supervision crashing{.report = [&](const Progress& progress) {
        if (progress.activity == "Building the kernels" && ++builds == 2) {
            ::kill(worker, SIGALRM);
        }
    }};
    const auto recording = sharedEngine().record(plan, testDevice(), crashing);
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "data")), Numbers(1 << 17, 9));
    EXPECT_NE(testWorker(), worker);
}

TEST(Workers, CancelEndsARunAndTheNextWorks) {
    std::stop_source stop;
    const Supervision cancelling = inMidRun([&] { stop.request_stop(); }, stop.get_token());
    EXPECT_THROW(sharedEngine().record(longPlan(), testDevice(), cancelling), Cancelled);
    EXPECT_THROW(sharedEngine().record(squaresPlan(), testDevice(), cancelling), Cancelled);
    expectNextRunWorks();
}

TEST(Workers, CancelReplacesOneThatDoesNotYield) {
    const int worker = testWorker();
    std::stop_source stop;
    const auto freezeAndCancel = [&] {
        ::kill(worker, SIGSTOP);
        stop.request_stop();
    };
    EXPECT_THROW(sharedEngine().record(longPlan(), testDevice(), inMidRun(freezeAndCancel, stop.get_token())),
                 Cancelled);
    EXPECT_NE(testWorker(), worker);
}

TEST(Workers, TheyEndWithTheirParentEvenInMidRun) {
    const DeviceInfo& device = testDevice();
    std::array<int, 2> pipe{};
    ASSERT_EQ(::pipe(pipe.data()), 0);
    const pid_t parent = ::fork();
    if (parent == 0) {
        Engine().record(longPlan(), device, inMidRun([&] {
                            const int worker = childProcesses("lanescope-worker").at(0);
                            std::ignore = ::write(pipe[1], &worker, sizeof worker);
                            ::pause();
                        }));
        ::_exit(1);
    }
    ::close(pipe[1]);
    int worker = 0;
    ASSERT_EQ(::read(pipe[0], &worker, sizeof worker), static_cast<ssize_t>(sizeof worker));
    pollfd death{static_cast<int>(::syscall(SYS_pidfd_open, worker, 0)), POLLIN, 0};
    ::kill(parent, SIGKILL);
    ::waitpid(parent, nullptr, 0);
    EXPECT_EQ(::poll(&death, 1, 20000), 1);
    ::close(death.fd);
    ::close(pipe[0]);
}

TEST(Drivers, BrokenOnesCostOnlyTheirOwnDevices) {
    const DeviceInfo& good = secondDevice();
    const ScratchFolder vendors;
    std::ignore = vendors.write("a-crashing.icd", LANESCOPE_CRASHING_DRIVER);
    std::ignore = vendors.write("b-missing.icd", "libno-such-driver.so\n");
    std::ignore = vendors.write("c-impostor.icd", "libm.so.6\n");
    std::ignore = vendors.write("d-empty.icd", "\n");
    std::ignore = vendors.write("e-good.icd", good.driver + " \r\n");
    std::ignore = vendors.write("f-repeat.icd", good.driver);
    const VendorsOverride scope(vendors.path());
    Engine engine;
    const DeviceScan scan = engine.scanDevices();
    ASSERT_EQ(scan.devices.size(), 1U);
    EXPECT_THAT(scan.problems, UnorderedElementsAre(AllOf(HasSubstr("crashed"), HasSubstr("firmware not found")),
                                                    HasSubstr("libno-such-driver.so does not load"),
                                                    HasSubstr("libm.so.6 is listed"), HasSubstr("d-empty.icd")));
    EXPECT_EQ(engine.findDevice(), scan.devices.front());
    expectNextRunWorks(engine, scan.devices.front());
}

TEST(Drivers, ARescanSeesThemComeAndGo) {
    const DeviceInfo& device = secondDevice();
    const ScratchFolder vendors;
    const VendorsOverride scope(vendors.path());
    Engine engine;
    EXPECT_THAT(messageOf<DeviceError>([&] { engine.findDevice(); }), HasSubstr("pocl-opencl-icd"));
    const auto file = vendors.write("late.icd", device.driver);
    EXPECT_EQ(engine.scanDevices().devices.size(), 1U);
    std::filesystem::remove(file);
    EXPECT_TRUE(engine.scanDevices().devices.empty());
    EXPECT_THAT(messageOf<DeviceError>([&] { engine.record(squaresPlan(), device); }), HasSubstr("not installed"));
}

TEST(Drivers, MayBeNamedByFileOrByLibrary) {
    const DeviceInfo& device = secondDevice();
    const ScratchFolder folder;
    for (const auto& vendors : {folder.write("one.icd", device.driver), std::filesystem::path(device.driver)}) {
        const VendorsOverride scope(vendors);
        const DeviceScan scan = Engine().scanDevices();
        ASSERT_EQ(scan.devices.size(), 1U);
        EXPECT_EQ(scan.devices.front().name, device.name);
    }
}

TEST(Drivers, AreChosenByIndexOrPartOfTheName) {
    const DeviceScan scan{.devices = {{.index = 0, .name = "pthread-x1", .platform = "Portable"},
                                      {.index = 1, .name = "GPU 3080"},
                                      {.index = 2, .name = "GPU 3080 Ti"}}};
    EXPECT_EQ(chooseDevice(scan, "").index, 0U);
    EXPECT_EQ(chooseDevice(scan, "1").index, 1U);
    EXPECT_EQ(chooseDevice(scan, "80 ti").index, 2U);
    EXPECT_EQ(chooseDevice(scan, "GPU 3080").index, 1U);
    EXPECT_EQ(chooseDevice(scan, "portable").index, 0U);
    EXPECT_THAT(messageOf<InputError>([&] { chooseDevice(scan, "3080"); }), HasSubstr("several"));
    EXPECT_THAT(messageOf<InputError>([&] { chooseDevice(scan, "3"); }), HasSubstr("0 (pthread-x1)"));
}

} // namespace
} // namespace lanescope
