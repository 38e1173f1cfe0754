#include "tests/device/exercise/some_cases.h"

#include <gtest/gtest.h>
#include <toml++/toml.h>

#include <algorithm>

namespace lanescope {
namespace {

/// An entry of right-answers.toml or wrong-answers.toml.
struct ListedAnswer {
    std::string exercise;
    toml::table entry;

    [[nodiscard]] Experiment open() const { return openExperiment("exercise/" + exercise); }

    [[nodiscard]] std::string text() const {
        std::string text = solutionOf(open()).value();
        if (const auto body = entry["body"].value<std::string>()) {
            return text.substr(0, text.find('{') + 1) + *body + "}";
        }
        const toml::array& pieces = *entry["replace"].as_array();
        for (std::size_t index = 0; index < pieces.size(); index += 2) {
            const auto& piece = pieces.at(index).ref<std::string>();
            text.replace(text.find(piece), piece.size(), pieces.at(index + 1).ref<std::string>());
        }
        return text;
    }

    friend std::ostream& operator<<(std::ostream& stream, const ListedAnswer& answer) {
        return stream << answer.exercise;
    }
};

std::vector<ListedAnswer> answersListedIn(const std::string& file) {
    std::vector<ListedAnswer> answers;
    for (const auto& [exercise, entries] : toml::parse_file(LANESCOPE_ANSWERS_DIR "/" + file)) {
        for (const toml::node& entry : *entries.as_array()) {
            answers.push_back({std::string(exercise.str()), *entry.as_table()});
        }
    }
    return answers;
}

std::string nameOfAnswer(const testing::TestParamInfo<ListedAnswer>& each) {
    std::string name = each.param.exercise + "_" + each.param.entry["name"].ref<std::string>();
    std::ranges::replace(name, '-', '_');
    return name;
}

class WrongAnswer : public testing::TestWithParam<ListedAnswer> {};

TEST_P(WrongAnswer, Fails) {
    const auto fails = GetParam().entry["fails"];
    const std::size_t size = fails["size"].value<std::size_t>().value();
    const Judgement judgement = judgeBetween(size, size, GetParam().open(), GetParam().text());
    EXPECT_EQ(nameOf(judgement.outcome), fails["as"].ref<std::string>()) << judgement.message;
    if (judgement.failedCase) {
        EXPECT_EQ(judgement.failedCase->size, size) << judgement.message;
    }
}

class RightAnswer : public testing::TestWithParam<ListedAnswer> {};

TEST_P(RightAnswer, Passes) {
    const std::size_t longest = GetParam().entry["longest"].value_or(100U);
    const Judgement judgement = judgeBetween(0, longest, GetParam().open(), GetParam().text());
    EXPECT_TRUE(judgement.passed()) << judgement.failedCase.value_or(ExerciseCase()).description << ": "
                                    << judgement.message;
}

INSTANTIATE_TEST_SUITE_P(Listed, WrongAnswer, testing::ValuesIn(answersListedIn("wrong-answers.toml")), nameOfAnswer);
INSTANTIATE_TEST_SUITE_P(Listed, RightAnswer, testing::ValuesIn(answersListedIn("right-answers.toml")), nameOfAnswer);

} // namespace
} // namespace lanescope
