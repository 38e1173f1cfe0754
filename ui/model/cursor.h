#pragma once

#include "core/analysis/cost/hardware.h"
#include "core/recording/timeline.h"
#include "ui/model/picture.h"

#include <QObject>

#include <any>

namespace lanescope {

/// The recording on show and the current place in it. Every panel that shows a run follows it.
class Cursor : public QObject {
    Q_OBJECT

public:
    explicit Cursor(QObject* parent = nullptr);

    /// Null until a run has finished.
    [[nodiscard]] const std::shared_ptr<const Recording>& recording() const { return m_recording; }
    /// What the views had worked out for the recording before it came on show. It may be empty.
    [[nodiscard]] const std::any& preparation() const { return m_preparation; }
    [[nodiscard]] const Timeline& timeline() const { return m_timeline; }
    [[nodiscard]] Position position() const { return m_position; }
    /// Whether there is a recording in which a pass ran. If not, the position means nothing.
    [[nodiscard]] bool hasPasses() const { return m_recording && !m_recording->passes.empty(); }
    [[nodiscard]] const CostView& costView() const { return m_costView; }
    /// Null at the start of a pass.
    [[nodiscard]] const Step* step() const;
    /// How far the current step's values have travelled: 0 as they leave, 1 at rest.
    [[nodiscard]] double phase() const { return m_phase; }
    /// The finding whose accesses are to be drawn, as a position in the recording's list.
    [[nodiscard]] std::optional<std::size_t> finding() const { return m_finding; }
    [[nodiscard]] bool everyStatement() const { return m_everyStatement; }
    /// Whether all folds start open.
    [[nodiscard]] bool unfolded() const { return m_unfolded; }
    /// The one that the user asked for. It lasts until a recording of another experiment comes.
    [[nodiscard]] std::optional<Picture> picture() const { return m_picture; }

    void setPicture(std::optional<Picture> picture);
    void setCostView(const CostView& view);
    /// A new recording or position puts the finding away.
    void setRecording(std::shared_ptr<const Recording> recording, Position position = {}, std::any preparation = {});
    /// Takes another's recording with its folds as they are, and goes to one of their stops.
    void mirror(const Cursor& other, Position position);
    /// Opens the folds that hide the position. The stop of a closed fold stands for the whole fold.
    void setPosition(Position position, double phase = 1);
    /// Goes to just this step, even if it is the last of a closed fold.
    void showStep(Position position);
    /// For a timeline of the same recording, and a position that it does not hide.
    void setFolds(const Timeline& timeline, Position position, double phase = 1);
    void setFinding(std::optional<std::size_t> finding);
    void setEveryStatement(bool everyStatement);
    void setUnfolded(bool unfolded);

signals:
    /// The recording or its timeline changed, and all values are at rest. positionChanged() follows.
    void recordingChanged();
    /// A fold opened or closed. positionChanged() follows, even if the position is the same.
    void foldsChanged();
    void positionChanged();
    void costViewChanged();
    void pictureChanged();
    void phaseChanged();
    void findingChanged();

private:
    /// With its folds as they start. If one hides the position, that moves to its stop.
    void makeTimeline();
    void moveTo(Position position, double phase, bool refolded);
    void announceRecording();

    std::shared_ptr<const Recording> m_recording;
    std::any m_preparation;
    Timeline m_timeline;
    CostView m_costView;
    std::optional<Picture> m_picture;
    /// The title of the plan that it was chosen for.
    std::string m_pictured;
    Position m_position;
    double m_phase = 1;
    std::optional<std::size_t> m_finding;
    bool m_everyStatement = false;
    bool m_unfolded = false;
};

} // namespace lanescope
