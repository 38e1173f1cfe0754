#include "core/recording/file/recording_file.h"
#include "tests/support/fuzzing.h"
#include "tests/support/playing.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>
#include <zstd.h>

#include <algorithm>
#include <fstream>

namespace lanescope {
namespace {

using testing::HasSubstr;

constexpr std::size_t versionOffset = 14;
constexpr std::size_t headerBytes = 16;

/// Small, but with a loop, a helper, a struct, an atomic, local memory and findings.
std::shared_ptr<const Recording> variedRecording() {
    constexpr auto source = R"(
        typedef struct { int low; short high; } Pair;
        int twice(int x) { return 2 * x; }
        kernel void k(global int* in, global int* out, local int* shared) {
            int lid = get_local_id(0);
            shared[lid] = in[get_global_id(0) + 1];
            barrier(CLK_LOCAL_MEM_FENCE);
            Pair pair = {shared[1 - lid], 1};
            for (int turn = 0; turn < 2; ++turn)
                pair.low += twice(turn);
            atomic_add(out, pair.low);
        })";
    static const auto recording = runPlan(
        kernelPlan(source, "k", lineOf(4, 2), {bufferOf("in", {1, 2, 3, 4}), unsetBuffer("out", 2), LocalArgument{8}}));
    return recording;
}

std::string unpackedContents(const std::string& file) {
    std::string contents(std::size_t{1} << 20, '\0');
    contents.resize(ZSTD_decompress(contents.data(), contents.size(), &file[headerBytes], file.size() - headerBytes));
    return contents;
}

/// With a right checksum, so that only the checks behind it stand in the way.
std::string withContents(const std::string& file, const std::string& contents) {
    std::string packed(ZSTD_compressBound(contents.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), contents.data(), contents.size(), 1));
    return file.substr(0, headerBytes) + packed;
}

class RecordingFile : public testing::Test {
protected:
    std::string bytesOf(const SavedRecording& saved) {
        saveRecording(m_path, saved);
        return readFile(m_path, std::size_t{1} << 26);
    }

    SavedRecording load(const std::string& bytes) {
        std::filesystem::remove(m_path);
        std::ofstream(m_path) << bytes;
        return loadRecording(m_path);
    }

    /// Empty if the file loads.
    std::string refusalOf(const std::string& bytes) {
        try {
            load(bytes);
            return "";
        } catch (const InputError& error) {
            return error.what();
        }
    }

private:
    ScratchFolder m_folder;
    std::filesystem::path m_path = m_folder.path() / "saved.lanescope";
};

TEST_F(RecordingFile, PlaysAsTheOriginalDid) {
    for (const auto& original : {variedRecording(), runTarget("compact/three-pass"),
                                 runTarget("reduce/sequential", {.input = TypedInput{}})}) {
        const auto bytes = bytesOf({original, sharedEngine().time(*original), "Some *words*."});
        const auto loaded = load(bytes);
        EXPECT_EQ(playThrough(*loaded.recording), playThrough(*original));
        EXPECT_EQ(loaded.recording->result, original->result);
        EXPECT_EQ(loaded.explanation, "Some *words*.");
        EXPECT_EQ(bytesOf(loaded), bytes);
    }
}

TEST_F(RecordingFile, FieldsAndEnumeratorsAreFoundByName) {
    const auto bytes = bytesOf({variedRecording(), std::nullopt, "Words."});
    const auto renamed = [&](const std::string& name, const std::string& newName) {
        auto contents = unpackedContents(bytes);
        return withContents(bytes, contents.replace(contents.find(name), name.size(), newName));
    };
    // So the file has a field that this version does not know, and lacks one that it does.
    const auto withOtherField = load(renamed("explanation", "yetToBeMade"));
    EXPECT_EQ(withOtherField.explanation, "");
    EXPECT_EQ(playThrough(*withOtherField.recording), playThrough(*variedRecording()));

    const auto withOtherColumn = load(renamed("remedy", "future")).recording;
    EXPECT_EQ(withOtherColumn->findings.at(0).remedy, "");
    EXPECT_EQ(withOtherColumn->findings.at(0).message, variedRecording()->findings.at(0).message);

    EXPECT_THAT(refusalOf(renamed("OutOfBounds", "YetToBeMade")), HasSubstr("newer Lanescope"));
}

