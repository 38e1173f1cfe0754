#include "ui/panels/cost/cost_panel.h"

#include "core/analysis/phrases.h"
#include "ui/kit/controls/background.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/elided_label.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/panels/cost/cost_table.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QSettings>
#include <QTableView>

namespace lanescope {
namespace {

constexpr int costRowsAreLines = 1;
constexpr const char* warpWidthKey = "cost/warpWidth";
constexpr const char* bankCountKey = "cost/bankCount";

QString coverageText(const Recording& recording, PassIndex pass) {
    const std::vector<GroupIndex>& groups = recording.passes[pass].trace->groups;
    const NdRange& range = recording.plan.passes[pass].range;
    const QString which = "pass " + QString::number(pass.value + 1);
    if (groups.empty()) {
        return "The cost model needs a trace, and " + which + " has none.";
    }
    const QString model = "A model of a GPU, not a measurement. It covers ";
    if (groups.size() == range.groupCount()) {
        return model + (groups.size() == 1 ? "the one work-group" : "all " + counted(groups.size(), "work-group")) +
               " of " + which + ".";
    }
    return model + QString("only %1 of the %2 work-groups of %3, from %4 on.")
                       .arg(groupedNumber(groups.size()), groupedNumber(range.groupCount()), which,
                            toQt(nameGroup(range, groups.front())));
}

void offerPowersOfTwo(QComboBox* box, const QString& pattern, const char* key, std::uint32_t usual) {
    for (std::uint32_t number = 2; number <= 64; number *= 2) {
        box->addItem(pattern.arg(number), number);
    }
    const int remembered = box->findData(QSettings().value(key).toUInt());
    box->setCurrentIndex(remembered >= 0 ? remembered : box->findData(usual));
}

} // namespace

CostPanel::CostPanel(Cursor* cursor)
    : m_cursor(cursor), m_model(new CostTable(this)), m_table(new QTableView), m_coverage(new ElidedLabel("muted")),
      m_tools(new QWidget(this)), m_rowChoice(makeComboBox("costRows", "Rows of the cost model")),
      m_overlayChoice(makeComboBox("costOverlay", "Overlay on the diagram")),
      m_warpChoice(makeComboBox("warpWidth", "Warp width")), m_bankChoice(makeComboBox("bankCount", "Bank count")) {
    m_coverage->setObjectName("costCoverage");
    m_coverage->setContentsMargins(4, 0, 0, 0);
    m_table->setObjectName("costs");
    m_table->setAccessibleName("Cost model");
    m_table->setModel(m_model);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setTabKeyNavigation(false);
    m_table->setWordWrap(false);
    m_table->setShowGrid(false);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setMinimumSectionSize(1);
    m_table->horizontalHeader()->setSectionsClickable(false);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 4, 10, 4);
    column->setSpacing(0);
    column->addWidget(m_coverage);
    column->addWidget(m_table, 1);
    makeTools();

    connect(m_table, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (m_cost) {
            m_cursor->setPosition({m_subject.pass, m_model->rows()[index.row()].step});
        }
    });
    connect(cursor, &Cursor::recordingChanged, this, [this] {
        m_subject = {};
        m_cost.reset();
        followStaging();
    });
    connect(cursor, &Cursor::foldsChanged, this, &CostPanel::listRows);
    connect(cursor, &Cursor::positionChanged, this, &CostPanel::refresh);
    connect(cursor, &Cursor::costViewChanged, this, &CostPanel::refresh);
    followTheme(this, [this](const Theme&) { fitColumns(); });
}

void CostPanel::makeTools() {
    m_rowChoice->addItems({"By step", "By line"});
    // In the order of CostView::Overlay.
    m_overlayChoice->addItems({"No overlay", "Show warps", "Show banks", "Show sectors", "Show atomics"});
    offerPowersOfTwo(m_warpChoice, "Warps of %1", warpWidthKey, Hardware().warpWidth);
    offerPowersOfTwo(m_bankChoice, "%1 banks", bankCountKey, Hardware().bankCount);
    auto* tools = new QHBoxLayout(m_tools);
    tools->setContentsMargins(0, 0, 0, 0);
    for (QComboBox* box : {m_rowChoice, m_overlayChoice, m_warpChoice, m_bankChoice}) {
        setRole(box, "small");
        tools->addWidget(box);
        connect(box, &QComboBox::activated, this, box == m_rowChoice ? &CostPanel::listRows : &CostPanel::adoptChoices);
    }
    adoptChoices();
    connect(m_cursor, &Cursor::costViewChanged, this, &CostPanel::showChoices);
}

