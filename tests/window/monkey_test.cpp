#include "tests/window/monkey.h"

#include "tests/support/devices.h"

#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <thread>

namespace lanescope {
namespace {

/// A sanitizer holds on to freed memory, and looks for leaks itself.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool memoryIsMeasurable = false;
#else
constexpr bool memoryIsMeasurable = true;
#endif

unsigned numberFromEnvironment(const char* name, unsigned usual) {
    const char* text = std::getenv(name);
    return text != nullptr ? static_cast<unsigned>(std::stoul(text)) : usual;
}

struct Resources {
    long residentMebibytes = 0;
    long threads = 0;
    long descriptors = 0;
    long objects = 0;
};

Resources footprintOf(const QObject& window) {
    const auto entriesOf = [](const char* folder) {
        return std::distance(std::filesystem::directory_iterator(folder), {});
    };
    ::malloc_trim(0);
    long pages = 0;
    long residentPages = 0;
    std::ifstream("/proc/self/statm") >> pages >> residentPages;
    return {residentPages * ::sysconf(_SC_PAGESIZE) >> 20, entriesOf("/proc/self/task"), entriesOf("/proc/self/fd"),
            window.findChildren<QObject*>().size()};
}

/// The margins are for what comes with its first use and then stays: glyphs, pooled threads, the engines of the
/// charts and of the exercises, and the capture dialog.
void expectNoGrowth(const Resources& early, const Resources& late) {
    if (memoryIsMeasurable) {
        EXPECT_LE(late.residentMebibytes, early.residentMebibytes + 48);
    }
    EXPECT_LE(late.threads, early.threads + 4 + 2 * std::thread::hardware_concurrency());
    EXPECT_LE(late.descriptors, early.descriptors + 16);
    EXPECT_LE(late.objects, early.objects + 300);
}

TEST_F(Monkey, LeavesNoCrashHangStalePictureOrphanOrGrowth) {
    const unsigned seed = numberFromEnvironment("LANESCOPE_MONKEY_SEED", 1);
    const unsigned actions = numberFromEnvironment("LANESCOPE_MONKEY_ACTIONS", isThorough() ? 10'000 : 160);
    const unsigned round = std::clamp(actions / 2, 1U, 1000U);
    const unsigned betweenPlaces = std::clamp(actions / 4, 1U, 200U);
    begin(seed);

    std::optional<Resources> first;
    for (unsigned count = 1; count <= actions && !HasFailure(); ++count) {
        SCOPED_TRACE(fmt::format("seed {}, action {}", seed, count));

        // In the second half the window stays open, since closing it would hide what it hoards.
        act(2 * count <= actions);
        if (count % betweenPlaces == betweenPlaces / 2) {
            goFurther();
        }
        if (count == round / 2) {
            reopen();
        }
        if (count % round != 0) {
            continue;
        }
        returnToFirstLesson();
        const Resources now = footprintOf(window());
        fmt::print("{} actions: {} MiB, {} threads, {} descriptors, {} objects; killed {} workers and {} "
                   "instrumenters, closed {} windows, checked {} pictures\n",
                   count, now.residentMebibytes, now.threads, now.descriptors, now.objects, tally().workersKilled,
                   tally().instrumentersKilled, tally().closings, tally().picturesChecked);
        std::fflush(stdout);
        first = first.value_or(now);
        expectNoGrowth(*first, now);
    }
    const auto leastSeen = [this] {
        return std::min({tally().grids, tally().inLectures, tally().inCuda, tally().fromAfar});
    };
    // A visit may have come just when a helper was dead or the link cut.
    for (int visit = 0; visit < 4 && leastSeen() == 0; ++visit) {
        returnToFirstLesson();
        goFurther();
    }
    fmt::print("Pictures: {} of grids, {} in lectures, {} in CUDA, {} from another computer\n", tally().grids,
               tally().inLectures, tally().inCuda, tally().fromAfar);
    EXPECT_GT(leastSeen(), 0U);
    session().runs.rerun();
    closeWindow();
}

} // namespace
} // namespace lanescope
