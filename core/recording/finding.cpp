#include "core/recording/finding.h"

namespace lanescope {

std::string_view nameOf(FindingKind kind) {
    constexpr std::array names{"race",
                               "out-of-bounds",
                               "misaligned-access",
                               "uninitialized-read",
                               "barrier-divergence",
                               "async-copy",
                               "read-only-write",
                               "division-by-zero",
                               "runaway-loop",
                               "dropped-input",
                               "overflow",
                               "lost-fraction",
                               "not-finite",
                               "unwritten-output",
                               "division-overflow",
                               "missing-return",
                               "dangling-pointer",
                               "bad-lane",
                               "image-format",
                               "bad-sampler",
                               "failed-assertion"};
    static_assert(names.size() == static_cast<std::size_t>(FindingKind::FailedAssertion) + 1);
    return names[static_cast<std::size_t>(kind)];
}

std::string_view nameOf(Clue::Kind kind) {
    constexpr std::array names{"wrong-cells", "first-wrong-value", "difference",
                               "never-read",  "never-written",     "arithmetic"};
    static_assert(names.size() == static_cast<std::size_t>(Clue::Kind::Arithmetic) + 1);
    return names[static_cast<std::size_t>(kind)];
}

} // namespace lanescope
