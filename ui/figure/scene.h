#pragma once

#include "core/recording/narration.h"
#include "ui/figure/figures.h"
#include "ui/figure/flow/cost_marks.h"
#include "ui/figure/flow/lighting.h"
#include "ui/figure/overview/group_heat.h"

#include <QPoint>

namespace lanescope::diagram {

using GroupPlace = std::pair<PassIndex, GroupIndex>;

/// The step to draw, with all that is picked out in it.
struct Moment {
    Position position;
    /// A position in the recording's findings.
    std::optional<std::size_t> finding;
    CostView cost;
    /// What to light up, if anything. It is about the scene's recording.
    std::shared_ptr<const Inquiry> inquiry;
    /// The class is to guess what the step makes, so nothing may show it at phase 0.
    bool withheld = false;
    /// The place in the current pass that the keys are on. Each layout numbers its own.
    std::optional<QPoint> mark;
    /// A group that the user has picked and is waiting for.
    std::optional<GroupPlace> requested;
};

/// A recording with what is derived from it for drawing, each part made when first needed. For one thread at a time.
class Scene {
public:
    explicit Scene(std::shared_ptr<const Recording> recording) : m_figures(std::move(recording)) {}
    explicit Scene(Figures figures) : m_figures(std::move(figures)) {}

    [[nodiscard]] const Recording& recording() const { return m_figures.recording(); }
    [[nodiscard]] const Figure& figure(PassIndex pass) const { return m_figures.of(pass); }
    [[nodiscard]] const DataFlow& flow(PassIndex pass) const { return figure(pass).flow; }
    /// The events in a pass that show the moment's finding, if it has one and they are traced.
    [[nodiscard]] const std::vector<EventIndex>& witnesses(const Moment& moment, PassIndex pass) const;
    [[nodiscard]] const Narration& narration(Position position) const;
    [[nodiscard]] const GroupHeat& heat(PassIndex pass) const;
    /// Valid until another inquiry is asked about.
    [[nodiscard]] const Lighting& lighting(const std::shared_ptr<const Inquiry>& inquiry, PassIndex pass) const;
    /// None at the start of a pass. They are valid until the next call.
    [[nodiscard]] const CostMarks& costMarks(Position position, const CostView& view) const;

private:
    Figures m_figures;
    mutable std::map<std::optional<std::size_t>, std::vector<EventIndex>> m_witnesses;
    mutable std::map<Position, Narration> m_narrations;
    mutable std::map<PassIndex, GroupHeat> m_heats;
    mutable std::shared_ptr<const Inquiry> m_inquiry;
    mutable std::map<PassIndex, Lighting> m_lightings;
    mutable std::pair<Position, CostView> m_marked;
    mutable CostMarks m_costMarks;
};

} // namespace lanescope::diagram