// Made by `lanescope run pitfall/odd-size --save`. Released files must stay readable, so it is never made again.
TEST_F(RecordingFile, AFileOfVersionOneOpensWhole) {
    const auto saved = loadRecording(LANESCOPE_FIXTURES "/format-1.lanescope");
    const auto& recording = *saved.recording;
    EXPECT_EQ(recording.plan.title, "Group size not a power of two");
    EXPECT_THAT(saved.explanation, HasSubstr("launched with groups of 6"));

    ASSERT_EQ(recording.passes.size(), 2U);
    const auto& first = recording.passes.front();
    EXPECT_EQ(first.before.front().values, bufferOf("", {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8}).initial);
    EXPECT_EQ(first.after[BufferIndex(1)].values, bufferOf("", {10, 16}).initial);
    EXPECT_EQ(first.trace->groups.size(), 2U);
    EXPECT_EQ(recording.result, bufferOf("", {26}).initial);
    EXPECT_EQ(recording.verdict.value_or(Verdict{}).headline, "Sum 26, expected 52");

    const auto seen = playThrough(recording);
    EXPECT_THAT(seen, HasSubstr("Stride 3: work-items 0–2 each add the value 3 places to their right"));
    EXPECT_THAT(seen, HasSubstr("dropped-input: Inputs 2, 5, 8 and 11 of input never reach the result"));

    const auto timings = saved.timings.value_or(Timings{});
    ASSERT_EQ(timings.passes.size(), 2U);
    EXPECT_DOUBLE_EQ(timings.passes.front().median, 0.301);

    EXPECT_EQ(playThrough(*load(bytesOf(saved)).recording), seen);
}

// Saved by the release as well. It holds its kernel, which calls seven atomics and fences.
TEST_F(RecordingFile, AtomicsOfVersionOneKeepTheirOperationsAndOrders) {
    const auto saved = loadRecording(LANESCOPE_FIXTURES "/format-1-atomics.lanescope");
    std::vector<AtomicOperation> operations;
    std::vector<MemoryOrder> orders;
    for (const Site& site : saved.recording->program->sites) {
        if (site.kind == SiteKind::Atomic || site.kind == SiteKind::Fence) {
            operations.push_back(site.atomic);
            orders.push_back(site.order);
        }
    }
    using Does = AtomicOperation;
    using enum MemoryOrder;
    EXPECT_THAT(operations, testing::ElementsAre(Does::Add, Does::CompareExchange, Does::Xor, Does::Exchange,
                                                 Does::None, Does::Store, Does::Load));
    EXPECT_THAT(orders, testing::ElementsAre(Relaxed, Relaxed, Relaxed, Relaxed, Release, Release, Acquire));
}

TEST_F(RecordingFile, SharesBuffersAndNamesNoPaths) {
    const auto original = runTarget("compact/three-pass");
    const auto bytes = bytesOf({original});
    const auto loaded = load(bytes).recording;
    EXPECT_EQ(loaded->passes.front().after.front().values.bytes().data(),
              loaded->passes.back().after.front().values.bytes().data());
    EXPECT_THAT(unpackedContents(bytes), testing::Not(HasSubstr(original->device.driver)));
    EXPECT_THAT(unpackedContents(bytes), testing::Not(HasSubstr("kernels/compact")));
}

