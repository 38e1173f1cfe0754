#include "ui/panels/toolbar/input_picker.h"

#include "core/data/data_file.h"
#include "core/data/image.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/kit/theme/widget_theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace lanescope {
namespace {

/// Longer input is not put in the box for editing.
constexpr std::size_t mostNumbersInBox = 1024;

QString describeGenerated(const GeneratedInput& input) {
    if (input.pattern == Pattern::Ones) {
        return counted(input.size, "one");
    }
    if (input.pattern == Pattern::Ramp) {
        return "Ramp of " + groupedNumber(input.size);
    }
    return counted(input.size, toQt(nameOf(input.pattern)) + " value");
}

QString describeFile(const FileInput& input) {
    return pathText(input.path.filename()) + (input.column.empty() ? "" : " › " + toQt(input.column));
}

} // namespace

InputPicker::InputPicker(Choices* choices, Runs* runs, QAction* openData)
    : Picker("Input", 220), m_choices(choices), m_runs(runs), m_pattern(makeComboBox("pattern", "Pattern")),
      m_size(makeComboBox("size", "Size")), m_seed(makeLineEdit("seed", "Seed")),
      m_complaint(makeParagraph({}, "problem")), m_numbers(new QPlainTextEdit),
      m_columnLabel(makeLabel("Column", "muted")), m_column(makeComboBox("column", "Column")),
      m_reset(makeButton("Back to the lesson's own input", "resetInput", "quiet")), m_own(new QWidget),
      m_others(new QGridLayout) {
    setObjectName("inputPicker");
    auto* whole = new QVBoxLayout(popup());
    whole->setContentsMargins(14, 12, 14, 12);
    whole->setSizeConstraint(QLayout::SetFixedSize);
    whole->setSpacing(10);
    whole->addWidget(m_own);
    whole->addLayout(m_others);
    m_others->setColumnStretch(1, 1);
    auto* column = new QVBoxLayout(m_own);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(10);
    column->addLayout(makePatternSection());
    column->addWidget(makeFrame("rule"));
    column->addLayout(makeNumbersSection());
    column->addWidget(makeFrame("rule"));
    column->addLayout(makeFileSection(openData));
    column->addWidget(m_reset, 0, Qt::AlignRight);

    connect(m_reset, &QPushButton::clicked, this, [this] {
        popup()->hide();
        m_choices->setInput(std::nullopt);
    });
    connect(choices, &Choices::changed, this, &InputPicker::showInput);
    connect(runs, &Runs::stateChanged, this, &InputPicker::showInput);
    showInput();
}

QLayout* InputPicker::makePatternSection() {
    for (const Pattern pattern : patterns) {
        m_pattern->addItem(toQt(nameOf(pattern)));
    }
    m_size->setEditable(true);
    m_size->setInsertPolicy(QComboBox::NoInsert);
    m_size->setCompleter(nullptr);
    m_size->setFocusPolicy(Qt::StrongFocus);
    for (const int power : {3, 4, 5, 6, 8, 10, 16, 20, 24}) {
        m_size->addItem(groupedNumber(std::uint64_t{1} << power));
    }
    m_seed->setMaximumWidth(70);
    QPushButton* next = makeButton("Next seed", "nextSeed");

    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(4);
    grid->addWidget(makeLabel("Generate", "title"), 0, 0, 1, 4);
    int place = 0;
    for (QWidget* field : std::initializer_list<QWidget*>{m_pattern, m_size, m_seed}) {
        grid->addWidget(makeLabel(field->accessibleName(), "muted"), 1, place);
        grid->addWidget(field, 2, place++);
    }
    grid->addWidget(next, 2, place);
    grid->addWidget(m_complaint, 3, 0, 1, 4);

    connect(m_pattern, &QComboBox::activated, this, &InputPicker::generate);
    connect(m_size, &QComboBox::activated, this, &InputPicker::generate);
    for (QLineEdit* field : {m_size->lineEdit(), m_seed}) {
        connect(field, &QLineEdit::returnPressed, this, [this] {
            generate();
            popup()->setVisible(m_complaint->isVisible());
        });
    }
    connect(next, &QPushButton::clicked, this, [this] {
        m_seed->setText(QString::number(wholeNumberIn(m_seed->text()).value_or(0) + 1));
        generate();
    });
    return grid;
}

