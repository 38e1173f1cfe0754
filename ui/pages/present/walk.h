#pragma once

#include "ui/model/session.h"
#include "ui/slides/slides.h"

namespace lanescope {

class Player;

/// Takes the cursors from frame to frame of a lecture's stop, or of whatever the sessions show, and follows them when
/// something else moves them.
class Walk : public QObject {
    Q_OBJECT

public:
    enum class Arrival : std::uint8_t {
        First,
        Last,
        /// The session is at this stop already.
        InPlace,
    };

    /// `second` is the other side of a comparison, or null.
    Walk(Session* first, Session* second);

    [[nodiscard]] const Slides& slides() const { return *m_slides; }
    [[nodiscard]] const Frame& frame() const { return m_frame; }
    [[nodiscard]] Cursor& cursor(std::size_t side) const { return *m_cursors.at(side); }
    /// Null if nothing runs for that side.
    [[nodiscard]] Session* session(std::size_t side) const { return m_sessions.at(side); }
    /// Whether the first run may change without leaving a second behind.
    [[nodiscard]] bool takesEdits() const { return m_sessions[1] != nullptr || m_slides->stop().runs.size() == 1; }
    [[nodiscard]] bool isPredicting() const { return m_predicting; }

    /// The stop lasts until the user opens another experiment.
    void arriveAt(std::shared_ptr<const ShownStop> stop, Arrival arrival);
    void setPredicting(bool predicting);
    void setFocus(std::size_t side, std::optional<diagram::Focus> focus);

    void step(Direction direction);
    void goToEnd(Direction direction);
    void goToPass(Direction direction);
    void stepByFold(FoldMove move);
    /// If a question is open, goes back to the step before it.
    void withdrawQuestion();

signals:
    /// The frame, or what it says.
    void changed();
    /// There was no frame to step to.
    void ranOut(lanescope::Direction direction);

private:
    void load(const ShownStop& stop);
    [[nodiscard]] ShownStop stopOnShow() const;
    [[nodiscard]] Stop wordsInPlaceOfRuns(std::size_t side) const;
    void rebuild();
    void followCursors();
    void show(Frame frame, bool travels);

    std::array<Session*, 2> m_sessions;
    /// The second side of a lecture's comparison.
    Cursor m_ownCursor;
    std::array<Cursor*, 2> m_cursors;
    std::array<Player*, 2> m_players{};
    std::array<std::optional<diagram::Focus>, 2> m_foci;
    std::shared_ptr<const ShownStop> m_stop;
    std::optional<Slides> m_slides;
    Frame m_frame;
    bool m_predicting = false;
    /// It is moving the cursors itself.
    bool m_isLeading = false;
};

} // namespace lanescope