TEST_F(RecordingFile, RefusesEveryTruncationAndEveryChangedByteThatMatters) {
    const auto bytes = bytesOf({variedRecording()});
    for (std::size_t place = 0; place < bytes.size(); place += place < 2 * headerBytes ? 1 : 7) {
        ASSERT_THAT(refusalOf(bytes.substr(0, place)), HasSubstr("cut short")) << place;
        auto changed = bytes;
        changed[place] = static_cast<char>(~changed[place]);
        if (refusalOf(changed).empty()) {
            ASSERT_EQ(unpackedContents(changed), unpackedContents(bytes)) << place;
        }
    }
    EXPECT_THAT(refusalOf(bytes.substr(0, bytes.size() - 1)), HasSubstr("cut short"));
    EXPECT_THAT(refusalOf(bytes + "x"), HasSubstr("past its end"));
}

TEST_F(RecordingFile, NamesWhatElseIsWrong) {
    auto bytes = bytesOf({variedRecording()});
    EXPECT_THAT(refusalOf("3 1 4"), HasSubstr("not a Lanescope recording"));
    EXPECT_THAT(refusalOf(withContents(bytes, std::string(8, '\x7F'))), HasSubstr("over the limit"));
    ++bytes[versionOffset];
    EXPECT_THAT(refusalOf(bytes), HasSubstr("newer Lanescope"));
}

/// The most memory that this process has held since the last call.
std::size_t takePeakBytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    std::size_t kibibytes = 0;
    status >> kibibytes;
    std::ofstream("/proc/self/clear_refs") << 5;
    return kibibytes << 10U;
}

TEST_F(RecordingFile, BuffersThatPackToNothingTakeMemoryOnlyInASoundFile) {
    constexpr std::size_t length = std::size_t{1} << 26;
    std::string bytes;
    {
        const Array sevens = Array::filled({ScalarType::Int, 7}, length).with(length - 1, {ScalarType::Int, 9});
        auto recording = std::make_shared<Recording>(*variedRecording());
        recording->plan.buffers.front().length = length;
        recording->plan.buffers.front().initial = sevens;
        PassRecord& pass = recording->passes.front();
        pass.before.front() = pass.after.front() = recording->finalBuffers.front() = {sevens};
        bytes = bytesOf({recording});
        const auto loaded = load(bytes).recording;
        EXPECT_TRUE(loaded->finalBuffers.front().values == sevens);
        EXPECT_EQ(playThrough(*loaded), playThrough(*recording));
    }
    takePeakBytes();
    const std::size_t before = takePeakBytes();
    EXPECT_THAT(refusalOf(bytes.substr(0, bytes.size() - 1)), HasSubstr("cut short"));
    EXPECT_LT(takePeakBytes(), before + 2 * length);
}

TEST_F(RecordingFile, RefusesAListThatPacksToNothing) {
    auto recording = std::make_shared<Recording>(*variedRecording());
    recording->plan.title.assign(std::size_t{1} << 27, ' ');
    EXPECT_THAT(refusalOf(bytesOf({recording})), HasSubstr("unpacks to far more"));
}

TEST_F(RecordingFile, OpensPassesThatRepeatEachOther) {
    auto recording = std::make_shared<Recording>(*variedRecording());
    auto trace = std::make_shared<Trace>(*recording->passes.front().trace);
    trace->valueBytes.resize(std::size_t{32} << 20);
    recording->passes.front().trace = trace;
    recording->passes.resize(4, recording->passes.front());
    recording->plan.passes.resize(4, recording->plan.passes.front());
    EXPECT_EQ(refusalOf(bytesOf({recording})), "");
}

/// Adds events that each take the one before them as their value, `uses` times.
void nestExpression(Trace& trace, int depth, std::uint16_t uses) {
    const auto& sites = variedRecording()->program->sites;
    Event event = *std::ranges::find(trace.events, SiteKind::Condition,
                                     [&](const Event& other) { return sites[other.site].kind; });
    event.step = trace.events.back().step;
    event.valueLinks = uses;
    event.addressLinks = 0;
    for (; depth > 0; --depth) {
        event.firstLink = static_cast<std::uint32_t>(trace.links.size());
        trace.links.insert(trace.links.end(), uses, EventIndex(trace.events.size() - 1));
        trace.events.add(event);
    }
    trace.steps.back().endEvent = trace.events.endKey();
}

