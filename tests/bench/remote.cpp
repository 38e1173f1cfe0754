#include "core/engine/remote/connection.h"
#include "tests/support/devices.h"
#include "tests/support/ssh_server.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope {
namespace {

/// The median of five, in milliseconds. Each has new values, where the lesson's are generated.
double timeReruns(Engine& engine, const Experiment& lesson, const DeviceInfo& device) {
    RunRequest request{.experiment = lesson, .device = device, .seeksCause = true};
    engine.run(request);
    std::array<double, 5> times{};
    request.settings.input = lesson.defaultInput;
    for (double& time : times) {
        if (auto* input = request.settings.input ? std::get_if<GeneratedInput>(&*request.settings.input) : nullptr) {
            ++input->seed;
        }
        const auto start = std::chrono::steady_clock::now();
        engine.run(request);
        time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

} // namespace
} // namespace lanescope

/// `remote_bench [LESSON...]` times reruns on this computer, and through sshd with 50 ms of round trip.
int main(int argc, char** argv) {
    using namespace lanescope;
    std::vector<Experiment> lessons = argc > 1 ? std::vector<Experiment>() : catalogue();
    std::transform(argv + 1, argv + argc, std::back_inserter(lessons), [](char* id) { return openExperiment(id); });
    const SshServer server(std::chrono::milliseconds(50));
    const Connection connection({"lab"});
    Engine engine;
    const DeviceInfo distant = chooseDevice(engine.scanHost("lab"), testDevice().name);
    fmt::print("lesson,local_ms,remote_ms\n");
    for (const Experiment& lesson : lessons) {
        const double here = timeReruns(engine, lesson, testDevice());
        fmt::print("{},{:.0f},{:.0f}\n", lesson.id, here, timeReruns(engine, lesson, distant));
        std::fflush(stdout);
    }
}
