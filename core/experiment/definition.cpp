#include "core/experiment/definition.h"

namespace lanescope::spec {
namespace {

void collectSteps(const std::vector<Step>& steps, std::vector<const Step*>& all) {
    for (const auto& step : steps) {
        all.push_back(&step);
        collectSteps(step.steps, all);
    }
}

} // namespace

const std::map<std::string, std::vector<std::string>>& referenceKinds() {
    static const std::map<std::string, std::vector<std::string>> kinds{
        {"reduce", {"of", "op", "depth", "segment", "times", "absolute", "first", "stride", "run"}},
        {"scan", {"of", "op", "depth", "segment", "heads", "mode"}},
        {"argmax", {"of"}},
        {"compact", {"of", "ordered"}},
        {"partition", {"of"}},
        {"sort", {"of"}},
        {"histogram", {"of", "bins"}},
        {"map", {"of", "function", "with", "a", "b"}},
        {"file", {"file", "column", "tolerance", "ordered"}},
        {"kernel", {"result", "tolerance", "ordered"}},
    };
    return kinds;
}

void refuse(const Place& place, const std::string& message) {
    throw InputError(place.text.empty() ? message : place.text + ": " + message);
}

std::vector<const Step*> stepsOf(const Definition& definition) {
    std::vector<const Step*> all;
    collectSteps(definition.steps, all);
    for (const auto& routine : definition.routines) {
        collectSteps(routine.steps, all);
    }
    return all;
}

std::vector<const Step*> launchesOf(const Definition& definition) {
    auto launches = stepsOf(definition);
    std::erase_if(launches, [](const Step* step) { return step->kernel.empty(); });
    return launches;
}

} // namespace lanescope::spec
