#include "core/engine/assembly.h"
#include "core/engine/coverage.h"
#include "core/engine/program_store.h"
#include "core/engine/remote/archive.h"
#include "core/engine/remote/reply_validation.h"
#include "core/engine/worker_pool.h"
#include "core/recording/shape/shapes.h"
#include "tests/support/fuzzing.h"
#include "tests/support/playing.h"
#include "tests/support/running.h"

#include <gtest/gtest.h>

#include <random>

namespace lanescope::remote {
namespace {

/// A real request, and a worker's reply to it.
struct Exchange {
    explicit Exchange(const RunRequest& request) {
        const Plan plan = sharedEngine().run(request)->plan;
        WorkerPool workers;
        Helper& worker = workers.workerFor(testDevice(), {});
        program = ProgramStore().programFor(plan.source, testDevice(), worker, {});
        question = {{testDevice().position, *program, plan}, pictureCoverage(plan, OtherGroups::CheckFirst)};
        outcome = worker.ask(question, {});
    }

    std::shared_ptr<const InstrumentedProgram> program;
    GuardedRun question;
    RunOutcome outcome;
};

/// Its reply has a finding.
const Exchange& realExchange() {
    static const Exchange exchange(requestFor("pitfall/unguarded-tail"));
    return exchange;
}

Decompressor unpacking(std::string packed) {
    return Decompressor([packed = std::move(packed)]() mutable { return std::exchange(packed, {}); });
}

/// The bytes of a report, as they are before they are compressed.
std::string plainBytesOf(const Report& report) {
    std::string packed;
    Compressor compressor([&](std::string_view piece) { packed += piece; });
    ArrayMemory none(0);
    writeMessage(compressor, none, report);
    Decompressor stream = unpacking(packed);
    std::string plain;
    try {
        for (char byte = 0;; plain += byte) {
            stream.read(std::as_writable_bytes(std::span(&byte, 1)));
        }
    } catch (const FileFault&) {
        return plain;
    }
}

Report reportOf(const std::string& plain) {
    std::string packed;
    Compressor compressor([&](std::string_view piece) { packed += piece; });
    compressor.write(std::as_bytes(std::span(plain)));
    compressor.finish();
    Decompressor stream = unpacking(packed);
    ArrayMemory none(0);
    Report report;
    readMessage(stream, none, report);
    return report;
}

TEST(Replies, OneThatDoesNotFitItsRequestIsRefused) {
    const Exchange& real = realExchange();
    const std::vector<std::function<void(RunOutcome&)>> faults{
        [](RunOutcome& each) { each.passes.clear(); },
        [](RunOutcome& each) { each.passes.add(each.passes.front()); },
        [](RunOutcome& each) { each.passes.front().changes.values[BufferIndex(99)] = {}; },
        [](RunOutcome& each) { each.passes.front().changes.values[BufferIndex(0)] = {}; },
        [](RunOutcome& each) { each.transferred[PassIndex(0)].writtenBits[BufferIndex(0)] = Array(); },
        [](RunOutcome& each) { each.passes.front().logs.back().group = GroupIndex(1000); },
        [](RunOutcome& each) { each.findings.at(0).pass = PassIndex(7); },
        [](RunOutcome& each) { each.findings.at(0).witnesses.at(0).site = SiteId(60000); },
        [](RunOutcome& each) { each.findings.at(0).kind = static_cast<FindingKind>(60); },
        [](RunOutcome& each) { each.footprints.resize(99); },
    };
    const auto receive = [&](const Reply& reply) {
        validateReply(real.question, std::get<Reply>(reportOf(plainBytesOf({1, reply})).content));
    };
    receive(real.outcome);
    EXPECT_THROW(receive(TimedOutcome()), FileFault);
    for (std::size_t index = 0; index < faults.size(); ++index) {
        RunOutcome changed = real.outcome;
        faults[index](changed);
        EXPECT_THROW(receive(changed), FileFault) << index;
    }
}

/// Takes in the plain bytes of a report as an engine does, and shows what comes of it as the window does.
void takeIn(const std::string& plain, const Exchange& asked, int round) {
    const Report report = reportOf(plain);
    if (const auto* scan = std::get_if<DeviceScan>(&report.content)) {
        validateScan(*scan);
    }
    const auto* reply = std::get_if<Reply>(&report.content);
    if (reply == nullptr) {
        return;
    }
    if (!std::holds_alternative<RunOutcome>(*reply)) {
        validateReply(TimedRun{asked.question.workload, true}, *reply);
        return;
    }
    validateReply(asked.question, *reply);
    const auto recording = std::make_shared<Recording>(
        Recording{.plan = asked.question.workload.plan, .program = {asked.program, &asked.program->map}});
    assemble(*recording, std::get<RunOutcome>(*reply), {});
    findShapes(*recording);
    playThrough(*recording);
    drawAStep(recording, round);
}

void expectHarmlessOrRefused(int rounds, const Exchange& asked, const std::vector<Report>& reports) {
    std::vector<std::string> samples;
    std::ranges::transform(reports, std::back_inserter(samples), plainBytesOf);
    const auto spoil = [](std::string plain, std::mt19937& random) {
        plain[random() % plain.size()] ^= static_cast<char>(1U << (random() % 8));
        return random() % 4 == 0 ? damaged(plain, random) : plain;
    };
    expectUsedOrRefused(rounds, samples, spoil, [&](const std::string& plain, int round) {
        try {
            takeIn(plain, asked, round);
        } catch (const FileFault& fault) {
            throw InputError(fault.what());
        } catch (const DeviceError& error) {
            throw InputError(error.what());
        }
    });
}

TEST(Replies, ADamagedRunIsRefusedOrHarmless) {
    for (const Exchange& real : {realExchange(), Exchange(smallRunsOfEachKind().front())}) {
        expectHarmlessOrRefused(100, real, {{1, Reply(real.outcome)}});
    }
}

TEST(Replies, AnyOtherThatIsDamagedIsRefusedOrHarmless) {
    const Exchange& real = realExchange();
    const TimedOutcome timed{.timings = {.passes = {{1, 1, 2}}}, .result = real.outcome.passes.front().changes.values};
    expectHarmlessOrRefused(600, real,
                            {{1, Reply(timed)},
                             {2, DeviceScan{.devices = {testDevice()}, .problems = {"A driver is missing."}}},
                             {3, Progress{"Building"}},
                             {4, Failure{.message = "It does not build.", .diagnostics = {{}}}}});
}

TEST(ArrayMemory, ForgetsWhatWasUsedLeastLately) {
    const auto arrayOf = [](std::uint64_t value) { return Array::filled({ScalarType::UChar, value}, 100); };
    ArrayMemory memory(250);
    memory.add(arrayOf(0));
    memory.add(arrayOf(1));
    EXPECT_EQ(memory.recall(memory.find(arrayOf(0)).value()), arrayOf(0));
    memory.add(arrayOf(2));
    EXPECT_TRUE(memory.find(arrayOf(0)) && memory.find(arrayOf(2)) && !memory.find(arrayOf(1)));
    EXPECT_THROW(memory.recall(1), FileFault);
}

} // namespace
} // namespace lanescope::remote
