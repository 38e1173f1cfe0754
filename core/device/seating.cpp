#include "core/device/seating.h"

#include "core/program/local_alignment.h"
#include "core/recording/binding.h"

#include <algorithm>

namespace lanescope {
namespace {

/// Every device launches the instrumented kernels in groups this large, if it has such groups at all.
constexpr std::size_t mostItemsAsOne = 256;

std::size_t alignedLocalBytes(const Workload& workload, const Pass& pass) {
    const ProgramMap& program = workload.program.map;
    const Bindings bindings = bindObjects(program, pass, workload.plan.buffers);
    std::size_t bytes = 0;
    for (ObjectId object; object < bindings.endKey(); ++object) {
        if (program.objects[object].space == Space::Local) {
            bytes += (bindings[object].bytes + localAlignment - 1) / localAlignment * localAlignment;
        }
    }
    return bytes;
}

} // namespace

Seating seatingOf(const Workload& workload, const Pass& pass, const DeviceInfo& device) {
    const std::size_t groupSize = pass.range.groupSize();
    const Seating apart{.exchangeBytes = logformat::exchangeBytes(groupSize, workload.program.exchangesValues)};
    if (workload.plan.source.schedule != Schedule::Lockstep) {
        return apart;
    }
    const auto items = std::min<std::size_t>({mostItemsAsOne, device.maxGroupSize, device.maxItemSizes[0]});
    const std::size_t own = alignedLocalBytes(workload, pass);
    for (std::size_t groups = std::min(items / groupSize, pass.range.groupCount()); groups > 1; --groups) {
        const std::size_t exchange = logformat::exchangeBytes(groups * groupSize, true) + localAlignment + groups * own;
        // The kernel's own local memory is still there, though nothing uses it.
        if (exchange + own + localAlignment <= device.localMemoryBytes) {
            return {groups, own, exchange};
        }
    }
    return apart;
}

} // namespace lanescope
