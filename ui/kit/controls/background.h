#pragma once

#include <QFutureWatcher>
#include <QtConcurrent/QtConcurrentRun>

#include <functional>

namespace lanescope {

/// Does `work` on a pooled thread. If `context` still lives by then, `done` gets the result on the interface thread.
template <class Work, class Done>
auto computeInBackground(QObject* context, Work work, Done done) {
    auto* watcher = new QFutureWatcher<decltype(work())>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, done = std::move(done)] {
        watcher->deleteLater();
        done(watcher->result());
    });
    watcher->setFuture(QtConcurrent::run(std::move(work)));
    return watcher->future();
}

/// For slow work that has no result, such as saving. If it throws while `context` lives, `failed` gets the message
/// on the interface thread. The program waits for the work before it exits.
void runInBackground(QObject* context, std::function<void()> work, std::function<void(const QString&)> failed);

} // namespace lanescope
