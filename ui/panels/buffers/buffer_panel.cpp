#include "ui/panels/buffers/buffer_panel.h"

#include "core/data/data_file.h"
#include "core/recording/shape/shapes.h"
#include "ui/kit/controls/background.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/kit/theme/widget_theme.h"
#include "ui/panels/buffers/buffer_grid.h"
#include "ui/panels/buffers/buffer_sheets.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpression>
#include <QScrollBar>

namespace lanescope {
namespace {

/// As many rows as a spreadsheet has.
constexpr std::size_t mostValuesCopied = std::size_t{1} << 20;

/// Reads "5, 6" or "[5][6]" as a cell of a shape.
std::optional<std::size_t> indexOfSubscripts(const QString& text, const ArrayShape& shape) {
    const QStringList subscripts = text.split(QRegularExpression(R"([\s,;\[\]()]+)"), Qt::SkipEmptyParts);
    if (!shape.isGrid() || subscripts.size() != std::ssize(shape.extents)) {
        return std::nullopt;
    }
    std::size_t cell = 0;
    for (std::size_t axis = 0; axis < shape.extents.size(); ++axis) {
        const auto subscript = wholeNumberIn(subscripts[static_cast<qsizetype>(axis)]);
        if (!subscript || *subscript >= shape.extents[axis]) {
            return std::nullopt;
        }
        cell = cell * shape.extents[axis] + *subscript;
    }
    return cell * shape.channels;
}

} // namespace

BufferPanel::BufferPanel(Cursor* cursor)
    : m_cursor(cursor), m_grid(new BufferGrid), m_sheets(new BufferSheets(&m_grid->shown())),
      m_tools(new QWidget(this)), m_index(makeLineEdit("goToIndex", "Go to index")),
      m_reference(makeButton("Against reference", "reference", "quiet")),
      m_nextDifference(makeButton("Next difference", "nextDifference", "quiet")) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 3, 3);
    column->addWidget(m_grid);
    column->addWidget(m_sheets);
    makeTools();

    connect(cursor, &Cursor::recordingChanged, this, &BufferPanel::refresh);
    connect(cursor, &Cursor::positionChanged, this, [this] {
        if (m_cursor->position().pass != m_shownPass && !m_reference->isChecked()) {
            refresh();
        }
    });
    const auto showMenu = [this](std::size_t row, const QPoint& place) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        addRowActions(menu, m_grid->rows()[row]);
        menu->popup(place);
    };
    connect(m_grid, &BufferGrid::menuRequested, this, showMenu);
    connect(m_sheets, &BufferSheets::menuRequested, this, showMenu);
    connect(m_sheets, &BufferSheets::cellPicked, m_grid, &BufferGrid::cellPicked);
    connect(m_sheets, &BufferSheets::numbersRequested, this, [this] { setView(BufferView::Tables); });
    connect(&m_grid->shown(), &ShownBuffers::rowsReplaced, this, &BufferPanel::showFittingWidget);
    refresh();
}

