#pragma once

#include <QObject>

#include <functional>
#include <mutex>

namespace lanescope {

/// From any thread, has `work` done on the thread of `context`, if that still lives by then.
inline void postTo(QObject* context, std::function<void()> work) {
    // ThreadSanitizer cannot see Qt's own locks. This one shows it that the sender has finished with `work`.
    static std::mutex handOver;
    const std::scoped_lock sending(handOver);
    auto receive = [work = std::move(work)] {
        { const std::scoped_lock receiving(handOver); }
        work();
    };
    QMetaObject::invokeMethod(context, std::move(receive), Qt::QueuedConnection);
}

} // namespace lanescope