QLayout* InputPicker::makeNumbersSection() {
    m_numbers->setObjectName("numbers");
    m_numbers->setAccessibleName("Numbers");
    m_numbers->setPlaceholderText("3 1 4 1 5 9 2 6");
    m_numbers->setTabChangesFocus(true);
    m_numbers->installEventFilter(this);
    setRole(m_numbers, "code");
    followTheme(m_numbers, [this](const Theme& theme) { m_numbers->setFixedHeight(theme.scaled(84)); });
    QPushButton* use = makeButton("Use these numbers", "useNumbers", "primary");
    connect(use, &QPushButton::clicked, this, &InputPicker::useNumbers);

    auto* column = new QVBoxLayout;
    column->setSpacing(6);
    column->addWidget(makeLabel("Type or paste", "title"));
    column->addWidget(m_numbers);
    column->addWidget(use, 0, Qt::AlignRight);
    return column;
}

QLayout* InputPicker::makeFileSection(QAction* openData) {
    QPushButton* choose = makeButton("Choose…", "chooseFile");
    m_column->setMaximumWidth(200);
    connect(choose, &QPushButton::clicked, popup(), &QWidget::hide);
    connect(choose, &QPushButton::clicked, openData, &QAction::trigger);
    connect(m_column, &QComboBox::textActivated, this,
            [this](const QString& column) { m_choices->setInputColumn(column.toStdString()); });

    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    grid->addWidget(makeLabel("From a file", "title"), 0, 0, 1, 2);
    grid->addWidget(makeLabel("Text, CSV, .npy or an image", "muted"), 1, 0, 1, 2);
    grid->addWidget(choose, 0, 2, 2, 1);
    grid->addWidget(m_columnLabel, 2, 0);
    grid->addWidget(m_column, 2, 1, Qt::AlignLeft);
    return grid;
}

void InputPicker::showInput() {
    const std::optional<Input> input = m_choices->input();
    const std::optional<Array>& values = m_choices->inputValues();
    const std::size_t files = m_choices->settings().buffers.size();
    setEnabled(input || !m_choices->otherInputBuffers().empty());
    m_reset->setVisible(m_choices->settings().input.has_value());
    if (!input) {
        setValueText(m_choices->isReplay() ? "As recorded"
                     : files > 0           ? counted(files, "file")
                     : isEnabled()         ? "Its own data"
                                           : "No input");
    } else if (const auto* generated = std::get_if<GeneratedInput>(&*input)) {
        setValueText(describeGenerated(*generated));
    } else if (const auto* file = std::get_if<FileInput>(&*input)) {
        setValueText(describeFile(*file) + (files > 0 ? " and " + counted(files, "other") : ""));
    } else if (m_runs->task() != Runs::Task::Running || !valueText().endsWith(" values")) {
        const QString kind = m_choices->settings().input ? "typed" : "example";
        setValueText(values ? counted(values->size(), kind + " value")
                            : kind.front().toUpper() + kind.mid(1) + " values");
    }
    if (popup()->isVisible() && !m_numbers->document()->isModified()) {
        showNumbers();
    }
}

void InputPicker::preparePopup() {
    const Input input = m_choices->input().value_or(Input());
    const std::optional<Array>& values = m_choices->inputValues();
    const GeneratedInput generated = std::holds_alternative<GeneratedInput>(input)
                                         ? std::get<GeneratedInput>(input)
                                         : GeneratedInput{.size = values ? values->size() : GeneratedInput().size};
    m_pattern->setCurrentText(toQt(nameOf(generated.pattern)));
    m_size->setCurrentIndex(m_size->findText(groupedNumber(generated.size)));
    m_size->setEditText(groupedNumber(generated.size));
    m_seed->setText(QString::number(generated.seed));
    m_complaint->hide();
    showNumbers();
    showColumns();
    showOtherBuffers();
    m_own->setVisible(m_choices->input().has_value());
    m_numbers->selectAll();
    m_numbers->setFocus();
}