TEST_F(RecordingFile, RefusesIndicesOutOfBounds) {
    using Fault = std::function<void(Recording&, Trace&)>;
    const std::vector<Fault> faults{
        [](Recording& recording, Trace&) { recording.plan.passes[PassIndex()].arguments[0] = BufferIndex(2); },
        [](Recording& recording, Trace&) { recording.plan.passes[PassIndex()].range.local[0] = 0; },
        [](Recording& recording, Trace&) { ++recording.plan.buffers.front().length; },
        [](Recording& recording, Trace&) { recording.findings.at(0).locations.at(0).file = 99; },
        [](Recording& recording, Trace&) { recording.findings.at(0).witnesses.at(0).item = ItemIndex(2); },
        [](Recording& recording, Trace&) {
            auto program = std::make_shared<ProgramMap>(*recording.program);
            std::ranges::find(program->objects, "lid", &Object::name)->element.bytes = 1U << 24U;
            recording.program = program;
        },
        [](Recording&, Trace& trace) { trace.links.at(0) = trace.events.endKey(); },
        [](Recording&, Trace& trace) { trace.links.at(0) = EventIndex(trace.events.size() - 1); },
        [](Recording&, Trace& trace) { trace.steps.back().iterations.resize(100'000); },
        [](Recording&, Trace& trace) { nestExpression(trace, 100'000, 1); },
        [](Recording&, Trace& trace) { nestExpression(trace, 60, 2); },
        [](Recording&, Trace& trace) { ++trace.steps.back().endEvent; },
        [](Recording&, Trace& trace) { trace.valueBytes.pop_back(); },
        [](Recording&, Trace& trace) { trace.histories.front().cellBytes = 0; },
    };
    for (const auto& fault : faults) {
        auto recording = std::make_shared<Recording>(*variedRecording());
        auto trace = std::make_shared<Trace>(*recording->passes.front().trace);
        recording->passes.front().trace = trace;
        fault(*recording, *trace);
        EXPECT_THAT(refusalOf(bytesOf({recording})), HasSubstr("does not fit the rest")) << &fault - faults.data();
    }
}

TEST_F(RecordingFile, WhateverLoadsCanBePlayed) {
    const auto bytes = bytesOf({variedRecording()});
    const auto contents = unpackedContents(bytes);
    std::mt19937 random(1);
    const int rounds = fuzzRounds(1500);
    int played = 0;
    for (int round = 0; round < rounds; ++round) {
        auto changed = round % 4 == 0 ? damaged(contents, random) : contents;
        // Small numbers make the indices that are just out of bounds.
        changed[random() % changed.size()] = static_cast<char>(random() % (round % 2 == 0 ? 256 : 16));
        try {
            played += playThrough(*load(withContents(bytes, changed)).recording).empty() ? 0 : 1;
        } catch (const InputError& error) {
            ASSERT_THAT(error.what(), HasSubstr("saved.lanescope is "));
        }
    }
    EXPECT_GT(played, rounds / 10);
    EXPECT_LT(played, rounds);
}

TEST_F(RecordingFile, WhateverLoadsOfAGridAnImageOrCudaCanBeDrawn) {
    std::vector<std::string> samples;
    std::string header;
    for (const RunRequest& request : smallRunsOfEachKind()) {
        header = bytesOf({sharedEngine().run(request)});
        samples.push_back(unpackedContents(header));
    }
    const auto spoil = [](std::string contents, std::mt19937& random) {
        contents[random() % contents.size()] = static_cast<char>(random() % (random() % 2 == 0 ? 256 : 16));
        return contents;
    };
    const auto use = [&](const std::string& contents, int round) {
        const auto recording = load(withContents(header, contents)).recording;
        playThrough(*recording);
        drawAStep(recording, round);
    };
    expectUsedOrRefused(150, samples, spoil, use, "saved.lanescope is ");
}

} // namespace
} // namespace lanescope
