#include "core/instrument/instrument.h"

#include "core/instrument/cuda/kernels.h"
#include "core/instrument/cuda/translation.h"
#include "core/instrument/embedded.h"
#include "core/instrument/lower/lowering.h"
#include "core/instrument/opencl_c/kernel_signature.h"
#include "core/instrument/opencl_c/kernel_wrapper.h"
#include "core/instrument/parse/programs_apart.h"
#include "core/program/language.h"
#include "core/program/unsupported.h"
#include "core/program/warp_intrinsics.h"

#include <fmt/format.h>
#include <llvm/Support/ErrorHandling.h>

#include <regex>

namespace lanescope {
namespace instrumenter {
namespace {

constexpr std::uint32_t emulatedSubGroupWidth = 32;

/// The first dialect that the program compiles in or, failing that, the one it comes closest in.
std::unique_ptr<ParsedProgram> parseInBestDialect(const InstrumentRequest& request) {
    if (languageOf(request.source) == Language::Cuda) {
        return cuda::read(request);
    }
    std::unique_ptr<ParsedProgram> best;
    for (const Dialect& dialect : dialectsToTry(request)) {
        auto attempt = std::make_unique<ParsedProgram>(request, dialect);
        if (!best || attempt->errorCount() < best->errorCount()) {
            best = std::move(attempt);
        }
        if (best->errorCount() == 0) {
            break;
        }
    }
    return best;
}

/// The extensions that Clang's diagnostics name and the device lacks, if the program compiles once it has them.
std::vector<std::string> missingExtensions(InstrumentRequest request, const ParsedProgram& failed) {
    static const std::regex extensionName(R"(\bcl_[a-z]+_\w{1,80})");
    std::vector<std::string> missing;
    for (const Diagnostic& diagnostic : failed.diagnostics()) {
        std::smatch name;
        if (std::regex_search(diagnostic.message, name, extensionName) && !hasExtension(request.device, name.str())) {
            missing.push_back(name.str());
            request.device.extensions.push_back(name.str());
        }
    }
    return !missing.empty() && parseInBestDialect(request)->errorCount() == 0 ? missing : std::vector<std::string>();
}

struct LaunchedKernel {
    const clang::FunctionDecl* declaration;
    /// Zero if any will do.
    std::uint32_t subGroupWidth;
};

std::vector<LaunchedKernel> describeKernels(const InstrumentRequest& request, const ParsedProgram& parsed,
                                            ProgramMap& map) {
    std::vector<LaunchedKernel> launched;
    std::set<const clang::FunctionDecl*> called;
    for (const ParsedKernel& kernel : parsed.kernels()) {
        CallTree calls;
        if (!kernel.hasErrors) {
            calls.add(*kernel.declaration);
            called.insert(calls.functions.begin(), calls.functions.end() - 1);
        }
    }
    for (const auto& [kernel, name, hasErrors] : parsed.kernels()) {
        KernelSignature& signature = map.kernels.emplace_back(
            hasErrors ? KernelSignature{name, parsed.locate(kernel->getLocation())} : signatureOf(parsed, *kernel));
        signature.isHelper = called.contains(kernel);
        if (parsed.isCuda()) {
            signature.entry = fmt::format("ls_kernel{}", map.kernels.size());
        }
        if (std::ranges::count(request.source.kernels, signature.name) > 0) {
            launched.push_back({kernel, parsed.isCuda() ? nvidiaWarpWidth : signature.subGroupWidthIn(request.source)});
        }
    }
    return launched;
}

bool servesSubGroups(const DeviceInfo& device, const Dialect& dialect, const std::vector<LaunchedKernel>& kernels) {
    return device.hasSubGroups && dialect.native && std::ranges::all_of(kernels, [&](const LaunchedKernel& kernel) {
               return kernel.subGroupWidth == 0 || std::ranges::count(device.subGroupWidths, kernel.subGroupWidth) > 0;
           });
}

/// The instrumented program is in OpenCL C 1.2, unless it needs the device's own sub-groups or its widest fence.
std::uint32_t instrumentedVersion(const DeviceInfo& device, const Dialect& dialect, const InstrumentedProgram& result) {
    if (result.usesSubGroups && !result.emulation.subGroups) {
        return dialect.version;
    }
    const bool fencesDevice = std::ranges::any_of(result.map.sites, [](const Site& site) {
        return site.order != MemoryOrder::Relaxed && site.memoryScope == MemoryScope::Device;
    });
    if (fencesDevice && hasExtension(device, "__opencl_c_atomic_scope_device")) {
        return 300;
    }
    return fencesDevice && std::ranges::count(device.languageVersions, 200U) > 0 ? 200 : defaultVersion;
}

void rewrite(const InstrumentRequest& request, const ParsedProgram& parsed, const std::vector<LaunchedKernel>& kernels,
             InstrumentedProgram& result) {
    std::vector<const clang::FunctionDecl*> declarations;
    std::ranges::transform(kernels, std::back_inserter(declarations), &LaunchedKernel::declaration);
    const Survey survey = surveyProgram(parsed, declarations, request.source.images, result.map);
    const bool native = !parsed.isCuda() && !request.source.emulateSubGroups &&
                        request.source.schedule == Schedule::Device &&
                        servesSubGroups(request.device, parsed.dialect(), kernels);
    ProgramWriter program(parsed, survey, result, native, hasExtension(request.device, "cl_khr_fp16"));
    program.setWatchesArithmetic(request.source.watchesArithmetic);
    program.setSchedule(request.source.schedule);
    for (const clang::FunctionDecl* function : survey.functions) {
        Lowering::lowerFunction(program, *function);
    }
    for (const auto& [declaration, width] : kernels) {
        addKernelWrapper(program, *declaration, width == 0 && !native ? emulatedSubGroupWidth : width);
    }

    result.emulation.subGroups = result.usesSubGroups && !native;
    result.emulation.language = !parsed.dialect().native;
    result.instrumentedSource = program.source();
    result.writtenObjects = program.directAccesses().writtenObjects();
    const std::uint32_t version = instrumentedVersion(request.device, parsed.dialect(), result);
    if (parsed.isCuda()) {
        return cuda::completeTranslation(request.device, parsed, declarations, version, result);
    }
    result.instrumentedOptions = deviceOptions(request.source, version);
    std::erase(result.instrumentedOptions, "-Werror");
    result.instrumentedOptions.emplace_back("-w");
}

/// The unmodified program is built with no -cl-std, as a host program would build it, unless it depends on one.
/// PoCL 5 cannot link wait_group_events when it is told to use 1.2.
std::optional<std::uint32_t> versionToPin(const InstrumentRequest& request, const ParsedProgram& parsed) {
    const std::uint32_t first = dialectsToTry(request).front().version;
    if (parsed.dialect().native && parsed.dialect().version != first) {
        return parsed.dialect().version;
    }
    const auto testsVersion = [](const SourceFile& file) {
        return file.text.find("__OPENCL_C_VERSION__") != std::string::npos;
    };
    return std::ranges::any_of(parsed.files(), testsVersion) ? first : versionAskedFor(request.source);
}

/// Gives the experiment's sub-group width to the unmodified kernels, as an attribute on their keyword.
std::string widthDefinitions(const InstrumentRequest& request, const InstrumentedProgram& result) {
    const auto hasOwnWidth = [](const KernelSignature& kernel) { return kernel.requiredSubGroupWidth != 0; };
    if (!result.usesSubGroups || result.emulation.subGroups || request.source.subGroupWidth == 0 ||
        std::ranges::any_of(result.map.kernels, hasOwnWidth)) {
        return {};
    }
    return fmt::format("#undef kernel\n#define kernel __kernel\n"
                       "#define __kernel __kernel __attribute__((intel_reqd_sub_group_size({})))\n",
                       request.source.subGroupWidth);
}

/// Whether NVIDIA's warps can be the sub-groups of the unmodified kernels, which then need nothing else emulated.
bool runsOnWarps(InstrumentRequest request, const InstrumentedProgram& result) {
    const auto fitsWarps = [&](const KernelSignature& kernel) {
        const std::uint32_t width = kernel.subGroupWidthIn(request.source);
        return width == 0 || width == nvidiaWarpWidth;
    };
    if (!result.emulation.subGroups || !hasExtension(request.device, "cl_nv_compiler_options") ||
        !std::ranges::all_of(result.map.kernels, fitsWarps)) {
        return false;
    }
    request.source.files.insert(request.source.files.begin(),
                                {.name = "the sub-groups", .text = std::string(nvidiaSubGroupText), .supplied = true});
    const Dialect dialect = dialectsToTry(request).front();
    return dialect.native && ParsedProgram(request, dialect).errorCount() == 0;
}

/// No device can build CUDA as it is written, so what cannot be rewritten is an error.
InstrumentedProgram instrumentCuda(const InstrumentRequest& request, const ParsedProgram& parsed) {
    InstrumentedProgram refused{.diagnostics = parsed.diagnostics(),
                                .map = {.files = parsed.files(), .language = Language::Cuda}};
    if (parsed.errorCount() > 0) {
        return refused;
    }
    try {
        InstrumentedProgram result = refused;
        rewrite(request, parsed, describeKernels(request, parsed, result.map), result);
        return result;
    } catch (const Untraceable& construct) {
        refused.diagnostics.push_back(parsed.diagnosticAt(construct.location, unsupported(construct.what())));
        return refused;
    }
}

InstrumentedProgram instrumentOneLanguage(const InstrumentRequest& given) {
    const InstrumentRequest request =
        withProgramsApart(given, [](const InstrumentRequest& unit) { return fileScopeOf(*parseInBestDialect(unit)); });
    const std::unique_ptr<ParsedProgram> parsed = parseInBestDialect(request);
    if (parsed->isCuda()) {
        return instrumentCuda(request, *parsed);
    }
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
            // A compiler may well accept a version that it is asked for and does not list.
            result.emulation.language = !parsed->dialect().native && !versionAskedFor(request.source);
            result.untraceable.push_back(parsed->diagnosticAt(construct.location, construct.what()));
        }
    } else {
        result.missingExtensions = missingExtensions(request, *parsed);
    }
    result.unmodifiedSource = definitionsOf(request.source) + widthDefinitions(request, result) + parsed->joinedText();
    result.unmodifiedOptions = deviceOptions(request.source, versionToPin(request, *parsed));
    if (runsOnWarps(request, result)) {
        result.unmodifiedSource.insert(0, nvidiaSubGroupText);
        result.unmodifiedOptions.emplace_back(warpIntrinsicsOption);
    }
    return result;
}

/// An experiment in CUDA may have kernels in OpenCL C for its reference and its setup. They never share a launch.
InstrumentedProgram instrumentBothLanguages(const InstrumentRequest& given) {
    const auto without = [&](const auto& isLeftOut) {
        InstrumentRequest request = given;
        std::ranges::replace_if(request.source.files, isLeftOut, SourceFile{.supplied = true});
        return instrumentOneLanguage(request);
    };
    InstrumentedProgram chosen = without(holdsOpenClKernels);
    InstrumentedProgram other = without([](const SourceFile& file) { return languageOf(file) == Language::Cuda; });
    const auto isLaunched = [&](const KernelSignature& kernel) {
        return std::ranges::count(given.source.kernels, kernel.name) > 0;
    };
    const bool hasErrors = std::ranges::any_of(chosen.diagnostics, &Diagnostic::isError);
    if (!hasErrors && std::ranges::none_of(chosen.map.kernels, isLaunched) &&
        (std::ranges::any_of(other.map.kernels, isLaunched) || other.map.kernels.empty())) {
        std::swap(chosen, other);
    }
    std::ranges::copy(given.source.files, chosen.map.files.begin());
    for (const KernelSignature& kernel : other.map.kernels) {
        if (!chosen.map.kernels.empty() && kernel.location.file < given.source.files.size() &&
            std::ranges::count(chosen.map.kernels, kernel.name, &KernelSignature::name) == 0) {
            chosen.map.kernels.push_back(kernel);
        }
    }
    return chosen;
}

} // namespace
} // namespace instrumenter

InstrumentedProgram instrument(const InstrumentRequest& given) {
    using namespace instrumenter;
    // LLVM's own allocator would abort.
    llvm::remove_bad_alloc_error_handler();
    llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { throw std::bad_alloc(); });
    const bool isMixed =
        languageOf(given.source) == Language::Cuda && std::ranges::any_of(given.source.files, holdsOpenClKernels);
    return isMixed ? instrumentBothLanguages(given) : instrumentOneLanguage(given);
}

} // namespace lanescope
