#include "ui/panels/buffers/buffer_panel.h"

#include "core/data/data_file.h"
#include "ui/kit/controls/background.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/panels/buffers/buffer_grid.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <QScrollBar>

namespace lanescope {
namespace {

/// As many rows as a spreadsheet has.
constexpr std::size_t mostValuesCopied = std::size_t{1} << 20;

} // namespace

BufferPanel::BufferPanel(Cursor* cursor)
    : m_cursor(cursor), m_grid(new BufferGrid), m_tools(new QWidget(this)),
      m_index(makeLineEdit("goToIndex", "Go to index")),
      m_reference(makeButton("Against reference", "reference", "quiet")),
      m_nextDifference(makeButton("Next difference", "nextDifference", "quiet")) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 3, 3);
    column->addWidget(m_grid);
    makeTools();

    connect(cursor, &Cursor::recordingChanged, this, &BufferPanel::refresh);
    connect(cursor, &Cursor::positionChanged, this, [this] {
        if (m_cursor->position().pass != m_shownPass && !m_reference->isChecked()) {
            refresh();
        }
    });
    connect(m_grid, &BufferGrid::menuRequested, this, [this](std::size_t row, const QPoint& place) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        addRowActions(menu, m_grid->rows()[row]);
        menu->popup(place);
    });
    refresh();
}

void BufferPanel::makeTools() {
    m_index->setPlaceholderText("Go to index");
    setRole(m_index, "small");
    followTheme(m_index, [this](const Theme& theme) { m_index->setFixedWidth(theme.scaled(96)); });
    m_reference->setCheckable(true);
    QPushButton* hexadecimal = makeButton("Hex", "hex", "quiet");
    hexadecimal->setCheckable(true);
    QPushButton* take = makeButton("Copy or save", "takeBuffer", "quiet");
    auto* menu = new QMenu(take);
    attachMenu(take, menu);

    auto* tools = new QHBoxLayout(m_tools);
    tools->setContentsMargins(0, 0, 0, 0);
    tools->setSpacing(2);
    for (QWidget* tool : std::initializer_list<QWidget*>{m_nextDifference, m_reference, hexadecimal, take, m_index}) {
        tools->addWidget(tool);
    }

    connect(m_index, &QLineEdit::returnPressed, this, &BufferPanel::goToTypedIndex);
    connect(m_nextDifference, &QPushButton::clicked, this, &BufferPanel::goToNextDifference);
    connect(hexadecimal, &QPushButton::toggled, m_grid, &BufferGrid::setHexadecimal);
    connect(m_reference, &QPushButton::clicked, this, [this](bool checked) {
        refresh();
        if (checked && m_cursor->recording()->verdict->firstWrong) {
            m_grid->goTo(*m_cursor->recording()->verdict->firstWrong);
        }
    });
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        for (const BufferRow& row : m_grid->rows()) {
            addRowActions(menu->addMenu(withoutMnemonics(toQt(row.title()))), row);
        }
    });
}

void BufferPanel::refresh() {
    const Recording* recording = m_cursor->recording().get();
    m_shownPass = m_cursor->position().pass;
    m_tools->setEnabled(recording != nullptr);
    if (recording == nullptr) {
        m_grid->setRows({});
        return;
    }
    m_reference->setEnabled(recording->verdict.has_value());
    m_reference->setChecked(m_reference->isChecked() && recording->verdict);
    m_grid->setRows(m_reference->isChecked() ? rowsAgainstReference(*recording)
                                             : rowsAroundPass(*recording, m_shownPass));
    m_grid->verticalScrollBar()->setValue(0);
    m_nextDifference->setEnabled(
        std::ranges::any_of(m_grid->rows(), [](const BufferRow& row) { return row.baseline.has_value(); }));
}

void BufferPanel::goToTypedIndex() {
    const std::optional<std::uint64_t> index = wholeNumberIn(m_index->text());
    if (!index || *index >= m_grid->longestRow()) {
        emit problemArose("There is no index " + m_index->text() + ": the longest buffer here has " +
                          counted(m_grid->longestRow(), "element") + ", counted from 0.");
        return;
    }
    m_grid->goTo(*index);
    m_grid->setFocus();
}

void BufferPanel::goToNextDifference() {
    const std::size_t first = m_grid->markedIndex() ? *m_grid->markedIndex() + 1 : 0;
    std::vector<std::size_t> found;
    for (const BufferRow& row : m_grid->rows()) {
        if (const std::optional<std::size_t> index = row.nextDifference(first)) {
            found.push_back(*index);
        }
    }
    m_nextDifference->setEnabled(!found.empty());
    // Unsigned, so an index before `first` counts as farthest away.
    if (!found.empty()) {
        m_grid->goTo(std::ranges::min(found, {}, [first](std::size_t index) { return index - first; }));
    }
}

void BufferPanel::addRowActions(QMenu* menu, const BufferRow& row) {
    menu->addAction("Copy", this, [this, row] { copy(row); });
    menu->addAction("Save as CSV or .npy…", this, [this, row] { save(row); });
}

void BufferPanel::copy(const BufferRow& row) {
    if (row.state.values.size() > mostValuesCopied) {
        emit problemArose("The clipboard takes up to " + groupedNumber(mostValuesCopied) +
                          " values. Save this buffer to a file.");
    } else {
        QGuiApplication::clipboard()->setText(toQt(toText(row.state.values)));
    }
}

void BufferPanel::save(const BufferRow& row) {
    const auto write = [this, row](const std::filesystem::path& path) {
        runInBackground(
            this, [row, path] { saveArray(path, row.state.values); },
            [this](const QString& failure) { emit problemArose(failure); });
    };
    askToSave(this, "Save the buffer", {"CSV (*.csv)", "NumPy (*.npy)"},
              toPath(toQt(row.title()).replace(' ', '-').replace('/', '-')), write);
}

} // namespace lanescope
