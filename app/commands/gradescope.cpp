#include "app/commands/gradescope.h"

#include "app/commands/json.h"

#include <fmt/core.h>

namespace lanescope {
namespace {

std::string summaryOf(const Judgement& judgement) {
    if (judgement.passed()) {
        return "Every case passed.";
    }
    if (!judgement.failedCase) {
        return judgement.message;
    }
    return fmt::format("{} of {} cases passed. The smallest that failed has {}.\n{}", judgement.casesPassed,
                       judgement.cases, judgement.failedCase->description, judgement.message);
}

} // namespace

std::string gradescopeResults(const Grade& grade, const std::vector<ExerciseCase>& cases) {
    const std::vector<Judgement::Mark>& marks = grade.judgement.marks;
    auto tests = Json::array();
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const bool wasTried = index < marks.size();
        tests.push_back(
            {{"name", fmt::format("Case {}: {}", index + 1, cases[index].description)},
             {"score", grade.score.cases[index].earned},
             {"max_score", grade.score.cases[index].most},
             {"status", wasTried && marks[index].outcome == Judgement::Outcome::Passed ? "passed" : "failed"},
             {"output", wasTried ? marks[index].message : "Not tried, because of the failure above."},
             {"visibility", "visible"}});
    }
    // Messages quote the student's source, which must not be taken for markup.
    const Json results{{"score", grade.score.total.earned}, {"output", summaryOf(grade.judgement)},
                       {"output_format", "text"},           {"test_output_format", "text"},
                       {"test_name_format", "text"},        {"tests", tests}};
    return results.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace lanescope
