#include "core/engine/cause/other_kernel.h"

#include "core/data/number_text.h"
#include "core/device/launch_limits.h"
#include "core/engine/coverage.h"
#include "core/experiment/file/source_file.h"
#include "core/recording/shape/shapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace lanescope {
namespace {

ProgramSource sourceHolding(const Expectation& other, const ProgramSource& own) {
    ProgramSource source = own;
    std::error_code absent;
    const auto isThatFile = [&](const SourceFile& file) {
        return std::filesystem::equivalent(file.path, other.file, absent);
    };
    if (!other.file.empty() && std::ranges::none_of(own.files, isThatFile)) {
        source.files = {spec::unwrapped(spec::readSource(other.file))};
    }
    source.kernels.clear();
    return source;
}

KernelSignature chooseOtherKernel(const std::vector<KernelSignature>& kernels, const std::string& name,
                                  const std::vector<std::string>& launched) {
    std::vector<std::string> names;
    for (const KernelSignature& kernel : kernels) {
        if (name.empty() ? std::ranges::count(launched, kernel.name) == 0 : kernel.name == name) {
            return kernel;
        }
        names.push_back(kernel.name);
    }
    throw InputError(name.empty() ? "There is no other kernel in that file to be the reference."
                                  : fmt::format("There is no kernel {} to be the reference. There are: {}.",
                                                quoteText(name), fmt::join(names, ", ")));
}

/// The run's own argument for a parameter: that of the same name, or else the one in the same place among its kind.
PassArgument argumentFor(const KernelSignature& kernel, std::size_t position, const Recording& recording) {
    const KernelParameter& wanted = kernel.parameters[position];
    const auto isAlike = [&](const KernelParameter& each) { return each.kind == wanted.kind; };
    const auto rankOf = [&](const KernelSignature& signature, std::size_t place) {
        return std::ranges::count_if(std::span(signature.parameters).first(place), isAlike);
    };
    for (const bool byName : {true, false}) {
        for (const Pass& pass : recording.plan.passes) {
            const auto& own = *std::ranges::find(recording.program->kernels, pass.kernel, &KernelSignature::name);
            for (std::size_t place = 0; place < own.parameters.size(); ++place) {
                const KernelParameter& given = own.parameters[place];
                const bool fits = isAlike(given) && given.type.scalar == wanted.type.scalar;
                const bool isSameSize = given.type.bytes == wanted.type.bytes;
                const bool isWhole = !isFloating(given.type.scalar) && !isFloating(wanted.type.scalar);
                if ((fits || (isAlike(given) && isSameSize && isWhole)) &&
                    (isSameSize || wanted.kind != KernelParameter::Kind::Value) &&
                    (byName ? given.name == wanted.name : rankOf(own, place) == rankOf(kernel, position))) {
                    return pass.arguments[place];
                }
            }
        }
    }
    throw InputError(fmt::format("{} cannot be the reference: no argument of the run has the name, or the place and "
                                 "type, of its `{}`.",
                                 kernel.name, wanted.name));
}

NdRange rangeCovering(std::uint32_t dimensions, const Extent& items) {
    constexpr std::size_t usualSide = 8;
    NdRange range{.dimensions = dimensions};
    for (std::size_t axis = 0; axis < items.size(); ++axis) {
        range.global[axis] = std::max<std::size_t>(items[axis], 1);
        range.local[axis] = std::gcd(range.global[axis], axis < 2 ? usualSide : 1);
    }
    return range;
}

/// The run's own, a work-item for each cell either way round, and one for all.
std::vector<NdRange> rangesToTry(const KernelSignature& kernel, const Recording& recording) {
    const ArrayShape shape = shapeOfResult(recording);
    const std::uint32_t dimensions = kernel.dimensions;
    std::vector<NdRange> ranges;
    if (const NdRange& own = recording.plan.passes.front().range; own.dimensions >= dimensions) {
        ranges.push_back(own);
    }
    if (dimensions > 1) {
        ranges.push_back(rangeCovering(dimensions, {shape.columns(), shape.rows(), shape.slices()}));
        ranges.push_back(rangeCovering(dimensions, {shape.rows(), shape.columns(), shape.slices()}));
    } else {
        ranges.push_back(rangeCovering(1, {shape.cellCount(), 1, 1}));
        ranges.push_back(rangeCovering(1, {longestBuffer(recording.plan), 1, 1}));
    }
    ranges.emplace_back();
    return ranges;
}

std::size_t countWritten(const Recording& run) {
    const ResultPlace& place = run.plan.result.value();
    std::size_t count = 0;
    for (std::size_t position = 0; position < run.result.size(); ++position) {
        count += run.footprints.empty() || run.footprints[place.buffer].writerOf(place.first + position) ? 1 : 0;
    }
    return count;
}

} // namespace

Recording runOtherKernel(Runner& runner, const Recording& recording, const Expectation& other) {
    Plan plan{.title = recording.plan.title,
              .source = sourceHolding(other, recording.plan.source),
              .buffers = recording.plan.buffers,
              .result = recording.plan.result};
    const bool isOwnProgram = plan.source.files == recording.plan.source.files;
    const KernelSignature kernel =
        chooseOtherKernel(isOwnProgram ? recording.program->kernels : runner.programFor(plan.source)->map.kernels,
                          other.part, isOwnProgram ? recording.plan.source.kernels : std::vector<std::string>());
    plan.source.kernels = {kernel.name};
    Pass& pass = plan.passes.emplace_back(Pass{.kernel = kernel.name, .label = "reference"});
    for (std::size_t position = 0; position < kernel.parameters.size(); ++position) {
        pass.arguments.push_back(argumentFor(kernel, position, recording));
    }
    Coverage coverage = guardingCoverage(plan);
    coverage.keepsFootprints = true;
    std::optional<Recording> best;
    std::string fault;
    for (const NdRange& range : rangesToTry(kernel, recording)) {
        pass.range = range;
        Recording run = runner.record(plan, coverage);
        if (!run.findings.empty()) {
            fault = fault.empty() ? run.findings.front().message : fault;
        } else if (countWritten(run) == run.result.size()) {
            return run;
        } else if (countWritten(run) > (best ? countWritten(*best) : 0)) {
            best = std::move(run);
        }
    }
    // A stencil rightly leaves its border alone, but one work-item of a faulty kernel writes next to nothing.
    if (best && (fault.empty() || 2 * countWritten(*best) > best->result.size())) {
        return *best;
    }
    throw InputError(fault.empty() ? fmt::format("{} cannot be the reference: it never writes {}.", kernel.name,
                                                 plan.buffers[plan.result.value().buffer].name)
                                   : "The reference kernel is itself at fault. " + fault);
}

} // namespace lanescope
