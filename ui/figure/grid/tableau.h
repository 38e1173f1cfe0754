#pragma once

#include "core/recording/memory.h"
#include "ui/figure/grid/arrangement.h"
#include "ui/figure/shown_pass.h"

namespace lanescope::diagram::grid {

/// What a panel shows at one moment.
struct View {
    const Panel* panel = nullptr;
    const Sheet* sheet = nullptr;
    Region window;

    [[nodiscard]] bool hasCells() const { return panel->kind != Panel::Kind::Image; }
    /// A buffer that is shown whole has its untouched cells in grey instead.
    [[nodiscard]] bool showsHalo() const {
        return !sheet->core.isEmpty() && !sheet->core.holds(window) &&
               (panel->kind == Panel::Kind::Lens || !sheet->isShared());
    }
    /// Of cells in one slice, as `window` counts them.
    [[nodiscard]] QRectF rectOf(Region cells) const;
    /// Without the gap around it.
    [[nodiscard]] QRectF cellAt(const Place& place) const;
    [[nodiscard]] std::optional<Place> placeAt(QPointF point) const;
};

struct Spot {
    const View* view = nullptr;
    Place place{};

    [[nodiscard]] QRectF rect() const { return view->cellAt(place); }
    [[nodiscard]] bool isHalo() const { return view->showsHalo() && !view->sheet->core.contains(place); }
    auto operator<=>(const Spot&) const = default;
};

/// What a cell holds at some time.
struct Content {
    /// Empty if it was never written. They are valid until the next cell is read.
    std::span<const std::byte> bytes;
    std::optional<EventIndex> writer;
    /// It is what the pass left there, which a group that was not traced may have written.
    bool isFinal = false;
};

/// A board at one moment: which steps are on show, which work-item is in focus, and what each panel has in it.
class Tableau : public ShownPass {
public:
    /// All must outlive it.
    Tableau(const Scene& scene, const Moment& moment, const Arrangement& arrangement);
    Tableau(const Tableau&) = delete;
    Tableau& operator=(const Tableau&) = delete;

    const Arrangement& arrangement;
    const Board& board;
    const Memory memory;
    ItemIndex item;
    /// The work-items that the frame shows.
    Region crew;
    /// One for each panel.
    std::vector<View> views;

    /// Of a very long run of steps, only the last. They cover what the panels have room for.
    [[nodiscard]] std::span<const Action> actions() const { return m_actions; }
    [[nodiscard]] bool isOfGroup(EventIndex event) const { return trace.events[event].group == board.group; }
    [[nodiscard]] bool isOfItem(EventIndex event) const { return isOfGroup(event) && trace.events[event].item == item; }

    /// Its cell if that is in sight, or else its pixel.
    [[nodiscard]] std::optional<Spot> spotOf(const Value& value) const;
    /// Just before the step `next`.
    [[nodiscard]] Content contentOf(const Sheet& sheet, const Value& element, StepIndex next) const;
    /// The flow's value for a cell, if it has one.
    [[nodiscard]] std::optional<ValueIndex> valueOf(const Value& element, const Content& content) const;
    /// Whether a buffer shows what the pass left in it, just before the step `next`.
    [[nodiscard]] bool isFinal(const Sheet& sheet, StepIndex next) const;

private:
    [[nodiscard]] ItemIndex itemToFollow() const;
    [[nodiscard]] const Sheet& sheetToShow(const Panel& panel) const;
    [[nodiscard]] std::optional<Place> placeAskedAbout(const Sheet& sheet) const;
    [[nodiscard]] Region regionToShow(const Sheet& sheet, const Place& room) const;
    [[nodiscard]] Region homeIn(const Sheet& sheet) const;

    std::span<const Action> m_actions;
    mutable std::vector<std::byte> m_bytes;
};

/// The last visit before the step `next`, or else the first of all.
const Visit& latestVisit(const Sheet& sheet, StepIndex next);

} // namespace lanescope::diagram::grid
