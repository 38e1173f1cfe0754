#include "core/instrument/instrument.h"

#include "core/instrument/kernel_signature.h"
#include "core/instrument/kernel_wrapper.h"
#include "core/instrument/lowering.h"

#include <fmt/format.h>

namespace lanescope {
namespace instrumenter {
namespace {

constexpr std::uint32_t emulatedSubGroupWidth = 32;

/// The first dialect that the program compiles in or, failing that, the one it comes closest in.
std::unique_ptr<ParsedProgram> parseInBestDialect(const InstrumentRequest& request) {
    std::unique_ptr<ParsedProgram> best;
    for (const Dialect& dialect : dialectsToTry(request)) {
        auto attempt = std::make_unique<ParsedProgram>(request, dialect);
        if (!best || attempt->errorCount() < best->errorCount())
            best = std::move(attempt);
        if (best->errorCount() == 0)
            break;
    }
    return best;
}

struct LaunchedKernel {
    const clang::FunctionDecl* declaration;
    /// Zero if any will do.
    std::uint32_t subGroupWidth;
};

std::vector<LaunchedKernel> describeKernels(const InstrumentRequest& request, const ParsedProgram& parsed,
                                            ProgramMap& map) {
    std::vector<LaunchedKernel> launched;
    for (const clang::FunctionDecl* kernel : parsed.kernels()) {
        const KernelSignature& signature = map.kernels.emplace_back(signatureOf(parsed, *kernel));
        const std::uint32_t required = signature.requiredSubGroupWidth;
        if (std::ranges::count(request.source.kernels, signature.name) > 0)
            launched.push_back({kernel, required != 0 ? required : request.source.subGroupWidth});
    }
    return launched;
}

bool servesSubGroups(const DeviceInfo& device, const Dialect& dialect, const std::vector<LaunchedKernel>& kernels) {
    return device.hasSubGroups && dialect.native && std::ranges::all_of(kernels, [&](const LaunchedKernel& kernel) {
               return kernel.subGroupWidth == 0 || std::ranges::count(device.subGroupWidths, kernel.subGroupWidth) > 0;
           });
}

void rewrite(const InstrumentRequest& request, const ParsedProgram& parsed, const std::vector<LaunchedKernel>& kernels,
             InstrumentedProgram& result) {
    std::vector<const clang::FunctionDecl*> declarations;
    std::ranges::transform(kernels, std::back_inserter(declarations), &LaunchedKernel::declaration);
    const Survey survey = surveyProgram(parsed, declarations, result.map);
    const bool native = !request.source.emulateSubGroups && servesSubGroups(request.device, parsed.dialect(), kernels);
    ProgramWriter program(parsed, survey, result, native, hasExtension(request.device, "cl_khr_fp16"));
    for (const clang::FunctionDecl* function : survey.functions)
        Lowering::lowerFunction(program, *function);
    for (const auto& [declaration, width] : kernels)
        addKernelWrapper(program, *declaration, width == 0 && !native ? emulatedSubGroupWidth : width);

    result.emulation.subGroups = result.usesSubGroups && !native;
    result.emulation.language = !parsed.dialect().native;
    result.instrumentedSource = program.source();
    const bool needsDialect = result.usesSubGroups && native;
    result.instrumentedOptions = deviceOptions(request.source, needsDialect ? parsed.dialect().version : 120);
    std::erase(result.instrumentedOptions, "-Werror");
    result.instrumentedOptions.emplace_back("-w");
}

/// Gives the experiment's sub-group width to the unmodified kernels, as an attribute on their keyword.
std::string widthDefinitions(const InstrumentRequest& request, const InstrumentedProgram& result) {
    const auto hasOwnWidth = [](const KernelSignature& kernel) { return kernel.requiredSubGroupWidth != 0; };
    if (!result.usesSubGroups || result.emulation.subGroups || request.source.subGroupWidth == 0 ||
        std::ranges::any_of(result.map.kernels, hasOwnWidth))
        return {};
    return fmt::format("#undef kernel\n#define kernel __kernel\n"
                       "#define __kernel __kernel __attribute__((intel_reqd_sub_group_size({})))\n",
                       request.source.subGroupWidth);
}

} // namespace
} // namespace instrumenter

InstrumentedProgram instrument(const InstrumentRequest& request) {
    using namespace instrumenter;
    const std::unique_ptr<ParsedProgram> parsed = parseInBestDialect(request);
    InstrumentedProgram result{.unknownMacros = unknownMacros(request, parsed->files()),
                               .diagnostics = parsed->diagnostics(),
                               .map = {.files = parsed->files()}};
    if (parsed->errorCount() == 0) {
        const std::vector<LaunchedKernel> kernels = describeKernels(request, *parsed, result.map);
        const InstrumentedProgram untouched = result;
        try {
            rewrite(request, *parsed, kernels, result);
        } catch (const Untraceable& construct) {
            result = untouched;
            result.untraceable.push_back(parsed->diagnosticAt(construct.location, construct.what()));
        }
    }
    result.unmodifiedSource = definitionsOf(request.source) + widthDefinitions(request, result) + parsed->joinedText();
    const Dialect fallback = dialectsToTry(request).front();
    result.unmodifiedOptions =
        deviceOptions(request.source, (parsed->dialect().native ? parsed->dialect() : fallback).version);
    return result;
}

} // namespace lanescope
