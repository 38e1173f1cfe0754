#pragma once

#include <QObject>

#include <functional>

namespace lanescope {

/// Tells the user of something that went wrong, but leaves the picture as it is.
class Messages : public QObject {
    Q_OBJECT

public:
    void report(const QString& message);
    /// Gives false, after reporting why, if `action` throws an Error.
    bool attempt(const std::function<void()>& action);

signals:
    void reported(const QString& message);
};

} // namespace lanescope
