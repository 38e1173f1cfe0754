#include "core/device/shadow_layout.h"

#include "core/device/launch_limits.h"
#include "core/program/local_alignment.h"
#include "core/program/shadow_format.h"
#include "core/recording/binding.h"

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::size_t mostShadowBytes = std::size_t{1} << 30;

/// Atomics of a narrow scope would pass for any others. The rest would only be sure to raise a suspicion.
bool needsLog(const Site& site) {
    return (site.kind == SiteKind::Atomic && site.memoryScope != MemoryScope::Device) ||
           (site.kind == SiteKind::Barrier && site.scope != Scope::WorkGroup) || site.kind == SiteKind::Collective ||
           site.kind == SiteKind::CopyStart;
}

bool canScreen(const Workload& workload, const Pass& pass, const DeviceInfo& device) {
    const ProgramMap& program = workload.program.map;
    const auto kernel = std::ranges::find(program.kernels, pass.kernel, &KernelSignature::name);
    const auto isInTheWay = [&](const Site& site) {
        const std::string& function = program.statements[site.statement].function;
        const auto owner = std::ranges::find(program.kernels, function, &KernelSignature::name);
        return needsLog(site) && (owner == program.kernels.end() || owner == kernel || owner->isHelper);
    };
    // The screen doubles private memory.
    return kernel != program.kernels.end() &&
           2 * kernel->declaredPrivateBytes <=
               std::min(maxPrivateBytesPerItem, maxPrivateBytesPerGroup / pass.range.groupSize()) &&
           workload.plan.source.schedule == Schedule::Device &&
           std::ranges::count(device.extensions, "cl_khr_int64_base_atomics") > 0 &&
           pass.range.groupSize() <= shadowformat::mostItems && pass.range.groupCount() <= shadowformat::mostGroups &&
           std::ranges::none_of(program.sites, isInTheWay);
}

std::uint32_t kindsAllowedIn(const Buffer& buffer) {
    using namespace shadowformat;
    return (buffer.readOnly ? Read : AnyKind) & (buffer.writeOnly ? Written : AnyKind);
}

std::size_t cellsIn(std::uint64_t bytes, std::uint32_t cellBytes) {
    return (bytes + cellBytes - 1) / cellBytes;
}

/// For an argument.
bool isWritten(const InstrumentedProgram& program, ObjectId object) {
    const Object& argument = program.map.objects[object];
    const KernelParameter& parameter = std::ranges::find(program.map.kernels, argument.function, &KernelSignature::name)
                                           ->parameters.at(argument.parameter);
    return parameter.kind == KernelParameter::Kind::Image ? !parameter.readOnly
                                                          : std::ranges::count(program.writtenObjects, object) > 0;
}

/// False if the names of one buffer divide it into different cells.
bool placeBuffers(const Workload& workload, const Bindings& bindings, const std::function<bool(BufferIndex)>& isAllSet,
                  ShadowLayout& layout) {
    const Table<ObjectId, Object>& objects = workload.program.map.objects;
    for (ObjectId object; object < bindings.endKey(); ++object) {
        const std::optional<BufferIndex> buffer = bindings[object].buffer;
        const bool mayBeWritten = buffer && isWritten(workload.program, object);
        if (buffer && (mayBeWritten || !isAllSet(*buffer))) {
            const std::uint32_t cellBytes = shadowformat::cellBytesOf(objects[object]);
            const std::size_t cells = cellsIn(bindings[object].bytes, cellBytes);
            const auto [entry, isNew] = layout.buffers.insert({*buffer, {layout.globalCells, cells, cellBytes}});
            entry->second.mayBeWritten |= mayBeWritten;
            layout.globalCells += isNew ? cells : 0;
        }
    }
    for (ObjectId object; object < bindings.endKey(); ++object) {
        const std::optional<BufferIndex> buffer = bindings[object].buffer;
        const auto shadow = buffer ? layout.buffers.find(*buffer) : layout.buffers.end();
        const bool hasShadow = shadow != layout.buffers.end();
        if (hasShadow && shadow->second.cellBytes != shadowformat::cellBytesOf(objects[object])) {
            return false;
        }
        const bool isWritable = hasShadow && shadow->second.mayBeWritten && objects[object].space != Space::Constant;
        const std::uint32_t allowed = (buffer ? kindsAllowedIn(workload.plan.buffers[*buffer]) : ~0U) &
                                      (isWritable ? shadowformat::AnyKind : shadowformat::Read);
        layout.objectWords.push_back(
            shadowformat::objectWord(hasShadow ? std::optional(shadow->second.first) : std::nullopt, allowed));
    }
    return true;
}

/// Gives the bytes of local memory that the kernel has of its own, at most.
std::size_t placeLocals(const ProgramMap& program, const Bindings& bindings, ShadowLayout& layout) {
    std::size_t ownBytes = 0;
    layout.endOfLocals = layout.firstLocal;
    for (ObjectId object; object < bindings.endKey(); ++object) {
        if (program.objects[object].space == Space::Local) {
            layout.objectWords[object.value] = shadowformat::objectWord(layout.endOfLocals, shadowformat::AnyKind);
            layout.endOfLocals += cellsIn(bindings[object].bytes, shadowformat::cellBytesOf(program.objects[object]));
            ownBytes += bindings[object].bytes + localAlignment;
        }
    }
    return ownBytes;
}

} // namespace

std::optional<ShadowLayout> layOutShadows(const Workload& workload, const Pass& pass, const DeviceInfo& device,
                                          const std::function<bool(BufferIndex)>& isAllSet) {
    using shadowformat::LocalState;
    const Bindings bindings = bindObjects(workload.program.map, pass, workload.plan.buffers);
    ShadowLayout layout{.firstLocal =
                            logformat::exchangeBytes(pass.range.groupSize(), workload.program.exchangesValues) /
                            sizeof(LocalState)};
    if (!canScreen(workload, pass, device) || !placeBuffers(workload, bindings, isAllSet, layout)) {
        return std::nullopt;
    }
    const std::size_t ownBytes = placeLocals(workload.program.map, bindings, layout);
    const bool fits = ownBytes + layout.endOfLocals * sizeof(LocalState) <= device.localMemoryBytes &&
                      layout.globalCells * sizeof(shadowformat::GlobalState) <=
                          std::min({mostShadowBytes, device.maxBufferBytes, device.globalMemoryBytes / 4});
    return fits ? std::optional(std::move(layout)) : std::nullopt;
}

} // namespace lanescope
