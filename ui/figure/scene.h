#pragma once

#include "core/recording/narration.h"
#include "ui/figure/display/display_list.h"
#include "ui/figure/figures.h"
#include "ui/figure/flow/cost_marks.h"
#include "ui/figure/flow/lighting.h"
#include "ui/figure/overview/group_heat.h"
#include "ui/figure/stages/stages.h"
#include "ui/model/picture.h"

#include <QPoint>

namespace lanescope::diagram {

namespace grid {
struct Sheet;
}

using GroupPlace = std::pair<PassIndex, GroupIndex>;

/// The work-group that the grid shows, and the work-item that it gives arrows, if the user has picked one.
struct Focus {
    GroupIndex group;
    std::optional<ItemIndex> item;
};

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
    /// Without one, each pass has the picture that suits it.
    std::optional<Picture> picture;
    /// It holds in every pass in which its group is traced.
    std::optional<Focus> focus;
    /// The moment covers all steps from this one up to its position, as for a loop that is taken whole.
    std::optional<StepIndex> firstStep;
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
    [[nodiscard]] const Narration& narration(Position position, std::optional<GroupIndex> group = {}) const;
    [[nodiscard]] const GroupHeat& heat(PassIndex pass) const;
    /// Null unless the moment has an inquiry. It is valid until another is asked about.
    [[nodiscard]] const Lighting* lighting(const Moment& moment, PassIndex pass) const;
    /// None at the start of a pass. They are valid until the next call.
    [[nodiscard]] const CostMarks& costMarks(Position position, const CostView& view) const;

    [[nodiscard]] std::span<const Stage> stages() const;
    /// As a position among those, if the moment is to show one.
    [[nodiscard]] std::optional<std::size_t> stageOf(const Moment& moment) const;
    [[nodiscard]] Picture pictureOf(const Moment& moment) const;
    /// A finding or an inquiry goes before the moment's own focus.
    [[nodiscard]] Focus focusOf(const Moment& moment) const;
    [[nodiscard]] const grid::Board& board(const Moment& moment) const {
        return m_figures.boardOf(moment.position.pass, focusOf(moment).group);
    }
    /// A slice of a buffer as an image, before or after a pass.
    [[nodiscard]] const Mosaic& portrait(const DataFlow& flow, const grid::Sheet& sheet, int slice, bool after) const;
    /// For values that a layout shows and the pass's flow has none for. It has that flow's memories, and then the same
    /// again as results.
    [[nodiscard]] DataFlow& spareFlow(PassIndex pass) const;

private:
    Figures m_figures;
    mutable std::map<std::optional<std::size_t>, std::vector<EventIndex>> m_witnesses;
    mutable std::map<std::pair<Position, std::optional<GroupIndex>>, Narration> m_narrations;
    mutable std::map<PassIndex, GroupHeat> m_heats;
    mutable std::shared_ptr<const Inquiry> m_inquiry;
    mutable std::map<PassIndex, Lighting> m_lightings;
    mutable std::pair<Position, CostView> m_marked;
    mutable CostMarks m_costMarks;
    mutable std::optional<std::vector<Stage>> m_stages;
    /// Those of one pass.
    mutable std::map<std::tuple<PassIndex, StorageIndex, int, bool>, Mosaic> m_portraits;
    mutable std::map<PassIndex, DataFlow> m_spareFlows;
};

} // namespace lanescope::diagram
