#include "core/experiment/definition.h"

namespace lanescope::spec {
namespace {

void collectLaunches(const std::vector<Step>& steps, std::vector<const Step*>& launches) {
    for (const auto& step : steps) {
        if (!step.kernel.empty()) {
            launches.push_back(&step);
        }
        collectLaunches(step.steps, launches);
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
        {"kernel", {"result", "tolerance", "ordered"}},
    };
    return kinds;
}

void refuse(const Place& place, const std::string& message) {
    throw InputError(place.text.empty() ? message : place.text + ": " + message);
}

std::vector<const Step*> launchesOf(const Definition& definition) {
    std::vector<const Step*> launches;
    collectLaunches(definition.steps, launches);
    for (const auto& routine : definition.routines) {
        collectLaunches(routine.steps, launches);
    }
    return launches;
}

} // namespace lanescope::spec
