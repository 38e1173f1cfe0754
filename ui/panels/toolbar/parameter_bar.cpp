#include "ui/panels/toolbar/parameter_bar.h"

#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/picker.h"
#include "ui/kit/theme/widget_theme.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace lanescope {
namespace {

constexpr int afterLabel = 5;
constexpr int afterField = 8;

bool needsSameControl(const Parameter& first, const Parameter& second) {
    return first.name == second.name && first.label == second.label && first.kind == second.kind &&
           first.choices == second.choices;
}

QLineEdit* textOf(QWidget* field) {
    const auto* box = qobject_cast<QComboBox*>(field);
    return box != nullptr ? box->lineEdit() : qobject_cast<QLineEdit*>(field);
}

void showValue(QWidget* field, const QString& value) {
    QLineEdit* text = textOf(field);
    if (text != nullptr && text->isModified()) {
        return;
    }
    if (auto* box = qobject_cast<QComboBox*>(field)) {
        box->setCurrentIndex(box->findText(value));
    }
    if (text != nullptr) {
        text->setText(value);
        text->setCursorPosition(0);
    }
}

} // namespace

ParameterBar::ParameterBar(Choices* choices)
    : m_choices(choices), m_more(new Picker("More parameters", 120)), m_overflow(new QFormLayout(m_more->popup())) {
    m_more->setObjectName("moreParameters");
    m_more->setParent(this);
    m_more->setValueText("More");
    m_overflow->setSizeConstraint(QLayout::SetFixedSize);
    m_overflow->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    connect(choices, &Choices::changed, this, &ParameterBar::refresh);
    // The controls have their new fonts only after the theme has reached them all.
    followTheme(
        this, [this](const Theme&) { QMetaObject::invokeMethod(this, &ParameterBar::refresh, Qt::QueuedConnection); });
}

void ParameterBar::refresh() {
    const std::vector<Parameter> parameters = m_choices->parameters();
    if (!std::ranges::equal(parameters, m_controls, needsSameControl, {}, &Control::parameter)) {
        rebuild(parameters);
    }
    for (std::size_t place = 0; place < parameters.size(); ++place) {
        const QString value = toQt(m_choices->valueOf(parameters[place]));
        showValue(m_controls[place].inRow, value);
        showValue(m_controls[place].inPopup, value);
    }
    updateGeometry();
    arrange();
}

void ParameterBar::rebuild(const std::vector<Parameter>& parameters) {
    for (const Control& control : std::exchange(m_controls, {})) {
        const QFormLayout::TakeRowResult row = m_overflow->takeRow(0);
        for (QWidget* widget :
             {static_cast<QWidget*>(control.label), control.inRow, control.inPopup, row.labelItem->widget()}) {
            widget->hide();
            widget->setObjectName({});
            widget->deleteLater();
        }
        delete row.labelItem;
        delete row.fieldItem;
    }
    for (const Parameter& parameter : parameters) {
        const QString label = toQt(parameter.label.empty() ? parameter.name : parameter.label);
        const Control control{parameter, makeLabel(label, "muted"), makeField(parameter), makeField(parameter)};
        control.label->setParent(this);
        control.inRow->setParent(this);
        control.label->ensurePolished();
        control.inRow->ensurePolished();
        control.inPopup->setMinimumWidth(themeOf(this).scaled(150));
        m_overflow->addRow(makeLabel(label, "muted"), control.inPopup);
        setTabOrder(m_more->previousInFocusChain(), control.inRow);
        m_controls.push_back(control);
    }
}

