#include "core/experiment/plan/operators.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/panels/form/form_section.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

namespace lanescope {
namespace {

struct ReferenceOption {
    const char* key;
    const char* label;
    /// What it means to leave it out.
    const char* fallback;
};

/// The rarer options are for experiment files, and the form keeps them as they are.
constexpr std::array referenceOptions{
    ReferenceOption{"of", "Of the buffer", "the input"},
    ReferenceOption{"op", "Operator", "the parameter op, or sum"},
    ReferenceOption{"mode", "Mode", "the parameter mode, or exclusive"},
    ReferenceOption{"segment", "Restarts every", "never; group_size for a result per group"},
    ReferenceOption{"bins", "Bins", "the parameter bins"},
    ReferenceOption{"function", "Function", "the parameter function"},
    ReferenceOption{"with", "Second buffer", "none"},
    ReferenceOption{"result", "Its result", "the same buffer"},
    ReferenceOption{"column", "Column", "the whole file"},
    ReferenceOption{"tolerance", "Tolerance", "the default"},
};

std::vector<std::string> choicesFor(std::string_view key, const spec::Definition& definition) {
    std::vector<std::string> choices;
    if (key == "of" || key == "with" || key == "result") {
        choices = bufferNames(definition);
    } else if (key == "mode") {
        choices = {"exclusive", "inclusive"};
    } else if (key == "op") {
        std::ranges::transform(spec::operators(), std::back_inserter(choices),
                               [](const auto& each) { return std::string(each.name); });
    }
    return choices;
}

void addLabelledRow(QGridLayout* grid, const QString& label, QWidget* field) {
    const int row = grid->rowCount();
    grid->addWidget(makeLabel(label, "muted"), row, 0);
    grid->addWidget(field, row, 1);
}

std::vector<std::string> withEmptyChoice(std::vector<std::string> choices) {
    choices.insert(choices.begin(), std::string());
    return choices;
}

void askForExpectedFile(const FormContext& context) {
    askToOpen(context.form, "Choose the expected result", {"All files (*)"},
              [context](const std::filesystem::path& path) {
                  context.definition.reference = {.kind = "file", .options = {{"file", path.string()}}};
                  context.rebuild();
              });
}

void addReferenceOptions(QGridLayout* grid, const FormContext& context, spec::Reference& reference) {
    if (reference.kind.text == "kernel") {
        const auto set = [&reference](const std::string& kernel) { reference.launch = {.kernel = kernel}; };
        addLabelledRow(
            grid, "Run by one work-item",
            makeChoiceField("Reference kernel", reference.launch.kernel.text, kernelNames(context.kernels), set));
    }
    if (const auto file = reference.options.find("file"); file != reference.options.end()) {
        const QString name = pathText(std::filesystem::path(file->second.text).filename());
        addLabelledRow(grid, "File", makeFormButton(withoutMnemonics(name), "referenceFile", [context] {
                           askForExpectedFile(context);
                       }));
    }
    const auto kind = spec::referenceKinds().find(reference.kind.text);
    for (const ReferenceOption& option : referenceOptions) {
        if (kind == spec::referenceKinds().end() || std::ranges::count(kind->second, option.key) == 0) {
            continue;
        }
        const std::string value = reference.options.contains(option.key) ? reference.options.at(option.key).text : "";
        const auto set = [&reference, key = option.key](const std::string& text) {
            if (text.empty()) {
                reference.options.erase(key);
            } else {
                reference.options[key] = text;
            }
        };
        const std::vector<std::string> choices = choicesFor(option.key, context.definition);
        if (choices.empty()) {
            addLabelledRow(grid, option.label, makeTextField(option.label, value, option.fallback, set));
        } else {
            addLabelledRow(grid, option.label,
                           makeChoiceField(option.label, value, withEmptyChoice(choices), set, option.fallback));
        }
    }
}

void setReferenceKind(const FormContext& context, const std::string& kind) {
    spec::Definition& definition = context.definition;
    if (kind == "file") {
        askForExpectedFile(context);
        context.rebuild();
        return;
    }
    definition.reference = kind.empty() ? std::nullopt : std::optional(spec::Reference{.kind = kind});
    const auto need = [&definition](const spec::Variable& variable) {
        if (std::ranges::count(definition.parameters, variable.name, &spec::Variable::name) == 0) {
            definition.parameters.push_back(variable);
        }
    };
    if (kind == "compact" || kind == "partition") {
        need({.name = "keep", .kind = Parameter::Kind::Text, .value = "x < 5"});
    } else if (kind == "histogram") {
        need({.name = "bins", .value = "10", .min = "1"});
    } else if (kind == "kernel" && !context.kernels.empty()) {
        definition.reference->launch.kernel = context.kernels.back().name;
    }
    if ((kind == "reduce" || kind == "argmax") && definition.result.length.empty()) {
        definition.result.length = "1";
    } else if (kind != "reduce" && kind != "argmax" && definition.result.length.text == "1") {
        definition.result.length = {};
    }
    context.rebuild();
}

} // namespace

QLayout* referenceSection(const FormContext& context) {
    spec::Definition& definition = context.definition;
    QGridLayout* grid =
        makeSection("Result", "With a reference, every run is verified against a file or a serial computation.", 3);
    grid->setColumnStretch(1, 2);
    grid->setColumnStretch(2, 1);
    const auto setBuffer = [&definition](const std::string& buffer) { definition.result.buffer = buffer; };
    const auto setCount = [&definition](const std::string& buffer) { definition.result.count = buffer; };
    const std::vector<std::string> buffers = withEmptyChoice(bufferNames(definition));
    addLabelledRow(grid, "Found in",
                   makeChoiceField("Result buffer", definition.result.buffer.text, buffers, setBuffer,
                                   "the last buffer that the last pass can write"));
    addLabelledRow(grid, "Length", makeTextField("Result length", definition.result.length, "the whole buffer"));

    std::vector<std::string> kinds{std::string()};
    for (const auto& kind : spec::referenceKinds()) {
        kinds.push_back(kind.first);
    }
    const std::string kind = definition.reference ? definition.reference->kind.text : "";
    if (kind == "compact" || !definition.result.count.empty()) {
        addLabelledRow(grid, "Or counted in",
                       makeChoiceField("Result count", definition.result.count.text, buffers, setCount, "no buffer"));
    }
    addLabelledRow(grid, "Reference",
                   makeChoiceField(
                       "Reference", kind, kinds,
                       [context](const std::string& chosen) { setReferenceKind(context, chosen); }, "none"));
    if (definition.reference) {
        addReferenceOptions(grid, context, *definition.reference);
    }
    return grid;
}

} // namespace lanescope
