#include "tests/unit/experiment/workbench.h"

namespace lanescope {
namespace {

class ShapedPlan : public Workbench {
protected:
    [[nodiscard]] std::string shapesOf(const Settings& settings) const {
        const Plan plan = planOf(open(R"(
            input = { shape = ["rows", "columns"] }
            [parameters]
            rows = { default = 2, fit = "input.dimensions > 1 ? input.rows : rows" }
            columns = { default = 4, fit = "input.dimensions > 1 ? input.columns : columns" }
            width = { default = 5, fit = "weights.dimensions > 1 ? weights.columns : width" }
            [buffers]
            weights = { shape = ["columns", "width"], pattern = "ones" }
            output = { shape = ["rows", "width"], channels = 3 }
            [[pass]]
            kernel = "k"
            group_size = 2)"),
                                 settings);
        std::string text;
        for (const Buffer& buffer : plan.buffers) {
            EXPECT_EQ(buffer.length, buffer.shape.size());
            text += buffer.shape.toString() + "; ";
        }
        return text;
    }
};

TEST_F(ShapedPlan, FollowsTheDataOfEachBuffer) {
    EXPECT_EQ(shapesOf({}), "2 × 4; 4 × 5; 2 × 5 × 3; ");
    const TypedInput twoByThree{"1 2 3\n4 5 6"};
    const TypedInput threeByTwo{"[[1, 2], [3, 4], [5, 6]]"};
    EXPECT_EQ(shapesOf({.input = twoByThree, .buffers = {{"weights", threeByTwo}}}), "2 × 3; 3 × 2; 2 × 2 × 3; ");
    EXPECT_EQ(shapesOf({.buffers = {{"input", threeByTwo}}}), "3 × 2; 2 × 5; 3 × 5 × 3; ");
    EXPECT_TRUE(mentions(refusal([&] {
                             std::ignore = shapesOf({.buffers = {{"weights", threeByTwo}}});
                         }),
                         "weights holds 4 × 2 numbers, and it was given 3 × 2"));
    EXPECT_TRUE(mentions(refusal([&] {
                             std::ignore = shapesOf({.buffers = {{"weight", threeByTwo}}});
                         }),
                         "There are: input, weights, output"));
}

TEST_F(ShapedPlan, AMatrixKeepsItsRowsThoughAFlatPassTakesItFirst) {
    m_kernels.push_back(m_kernels.front());
    m_kernels.back().name = "plane";
    m_kernels.back().dimensions = 2;
    const Experiment experiment = open(R"(
        input = [1]
        buffers.output = "n"
        pass = [{ kernel = "k", group_size = 1 }, { kernel = "plane", group_size = 1 }])");
    const Plan plan = planOf(experiment, {.input = TypedInput{"1 2 3\n4 5 6"}});
    EXPECT_EQ(plan.buffers.front().shape.toString(), "2 × 3");
}

TEST_F(ShapedPlan, RefusesAShapeThatOutgrowsItsBuffer) {
    const auto refusalOf = [this](const std::string& keys) {
        return refusal([&] {
            std::ignore =
                planOf(open("input = [1]\nbuffers.output = {" + keys + "}\npass = {kernel = 'k', group_size = 1}"));
        });
    };
    EXPECT_TRUE(mentions(refusalOf("size = 5, shape = [2, 3]"), "too little for the shape 2 × 3"));
    EXPECT_TRUE(mentions(refusalOf("shape = [4294967296, 4294967296]"), "a buffer holds at most"));
}

} // namespace
} // namespace lanescope
