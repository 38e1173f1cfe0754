#pragma once

#include "ui/model/session.h"

#include <QProgressDialog>

#include <thread>

namespace lanescope {

/// Exports on a thread of its own, and shows itself if that takes more than a moment. The window stays usable.
class ExportProgress : public QProgressDialog {
public:
    using Work = std::function<void(const Supervision&)>;

    /// `then` follows on the interface thread, unless the work fails or is cancelled. It deletes itself.
    ExportProgress(const std::filesystem::path& path, Work work, Session* session, QWidget* window,
                   std::function<void()> then = {});

private:
    std::jthread m_thread;
};

} // namespace lanescope
