#include "core/engine/assembly.h"
#include "core/engine/coverage.h"
#include "core/engine/program_store.h"
#include "core/engine/remote/archive.h"
#include "core/engine/remote/reply_validation.h"
#include "core/engine/worker_pool.h"
#include "tests/support/devices.h"

#include <gtest/gtest.h>

#include <random>

namespace lanescope::remote {
namespace {

/// A real request, and a worker's reply to it, which has a finding.
struct Exchange {
    Exchange() {
        const Plan plan = sharedEngine().run({openExperiment("pitfall/unguarded-tail"), {}, testDevice()})->plan;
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

const Exchange& realExchange() {
    static const Exchange exchange;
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

TEST(Replies, OneWithAChangedByteIsRefusedOrHarmless) {
    const Exchange& real = realExchange();
    const std::string sound = plainBytesOf({1, Reply(real.outcome)});
    std::mt19937 dice(1);
    int refused = 0;
    for (int trial = 0; trial < (isThorough() ? 20000 : 300); ++trial) {
        std::string changed = sound;
        changed[dice() % changed.size()] ^= static_cast<char>(1U << (dice() % 8));
        try {
            const Reply reply = std::get<Reply>(reportOf(changed).content);
            validateReply(real.question, reply);
            Recording recording{.plan = real.question.workload.plan, .program = {real.program, &real.program->map}};
            assemble(recording, std::get<RunOutcome>(reply), {});
        } catch (const std::exception&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 30);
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
