#include "core/recording/source_place.h"

#include <algorithm>

namespace lanescope {

std::optional<SourcePlace> sourcePlaceOf(const Recording& recording, Position position,
                                         std::optional<std::size_t> finding) {
    const ProgramMap& program = *recording.program;
    SourcePlace place;
    if (position.step) {
        const Step& step = recording.passes[position.pass].trace->steps[*position.step];
        const Statement& statement = program.statements[step.statement];
        const SourceLocation& start = statement.location;
        place = {start.file, start.line, std::max(start.line, statement.lastLine), true};
    } else {
        const auto kernel =
            std::ranges::find(program.kernels, recording.plan.passes[position.pass].kernel, &KernelSignature::name);
        if (kernel == program.kernels.end()) {
            return std::nullopt;
        }
        place = {kernel->location.file, kernel->location.line, kernel->location.line};
    }
    if (finding) {
        for (const SourceLocation& location : recording.findings[*finding].locations) {
            if (location.file == place.file) {
                place.faultyLines.push_back(location.line);
            }
        }
    }
    return place;
}

} // namespace lanescope
