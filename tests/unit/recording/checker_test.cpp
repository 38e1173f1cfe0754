// Logs written by hand, for orders of execution and kinds of damage that no device gives on demand.

#include "core/analysis/checker.h"
#include "core/recording/decode.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

namespace lanescope {
namespace {

using Words = std::vector<std::uint32_t>;

/// The sites of the test program, whose one object is a buffer of ints. As headers, they name that object.
enum TestSite : std::uint8_t { Load, Store, Atomic, Barrier, Fence };

constexpr std::uint32_t flagged(TestSite site, std::uint32_t flags) {
    return site | (flags << 28U);
}

constexpr std::uint32_t globalFence = flagged(Fence, logformat::globalFence);
constexpr std::uint32_t cellCount = 16;

std::shared_ptr<const ProgramMap> testProgram() {
    ProgramMap program{
        .objects = {{.name = "data", .kind = Object::Kind::Argument, .space = Space::Global, .function = "k"}},
        .memoryObjects = 1};
    for (const SiteKind kind :
         {SiteKind::Load, SiteKind::Store, SiteKind::Atomic, SiteKind::Barrier, SiteKind::Fence}) {
        program.sites.add({.kind = kind, .statement = program.statements.add({})});
    }
    program.sites[SiteId(Atomic)].atomic = AtomicOperation::Add;
    program.sites[SiteId(Barrier)].order = program.sites[SiteId(Fence)].order = MemoryOrder::AcquireRelease;
    program.sites[SiteId(Barrier)].memoryScope = MemoryScope::WorkGroup;
    return std::make_shared<ProgramMap>(std::move(program));
}

Pass passOf(std::size_t items, std::size_t groupSize) {
    return {
        .kernel = "k", .range = {.global = {items, 1, 1}, .local = {groupSize, 1, 1}}, .arguments = {BufferIndex(0)}};
}

Checker checkerFor(bool initialised) {
    const std::optional initial = Array::filled({}, cellCount);
    return {testProgram(), {{"data", ScalarType::Int, cellCount, initialised ? initial : std::nullopt}}};
}

/// Every work-item's events are in a second chunk, behind a link.
void feed(Checker& checker, const std::vector<Words>& items, std::uint32_t groupSize) {
    Words words(logformat::statusWords + items.size() * logformat::minFirstChunkWords);
    for (std::size_t item = 0; item < items.size(); ++item) {
        const std::size_t start = logformat::statusWords + item * logformat::minFirstChunkWords;
        words[start] = logformat::linkSite;
        words[start + 1] = static_cast<std::uint32_t>(words.size());
        words.insert(words.end(), items[item].begin(), items[item].end());
        words.push_back(logformat::endSite);
    }
    checker.check({words,
                   logformat::Level::Check,
                   {},
                   static_cast<std::uint32_t>(items.size()) / groupSize,
                   groupSize,
                   logformat::minFirstChunkWords});
}

std::size_t findingsIn(const std::vector<Words>& items, std::uint32_t groupSize, bool initialised) {
    Checker checker = checkerFor(initialised);
    checker.beginPass({}, passOf(items.size(), groupSize));
    feed(checker, items, groupSize);
    checker.endPass();
    return checker.findings().size();
}

TEST(Checker, FollowsAChainOfAtomicsWhateverOrderTheGroupsRanIn) {
    // Cells 0 and 1 are flags, set to 1 and found at 1. The middle group passes the order on.
    const Words flags{Store, 0, 0, Store, 4, 0};
    const Words writer{Store, 8, 7, globalFence, Atomic, 0, 0, 1};
    const Words reader{Atomic, 4, 1, 1, globalFence, Load, 8};
    for (const bool fenced : {true, false}) {
        const Words middle =
            fenced ? Words{Atomic, 0, 1, 1, globalFence, Atomic, 4, 0, 1} : Words{Atomic, 0, 1, 1, Atomic, 4, 0, 1};
        std::vector<Words> groups{writer, middle, reader};
        std::sort(groups.begin(), groups.end());
        do {
            Checker checker = checkerFor(false);
            checker.beginPass({}, passOf(1, 1));
            feed(checker, {flags}, 1);
            checker.endPass();
            checker.beginPass(PassIndex(1), passOf(3, 1));
            feed(checker, groups, 1);
            EXPECT_TRUE(checker.endPass().groupsCommunicate);
            EXPECT_EQ(checker.findings().size(), fenced ? 0U : 1U);
        } while (std::next_permutation(groups.begin(), groups.end()));
    }
}

TEST(Checker, OrdersAtomicsThatComeFullCircleFromTheValueStoredFirst) {
    const Words writer{Store, 8, 7, globalFence, Atomic, 0, 3, 4};
    const Words reader{Atomic, 0, 4, 3, globalFence, Load, 8};
    for (const std::uint32_t first : {3U, 4U}) {
        std::vector<Words> items{{Store, 0, first}, {}, {}};
        for (Words& log : items) {
            log.push_back(flagged(Barrier, logformat::globalFence));
        }
        std::ranges::copy(writer, std::back_inserter(items[1]));
        std::ranges::copy(reader, std::back_inserter(items[2]));
        EXPECT_EQ(findingsIn(items, 3, true), first == 3 ? 0U : 1U) << first;
    }
}

TEST(Checker, ForgetsAPassThatIsBegunAgain) {
    Checker checker = checkerFor(false);
    checker.beginPass({}, passOf(2, 1));
    feed(checker, {{Store, 0, 1}, {Store, 0, 2}}, 1);
    checker.beginPass({}, passOf(2, 1));
    feed(checker, {{Store, 4, 1}, {Store, 36, 2}}, 1);
    const PassCheck outcome = checker.endPass();
    EXPECT_TRUE(checker.findings().empty());
    EXPECT_FALSE(outcome.groupsCommunicate);
    EXPECT_THAT(outcome.writtenBits.at(0).value().as<std::uint8_t>()[0], 0b10);
    EXPECT_THAT(outcome.writtenBits.at(0).value().as<std::uint8_t>()[1], 0b10);
}

TEST(Checker, ClaimsNothingAboutWhatUncheckedGroupsWrote) {
    Checker checker = checkerFor(false);
    checker.beginPass({}, passOf(2, 1));
    feed(checker, {{Store, 0, 1}}, 1);
    const PassCheck outcome = checker.endPass();
    EXPECT_EQ(outcome.checkedGroups, 1U);
    EXPECT_FALSE(outcome.writtenBits.at(0));
}

struct PlannedAccess {
    std::size_t item = 0;
    std::size_t fencesPassed = 0;
    std::uint32_t offset = 0;
    TestSite site = Load;
};

/// The definition of a race, pair by pair.
bool hasRace(const std::vector<PlannedAccess>& accesses, std::size_t groupSize) {
    return std::any_of(accesses.begin(), accesses.end(), [&](const PlannedAccess& one) {
        return std::any_of(accesses.begin(), accesses.end(), [&](const PlannedAccess& other) {
            const bool ordered = one.item / groupSize == other.item / groupSize &&
                                 (one.item == other.item || one.fencesPassed != other.fencesPassed);
            return !ordered && one.offset == other.offset && (one.site != other.site || one.site == Store);
        });
    });
}

TEST(Checker, AgreesWithComparingEveryPairOfAccesses) {
    std::mt19937 random(11);
    std::size_t races = 0;
    constexpr std::size_t trials = 20'000;
    for (std::size_t trial = 0; trial < trials; ++trial) {
        const std::uint32_t groupSize = 1U << (random() % 3);
        std::vector<Words> items(groupSize * (1 + random() % 2));
        std::vector<PlannedAccess> accesses;
        std::size_t fencesPassed = 0;
        for (std::uint32_t turn = 1; turn < 14; ++turn) {
            if (random() % 4 == 0) {
                const auto flags = static_cast<std::uint32_t>(random() % 4);
                fencesPassed += flags / logformat::globalFence;
                for (Words& log : items) {
                    log.push_back(flagged(Barrier, flags));
                }
                continue;
            }
            const PlannedAccess access{
                random() % items.size(), fencesPassed, static_cast<std::uint32_t>(random() % 2 * 4),
                random() % 5 != 0 ? (trial % 2 == 0 ? Load : Atomic) : static_cast<TestSite>(random() % 3)};
            const Words event{access.site, access.offset, turn, turn};
            items[access.item].insert(items[access.item].end(), event.begin(), event.begin() + 2 + access.site);
            accesses.push_back(access);
        }
        const bool race = hasRace(accesses, groupSize);
        ASSERT_EQ(findingsIn(items, groupSize, true) != 0, race) << "trial " << trial;
        races += race ? 1 : 0;
    }
    EXPECT_GT(races, trials / 4);
    EXPECT_LT(races, trials * 3 / 4);
}

TEST(Log, OfAtomicsThatPollAValueFromElsewhereLinksInNoCircle) {
    const GroupLog log{.words = {Atomic, 0, 5, 5, logformat::endSite, Atomic, 0, 5, 5, logformat::endSite}};
    const Table<BufferIndex, Array> buffers{Array::filled({}, cellCount)};
    const Trace trace = decodeTrace(*testProgram(), passOf(2, 2), {&log, 1}, buffers, buffers);
    EXPECT_THAT(trace.valueSourcesOf(trace.events.at(0)).size(), 0U);
    EXPECT_THAT(trace.valueSourcesOf(trace.events.at(1)).size(), 1U);
}

TEST(Log, ThatIsDamagedIsRefused) {
    for (const Words& log : {Words{Store, 4 * cellCount, 1}, Words{Store | (1U << 16U), 0, 1}, Words{Fence + 1},
                             Words{Atomic, 0}, Words{logformat::linkSite, logformat::statusWords}}) {
        EXPECT_THROW(findingsIn({log}, 1, true), DeviceError);
        GroupLog traced{.words = log};
        traced.words.push_back(logformat::endSite);
        if (log.front() == logformat::linkSite) {
            traced.words[1] = 0;
        }
        const Table<BufferIndex, Array> buffers{Array::filled({}, cellCount)};
        EXPECT_THROW(decodeTrace(*testProgram(), passOf(1, 1), {&traced, 1}, buffers, buffers), DeviceError);
    }
}

} // namespace
} // namespace lanescope
