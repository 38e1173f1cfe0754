#include "core/analysis/lineage.h"
#include "core/experiment/authoring.h"
#include "core/experiment/definition.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

class HostWrites : public testing::Test, protected ScratchFolder {
protected:
    /// `before` and `after` are steps around one launch that doubles `data`.
    std::string experimentWith(const std::string& before, const std::string& after = "") {
        writeFile(path() / "k.cl", "kernel void twice(global int* data) { data[get_global_id(0)] *= 2; }");
        return write("e.toml", "format = 1\nsource = 'k.cl'\nbuffers = { data = 4, ramp = [1, 2, 3, 4], unset = 4 }\n"
                               "pass = [" +
                                   before + ", { kernel = 'twice', items = 4, group_size = 4 }, " + after + "]");
    }
};

TEST_F(HostWrites, HappenInOrderAndSurviveSaving) {
    const std::string file =
        experimentWith("{ write = 'data', fill = 9 }, { write = 'data', first = 1, values = [5] }, "
                       "{ write = 'data', first = 2, size = 1, from = 'ramp', from_first = 3 }",
                       "{ write = 'ramp', values = [7, 8], repeat = true }");
    const auto recording = runTarget(file);
    EXPECT_EQ(numbersOf(recording->passes.front().before.front().values), (Numbers{9, 5, 4, 9}));
    EXPECT_EQ(numbersOf(recording->result), (Numbers{18, 10, 8, 18}));
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "ramp")), (Numbers{7, 8, 7, 8}));
    EXPECT_EQ(findingsOf(*recording), "");
    const Experiment experiment = openExperiment(file);
    EXPECT_TRUE(saveExperiment(experiment, path() / "copy.toml").definition->steps == experiment.definition->steps);
}

TEST_F(HostWrites, LeaveTheRestOfABufferUnset) {
    for (const char* steps : {"{ write = 'data', values = [1, 2, 3] }",
                              "{ write = 'data', fill = 1 }, { write = 'data', first = 3, from = 'unset' }"}) {
        const auto recording = runTarget(experimentWith(steps));
        EXPECT_THAT(findingsOf(*recording), testing::HasSubstr("uninitialized-read")) << steps;
        EXPECT_TRUE(recording->passes.front().before.front().isWritten(2));
        EXPECT_FALSE(recording->passes.front().before.front().isWritten(3));
    }
}

TEST_F(HostWrites, LineageFollowsACopyAndEndsAtAWrite) {
    const auto recording = runTarget(experimentWith("{ write = 'data', from = 'ramp' }",
                                                    "{ write = 'unset', size = 2, from = 'data', from_first = 2 }, "
                                                    "{ write = 'data', fill = 0 }"));
    const auto named = [&](const char* name) {
        const auto& buffers = recording->plan.buffers;
        return BufferIndex(std::ranges::find(buffers, name, &Buffer::name) - buffers.begin());
    };
    const Lineage lineage(*recording);
    EXPECT_THAT(lineage.backward(BufferCell{named("unset"), 1, PassIndex(1)}).cells,
                testing::ElementsAre(BufferCell{named("ramp"), 3}));
    EXPECT_FALSE(lineage.writerOf({named("data"), 1, PassIndex(1)}));
}

TEST_F(HostWrites, MustStayWithinTheirBuffers) {
    for (const char* step :
         {"{ write = 'data', first = 3, values = [1, 2] }", "{ write = 'data', first = 5, fill = 0 }",
          "{ write = 'data', from = 'ramp', from_first = 1 }", "{ write = 'data' }",
          "{ write = 'data', first = 1, from = 'data' }", "{ write = 'absent', fill = 0 }"}) {
        EXPECT_THROW(runTarget(experimentWith(step)), InputError) << step;
    }
}

} // namespace
} // namespace lanescope
