#include "ui/figure/figures.h"

#include "core/base/parallel.h"
#include "ui/figure/grid/board.h"
#include "ui/figure/rows/figure.h"

namespace lanescope::diagram {

Figures::Figures(std::shared_ptr<const Recording> recording)
    : m_recording(std::move(recording)), m_built(m_recording->passes.size()), m_boards(m_built.size()),
      m_typicalGroups(m_built.size()) {}

void Figures::buildAll(const Figures* earlier) {
    forEachInParallel(m_built.size(), [&](std::size_t number) {
        const PassIndex pass(number);
        if (earlier != nullptr && pass < earlier->m_built.endKey() &&
            earlier->recording().passes[pass].trace == m_recording->passes[pass].trace) {
            m_built[pass] = earlier->m_built[pass];
        }
        if (grid::suitsGrid(*m_recording, of(pass).flow)) {
            std::ignore = boardOf(pass, typicalGroupOf(pass));
        }
    });
}

const Figure& Figures::of(PassIndex pass) const {
    if (!m_built[pass]) {
        m_built[pass] = std::make_shared<const Figure>(buildFigure(*m_recording, pass));
    }
    return *m_built[pass];
}

const grid::Board& Figures::boardOf(PassIndex pass, GroupIndex group) const {
    std::shared_ptr<const grid::Board>& board = m_boards[pass][group];
    if (!board) {
        board = std::make_shared<const grid::Board>(*m_recording, of(pass).flow, group);
    }
    return *board;
}

GroupIndex Figures::typicalGroupOf(PassIndex pass) const {
    std::optional<GroupIndex>& group = m_typicalGroups[pass];
    if (!group) {
        group = grid::typicalGroupOf(*m_recording, pass);
    }
    return *group;
}

} // namespace lanescope::diagram
