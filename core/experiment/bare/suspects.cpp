#include "core/experiment/bare/suspects.h"

#include <algorithm>

namespace lanescope::bare {
namespace {

using Kind = Unknown::Kind;

bool varyTogether(const Reading& reading, const Sum& first, const Sum& second) {
    using enum Unknown::Kind;
    return std::ranges::any_of(std::array{GlobalId, LocalId, GroupId, Counter, Changing, Loaded}, [&](Kind kind) {
        const Positions sources = reading.sourcesOf(first, kind);
        return std::ranges::any_of(reading.sourcesOf(second, kind),
                                   [&](std::uint32_t source) { return sources.contains(source); });
    });
}

/// The addresses of the troubled memories, and the tests that bound what those vary with.
std::vector<Sum> sumsBehind(const Reading& reading, const Trouble& trouble) {
    std::vector<Sum> addresses;
    for (const Use& use : reading.uses) {
        if (use.isAccess() && (trouble.hasOtherFaults || trouble.memories.contains(use.argument))) {
            addresses.push_back(use.value);
        }
    }
    std::vector<Sum> sums = addresses;
    for (const Use& use : reading.uses) {
        const auto isBounded = [&](const Sum& address) { return varyTogether(reading, address, use.value); };
        // Data that is tested decides which work-items come to an address at all.
        if (!use.isAccess() &&
            (trouble.hasOtherFaults || addresses.empty() || std::ranges::any_of(addresses, isBounded) ||
             !reading.sourcesOf(use.value, Kind::Loaded).empty())) {
            sums.push_back(use.value);
        }
    }
    return sums;
}

} // namespace

Suspects suspectsOf(const Reading& reading, const Trouble& trouble) {
    Suspects suspects;
    std::vector<Sum> sums = sumsBehind(reading, trouble);
    for (const Unknown& unknown : reading.kernel.sketch.unknowns) {
        sums.push_back(trouble.hasOtherFaults ? unknown.right : Sum());
    }
    for (const Sum& sum : sums) {
        suspects.arguments.merge(reading.sourcesOf(sum, Kind::Argument));
        suspects.arguments.merge(reading.sourcesOf(sum, Kind::Loaded));
        for (const Kind kind : {Kind::LocalId, Kind::GroupId, Kind::GroupSize}) {
            suspects.groups = suspects.groups || !reading.sourcesOf(sum, kind).empty();
        }
    }
    suspects.groups = suspects.groups || reading.usesLocalMemory();
    return suspects;
}

} // namespace lanescope::bare
