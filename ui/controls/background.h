#pragma once

#include <QString>

#include <functional>

class QObject;

namespace lanescope {

/// For slow work that has no result, such as saving. If it throws while `context` lives, `failed` gets the message
/// on the interface thread. The program waits for the work before it exits.
void runInBackground(QObject* context, std::function<void()> work, std::function<void(const QString&)> failed);

} // namespace lanescope
