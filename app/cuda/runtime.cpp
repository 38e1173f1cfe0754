#include "app/cuda/runtime.h"

#include <fmt/core.h>

#include <cstdio>
#include <unistd.h>

namespace lanescope::cuda {

void Runtime::remark(const __LsCallSite& at, const std::string& text) {
    journal.remark(at.file == nullptr
                       ? text
                       : fmt::format("{}:{}: {}", std::filesystem::path(at.file).filename().string(), at.line, text));
}

void Runtime::giveUp(const std::string& reason) {
    journal.remark(reason);
    std::fflush(nullptr);
    ::_exit(2);
}

void Runtime::synchronise() {
    std::fwrite(printed.data(), 1, printed.size(), stdout);
    printed.clear();
    if (kernelError != cudaSuccess) {
        lastingError = kernelError;
        throw Mistake{lastingError};
    }
}

cudaError_t perform(const __LsCallSite& at, const std::function<void()>& work) {
    const std::scoped_lock lock(runtime->mutex);
    if (runtime->lastingError != cudaSuccess) {
        return lastError = runtime->lastingError;
    }
    try {
        work();
        return cudaSuccess;
    } catch (const Mistake& mistake) {
        if (!mistake.text.empty()) {
            runtime->remark(at, mistake.text);
        }
        return lastError = mistake.error;
    } catch (const std::exception& error) {
        runtime->giveUp(fmt::format("The program cannot go on. {}", error.what()));
    }
}

} // namespace lanescope::cuda