QWidget* ParameterBar::makeField(const Parameter& parameter) {
    const QString objectName = "parameter:" + toQt(parameter.name);
    const auto set = [this, name = parameter.name](const QString& value) {
        const auto control =
            std::ranges::find(m_controls, name, [](const Control& each) { return each.parameter.name; });
        if (control != m_controls.end() && m_choices->valueOf(control->parameter) != value.toStdString()) {
            m_choices->setParameter(name, value.toStdString());
        }
    };

    QWidget* field = nullptr;
    if (parameter.choices.empty()) {
        field = makeLineEdit(objectName, toQt(parameter.label));
    } else {
        QComboBox* box = makeComboBox(objectName, toQt(parameter.label));
        for (const std::string& choice : parameter.choices) {
            box->addItem(toQt(choice));
        }
        if (parameter.kind != Parameter::Kind::Choice) {
            box->setEditable(true);
            box->setInsertPolicy(QComboBox::NoInsert);
            box->setCompleter(nullptr);
            box->setFocusPolicy(Qt::StrongFocus);
            connect(box, &QComboBox::activated, box, &QWidget::clearFocus, Qt::QueuedConnection);
        }
        connect(box, &QComboBox::textActivated, this, set);
        field = box;
    }
    if (QLineEdit* text = textOf(field)) {
        connect(text, &QLineEdit::editingFinished, this, [text, set] {
            if (!text->isModified()) {
                return;
            }
            text->setModified(false);
            set(text->text().trimmed());
        });
        // Enter gives the arrow keys back to stepping.
        connect(text, &QLineEdit::returnPressed, field, &QWidget::clearFocus, Qt::QueuedConnection);
        connect(text, &QLineEdit::returnPressed, m_more->popup(), &QWidget::hide, Qt::QueuedConnection);
    }
    return field;
}

int ParameterBar::fieldWidthOf(const Control& control) const {
    const Theme& theme = themeOf(this);
    const int widest = control.parameter.kind == Parameter::Kind::Text ? 130
                       : control.parameter.choices.empty()             ? 64
                                                                       : 190;
    return std::min(control.inRow->sizeHint().width(), theme.scaled(widest));
}

int ParameterBar::extraWidthOf(const Control& control) const {
    const QLineEdit* text = textOf(control.inRow);
    if (text == nullptr || control.parameter.kind != Parameter::Kind::Text) {
        return 0;
    }
    const Theme& theme = themeOf(this);
    const int wanted =
        text->fontMetrics().horizontalAdvance(text->text()) + theme.scaled(text == control.inRow ? 28 : 52);
    return std::clamp(wanted - fieldWidthOf(control), 0, theme.scaled(240));
}

int ParameterBar::neededWidth() const {
    int total = 0;
    for (const Control& control : m_controls) {
        total += widthOf(control);
    }
    return total;
}

int ParameterBar::widthOf(const Control& control) const {
    return control.label->sizeHint().width() + afterLabel + fieldWidthOf(control) + afterField;
}

QSize ParameterBar::sizeHint() const {
    int total = 0;
    for (const Control& control : m_controls) {
        total += widthOf(control) + extraWidthOf(control);
    }
    return {total, m_more->sizeHint().height()};
}

QSize ParameterBar::minimumSizeHint() const {
    return sizeHint().boundedTo(m_more->sizeHint() + QSize(afterField, 0));
}

void ParameterBar::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ParameterBar::arrange() {
    const bool allFit = neededWidth() <= width();
    int spare = std::max(0, width() - neededWidth());
    const int room = allFit ? width() : width() - m_more->sizeHint().width() - afterField;
    int left = 0;
    bool fits = true;
    for (const Control& control : m_controls) {
        fits = fits && left + widthOf(control) <= room;
        control.label->setVisible(fits);
        control.inRow->setVisible(fits);
        m_overflow->setRowVisible(control.inPopup, !fits);
        if (!fits) {
            continue;
        }
        const int extra = std::min(spare, extraWidthOf(control));
        const int labelWidth = control.label->sizeHint().width();
        control.label->setGeometry(left, 0, labelWidth, height());
        control.inRow->setGeometry(left + labelWidth + afterLabel, 0, fieldWidthOf(control) + extra, height());
        left += widthOf(control) + extra;
        spare -= extra;
    }
    m_more->setGeometry(left, 0, m_more->sizeHint().width(), height());
    m_more->setVisible(!allFit);
}

} // namespace lanescope
