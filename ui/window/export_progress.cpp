#include "ui/window/export_progress.h"

#include "ui/kit/controls/controls.h"
#include "ui/model/posting.h"

namespace lanescope {
namespace {

constexpr int fullProgress = 1000;

} // namespace

ExportProgress::ExportProgress(const std::filesystem::path& path, Work work, Session* session, QWidget* window,
                               std::function<void()> then)
    : QProgressDialog({}, "Cancel", 0, fullProgress, window) {
    setObjectName("exportProgress");
    setWindowTitle("Exporting");
    setLabel(makeLabel("Writing " + pathText(path.filename())));
    setMinimumDuration(300);
    setValue(0);
    connect(this, &QProgressDialog::canceled, this, [this] { m_thread.request_stop(); });
    const auto report = [this](const Progress& progress) {
        postTo(this, [this, share = progress.fraction.value_or(0)] {
            if (!wasCanceled()) {
                setValue(static_cast<int>(share * fullProgress));
            }
        });
    };
    m_thread = std::jthread([=, this, work = std::move(work), then = std::move(then)](const std::stop_token& stop) {
        std::function<void()> ending = then;
        try {
            work({stop, report});
        } catch (const Cancelled&) {
            ending = {};
        } catch (const std::exception& error) {
            ending = [session, failure = QString(error.what())] { session->messages.report(failure); };
        }
        postTo(this, [this, ending] {
            if (ending) {
                ending();
            }
            deleteLater();
        });
    });
}

} // namespace lanescope
