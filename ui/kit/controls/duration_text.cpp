#include "ui/kit/controls/duration_text.h"

namespace lanescope {

QString formatMicroseconds(double microseconds) {
    const auto withUnit = [](double amount, const char* unit) {
        return QString::number(amount, 'f', amount < 1 ? 2 : amount < 10 ? 1 : 0) + unit;
    };
    if (microseconds < 1e3) {
        return withUnit(microseconds, " µs");
    }
    return microseconds < 1e6 ? withUnit(microseconds / 1e3, " ms") : withUnit(microseconds / 1e6, " s");
}

} // namespace lanescope