void BufferPanel::makeTools() {
    setRole(m_index, "small");
    followTheme(m_index, [this](const Theme&) { showFittingWidget(); });
    m_reference->setCheckable(true);
    QPushButton* take = makeButton("Copy or save", "takeBuffer", "quiet");
    auto* menu = new QMenu(take);
    attachMenu(take, menu);
    QPushButton* view = makeButton("View", "bufferView", "quiet");
    followTheme(view, [view](const Theme& theme) { view->setFixedWidth(theme.scaled(50)); });
    auto* views = new QMenu(view);
    attachMenu(view, views);
    connect(views, &QMenu::aboutToShow, this, [this, views] { fillViewMenu(views); });

    auto* tools = new QHBoxLayout(m_tools);
    tools->setContentsMargins(0, 0, 0, 0);
    tools->setSpacing(0);
    for (QWidget* tool : std::initializer_list<QWidget*>{m_nextDifference, m_reference, view, take, m_index}) {
        tools->addWidget(tool);
    }

    connect(m_index, &QLineEdit::returnPressed, this, &BufferPanel::goToTypedIndex);
    connect(m_nextDifference, &QPushButton::clicked, this, &BufferPanel::goToNextDifference);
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

void BufferPanel::showReference() {
    m_reference->setChecked(false);
    m_reference->click();
}

void BufferPanel::fillViewMenu(QMenu* menu) {
    menu->clear();
    const bool hasGrid = std::ranges::any_of(m_grid->rows(), &ArrayShape::isGrid, &BufferRow::shape);
    for (const auto& [view, text] : {std::pair(BufferView::Automatic, "By size"),
                                     {BufferView::Tables, "As tables"},
                                     {BufferView::Pictures, "As images"},
                                     {BufferView::Strips, "Each in one line"}}) {
        QAction* action = menu->addAction(text, this, [this, chosen = view] { setView(chosen); });
        action->setCheckable(true);
        action->setChecked(view == (hasGrid ? m_view : BufferView::Strips));
        action->setEnabled(hasGrid);
    }
    menu->addSeparator();
    const bool isLarge = 3 * height() > window()->height();
    menu->addAction(isLarge ? "Shrink this panel" : "Enlarge this panel", this,
                    [this, isLarge] { emit roomRequested(!isLarge); });
    QAction* hexadecimal = menu->addAction("Hexadecimal", &m_grid->shown(), &ShownBuffers::setHexadecimal);
    hexadecimal->setCheckable(true);
    hexadecimal->setChecked(m_grid->shown().isHexadecimal());
    menu->addSeparator();
    std::set<BufferIndex> offered;
    for (const BufferRow& row : m_grid->rows()) {
        if (row.start && offered.insert(row.start->buffer).second) {
            const QString name = toQt(m_cursor->recording()->plan.buffers[row.start->buffer].name);
            menu->addAction("Shape of " + withoutMnemonics(name) + "…", this, [this, row] { askForShape(row); });
        }
    }
}

void BufferPanel::setView(BufferView view) {
    m_view = view;
    m_sheets->setView(view);
    showFittingWidget();
}

void BufferPanel::showFittingWidget() {
    m_grid->setVisible(!m_sheets->hasSheets());
    m_sheets->setVisible(m_sheets->hasSheets());
    m_index->setPlaceholderText(m_sheets->hasSheets() ? "Row, col" : "Go to index");
    m_index->setFixedWidth(themeOf(this).scaled(m_sheets->hasSheets() ? 72 : 96));
}

void BufferPanel::askForShape(const BufferRow& row) {
    const Recording* recording = m_cursor->recording().get();
    if (recording == nullptr || row.start.value().buffer >= recording->plan.buffers.endKey()) {
        return;
    }
    const Buffer& buffer = recording->plan.buffers[row.start->buffer];
    auto* dialog = new QInputDialog(this);
    dialog->setObjectName("shapeDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Shape of " + toQt(buffer.name));
    dialog->setLabelText(QString("Rows × columns of its %1, such as ? x 32.\nAdd x 3 or x 4 for colours.")
                             .arg(counted(buffer.length, "number")));
    dialog->setTextValue(toQt(shapeOf(*recording, row.start->buffer).toString()));
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this, name = buffer.name, length = buffer.length](const QString& text) {
                try {
                    emit shapeChosen(name, parseShape(text.toStdString(), length));
                } catch (const InputError& error) {
                    emit problemArose(error.what());
                }
            });
    dialog->open();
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
    ShownBuffers& shown = m_grid->shown();
    // The result stands last.
    for (auto row = shown.rows().rbegin(); m_sheets->hasSheets() && row != shown.rows().rend(); ++row) {
        if (const auto index = indexOfSubscripts(m_index->text(), row->shape)) {
            shown.mark(*index, row->shape);
            m_sheets->focusMark();
            return;
        }
    }
    if (m_sheets->hasSheets() && m_index->text().trimmed().contains(QRegularExpression(R"([\s,\[])"))) {
        emit problemArose("No buffer here has a cell " + m_index->text() + ". Rows and columns count from 0.");
        return;
    }
    const std::optional<std::uint64_t> index = wholeNumberIn(m_index->text());
    if (!index || *index >= shown.longestRow()) {
        emit problemArose("There is no index " + m_index->text() + ": the longest buffer here has " +
                          counted(shown.longestRow(), "element") + ", counted from 0.");
        return;
    }
    m_grid->goTo(*index);
    m_grid->setFocus();
    m_sheets->focusMark();
}

void BufferPanel::goToNextDifference() {
    const std::size_t first = m_grid->markedIndex() ? *m_grid->markedIndex() + 1 : 0;
    std::vector<std::pair<std::size_t, const BufferRow*>> found;
    for (const BufferRow& row : m_grid->rows()) {
        if (const std::optional<std::size_t> index = row.nextDifference(first)) {
            found.emplace_back(*index, &row);
        }
    }
    m_nextDifference->setEnabled(!found.empty());
    // Unsigned, so an index before `first` counts as farthest away.
    if (!found.empty()) {
        const auto [index, row] = std::ranges::min(found, {}, [first](const auto& each) { return each.first - first; });
        m_grid->shown().mark(index, row->shape);
    }
}

void BufferPanel::addRowActions(QMenu* menu, const BufferRow& row) {
    menu->addAction("Copy", this, [this, row] { copy(row); });
    menu->addAction(row.shape.isGrid() ? "Save as CSV, .npy or PNG…" : "Save as CSV or .npy…", this,
                    [this, row] { save(row); });
}

void BufferPanel::copy(const BufferRow& row) {
    if (row.state.values.size() > mostValuesCopied) {
        emit problemArose("The clipboard takes up to " + groupedNumber(mostValuesCopied) +
                          " values. Save this buffer to a file.");
    } else {
        const std::size_t columns = row.shape.isGrid() ? row.shape.columns() * row.shape.channels : 1;
        QGuiApplication::clipboard()->setText(toQt(toText(row.state.values, columns, '\t')));
    }
}

void BufferPanel::save(const BufferRow& row) {
    const auto write = [this, row](const std::filesystem::path& path) {
        runInBackground(
            this, [row, path] { saveArray(path, row.state.values, row.shape); },
            [this](const QString& failure) { emit problemArose(failure); });
    };
    QStringList formats{"CSV (*.csv)", "NumPy (*.npy)"};
    if (row.shape.isGrid()) {
        formats << "Image (*.png)";
    }
    askToSave(this, "Save the buffer", formats, toPath(toQt(row.title()).replace(' ', '-').replace('/', '-')), write);
}

} // namespace lanescope
