#include "core/device/server.h"
#include "core/instrument/instrument.h"

#include <sys/resource.h>

namespace {

using namespace lanescope;

/// Clang and the rewriter both recurse over the syntax tree.
constexpr std::size_t stackBytes = std::size_t{256} << 20;

void capMemory() {
    // Sanitizers reserve far more than this for themselves.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    constexpr rlim_t bytes = stackBytes + (rlim_t{1} << 30);
    const rlimit limit{bytes, bytes};
    ::setrlimit(RLIMIT_DATA, &limit);
#endif
}

Reply answer(Request& request, const Announce& announce) {
    announce({.progress = {"Reading the kernels"},
              .doing = "reading the source",
              .hint = "The source may be too large, or its macros or brackets nested too deeply."});
    return instrument(std::get<Instrument>(request).request);
}

} // namespace

/// `lanescope-instrument` keeps Clang out of the window and the workers.
int main() {
    capMemory();
    serve(stackBytes, answer);
}
