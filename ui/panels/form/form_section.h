#pragma once

#include "core/experiment/definition.h"

#include <QStringList>

#include <functional>

class QComboBox;
class QGridLayout;
class QLayout;
class QLineEdit;
class QPushButton;
class QWidget;

namespace lanescope {

/// What the form's sections edit. Fields refer into the definition, so whatever adds to one of its lists, removes
/// from it or reorders it must call `rebuild`.
struct FormContext {
    spec::Definition& definition;
    const std::vector<KernelSignature>& kernels;
    QWidget* form;
    std::function<void()> rebuild;
    /// The sources or options changed, and with them perhaps the kernels.
    std::function<void()> reinspect;
};

QLayout* programSection(const FormContext& context);
QLayout* buffersSection(const FormContext& context);
QLayout* passesSection(const FormContext& context);
QLayout* referenceSection(const FormContext& context);

/// The row of a pass that repeats it, with two buffers swapped each time.
void addRepeatRow(QGridLayout* grid, const FormContext& context, spec::Step& step, const QString& pass);

using TextSetter = std::function<void(const std::string&)>;

/// A grid whose first row holds the title and a hint.
QGridLayout* makeSection(const QString& title, const QString& hint, int columns);
QLineEdit* makeTextField(const QString& name, const std::string& value, const QString& placeholder,
                         const TextSetter& set);
QLineEdit* makeTextField(const QString& name, spec::Text& text, const QString& placeholder);
/// A value that is not among the choices joins them. The empty choice reads as `emptyText`.
QComboBox* makeChoiceField(const QString& name, const std::string& value, std::vector<std::string> choices,
                           const TextSetter& set, const QString& emptyText = {});
QPushButton* makeFormButton(const QString& text, const char* name, const std::function<void()>& action);

std::vector<std::string> bufferNames(const spec::Definition& definition);
std::vector<std::string> kernelNames(const std::vector<KernelSignature>& kernels);

} // namespace lanescope
