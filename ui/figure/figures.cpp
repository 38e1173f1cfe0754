#include "ui/figure/figures.h"

#include "core/base/parallel.h"
#include "ui/figure/rows/figure.h"

namespace lanescope::diagram {

Figures::Figures(std::shared_ptr<const Recording> recording)
    : m_recording(std::move(recording)), m_built(m_recording->passes.size()) {}

void Figures::buildAll(const Figures* earlier) {
    forEachInParallel(m_built.size(), [&](std::size_t number) {
        const PassIndex pass(number);
        if (earlier != nullptr && pass < earlier->m_built.endKey() &&
            earlier->recording().passes[pass].trace == m_recording->passes[pass].trace) {
            m_built[pass] = earlier->m_built[pass];
        }
        std::ignore = of(pass);
    });
}

const Figure& Figures::of(PassIndex pass) const {
    if (!m_built[pass]) {
        m_built[pass] = std::make_shared<const Figure>(buildFigure(*m_recording, pass));
    }
    return *m_built[pass];
}

} // namespace lanescope::diagram
