#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/elided_label.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/panels/form/form_section.h"

#include <QGridLayout>
#include <QLineEdit>

namespace lanescope {
namespace {

void addSourceRows(QGridLayout* grid, const FormContext& context) {
    std::vector<spec::Source>& sources = context.definition.sources;
    grid->addWidget(makeLabel("Source files", "muted"), grid->rowCount(), 0);
    int row = grid->rowCount() - 1;
    for (auto source = sources.begin(); source != sources.end(); ++source, ++row) {
        auto* name = new ElidedLabel("code");
        name->setText(pathText(source->file.filename()));
        name->setToolTip(plainToolTip(pathText(source->file)));
        auto* line = new QHBoxLayout;
        line->addWidget(name, 1);
        if (source != sources.begin()) {
            line->addWidget(makeFormButton("Move up", "raiseSource", [context, source] {
                std::iter_swap(source, source - 1);
                context.rebuild();
                context.reinspect();
            }));
        }
        if (sources.size() > 1) {
            line->addWidget(makeFormButton("Remove", "removeSource", [context, source] {
                context.definition.sources.erase(source);
                context.rebuild();
                context.reinspect();
            }));
        }
        if (source + 1 == sources.end()) {
            line->addWidget(makeFormButton("Add a file…", "addSource", [context] {
                askToOpen(context.form, "Add a source file",
                          {"OpenCL C and CUDA (*.cl *.cu *.h *.clh *.cuh)", "All files (*)"},
                          [context](const std::filesystem::path& path) {
                              // An extra file usually defines what the kernel uses.
                              context.definition.sources.insert(context.definition.sources.end() - 1, {.file = path});
                              context.rebuild();
                              context.reinspect();
                          });
            }));
        }
        grid->addLayout(line, row, 1);
    }
}

void addOptionsRow(QGridLayout* grid, const FormContext& context) {
    QStringList words;
    for (const spec::Text& option : context.definition.options) {
        words << toQt(option.text);
    }
    QLineEdit* field = makeTextField(
        "Build options", words.join(' ').toStdString(), "-DSIZE=8 -cl-std=CL2.0",
        [context](const std::string& text) { context.definition.options.assign(text.empty() ? 0 : 1, text); });
    QObject::connect(field, &QLineEdit::editingFinished, context.form, [context, field] {
        if (field->isModified()) {
            field->setModified(false);
            context.reinspect();
        }
    });
    const int row = grid->rowCount();
    grid->addWidget(makeLabel("Build options", "muted"), row, 0);
    grid->addWidget(field, row, 1);
}

void addParameterRows(QGridLayout* grid, const FormContext& context) {
    for (spec::Variable& variable : context.definition.parameters) {
        const auto set = [&variable, fit = variable.fit, proposed = variable.value](const std::string& value) {
            variable.value = value.empty() && !fit.empty() ? proposed : spec::Text(value);
            variable.fit = value.empty() ? fit : spec::Text();
        };
        const bool isFitted = !variable.fit.empty();
        const int row = grid->rowCount();
        grid->addWidget(makeLabel(toQt(variable.name), "code"), row, 0);
        grid->addWidget(makeTextField(toQt(variable.name), isFitted ? "" : variable.value.text,
                                      isFitted ? "fitted to the input" : "", set),
                        row, 1);
    }
}

} // namespace

QLayout* programSection(const FormContext& context) {
    QGridLayout* grid = makeSection("Program", "The files are compiled as if joined, from the top down.", 2);
    grid->setColumnStretch(1, 1);
    grid->addWidget(makeLabel("Title", "muted"), 1, 0);
    grid->addWidget(makeTextField("Title", context.definition.title, {},
                                  [context](const std::string& title) { context.definition.title = title; }),
                    1, 1);
    addSourceRows(grid, context);
    addOptionsRow(grid, context);
    addParameterRows(grid, context);
    return grid;
}

} // namespace lanescope
