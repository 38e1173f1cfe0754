#include "core/exercise/judge.h"
#include "core/experiment/cuda/lesson_in_cuda.h"
#include "core/experiment/cuda/lesson_text.h"
#include "core/experiment/exercise.h"
#include "tests/support/running.h"

#include <gtest/gtest.h>

namespace lanescope {
namespace {

std::vector<FindingKind> kindsFoundIn(const Recording& recording) {
    std::vector<FindingKind> kinds;
    std::ranges::transform(recording.findings, std::back_inserter(kinds), &Finding::kind);
    return kinds;
}

TEST(LessonsInCuda, ReadAsATextbookPrintsThem) {
    EXPECT_EQ(spec::cudaTextOf(R"(// One for each work-item.
uint next(uint i) { return i + get_local_size(0); }
kernel void count(global const uint* input,
                  local uint* bins, uint n) {
  local uint first;
  uint i = get_global_id(0), j = 2 * get_global_id(1);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&bins[next(i)]);
}
)"),
              R"(// One for each thread.
__device__ unsigned next(unsigned i) { return i + blockDim.x; }
__global__ void count(const unsigned* input, unsigned n) {
  extern __shared__ unsigned bins[];
  __shared__ unsigned first;
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, j = 2 * (blockIdx.y * blockDim.y + threadIdx.y);
  __syncthreads();
  atomicAdd(&bins[next(i)], 1);
}
)");
    EXPECT_EQ(spec::cudaProseOf("Every group adds {groups} {groups:group|groups}: see [x](pitfall/across-groups)"),
              "Every block adds {groups} {groups:block|blocks}: see [x](pitfall/across-groups)");
    EXPECT_EQ(inCuda(openExperiment("reduce/subgroup")).value().title, "Warp shuffles");
    EXPECT_FALSE(inCuda(openExperiment("image/sampler")));
    EXPECT_FALSE(inCuda(openExperiment("pitfall/wrong-fence")));
}

TEST(LessonsInCuda, DoWhatTheyDoInOpenClC) {
    for (const Experiment& lesson :
         isThorough() ? catalogue() : std::vector{openExperiment("reduce/atomic"), openExperiment("scan/subgroup")}) {
        SCOPED_TRACE(lesson.id);
        RunRequest request = requestFor(lesson.id);
        const auto original = sharedEngine().run(request);
        request.experiment = inCuda(lesson).value_or(lesson);
        const auto derived = sharedEngine().run(request);
        EXPECT_EQ(derived->program->language == Language::Cuda, inCuda(lesson).has_value());
        EXPECT_EQ(kindsFoundIn(*derived), kindsFoundIn(*original));
        EXPECT_EQ(derived->verdict.has_value() && derived->verdict->verified,
                  original->verdict.has_value() && original->verdict->verified);
        // A caption that no longer finds its statement would add one.
        EXPECT_LE(derived->notes.size(), original->notes.size()) << notesOf(*derived);
    }
}

TEST(LessonsInCuda, AnExerciseTakesEitherLanguage) {
    const Experiment exercise = openExperiment("exercise/guarded-map");
    const Experiment derived = inCuda(exercise).value();
    const std::vector<ExerciseCase> cases{casesOf(exercise, testDevice()).front()};
    const auto judged = [&](const Experiment& asked, const Experiment& answered) {
        return judgeCases(sharedEngine(), asked, cases, solutionOf(answered).value(), testDevice(), {}).message;
    };
    EXPECT_NE(solutionOf(derived).value().find("__global__"), std::string::npos);
    EXPECT_EQ(judged(exercise, derived), "");
    EXPECT_EQ(judged(derived, exercise), "");
}

} // namespace
} // namespace lanescope
