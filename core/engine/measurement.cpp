#include "core/engine/measurement.h"

#include "core/experiment/plan/expression.h"

#include <algorithm>
#include <numeric>

namespace lanescope {

double Measurement::deviceMicroseconds() const {
    if (!timings) {
        return 0;
    }
    return std::accumulate(timings->passes.begin(), timings->passes.end(), 0.0,
                           [](double sum, const Duration& pass) { return sum + pass.median; });
}

double Measurement::wallMicroseconds() const {
    return timings ? timings->wall.median : 0;
}

double Measurement::gapMicroseconds() const {
    return std::max(wallMicroseconds() - deviceMicroseconds(), 0.0);
}

double Measurement::gbPerSecond() const {
    const double microseconds = deviceMicroseconds();
    return microseconds > 0 ? static_cast<double>(usefulBytes) / microseconds / 1000 : 0;
}

double Measurement::gigaOperationsPerSecond() const {
    const double microseconds = deviceMicroseconds();
    return microseconds > 0 && words.contains("operations") ? spec::evaluate("operations", words) / microseconds / 1000
                                                            : 0;
}

bool Measurement::isSound() const {
    return timings && findings.empty() && (!verdict || !verdict->isWrong());
}

} // namespace lanescope
