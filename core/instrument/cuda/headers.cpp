#include "core/instrument/cuda/headers.h"

#include "core/base/paths.h"
#include "core/instrument/embedded.h"
#include "core/instrument/opencl_c/dialect.h"
#include "core/program/language.h"

#include <clang/Basic/TargetOptions.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <fmt/format.h>

namespace lanescope::instrumenter::cuda {
namespace {

/// What Clang's driver makes of compiling C++ for this computer.
const clang::CompilerInvocation& hostCompiler() {
    static const std::unique_ptr<clang::CompilerInvocation> invocation = [] {
        clang::CreateInvocationOptions options;
        options.Diags = new clang::DiagnosticsEngine(new clang::DiagnosticIDs, new clang::DiagnosticOptions,
                                                     new clang::IgnoringDiagConsumer);
        // The portable archive brings the system's headers along, each at its own path below this folder.
        const std::filesystem::path brought = dataDirectory() / "headers";
        const std::string root = exists(brought) ? brought.string() : "";
        const std::string rootOption = "--sysroot=" + root;
        const std::string resources = root + clangResourceFolder;
        return clang::createInvocation(
            {"/usr/bin/clang++", rootOption.c_str(), "-resource-dir", resources.c_str(), "-x", "c++", "/dev/null"},
            options);
    }();
    if (!invocation) {
        throw InputError("Clang cannot be set up to read C++ on this computer.");
    }
    return *invocation;
}

} // namespace

std::vector<std::pair<std::string, std::string>> headers() {
    std::vector<std::pair<std::string, std::string>> files;
    for (const auto& [name, text] : cudaHeaders()) {
        files.emplace_back(name, text);
    }
    const auto offer = [&](std::string_view part, std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) {
            files.emplace_back(name, fmt::format("#include <lanescope/{}.cuh>\n", part));
        }
    };
    offer("cuda", {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h", "cuda_profiler_api.h", "builtin_types.h",
                   "device_launch_parameters.h", "device_functions.h", "device_atomic_functions.h", "driver_types.h",
                   "driver_functions.h", "math_functions.h", "vector_types.h", "vector_functions.h"});
    offer("groups", {"cooperative_groups.h", "cooperative_groups/reduce.h", "cooperative_groups/scan.h"});
    offer("half", {"cuda_fp16.h"});
    offer("constants", {"math_constants.h"});
    return files;
}

std::string_view libraryOfHeader(std::string_view header) {
    static const std::vector<std::pair<std::string_view, std::string_view>> libraries{
        {"cublas", "cuBLAS"},     {"thrust/", "Thrust"},     {"cub/", "CUB"},
        {"curand", "cuRAND"},     {"cufft", "cuFFT"},        {"cusparse", "cuSPARSE"},
        {"cusolver", "cuSOLVER"}, {"cudnn", "cuDNN"},        {"cutlass/", "CUTLASS"},
        {"cute/", "CUTLASS"},     {"cuda/", "libcu++"},      {"nccl", "NCCL"},
        {"npp", "NPP"},           {"nvrtc", "NVRTC"},        {"nvToolsExt", "NVTX"},
        {"nvtx3/", "NVTX"},       {"nvml", "NVML"},          {"mma.h", "WMMA"},
        {"torch/", "PyTorch"},    {"ATen/", "PyTorch"},      {"c10/", "PyTorch"},
        {"mpi.h", "MPI"},         {"omp.h", "OpenMP"},       {"opencv2/", "OpenCV"},
        {"nvbench/", "NVBench"},  {"cuda_gl_", "OpenGL"},    {"wmma/", "WMMA"},
        {"nvcuda/", "WMMA"},      {"cuda_bf16", "bfloat16"}, {"__nv_bfloat", "bfloat16"}};
    const auto found =
        std::ranges::find_if(libraries, [&](const auto& each) { return header.starts_with(each.first); });
    return found == libraries.end() ? std::string_view() : found->second;
}

const std::vector<std::filesystem::path>& systemFolders() {
    static const std::vector<std::filesystem::path> folders = [] {
        std::vector<std::filesystem::path> found;
        for (const auto& entry : hostCompiler().getHeaderSearchOpts().UserEntries) {
            // The others come from the environment, which may name NVIDIA's.
            if (entry.Group == clang::frontend::System || entry.Group == clang::frontend::ExternCSystem) {
                found.emplace_back(entry.Path);
            }
        }
        // Its limits.h would keep the embedded one from reaching the system's.
        std::stable_partition(found.begin(), found.end(), [](const auto& folder) {
            return folder.string().find(clangResourceFolder) == std::string::npos;
        });
        return found;
    }();
    return folders;
}

std::vector<std::string> commonArguments(const ProgramSource& source) {
    std::vector<std::string> arguments{"-triple", hostCompiler().getTargetOpts().Triple, "-x", "cuda", "-std=gnu++17",
                                       "-fgnuc-version=4.2.1", "-fcxx-exceptions", "-fexceptions", "-ffp-contract=on",
                                       // It decides which calls <<< >>> stands for.
                                       "-target-sdk-version=11.0", "-include", "lanescope/cuda.cuh",
                                       // nvcc lets these pass.
                                       "-Wno-c++11-narrowing", "-Wno-register", "-Wno-reserved-user-defined-literal",
                                       "-Wno-writable-strings", "-Wno-unknown-cuda-version"};
    for (const std::filesystem::path& folder : systemFolders()) {
        arguments.insert(arguments.end(), {"-internal-isystem", folder});
    }
    std::ranges::move(preprocessorOptions(source), std::back_inserter(arguments));
    for (const std::string& option : source.options) {
        if (option == "-std=c++20" || option == "--std=c++20") {
            arguments.emplace_back("-std=gnu++20");
        }
    }
    return arguments;
}

/// The target stays the host's, so that every type has one layout.
std::vector<std::string> deviceArguments(const ProgramSource& source) {
    std::vector<std::string> arguments{"-fcuda-is-device", "-U__CUDA_ARCH__", "-D__CUDA_ARCH__=800", "-ferror-limit",
                                       "1000"};
    std::ranges::move(commonArguments(source), std::back_inserter(arguments));
    return arguments;
}

std::string framed(const std::string& inclusion, const SourceFile& file) {
    if (!file.supplied || languageOf(file) == Language::Cuda) {
        return inclusion;
    }
    return fmt::format("typedef unsigned char uchar;\n#pragma clang force_cuda_host_device begin\n{}"
                       "#pragma clang force_cuda_host_device end\n",
                       inclusion);
}

std::string instantiations(const std::vector<std::string>& instances) {
    std::string text;
    for (std::size_t index = 0; index < instances.size(); ++index) {
        text += fmt::format("auto* const {}{} = &{};\n", instancePrefix, index, instances[index]);
    }
    return text;
}

} // namespace lanescope::instrumenter::cuda
