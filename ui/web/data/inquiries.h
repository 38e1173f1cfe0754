#pragma once

#include "core/device/supervision.h"
#include "ui/figure/layout.h"
#include "ui/web/data/forms.h"

#include <QJsonObject>

#include <set>

namespace lanescope::web {

/// What a click on each cell would tell, worked out beforehand. A frame for each cell at each step would be too much.
/// So whatever can be lit has a number, a frame says where those things are and how each looks when lit, and an answer
/// says which things it lights.
class Inquiries {
public:
    /// The scene must be of the recording.
    Inquiries(std::shared_ptr<const Recording> recording, const diagram::Scene& scene, Pool& pool, FormWriter& forms);

    /// One that lights nothing, and so fades the whole picture.
    [[nodiscard]] const std::shared_ptr<const Inquiry>& blank() const { return m_blank; }
    /// The places of the things that a layout has in sight, and their numbers.
    std::pair<Ref, Ref> partsOf(const diagram::ValueLayout& layout);
    /// For a cell in the list of buffers.
    int thingOf(BufferCell cell);

    /// Answers for the things so far, in their order, while the pool is smaller than `mostBytes`.
    void answer(std::size_t mostBytes, const Supervision& supervision);
    /// Whether each thing has its answer. The operands that those name may still lack theirs.
    [[nodiscard]] bool isComplete() const;
    [[nodiscard]] QJsonObject json() const;

private:
    struct Thing {
        PassIndex pass;
        /// With none of these, it is lit only when it is asked about.
        std::variant<std::monostate, diagram::ValueIndex, diagram::DependencyIndex, EventPlace, BufferCell> what;
        /// What a click on it asks about, or -1.
        int subject = -1;
    };
    using ThingKey = std::tuple<std::size_t, PassIndex, std::size_t>;

    int numberOf(const Subject& subject);
    int numberOf(const ThingKey& key, const std::function<Thing()>& make);
    int thingOf(const diagram::Hit& hit);
    Ref cellForm(const diagram::Hit& hit, bool isPickable, bool isLit);
    Ref trailForm(const diagram::Trail& trail);
    /// Runs of things: how many, and how they stand to the subject.
    [[nodiscard]] std::vector<int> relationsTo(const Inquiry& inquiry) const;

    std::shared_ptr<const Recording> m_recording;
    const diagram::Scene& m_scene;
    Pool& m_pool;
    FormWriter& m_forms;
    Lineage m_lineage;
    std::shared_ptr<const Inquiry> m_blank;
    std::vector<Thing> m_things;
    /// Those that a picture has things of.
    std::set<PassIndex> m_passes;
    std::map<ThingKey, int> m_thingNumbers;
    std::vector<Subject> m_subjects;
    std::map<std::variant<EventPlace, BufferCell, std::string>, int> m_subjectNumbers;
    std::vector<Ref> m_answers;
    std::map<std::array<int, 3>, std::string> m_looks;
};

} // namespace lanescope::web
