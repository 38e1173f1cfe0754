#include "core/instrument/cuda/translation.h"

#include "core/instrument/lower/lowering.h"
#include "core/instrument/opencl_c/kernel_wrapper.h"

namespace lanescope::instrumenter::cuda {
namespace {

bool isNvidia(const DeviceInfo& device) {
    return hasExtension(device, "cl_nv_compiler_options");
}

std::string unguardedSource(const DeviceInfo& device, const ParsedProgram& parsed,
                            const std::vector<const clang::FunctionDecl*>& kernels, const ProgramMap& guarded) {
    InstrumentedProgram scratch{.map = {.files = guarded.files, .kernels = guarded.kernels}};
    Survey survey = surveyProgram(parsed, kernels, {}, scratch.map);
    if (survey.relocationSlot) {
        return {};
    }
    survey.pointedAt.clear();
    survey.confiningStructs.clear();
    survey.fieldSlots.clear();
    ProgramWriter program(parsed, survey, scratch, false, hasExtension(device, "cl_khr_fp16"));
    try {
        for (const clang::FunctionDecl* kernel : kernels) {
            program.beginUnguarded(*kernel, isNvidia(device));
            CallTree calls;
            calls.add(*kernel);
            for (const clang::FunctionDecl* function : calls.functions) {
                Lowering::lowerFunction(program, *function);
            }
            addKernelWrapper(program, *kernel, 0);
            program.endUnguarded();
        }
    } catch (const Untraceable&) {
        return {};
    }
    return program.source();
}

/// CUDA's guide hands data over with a fence before an atomic, and none after the atomic that sees it.
void letAtomicsAcquire(ProgramMap& map) {
    const bool hasFence = std::ranges::count(map.sites, SiteKind::Fence, &Site::kind) > 0;
    for (Site& site : map.sites) {
        if (hasFence && site.kind == SiteKind::Atomic) {
            site.order = site.failureOrder = MemoryOrder::Acquire;
        }
    }
}

} // namespace

void completeTranslation(const DeviceInfo& device, const ParsedProgram& parsed,
                         const std::vector<const clang::FunctionDecl*>& kernels, std::uint32_t version,
                         InstrumentedProgram& result) {
    letAtomicsAcquire(result.map);
    result.instrumentedOptions = deviceOptions({.options = {"-w"}}, version);
    if (isNvidia(device)) {
        // As nvcc does.
        result.instrumentedOptions.emplace_back("-cl-fp32-correctly-rounded-divide-sqrt");
    }
    result.unmodifiedOptions = result.instrumentedOptions;
    result.unmodifiedSource = unguardedSource(device, parsed, kernels, result.map);
}

} // namespace lanescope::instrumenter::cuda
