#include "ui/figure/flow/prepared.h"

#include "core/base/parallel.h"

namespace lanescope::diagram {
namespace {

/// A shared pointer's deleter: it lives as long as the pointer's copies do, and any of them can find it.
struct FigureCarrier {
    std::shared_ptr<const Recording> recording;
    Table<PassIndex, std::shared_ptr<const Figure>> figures;

    void operator()(const Recording* /*unowned*/) const {}
};

} // namespace

std::shared_ptr<const Recording> withFigures(std::shared_ptr<const Recording> recording,
                                             const std::shared_ptr<const Recording>& earlier) {
    const auto* known = std::get_deleter<FigureCarrier>(earlier);
    FigureCarrier carrier{std::move(recording)};
    const Recording* plain = carrier.recording.get();
    carrier.figures.resize(plain->passes.size());
    forEachInParallel(plain->passes.size(), [&](std::size_t number) {
        const PassIndex pass(number);
        const bool holds = known != nullptr && pass < earlier->passes.endKey() &&
                           earlier->passes[pass].trace == plain->passes[pass].trace;
        carrier.figures[pass] =
            holds ? known->figures[pass] : std::make_shared<const Figure>(buildFigure(*plain, pass));
    });
    return {plain, std::move(carrier)};
}

const Figure* preparedFigure(const std::shared_ptr<const Recording>& recording, PassIndex pass) {
    const auto* carrier = std::get_deleter<FigureCarrier>(recording);
    return carrier != nullptr ? carrier->figures[pass].get() : nullptr;
}

} // namespace lanescope::diagram
