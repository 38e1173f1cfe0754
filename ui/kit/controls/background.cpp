#include "ui/kit/controls/background.h"

namespace lanescope {

void runInBackground(QObject* context, std::function<void()> work, std::function<void(const QString&)> failed) {
    const auto failureOfWork = [work = std::move(work)] {
        try {
            work();
            return QString();
        } catch (const std::exception& error) {
            return QString(error.what());
        }
    };
    computeInBackground(context, failureOfWork, [failed = std::move(failed)](const QString& failure) {
        if (!failure.isEmpty()) {
            failed(failure);
        }
    });
}

} // namespace lanescope
