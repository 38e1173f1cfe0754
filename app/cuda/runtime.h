#pragma once

#include "app/cuda/transcript.h"

#include <functional>
#include <mutex>

namespace lanescope::cuda {

/// All that the calls of one program share.
struct Runtime {
    explicit Runtime(const std::filesystem::path& journalFolder) : journal(journalFolder) {}

    /// Tells the user of something at a line of the program, if that is known.
    void remark(const __LsCallSite& at, const std::string& text);
    /// Ends the program, because Lanescope cannot go on with it.
    [[noreturn]] void giveUp(const std::string& reason);
    /// The program waits for the device, which is when a GPU shows what its kernels printed and how they failed.
    /// Throws Mistake.
    void synchronise();

    std::recursive_mutex mutex;
    layer::JournalWriter journal;
    Transcript transcript{journal};
    Memory memory;
    Kernels kernels{journal.instructions().device, journal.instructions().buildOptions};
    std::string printed;
    /// A kernel has failed. Once the program has waited for it, every call fails.
    cudaError_t kernelError = cudaSuccess;
    cudaError_t lastingError = cudaSuccess;
};

/// Never destroyed, because programs call CUDA from their own destructors.
inline Runtime* runtime = nullptr;

inline thread_local cudaError_t lastError = cudaSuccess;

/// Does the work of one call, and gives its error.
cudaError_t perform(const __LsCallSite& at, const std::function<void()>& work);

} // namespace lanescope::cuda