void InputPicker::showNumbers() {
    const std::optional<Input> input = m_choices->input();
    const std::optional<Array>& values = m_choices->inputValues();
    const auto* typed = input ? std::get_if<TypedInput>(&*input) : nullptr;
    if (values && values->size() <= mostNumbersInBox) {
        const ArrayShape& shape = m_choices->inputShape();
        const std::size_t columns = shape.isGrid() ? shape.columns() * shape.channels : values->size();
        m_numbers->setPlainText(toQt(toText(*values, columns, ' ')).trimmed());
    } else if (typed != nullptr && typed->text.size() <= 64 * mostNumbersInBox) {
        m_numbers->setPlainText(toQt(typed->text));
    } else {
        m_numbers->clear();
    }
}

void InputPicker::showColumns() {
    m_column->clear();
    const std::optional<Input> input = m_choices->input();
    if (const auto* file = input ? std::get_if<FileInput>(&*input) : nullptr) {
        try {
            for (const std::string& column : columnsOf(file->path)) {
                m_column->addItem(toQt(column));
            }
        } catch (const InputError&) {
            // The run has already said what is wrong with the file.
            m_column->clear();
        }
        m_columnLabel->setText(isImageFile(file->path) ? "Read as" : "Column");
        m_column->setCurrentIndex(m_column->findText(toQt(file->column)));
    }
    m_columnLabel->setVisible(m_column->count() > 0);
    m_column->setVisible(m_column->count() > 0);
}

void InputPicker::showOtherBuffers() {
    clearLayout(m_others);
    constexpr std::size_t mostBuffersListed = 12;
    std::vector<std::string> names = m_choices->otherInputBuffers();
    names.resize(std::min(names.size(), mostBuffersListed));
    if (!names.empty()) {
        m_others->addWidget(makeLabel(m_choices->input() ? "Other buffers" : "Buffers", "title"), 0, 0, 1, 4);
    }
    int row = 0;
    for (const std::string& name : names) {
        const auto given = m_choices->settings().buffers.find(name);
        const auto* file =
            given == m_choices->settings().buffers.end() ? nullptr : std::get_if<FileInput>(&given->second);
        QPushButton* choose = makeButton("Choose…", "chooseBufferFile");
        choose->setAccessibleName("Choose a file for " + toQt(name));
        connect(choose, &QPushButton::clicked, this, [this, name] {
            popup()->hide();
            askToOpen(
                window(), "Data for " + toQt(name), {"All files (*)"},
                [this, name](const std::filesystem::path& path) { m_choices->setBufferInput(name, FileInput{path}); });
        });
        m_others->addWidget(makeLabel(toQt(name), "code"), ++row, 0);
        m_others->addWidget(makeLabel(file != nullptr ? describeFile(*file) : "its own data", "muted"), row, 1);
        m_others->addWidget(choose, row, 3);
        if (file != nullptr) {
            QPushButton* reset = makeButton("Reset", "resetBufferFile", "quiet");
            connect(reset, &QPushButton::clicked, this, [this, name] {
                popup()->hide();
                m_choices->setBufferInput(name, std::nullopt);
            });
            m_others->addWidget(reset, row, 2);
        }
    }
}

void InputPicker::generate() {
    const std::optional<std::uint64_t> size = wholeNumberIn(m_size->currentText());
    const std::optional<std::uint64_t> seed = wholeNumberIn(m_seed->text());
    m_complaint->setText(size ? "The seed must be a whole number, such as 1."
                              : "The size must be a whole number, such as 1000.");
    m_complaint->setVisible(!size || !seed);
    if (!size || !seed) {
        return;
    }
    const Input input = GeneratedInput{patterns[m_pattern->currentIndex()], *size, *seed};
    if (input != m_choices->input()) {
        m_choices->setInput(input);
    }
}

void InputPicker::useNumbers() {
    popup()->hide();
    m_choices->setInput(TypedInput{m_numbers->toPlainText().toStdString()});
}

bool InputPicker::eventFilter(QObject* watched, QEvent* event) {
    if (watched != m_numbers) {
        return Picker::eventFilter(watched, event);
    }
    if (event->type() != QEvent::KeyPress ||
        !static_cast<QKeyEvent*>(event)->matches(QKeySequence::InsertParagraphSeparator)) {
        return false;
    }
    useNumbers();
    return true;
}

} // namespace lanescope
