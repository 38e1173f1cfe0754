#include "tests/device/lessons/trial_runs.h"

namespace lanescope::oracle {

RunRequest requestOf(Experiment lesson, const std::map<std::string, std::string>& parameters, const Scalars& input) {
    TypedInput typed;
    for (const auto value : input) {
        typed.text += value.toString() + "\n";
    }
    return {.experiment = std::move(lesson),
            .settings = {parameters, typed},
            .device = testDevice(),
            .thoroughness = Thoroughness::Everything,
            .forPicture = false};
}

std::optional<Experiment> withNoMessageArriving(Experiment lesson) {
    if (lesson.id == "scan/look-back") {
        lesson.sources.front().text += "#undef atomic_write\n#define atomic_write(cell, value)\n";
        return lesson;
    }
    for (SourceFile& file : lesson.sources) {
        if (file.name.ends_with("messages.cl")) {
            file.text += "#define publish(cells, k, value)\n";
            return lesson;
        }
    }
    return std::nullopt;
}

Plan planOf(const RunRequest& request) {
    const auto signaturesOf = [&](const ProgramSource& source) {
        return sharedEngine().inspect(source, request.device);
    };
    return makePlan(request.experiment, request.settings, signaturesOf, request.device,
                    sharedEngine().planRunner(request.device));
}

Array resultIn(const Table<BufferIndex, Array>& buffers, const Plan& plan) {
    const ResultPlace& place = plan.result.value();
    const Array& values = buffers[place.buffer];
    const std::size_t length = place.lengthFrom ? buffers[*place.lengthFrom][0].bits : place.length;
    if (place.first + length > values.size()) {
        throw InputError("The count is more than the buffer holds.");
    }
    return values.slice(place.first, length);
}

} // namespace lanescope::oracle
