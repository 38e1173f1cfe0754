#pragma once

// Qt 6.4's moc cannot parse <compare> as the first standard header.
#ifndef Q_MOC_RUN
#include "core/analysis/inquiry/subject.h"
#endif

#include <QPixmap>
#include <QVariantAnimation>
#include <QWidget>

#include <any>
#include <memory>
#include <optional>

namespace lanescope {

class Cursor;
class Inquiry;
struct Recording;

namespace diagram {
class CellEditor;
class Navigator;
class Scene;
class ZoomBar;
struct DisplayList;
struct Hit;
struct Moment;
struct Page;
} // namespace diagram

/// The caption and the animated picture of what the cursor points at. It paints no background.
class DiagramView : public QWidget {
    Q_OBJECT

public:
    explicit DiagramView(Cursor* cursor, QWidget* parent = nullptr);
    ~DiagramView() override;

    /// Builds a recording's figures on the caller's thread. A view whose cursor carries the result need not.
    static std::any prepare(const std::shared_ptr<const Recording>& recording, const std::any& earlier);

    void zoomIn();
    void zoomOut();
    void resetZoom();
    void showAllGroups();
    /// From the rows to the grid, or back.
    void switchPicture();
    /// Brings a work-group into sight, asking for its trace if need be.
    void pickGroup(PassIndex pass, GroupIndex group);
    /// The same in the current pass. The grid follows the item.
    void follow(GroupIndex group, ItemIndex item);
    /// Takes the focus and marks a cell. The arrow keys then move the mark, Enter picks its cell, and Escape ends it.
    void markCell();
    /// Lights up what it reaches, until the recording changes. Null lights nothing.
    void setInquiry(std::shared_ptr<const Inquiry> inquiry);

    /// Leaves the caption to the caller, and draws at this scale whatever the widget's size.
    void setBareScale(double scale);
    /// Hides what the current step makes, and answers no mouse meanwhile.
    void setWithheld(bool withheld);
    /// Null while there is no recording.
    [[nodiscard]] const diagram::Scene* scene() const { return m_scene.get(); }

    /// The cell at a point of the widget. It is valid until the recording changes.
    [[nodiscard]] std::optional<diagram::Hit> cellAt(QPointF point) const;
    /// Null while there is no pass to show. Its lengths are the widget's divided by scale().
    [[nodiscard]] const diagram::Navigator* navigator() const { return m_navigator.get(); }
    [[nodiscard]] double scale() const;
    [[nodiscard]] diagram::Moment moment() const;

    [[nodiscard]] QSize minimumSizeHint() const override { return {420, 240}; }

signals:
    /// The user picked a group that is not traced.
    void groupRequested(lanescope::PassIndex pass, lanescope::GroupIndex group);
    /// The user typed over an input cell. The text has not been checked.
    void inputEdited(std::size_t index, const std::string& text);
    void cellPicked(const lanescope::Subject& subject);
    void backgroundClicked();
    /// The grid has gone to another work-group.
    void focusChanged();
    /// After each change of the picture: the work-item that has its arrows, if only one has.
    void itemFollowed(std::optional<lanescope::WorkItem> item);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] diagram::Page page() const;
    [[nodiscard]] QString toolTipAt(QPointF point) const;

    [[nodiscard]] bool showsGrid() const;
    /// The first and the last of the groups that the picture shows, if the pass is traced.
    [[nodiscard]] std::optional<std::pair<GroupIndex, GroupIndex>> groupsOnShow() const;

    void followRecording();
    void followPosition();
    void fitToSize();
    /// After anything but the phase has changed.
    void refresh();
    /// The same, but an open editor stays.
    void followMoment();
    void updateZoomBar();
    void redraw();

    void zoom(double factor, QPointF around);
    void moveTrace(int direction);
    void click(QPointF point);
    void pick(const diagram::Hit& hit);
    /// Has the grid follow the work-item that a cell belongs to.
    void followOwnerOf(const diagram::Hit& hit);
    /// With its rectangle in the widget's own lengths.
    [[nodiscard]] diagram::Hit scaled(diagram::Hit hit) const;
    [[nodiscard]] std::optional<diagram::Hit> markedCell() const;
    /// Brings the place into sight.
    void setMark(std::optional<QPoint> place);
    void dropMark();
    /// Gives false for a key that means nothing to the mark.
    bool steerMark(int key);

    Cursor* m_cursor;
    std::unique_ptr<diagram::Scene> m_scene;
    std::unique_ptr<diagram::Navigator> m_navigator;
    diagram::ZoomBar* m_zoomBar;
    diagram::CellEditor* m_editor;
    std::optional<std::pair<PassIndex, GroupIndex>> m_requested;
    /// What the user has picked for the grid to follow.
    std::optional<GroupIndex> m_group;
    std::optional<ItemIndex> m_item;
    /// The title of the plan that they were picked in.
    std::string m_focused;
    std::shared_ptr<const Inquiry> m_inquiry;
    std::optional<double> m_bareScale;
    bool m_withheld = false;

    /// Null until the next paint, once anything but the phase has changed.
    std::unique_ptr<diagram::DisplayList> m_list;
    /// Its layers that do not move.
    QPixmap m_still;
    bool m_stillIsOverview = false;
    /// The picture fades into the overview and back.
    QPixmap m_fading;
    QVariantAnimation m_fade;
    QVariantAnimation m_glide;

    std::optional<QPoint> m_mark;
    std::optional<QPointF> m_pointer;
    bool m_dragging = false;
};

} // namespace lanescope
