#include "core/experiment/authoring.h"
#include "ui/kit/controls/controls.h"
#include "ui/panels/form/form_section.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QMenu>

namespace lanescope {
namespace {

using StepPlace = std::vector<spec::Step>::iterator;

/// A field for each dimension. One left empty before a filled one is 1.
void addExtentRow(QGridLayout* grid, const QString& label, const QString& pass, std::vector<spec::Text>& extent,
                  const QString& placeholder) {
    const auto typed = std::make_shared<std::vector<spec::Text>>(extent);
    typed->resize(3);
    const int row = grid->rowCount();
    grid->addWidget(makeLabel(label, "muted"), row, 0);
    for (int dimension = 0; dimension < 3; ++dimension) {
        const auto set = [&extent, typed, dimension](const std::string& text) {
            (*typed)[dimension] = text;
            extent = *typed;
            while (!extent.empty() && extent.back().empty()) {
                extent.pop_back();
            }
            std::ranges::replace(extent, spec::Text(), spec::Text("1"));
        };
        const QString axis(QChar("xyz"[dimension]));
        grid->addWidget(makeTextField(label + ' ' + axis + pass, (*typed)[dimension].text,
                                      dimension == 0 ? placeholder : axis, set),
                        row, 1 + dimension);
    }
}

/// Expressions hold commas, so the numbers of a vector or a struct are parted by semicolons.
std::string boundText(const spec::Step& step, const std::string& name) {
    QStringList values;
    if (const auto binding = std::ranges::find(step.arguments, name, &spec::Binding::name);
        binding != step.arguments.end()) {
        for (const spec::Text& value : binding->values) {
            values << toQt(value.text);
        }
    }
    return values.join("; ").toStdString();
}

void bindArgument(spec::Step& step, const std::string& name, const std::string& text) {
    std::erase_if(step.arguments, [&name](const spec::Binding& binding) { return binding.name == name; });
    spec::Binding binding{name, {}};
    for (const QString& value : toQt(text).split(';', Qt::SkipEmptyParts)) {
        binding.values.emplace_back(value.trimmed().toStdString());
    }
    if (!binding.values.empty()) {
        step.arguments.push_back(std::move(binding));
    }
}

QString hintFor(const KernelParameter& parameter) {
    const QString type = toQt(parameter.type.spelling);
    switch (parameter.kind) {
    case KernelParameter::Kind::Buffer:
        return (parameter.readOnly ? "buffer of const " : "buffer of ") + type;
    case KernelParameter::Kind::Local:
        return "how many " + type + " in local memory";
    case KernelParameter::Kind::Image:
        return "buffer; width; height; format";
    case KernelParameter::Kind::Sampler:
        return "such as: normalized repeat linear";
    default:
        return parameter.type.lanes > 1 ? type + ": one number, or all parted by ;" : type;
    }
}

void addArgumentRow(QGridLayout* grid, const FormContext& context, spec::Step& step, const KernelParameter& parameter,
                    const QString& pass) {
    const QString name = toQt(parameter.name);
    const std::string bound = boundText(step, parameter.name);
    const auto set = [&step, name = parameter.name](const std::string& text) { bindArgument(step, name, text); };
    QWidget* field = nullptr;
    if (parameter.kind == KernelParameter::Kind::Buffer) {
        std::vector<std::string> choices = bufferNames(context.definition);
        std::ranges::transform(step.buffers, std::back_inserter(choices), &spec::Storage::name);
        choices.emplace_back("null");
        field = makeChoiceField(name + pass, bound.empty() ? parameter.name : bound, choices, set);
    } else {
        const QString usual = parameter.kind == KernelParameter::Kind::Local     ? "one per work-item"
                              : parameter.kind == KernelParameter::Kind::Sampler ? "clamp_to_edge nearest"
                                                                                 : name;
        field = makeTextField(name + pass, bound, usual, set);
    }
    const int row = grid->rowCount();
    grid->addWidget(makeLabel(name, "code"), row, 0);
    grid->addWidget(field, row, 1);
    grid->addWidget(makeParagraph(hintFor(parameter), "muted"), row, 2, 1, 2);
}

/// Where it is the only pass, what was proposed for the old kernel goes with it.
void replaceKernel(const FormContext& context, StepPlace step, const KernelSignature& kernel) {
    spec::Definition& definition = context.definition;
    if (definition.steps.size() == 1) {
        spec::Definition fresh = propose(kernel);
        fresh.sources = definition.sources;
        fresh.options = definition.options;
        std::ranges::copy_if(
            definition.parameters, std::back_inserter(fresh.parameters), [](const spec::Variable& variable) {
                return variable.kind == Parameter::Kind::Choice || variable.kind == Parameter::Kind::Text;
            });
        const spec::Data data = definition.input.value_or(spec::UserInput()).data;
        const bool userChoseInput = data.values || !data.file.empty() || !data.pattern.empty();
        if (fresh.input && userChoseInput) {
            fresh.input->data = data;
        }
        definition = std::move(fresh);
        return;
    }
    const auto place = step - definition.steps.begin();
    appendProposal(definition, kernel);
    definition.steps[place] = definition.steps.back();
    definition.steps.pop_back();
}

void addPassHeading(QGridLayout* grid, const FormContext& context, StepPlace step, const QString& number) {
    const int row = grid->rowCount();
    grid->addWidget(makeFrame("rule"), row, 0, 1, 4);
    grid->addWidget(makeLabel("Pass " + number), row + 1, 0);
    const auto choose = [context, step](const std::string& name) {
        const auto kernel = std::ranges::find(context.kernels, name, &KernelSignature::name);
        if (kernel != context.kernels.end()) {
            replaceKernel(context, step, *kernel);
        }
        context.rebuild();
    };
    if (step->write) {
        grid->addWidget(makeLabel("The host writes to " + toQt(step->write->contents.name), "muted"), row + 1, 1, 1, 2);
    } else if (step->kernel.empty()) {
        grid->addWidget(makeLabel("A block of passes, kept as in the file", "muted"), row + 1, 1, 1, 2);
    } else {
        grid->addWidget(
            makeChoiceField("Kernel of pass " + number, step->kernel.text, kernelNames(context.kernels), choose),
            row + 1, 1);
    }

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    if (step != context.definition.steps.begin()) {
        buttons->addWidget(makeFormButton("Move up", "raisePass", [context, step] {
            std::iter_swap(step, step - 1);
            context.rebuild();
        }));
    }
    if (context.definition.steps.size() > 1) {
        buttons->addWidget(makeFormButton("Remove", "removePass", [context, step] {
            context.definition.steps.erase(step);
            context.rebuild();
        }));
    }
    grid->addLayout(buttons, row + 1, 3);
}

void addPassRows(QGridLayout* grid, const FormContext& context, StepPlace step) {
    const QString number = QString::number(step - context.definition.steps.begin() + 1);
    const QString pass = " in pass " + number;
    addPassHeading(grid, context, step, number);
    const auto kernel = std::ranges::find(context.kernels, step->kernel.text, &KernelSignature::name);
    if (kernel == context.kernels.end()) {
        return;
    }
    if (step->groups.empty()) {
        addExtentRow(grid, "Work-items", pass, step->items, "n");
    } else {
        addExtentRow(grid, "Work-groups", pass, step->groups, "1");
    }
    addExtentRow(grid, "Group size", pass, step->groupSize,
                 kernel->requiredGroupSize[0] != 0 ? "as the kernel requires" : "group_size");
    for (const KernelParameter& parameter : kernel->parameters) {
        addArgumentRow(grid, context, *step, parameter, pass);
    }
    addRepeatRow(grid, context, *step, pass);
}

} // namespace

QLayout* passesSection(const FormContext& context) {
    QGridLayout* grid =
        makeSection("Passes", "One launch each, in order. Work-items are rounded up to whole groups.", 4);
    grid->setColumnStretch(1, 3);
    grid->setColumnStretch(2, 2);
    grid->setColumnStretch(3, 2);
    for (auto step = context.definition.steps.begin(); step != context.definition.steps.end(); ++step) {
        addPassRows(grid, context, step);
    }

    QPushButton* add = makeFormButton("Add a pass…", "addPass", [] {});
    auto* menu = new QMenu(add);
    for (const KernelSignature& kernel : context.kernels) {
        menu->addAction(toQt(kernel.name), add, [context, kernel] {
            appendProposal(context.definition, kernel);
            context.rebuild();
        });
    }
    attachMenu(add, menu);
    add->setEnabled(!context.kernels.empty());
    grid->addWidget(add, grid->rowCount(), 1);
    return grid;
}

} // namespace lanescope
