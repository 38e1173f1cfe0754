#include "tests/device/engine/outcomes.h"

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

} // namespace
} // namespace lanescope
