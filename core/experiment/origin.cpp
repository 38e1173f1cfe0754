#include "core/experiment/origin.h"

#include "core/base/files.h"

#include <algorithm>
#include <array>

namespace lanescope {
namespace {

struct Ending {
    std::string_view extension;
    Origin origin;
};

constexpr std::array targetEndings{Ending{".cl", Origin::BareKernel},     Ending{".opencl", Origin::BareKernel},
                                   Ending{".ocl", Origin::BareKernel},    Ending{".clc", Origin::BareKernel},
                                   Ending{".kernel", Origin::BareKernel}, Ending{".c", Origin::BareKernel},
                                   Ending{".h", Origin::BareKernel},      Ending{".cu", Origin::BareKernel},
                                   Ending{".cuh", Origin::BareKernel},    Ending{".toml", Origin::Experiment},
                                   Ending{".sim", Origin::Simulation},    Ending{".lanescope", Origin::Recording}};

} // namespace

Origin originOf(const std::string& target) {
    const auto* known = std::ranges::find(targetEndings, extensionOf(target), &Ending::extension);
    return known == targetEndings.end() ? Origin::Lesson : known->origin;
}

std::vector<std::string> targetExtensions() {
    std::vector<std::string> extensions;
    extensions.reserve(targetEndings.size());
    for (const Ending& ending : targetEndings) {
        extensions.emplace_back(ending.extension);
    }
    return extensions;
}

} // namespace lanescope
