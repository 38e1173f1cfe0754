#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace lanescope {

/// Calls `work` with each number below `count`, on all cores, and waits. If any call throws, so does this.
template <class Work>
void forEachInParallel(std::size_t count, const Work& work) {
    std::atomic<std::size_t> next = 0;
    const auto serve = [&] {
        for (std::size_t number = next++; number < count; number = next++) {
            work(number);
        }
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(count, std::thread::hardware_concurrency())) {
        helpers.push_back(std::async(std::launch::async, serve));
    }
    serve();
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
}

} // namespace lanescope