void CostPanel::adoptChoices() {
    const CostView chosen{{m_warpChoice->currentData().toUInt(), m_bankChoice->currentData().toUInt()},
                          static_cast<CostView::Overlay>(m_overlayChoice->currentIndex())};
    m_usual = {{(m_staging.warpWidth == 0 ? chosen : m_usual).hardware.warpWidth,
                (m_staging.bankCount == 0 ? chosen : m_usual).hardware.bankCount},
               (m_staging.overlay == CostOverlay::None ? chosen : m_usual).overlay};
    QSettings settings;
    settings.setValue(warpWidthKey, m_usual.hardware.warpWidth);
    settings.setValue(bankCountKey, m_usual.hardware.bankCount);
    m_cursor->setCostView(chosen);
}

void CostPanel::followStaging() {
    const std::shared_ptr<const Recording>& recording = m_cursor->recording();
    if (recording && std::exchange(m_staging, recording->plan.staging) != recording->plan.staging) {
        m_cursor->setCostView(costViewOf(m_staging, m_usual));
    }
}

void CostPanel::showChoices() {
    const CostView& view = m_cursor->costView();
    m_warpChoice->setCurrentIndex(m_warpChoice->findData(view.hardware.warpWidth));
    m_bankChoice->setCurrentIndex(m_bankChoice->findData(view.hardware.bankCount));
    m_overlayChoice->setCurrentIndex(static_cast<int>(view.overlay));
}

void CostPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void CostPanel::resizeEvent(QResizeEvent* /*event*/) {
    fitColumns();
}

void CostPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    const Subject subject{m_cursor->recording(), m_cursor->position().pass, m_cursor->costView().hardware};
    if (subject.recording && m_subject == subject) {
        markCurrentRow();
        return;
    }
    m_subject = subject;
    m_cost.reset();
    m_model->setRows({});
    m_coverage->setText(m_cursor->hasPasses() ? coverageText(*subject.recording, subject.pass) : "Nothing has run.");
    if (!m_cursor->hasPasses() || subject.recording->passes[subject.pass].trace->groups.empty()) {
        return;
    }

    // A long trace would hold up the animation.
    const auto work = [subject] {
        const Recording& recording = *subject.recording;
        return std::make_shared<const PassCost>(
            costOfPass(*recording.program, *recording.passes[subject.pass].trace, subject.hardware));
    };
    computeInBackground(this, work, [this, subject](const std::shared_ptr<const PassCost>& cost) {
        if (subject == m_subject) {
            m_cost = cost;
            listRows();
        }
    });
}

void CostPanel::listRows() {
    if (!m_cost) {
        return;
    }
    const Recording& recording = *m_subject.recording;
    m_model->setRows(m_rowChoice->currentIndex() == costRowsAreLines
                         ? costRowsByLines(recording, m_subject.pass, *m_cost)
                         : costRowsBySteps(recording, m_cursor->timeline(), m_subject.pass, *m_cost));
    fitColumns();
    // Otherwise the table learns how far it can scroll only later.
    m_table->doItemsLayout();
    markCurrentRow();
}

void CostPanel::fitColumns() {
    const Theme& theme = themeOf(this);
    m_table->verticalHeader()->setDefaultSectionSize(theme.scaled(21));
    const QFontMetrics titles(theme.font(13));
    int left = m_table->width() - 12;
    for (int column = 1; column < m_model->columnCount({}); ++column) {
        // The first row holds the totals, and so the widest figures.
        const int figures =
            m_model->rows().empty() ? 0 : m_table->sizeHintForIndex(m_model->index(0, column)).width() + 8;
        m_table->setColumnWidth(
            column, std::max(figures, titles.horizontalAdvance(
                                          m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString()) +
                                          18));
        left -= m_table->columnWidth(column);
    }
    m_table->setColumnWidth(0, std::max(left, theme.scaled(120)));
}

void CostPanel::markCurrentRow() {
    const Position position = m_cursor->position();
    if (!m_cost || position.pass != m_subject.pass) {
        return;
    }
    const ProgramMap& program = *m_subject.recording->program;
    const Trace& trace = *m_subject.recording->passes[m_subject.pass].trace;
    const auto isCurrent = [&](const CostRow& row) {
        if (m_rowChoice->currentIndex() != costRowsAreLines || !row.step || !position.step) {
            return row.step == position.step;
        }
        return lineOfStep(program, trace.steps[*row.step]) == lineOfStep(program, trace.steps[*position.step]);
    };
    const auto current = std::ranges::find_if(m_model->rows(), isCurrent);
    const int row = current != m_model->rows().end() ? static_cast<int>(current - m_model->rows().begin()) : -1;
    m_model->setCurrentRow(row);
    m_table->scrollTo(m_model->index(row, 0));
}

} // namespace lanescope
