#pragma once

#include "ui/model/session.h"

class QMenu;

namespace lanescope {

/// Saying what the result, or another buffer, should be: by menu, or by dropping a file on the lower part of the
/// window.
class ExpectationCommands : public QObject {
public:
    /// `dropArea` is covered with a target for each buffer while a file is dragged over the window.
    ExpectationCommands(QWidget* window, QMenu* menu, Session* session, QWidget* dropArea);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fillMenu();
    void askForFile(const std::string& buffer);
    /// The result, which has no name, and the other buffers that the kernels changed.
    [[nodiscard]] std::vector<std::string> outputs() const;
    void showTargets();

    QWidget* m_window;
    QMenu* m_menu;
    Session* m_session;
    QWidget* m_dropArea;
    QWidget* m_targets = nullptr;
};

} // namespace lanescope
