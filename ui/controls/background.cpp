#include "ui/controls/background.h"

#include <QFutureWatcher>
#include <QtConcurrent/QtConcurrentRun>

namespace lanescope {

void runInBackground(QObject* context, std::function<void()> work, std::function<void(const QString&)> failed) {
    auto* watcher = new QFutureWatcher<QString>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, failed = std::move(failed)] {
        if (!watcher->result().isEmpty())
            failed(watcher->result());
        watcher->deleteLater();
    });
    watcher->setFuture(QtConcurrent::run([work = std::move(work)] {
        try {
            work();
            return QString();
        } catch (const std::exception& error) {
            return QString(error.what());
        }
    }));
}

} // namespace lanescope
