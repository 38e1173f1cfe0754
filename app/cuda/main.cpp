#include "app/cuda/runtime.h"

#include <fmt/core.h>

#include <csignal>
#include <dlfcn.h>
#include <unistd.h>

namespace lanescope::cuda {
namespace {

/// The fault is the program's own doing, in this thread, so the runtime's data is whole.
void nameCrash(int signal, siginfo_t* fault, void* /*context*/) {
    if (const Allocation* touched = runtime->memory.locate(fault->si_addr).allocation) {
        runtime->journal.remark(touched->isFreed
                                    ? "Host code used memory that was freed."
                                    : "Host code used memory from cudaMalloc, which only kernels can reach. "
                                      "Copy it with cudaMemcpy, or use cudaMallocManaged.");
    }
    std::raise(signal);
}

void watchForCrashes() {
    struct sigaction action {};
    action.sa_sigaction = nameCrash;
    action.sa_flags = static_cast<int>(SA_SIGINFO | SA_RESETHAND);
    ::sigaction(SIGSEGV, &action, nullptr);
}

void nameLostOutput() {
    if (!runtime->printed.empty()) {
        runtime->journal.remark("The program ended without waiting for its kernels, so what they printed is lost, as "
                                "it may be on a GPU. Call cudaDeviceSynchronize first.");
    }
}

using EntryPoint = int(int, char**, char**);

EntryPoint* loadProgram(const char* file) {
    void* program = ::dlopen(file, RTLD_NOW);
    if (program == nullptr) {
        const std::string cause = ::dlerror();
        constexpr std::string_view lead = "undefined symbol: ";
        const std::size_t name = cause.find(lead);
        runtime->giveUp(name == std::string::npos
                            ? cause
                            : fmt::format("No source defines `{}`. Name all of the program's sources.",
                                          demangled(cause.substr(name + lead.size()))));
    }
    void* entry = ::dlsym(program, "main");
    if (entry == nullptr) {
        runtime->giveUp(
            "No source defines `main`. Name the one that does too, or open the file to run a kernel alone.");
    }
    return reinterpret_cast<EntryPoint*>(entry);
}

} // namespace
} // namespace lanescope::cuda

// The program's `malloc` and `new[]`. Alone in a process it would mostly get fresh zeros, which many count on unawares.
extern "C" void* __wrap_malloc(std::size_t bytes) {
    return std::calloc(bytes, 1);
}

extern "C" void* __wrap__Znam(std::size_t bytes) {
    return new std::byte[bytes]();
}

/// `lanescope-cuda PROGRAM.so NAME [ARGUMENTS]` runs the host code of a CUDA program.
int main(int argc, char** argv) {
    using namespace lanescope::cuda;
    const char* folder = std::getenv(lanescope::journal::folderVariable);
    if (argc < 3 || folder == nullptr) {
        return 2;
    }
    try {
        runtime = new Runtime(folder);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
    watchForCrashes();
    std::atexit(nameLostOutput);
    return loadProgram(argv[1])(argc - 2, argv + 2, environ);
}
