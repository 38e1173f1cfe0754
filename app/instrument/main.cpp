#include "core/base/files.h"
#include "core/device/server.h"
#include "core/instrument/cuda/host_side.h"
#include "core/instrument/instrument.h"

#include <fmt/core.h>

#include <sys/resource.h>

namespace {

using namespace lanescope;

/// Clang and the rewriter both recurse over the syntax tree.
constexpr std::size_t stackBytes = std::size_t{256} << 20;
constexpr std::size_t heapBytes = std::size_t{1} << 30;

void capMemory() {
    // Sanitizers reserve far more than this for themselves.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    constexpr rlim_t bytes = stackBytes + heapBytes;
    const rlimit limit{bytes, bytes};
    ::setrlimit(RLIMIT_DATA, &limit);
#endif
}

Reply answer(Request& request, const Announce& announce) {
    announce({.progress = {"Reading the kernels"},
              .doing = "reading the source",
              .hint = "The source may be too large, or its macros or brackets nested too deeply."});
    // Made beforehand, while there is memory for it.
    const InputError tooLarge("Reading the source takes more than the limit of " + formatBytes(heapBytes) +
                              " of memory. Do its macros multiply?");
    try {
        return instrument(std::get<Instrument>(request).request);
    } catch (const std::bad_alloc&) {
        throw InputError(tooLarge);
    }
}

} // namespace

/// `lanescope-instrument` keeps Clang out of the window and the workers. With the words SOURCE OBJECT [OPTIONS], it
/// compiles the host code of a CUDA source instead.
int main(int argc, char** argv) {
    capMemory();
    if (argc >= 3) {
        try {
            instrumenter::cuda::compileHostSide(argv[1], {argv + 3, argv + argc}, argv[2]);
            return 0;
        } catch (const std::exception& error) {
            fmt::print(stderr, "{}\n", error.what());
            return 1;
        }
    }
    serve(stackBytes, answer);
}
