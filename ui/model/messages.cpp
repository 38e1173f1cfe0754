#include "ui/model/messages.h"

#include "core/base/error.h"

namespace lanescope {

void Messages::report(const QString& message) {
    emit reported(message);
}

bool Messages::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        report(error.what());
        return false;
    }
}

} // namespace lanescope
