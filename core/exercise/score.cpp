#include "core/exercise/score.h"

#include <cmath>

namespace lanescope {
namespace {

Points rounded(Points points) {
    constexpr double steps = 10000;
    return {std::round(points.earned * steps) / steps, std::round(points.most * steps) / steps};
}

} // namespace

Score scoreOf(const Judgement& judgement, const std::vector<ExerciseCase>& cases, double points) {
    double weights = 0;
    for (const ExerciseCase& each : cases) {
        weights += each.weight;
    }
    Score score;
    double earned = 0;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const double most = points * cases[index].weight / weights;
        const double credit = index < judgement.marks.size() ? judgement.marks[index].credit : 0;
        score.cases.push_back(rounded({most * credit, most}));
        earned += most * credit;
    }
    score.total = rounded({earned, points});
    return score;
}

} // namespace lanescope
