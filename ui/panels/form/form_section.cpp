#include "ui/panels/form/form_section.h"

#include "ui/kit/controls/controls.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace lanescope {

QGridLayout* makeSection(const QString& title, const QString& hint, int columns) {
    auto* heading = new QHBoxLayout;
    heading->setSpacing(12);
    heading->addWidget(makeLabel(title, "title"));
    heading->addWidget(makeParagraph(hint, "muted"), 1);
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(8);
    grid->setVerticalSpacing(5);
    grid->setColumnMinimumWidth(0, 150);
    grid->addLayout(heading, 0, 0, 1, columns);
    return grid;
}

QLineEdit* makeTextField(const QString& name, const std::string& value, const QString& placeholder,
                         const TextSetter& set) {
    QLineEdit* field = makeLineEdit(name, name);
    setRole(field, "code");
    field->setText(toQt(value));
    field->setCursorPosition(0);
    field->setPlaceholderText(placeholder);
    QObject::connect(field, &QLineEdit::textEdited, field,
                     [set](const QString& text) { set(text.trimmed().toStdString()); });
    return field;
}

QLineEdit* makeTextField(const QString& name, spec::Text& text, const QString& placeholder) {
    return makeTextField(name, text.text, placeholder, [&text](const std::string& typed) { text = typed; });
}

QComboBox* makeChoiceField(const QString& name, const std::string& value, std::vector<std::string> choices,
                           const TextSetter& set, const QString& emptyText) {
    if (std::ranges::count(choices, value) == 0) {
        choices.push_back(value);
    }
    QComboBox* field = makeComboBox(name, name);
    field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    field->setMinimumContentsLength(9);
    for (const std::string& choice : choices) {
        field->addItem(choice.empty() ? emptyText : toQt(choice));
    }
    field->setCurrentIndex(static_cast<int>(std::ranges::find(choices, value) - choices.begin()));
    QObject::connect(field, &QComboBox::currentIndexChanged, field,
                     [set, choices](int chosen) { set(choices[chosen]); });
    return field;
}

QPushButton* makeFormButton(const QString& text, const char* name, const std::function<void()>& action) {
    QPushButton* button = makeButton(text, name, text.startsWith("Add") ? "link" : "quiet");
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QObject::connect(button, &QPushButton::clicked, button, action);
    return button;
}

std::vector<std::string> bufferNames(const spec::Definition& definition) {
    std::vector<std::string> names;
    if (definition.input) {
        names.push_back(definition.input->buffer);
    }
    std::ranges::transform(definition.buffers, std::back_inserter(names), &spec::Storage::name);
    return names;
}

std::vector<std::string> kernelNames(const std::vector<KernelSignature>& kernels) {
    std::vector<std::string> names;
    std::ranges::transform(kernels, std::back_inserter(names), &KernelSignature::name);
    return names;
}

} // namespace lanescope
