#pragma once

#include "core/analysis/check/suspicion.h"

namespace lanescope {

class SyncGraph;

/// One access of a race is followed by an atomic that changes a cell, and the other follows an atomic that saw the
/// change. So they were meant to be ordered, and something between an access and its atomic is missing.
struct Handover {
    enum class Flaw : std::uint8_t {
        None,
        /// The access is by another work-item than the atomic, and no barrier for its memory lies between them.
        NoBarrier,
        NoFence,
        // These are flaws of `fence`.
        WrongOrder,
        NarrowScope,
        WrongMemory,
    };

    struct Side {
        SiteId atomic;
        Flaw flaw = Flaw::None;
        SiteId fence;
        bool needsBarrier = false;
    };

    Side sender;
    Side receiver;
    /// Where the atomics' cell is.
    FencedSpace space = FencedLocal;

    /// Then only the scope of the atomics themselves can be at fault.
    [[nodiscard]] bool isFenced() const { return sender.flaw == Flaw::None && receiver.flaw == Flaw::None; }
};

/// The one that lacks least, for a conflict that the graph may order and does not.
std::optional<Handover> findHandover(const SyncGraph& graph, const Conflict& conflict);

/// What those of two races between the same sites lack together. Nothing if the `next` race has none.
std::optional<Handover> joinHandovers(const std::optional<Handover>& sofar, std::optional<Handover> next);

} // namespace lanescope
