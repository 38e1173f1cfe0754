#pragma once

#include "core/capture/replay.h"

namespace lanescope::capture {

/// What a host's buffer is in the experiment.
struct NamedBuffer {
    std::string name;
    ScalarType type = ScalarType::UChar;
};

/// The buffers that a launch takes, and those that the host copies to or from them. Each has the name and the type of
/// the first parameter that it is given to, unless the host splits elements of that type.
std::map<journal::Id, NamedBuffer> nameBuffers(const Journal& journal, const KernelFinder& kernelOf);

} // namespace lanescope::capture
