#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/file_dialogs.h"
#include "ui/panels/form/form_section.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace lanescope {
namespace {

constexpr const char* startsUnwritten = "never written";
constexpr const char* startsFilled = "filled with";
constexpr const char* startsCounting = "counting";
constexpr const char* startsListed = "these values";
constexpr const char* startsFromFile = "from a file";
constexpr const char* startsAsInput = "the input";

std::string startOf(const spec::Storage& storage) {
    if (storage.data.values) {
        return startsListed;
    }
    if (!storage.data.file.empty()) {
        return startsFromFile;
    }
    if (!storage.data.pattern.empty()) {
        return storage.data.pattern.text;
    }
    if (!storage.step.empty()) {
        return startsCounting;
    }
    return storage.fill.empty() ? startsUnwritten : startsFilled;
}

std::vector<std::string> waysToStart() {
    std::vector<std::string> ways{startsUnwritten, startsFilled, startsCounting, startsListed, startsFromFile};
    for (const Pattern pattern : patterns) {
        ways.emplace_back(nameOf(pattern));
    }
    ways.emplace_back(startsAsInput);
    return ways;
}

/// The buffer that held the input, if any, takes the place of the one that now does.
void makeInput(spec::Definition& definition, std::vector<spec::Storage>::iterator storage) {
    if (!definition.input) {
        definition.input = {storage->name, {.size = "16", .range = {"0", "9"}}};
        definition.buffers.erase(storage);
        return;
    }
    *storage = {.name = std::exchange(definition.input->buffer, storage->name), .data = {.size = "n"}, .fill = "0"};
}

/// Keeps all that does not say what the buffer starts with.
spec::Storage withData(const spec::Storage& storage, spec::Data data) {
    data.type = storage.data.type;
    data.channels = storage.data.channels;
    if (data.file.empty()) {
        data.shape = storage.data.shape;
    }
    return {
        .name = storage.name, .data = std::move(data), .readOnly = storage.readOnly, .writeOnly = storage.writeOnly};
}

void setStart(const FormContext& context, std::vector<spec::Storage>::iterator storage, const std::string& start) {
    const spec::Text size = storage->data.size.empty() && storage->data.shape.empty()
                                ? spec::Text(context.definition.input ? "n" : "16")
                                : storage->data.size;
    if (start == startsFromFile) {
        askToOpen(context.form, "Choose a data file", {"All files (*)"},
                  [context, name = storage->name](const std::filesystem::path& path) {
                      const auto named = std::ranges::find(context.definition.buffers, name, &spec::Storage::name);
                      *named = withData(*named, {.file = path});
                      context.rebuild();
                  });
    } else if (start == startsAsInput) {
        makeInput(context.definition, storage);
    } else {
        *storage = withData(*storage, start == startsListed ? spec::Data{.values = ""} : spec::Data{.size = size});
        if (start == startsFilled) {
            storage->fill = "0";
        } else if (start == startsCounting) {
            storage->step = "1";
        } else if (start != startsUnwritten && start != startsListed) {
            storage->data.pattern = start;
        }
    }
    context.rebuild();
}

QWidget* makeCountingFields(spec::Storage& storage) {
    auto* fields = new QWidget;
    auto* row = new QHBoxLayout(fields);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(makeLabel("from", "muted"));
    row->addWidget(makeTextField("First of " + toQt(storage.name), storage.fill, "0"));
    row->addWidget(makeLabel("by", "muted"));
    row->addWidget(makeTextField("Step of " + toQt(storage.name), storage.step, "0"));
    return fields;
}

QWidget* makeContentsField(spec::Storage& storage) {
    const QString name = "Contents of " + toQt(storage.name);
    if (storage.data.values) {
        return makeTextField(name, *storage.data.values, "3 1 4 1 5");
    }
    if (!storage.data.file.empty()) {
        return makeTextField(name, storage.data.column,
                             pathText(storage.data.file.filename()) + ": column, if several");
    }
    if (!storage.data.pattern.empty()) {
        return makeTextField(name, storage.data.seed.text, "seed",
                             [&storage](const std::string& seed) { storage.data.seed = seed; });
    }
    if (!storage.step.empty()) {
        return makeCountingFields(storage);
    }
    return storage.fill.empty() ? new QWidget : makeTextField(name, storage.fill, "0");
}

/// Expressions hold commas, so the extents are parted by semicolons.
QWidget* makeShapeField(const QString& buffer, spec::Data& data) {
    QStringList extents;
    for (const spec::Text& extent : data.shape) {
        extents << toQt(extent.text);
    }
    return makeTextField("Shape of " + buffer, extents.join("; ").toStdString(), "rows; columns",
                         [&data](const std::string& text) {
                             data.shape.clear();
                             for (const QString& extent : toQt(text).split(';', Qt::SkipEmptyParts)) {
                                 data.shape.emplace_back(extent.trimmed().toStdString());
                             }
                         });
}

void addBufferRow(QGridLayout* grid, const FormContext& context, std::vector<spec::Storage>::iterator storage) {
    const QString name = toQt(storage->name);
    const int row = grid->rowCount();
    const auto start = [context, storage](const std::string& way) { setStart(context, storage, way); };
    grid->addWidget(makeLabel(name, "code"), row, 0);
    grid->addWidget(makeTextField("Size of " + name, storage->data.size, "as many as given"), row, 1);
    grid->addWidget(makeShapeField(name, storage->data), row, 2);
    grid->addWidget(makeChoiceField("Start of " + name, startOf(*storage), waysToStart(), start), row, 3);
    grid->addWidget(makeContentsField(*storage), row, 4);
    grid->addWidget(makeFormButton("Remove", "removeBuffer",
                                   [context, storage] {
                                       context.definition.buffers.erase(storage);
                                       context.rebuild();
                                   }),
                    row, 5);
}

void addNewBufferRow(QGridLayout* grid, const FormContext& context) {
    QLineEdit* name = makeTextField("New buffer", {}, "another name", [](const std::string&) {});
    name->setMaximumWidth(150);
    const auto add = [context, name] {
        const std::vector<std::string> taken = bufferNames(context.definition);
        std::string chosen = name->text().trimmed().toStdString();
        for (int number = 1; chosen.empty() || std::ranges::count(taken, chosen) > 0; ++number) {
            chosen = "buffer" + std::to_string(number);
        }
        context.definition.buffers.push_back({.name = chosen, .data = {.size = context.definition.input ? "n" : "16"}});
        context.rebuild();
    };
    QObject::connect(name, &QLineEdit::returnPressed, name, add);
    const int row = grid->rowCount();
    grid->addWidget(name, row, 0);
    grid->addWidget(makeFormButton("Add a buffer", "addBuffer", add), row, 1);
}

} // namespace

QLayout* buffersSection(const FormContext& context) {
    QGridLayout* grid =
        makeSection("Buffers", "Sizes count numbers and may be expressions, such as ceil(n / group_size).", 6);
    for (const int column : {1, 2, 3, 4}) {
        grid->setColumnStretch(column, 1);
    }
    grid->addWidget(makeLabel("Size", "muted"), 1, 1);
    grid->addWidget(makeLabel("Shape", "muted"), 1, 2);
    grid->addWidget(makeLabel("Starts as", "muted"), 1, 3);
    if (std::optional<spec::UserInput>& input = context.definition.input) {
        grid->addWidget(makeLabel(toQt(input->buffer), "code"), 2, 0);
        grid->addWidget(makeLabel("n", "code"), 2, 1);
        grid->addWidget(makeShapeField(toQt(input->buffer), input->data), 2, 2);
        grid->addWidget(makeLabel("the input, chosen in the toolbar"), 2, 3, 1, 3);
    }
    for (auto storage = context.definition.buffers.begin(); storage != context.definition.buffers.end(); ++storage) {
        addBufferRow(grid, context, storage);
    }
    addNewBufferRow(grid, context);
    return grid;
}

} // namespace lanescope
