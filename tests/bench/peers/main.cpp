#include "app/commands/run_options.h"
#include "app/commands/terminal.h"
#include "core/experiment/reference/verification.h"
#include "tests/bench/peers/peer.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace lanescope::peers {
namespace {

struct Peer {
    const char* name;
    std::optional<Call> (*prepare)(const Work&);
};

constexpr std::array allPeers{
#ifdef LANESCOPE_HAS_CUB
    Peer{"CUB", cubCall},
#endif
#ifdef LANESCOPE_HAS_CLBLAST
    Peer{"CLBlast", clblastCall},
#endif
    Peer{"Boost.Compute", boostComputeCall}};

constexpr std::array<std::pair<const char*, Task>, 4> lessons{{{"reduce/fast", Task::Reduce},
                                                               {"scan/fast", Task::Scan},
                                                               {"compact/fast", Task::Compact},
                                                               {"histogram/fast", Task::Histogram}}};

double medianMicroseconds(const Call& call) {
    using Clock = std::chrono::steady_clock;
    constexpr int warmUps = 4;
    constexpr int runs = 31;
    std::vector<double> times;
    for (int run = 0; run < warmUps + runs; ++run) {
        const auto start = Clock::now();
        call.run();
        times.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());
    }
    std::sort(times.begin() + warmUps, times.end());
    return times[warmUps + runs / 2];
}

Values valuesIn(const Array& input) {
    switch (input.type()) {
    case ScalarType::Int:
        return input.as<std::int32_t>();
    case ScalarType::Long:
        return input.as<std::int64_t>();
    case ScalarType::Float:
        return input.as<float>();
    default:
        throw InputError("The peers are compared on int, long and float.");
    }
}

Array keptFlagsOf(const Values& values) {
    return std::visit(
        [](auto elements) {
            return Array::build(ScalarType::UChar, elements.size(), [&](std::span<std::byte> flags) {
                std::ranges::transform(elements, flags.begin(),
                                       [](auto value) { return std::byte{value < keptBelow}; });
            });
        },
        values);
}

/// Times one task with the lesson and with every peer, on the same input and against the same reference.
class Contest {
public:
    Contest(Engine& engine, RunRequest request, Task task)
        : m_request(std::move(request)), m_ours(engine.measure(m_request)),
          m_kernels(
              engine.inspect(programOf(m_request.experiment, m_request.settings, m_request.device), m_request.device)),
          m_plan(makePlan(
              m_request.experiment, m_request.settings,
              [&](const ProgramSource& source) { return engine.inspect(source, m_request.device); }, m_request.device)),
          m_work{m_request.device.name, task, valuesIn(m_plan.buffers.front().initial.value())} {}

    [[nodiscard]] bool isRight() const { return m_ours.isSound(); }

    [[nodiscard]] TableRow row() const {
        TableRow row{m_request.experiment.id, fmt::format("{:.0f}", m_ours.gbPerSecond()),
                     fmt::format("{:.0f}{}", m_ours.wallMicroseconds(), m_ours.isSound() ? "" : " WRONG")};
        for (const Peer& peer : allPeers) {
            const std::optional<Call> call = peer.prepare(m_work);
            row.push_back(call ? cellFor(*call) : "");
        }
        return row;
    }

private:
    [[nodiscard]] std::string cellFor(const Call& call) const {
        const double time = medianMicroseconds(call);
        const auto bytes = std::make_shared<const std::vector<std::byte>>(call.result());
        const Array result(m_plan.buffers[m_plan.result.value().buffer].type, *bytes, bytes);
        const auto verdict = verify(m_request.experiment, m_kernels, m_plan, result,
                                    {[&](const Plan& /*flags*/) { return keptFlagsOf(m_work.values); }});
        return fmt::format("{:.0f} ({:.2f}×){}", time, time / m_ours.wallMicroseconds(),
                           verdict.value().isWrong() ? " differs" : "");
    }

    RunRequest m_request;
    Measurement m_ours;
    std::vector<KernelSignature> m_kernels;
    Plan m_plan;
    Work m_work;
};

bool compareAll(RunOptions options, const std::string& type) {
    Engine engine;
    const DeviceInfo device = engine.findDevice(options.device);
    print(fmt::format("{}, driver {}, copies at {:.0f} GB/s.\nWall time in µs for {} {} values of {}:\n\n", device.name,
                      device.driverVersion, engine.baseline(device).copyGbPerSecond, options.size.value(),
                      options.pattern.value(), type));
    std::vector<TableRow> rows{{"Lesson", "GB/s", "Lanescope"}};
    std::ranges::transform(allPeers, std::back_inserter(rows.front()), &Peer::name);
    bool allRight = true;
    for (const auto& [lesson, task] : lessons) {
        options.target = lesson;
        options.assignments = {"type=" + type};
        if (task == Task::Histogram) {
            if (type == "float") {
                continue;
            }
            options.assignments.push_back(fmt::format("bins={}", binCount));
        }
        const Contest contest(engine, {openExperiment(lesson), settingsOf(options), device}, task);
        allRight &= contest.isRight();
        rows.push_back(contest.row());
    }
    printTable(rows);
    return allRight;
}

} // namespace
} // namespace lanescope::peers

int main(int argc, char** argv) {
    using namespace lanescope;
    if (argc < 3 || argc > 5) {
        printError("Usage: lanescope-peers DEVICE SIZE [int|long|float [PATTERN]]\n");
        return 2;
    }
    try {
        const RunOptions options{.device = argv[1], .size = argv[2], .pattern = argc > 4 ? argv[4] : "random"};
        return peers::compareAll(options, argc > 3 ? argv[3] : "int") ? 0 : 1;
    } catch (const std::exception& error) {
        warn(error.what());
        return 2;
    }
}
