#include "core/experiment/plan/launch.h"

#include "core/data/number_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

/// Ids in a trace have 32 bits.
constexpr double mostItems = 0x1p32 - 1;

std::size_t groupExtent(const Step& step, const KernelSignature& kernel, std::size_t dimension, const Values& values) {
    if (!step.groupSize.empty()) {
        return dimension < step.groupSize.size() ? countOf(step.groupSize[dimension], values) : 1;
    }
    if (kernel.requiredGroupSize[0] != 0) {
        return kernel.requiredGroupSize.at(dimension);
    }
    if (!values.contains("group_size")) {
        refuse(step.place, "This pass needs a group_size.");
    }
    return dimension == 0 ? countOf({"group_size", step.place}, values) : 1;
}

std::size_t groupCount(const Step& step, std::size_t dimension, std::size_t extent, const Values& values) {
    if (!step.groups.empty()) {
        return dimension < step.groups.size() ? countOf(step.groups[dimension], values) : 1;
    }
    if (step.items.empty() && !values.contains("n")) {
        refuse(step.place, "This pass needs items or groups, since the experiment has no input to count.");
    }
    const auto items = step.items.empty() ? std::vector{Text("n", step.place)} : step.items;
    return dimension < items.size() ? (countOf(items[dimension], values) + extent - 1) / extent : 1;
}

} // namespace

BufferIndex Names::buffer(const Text& name) const {
    const auto found = buffers.find(name.text);
    if (found == buffers.end()) {
        refuse(name.place, fmt::format("No buffer is named {}.", quoteText(name.text)));
    }
    return found->second;
}

const KernelSignature& kernelNamed(const Text& name, const std::vector<KernelSignature>& kernels) {
    const auto found = std::ranges::find(kernels, name.text, &KernelSignature::name);
    if (found != kernels.end()) {
        return *found;
    }
    if (kernels.empty()) {
        refuse(name.place, "The source has no kernel.");
    }
    std::vector<std::string> known;
    std::ranges::transform(kernels, std::back_inserter(known), &KernelSignature::name);
    refuse(name.place,
           fmt::format("The source has no kernel {}. It has: {}.", quoteText(name.text), fmt::join(known, ", ")));
}

NdRange rangeOf(const Step& step, const KernelSignature& kernel, const Values& values) {
    NdRange range;
    const auto dimensions =
        std::max({step.items.size(), step.groups.size(), step.groupSize.size(), step.offset.size()});
    range.dimensions = static_cast<std::uint32_t>(std::clamp<std::size_t>(dimensions, 1, range.global.size()));
    double items = 1;
    for (std::size_t dimension = 0; dimension < range.dimensions; ++dimension) {
        const auto extent = groupExtent(step, kernel, dimension, values);
        if (extent == 0) {
            refuse(step.place, "The group size must be at least 1.");
        }
        // OpenCL has no empty launch, and a reduction of nothing still writes its result.
        const auto groups = std::max<std::size_t>(groupCount(step, dimension, extent, values), 1);
        items *= static_cast<double>(groups) * static_cast<double>(extent);
        range.local.at(dimension) = extent;
        range.global.at(dimension) = groups * extent;
        range.offset.at(dimension) = dimension < step.offset.size() ? countOf(step.offset[dimension], values) : 0;
    }
    if (items > mostItems) {
        refuse(step.place, fmt::format("A launch has at most {} work-items, and this one would have {}.",
                                       numberText(mostItems), numberText(items)));
    }
    return range;
}

std::optional<BufferIndex> lastWritable(const Pass& pass, const KernelSignature& kernel) {
    std::optional<BufferIndex> last;
    for (std::size_t position = 0; position < pass.arguments.size(); ++position) {
        if (const auto buffer = bufferOf(pass.arguments[position]);
            buffer && !kernel.parameters.at(position).readOnly &&
            (!last || kernel.parameters[position].declaredBytes == 0)) {
            last = buffer;
        }
    }
    return last;
}

} // namespace lanescope::spec
