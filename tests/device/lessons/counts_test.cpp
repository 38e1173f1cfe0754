#include "core/analysis/operation_count.h"
#include "tests/support/running.h"

#include <gtest/gtest.h>

namespace lanescope {
namespace {

struct TextbookCount {
    std::string lesson;
    std::size_t groupSize = 0;
    std::size_t operations = 0;
    std::size_t steps = 0;
};

TEST(LessonCounts, OperationsAndStepsFor1024ValuesAreTheTextbooks) {
    const std::vector<TextbookCount> table{
        {"reduce/one-group", 512, 1023, 10},    {"reduce/sequential", 1024, 1023, 10},
        {"scan/hillis-steele", 1024, 9217, 10}, {"scan/sklansky", 512, 5120, 10},
        {"scan/brent-kung", 512, 2036, 19},     {"scan/blelloch", 512, 2046, 20},
        {"scan/blelloch-padded", 512, 2046, 20}};
    for (const auto& row : table) {
        const auto recording =
            runTarget(row.lesson, {{{"group_size", std::to_string(row.groupSize)}}, GeneratedInput{.size = 1024}});
        ASSERT_EQ(recording->passes.size(), 1U) << row.lesson;
        const auto count = countOperations(*recording);
        EXPECT_EQ(count.operations, row.operations) << row.lesson;
        EXPECT_EQ(count.steps, row.steps) << row.lesson;
    }
}

} // namespace
} // namespace lanescope
