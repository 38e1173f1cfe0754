#include "core/data/number_text.h"
#include "core/experiment/definition_file.h"
#include "core/experiment/toml_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostIncludes = 64;

/// A later entry takes the place of an earlier one of the same name.
template <class Entry>
void putByName(std::vector<Entry>& entries, Entry entry) {
    if (const auto earlier = std::ranges::find(entries, entry.name, &Entry::name); earlier != entries.end()) {
        *earlier = std::move(entry);
    } else {
        entries.push_back(std::move(entry));
    }
}

std::vector<Binding> readBindings(TomlTable& table, const std::string& key) {
    std::vector<Binding> bindings;
    for (const auto& [name, node] : table.named(key)) {
        auto& binding = bindings.emplace_back(Binding{name, {}});
        for (const auto* element : elementsOf(*node)) {
            binding.values.push_back(textOf(*element));
        }
        if (binding.values.empty()) {
            refuse(placeOf(*node), fmt::format("{} needs a value.", name));
        }
    }
    return bindings;
}

void amend(Text& value, Text written) {
    if (!written.empty()) {
        value = std::move(written);
    }
}

/// A parameter that an included file declared keeps the keys that are left out here.
Variable readVariable(const std::string& name, const toml::node& node, const std::vector<Variable>& earlier) {
    using enum Parameter::Kind;
    TomlTable table(node, "a parameter", "default");
    const auto known = std::ranges::find(earlier, name, &Variable::name);
    auto variable = known != earlier.end() ? *known : Variable{.name = name};
    if (const auto* value = table.find("default")) {
        variable.value = textOf(*value);
        if (known == earlier.end()) {
            variable.kind = value->is_string() ? Text : value->is_floating_point() ? Number : Integer;
        }
    } else if (known == earlier.end()) {
        refuse(table.place(), fmt::format("The parameter {} needs a default.", name));
    }
    table.exclusive({"choices", "suggest"});
    const bool limited = table.find("choices") != nullptr;
    variable.kind = limited ? Choice : variable.kind;
    if (const auto choices = table.texts(limited ? "choices" : "suggest"); !choices.empty()) {
        variable.choices.clear();
        std::ranges::transform(choices, std::back_inserter(variable.choices), &spec::Text::text);
    }
    if (variable.kind == Integer || variable.kind == Number) {
        amend(variable.min, table.text("min"));
        amend(variable.max, table.text("max"));
    }
    amend(variable.fit, table.text("fit"));
    variable.label = table.find("label") != nullptr ? table.text("label").text : variable.label;
    table.finish();
    return variable;
}

Result readResult(const toml::node& node) {
    TomlTable table(node, "the result", "buffer");
    Result result{table.text("buffer"), table.text("first"), table.text("length"), table.text("count")};
    table.finish();
    return result;
}

Limit readLimit(const toml::node& node) {
    TomlTable table(node, "a limit");
    Limit limit{table.required("require"), table.required("message"), table.text("see").text};
    table.finish();
    return limit;
}

Words readCaption(const toml::node& node) {
    TomlTable table(node, "a caption");
    Words words{table.text("function").text, table.required("statement").text, table.text("text").text,
                table.text("row").text};
    table.finish();
    return words;
}

Cases readCases(const toml::node& node) {
    TomlTable table(node, "a case", "size");
    table.exclusive({"values", "size"});
    table.exclusive({"values", "seed"});
    table.exclusive({"values", "pattern"});
    Cases cases{table.texts("size", 1),   table.texts("seed", 1),     table.text("pattern"),
                table.texts("values", 1), readBindings(table, "set"), table.place()};
    table.finish();
    if (cases.sizes.empty() && cases.values.empty()) {
        refuse(table.place(), "A case needs a size or values.");
    }
    return cases;
}

Budget readBudget(const toml::node& node) {
    TomlTable table(node, "a budget");
    Budget budget{table.required("measure"), table.required("at_most"), table.text("when"), table.text("text").text};
    table.finish();
    return budget;
}

void checkFormat(TomlTable& table) {
    const auto* node = table.find("format");
    if (node == nullptr) {
        refuse(table.place(), fmt::format("An experiment file starts with the line: format = {}", formatVersion));
    }
    const auto version = node->value_exact<std::int64_t>().value_or(0);
    if (version > formatVersion) {
        refuse(placeOf(*node), fmt::format("This file has format {}, and this version of Lanescope reads format {}. "
                                           "Install a newer one.",
                                           version, formatVersion));
    }
    if (version < 1) {
        refuse(placeOf(*node), fmt::format("The format must be the number {}.", formatVersion));
    }
}

/// Gathers one file and those it includes into a definition.
class DefinitionReader {
public:
    DefinitionReader(fs::path folder, fs::path root) : m_folder(std::move(folder)), m_root(std::move(root)) {}

    /// `file` is relative to the experiment's folder.
    void read(const fs::path& file) { readAs(file, m_folder / file); }

    /// Reads what is at `path` as if it were `file`.
    void readAs(const fs::path& file, const fs::path& path) {
        m_seen.insert(file);
        const auto document = parseTomlFile(path);
        TomlTable table(document, "an experiment");
        checkFormat(table);
        for (const auto& name : table.texts("include")) {
            m_base = file.parent_path();
            const auto included = locate(name);
            if (m_seen.size() > mostIncludes) {
                refuse(name.place, fmt::format("An experiment includes at most {} files.", mostIncludes));
            }
            if (!m_seen.contains(included)) {
                read(included);
            }
        }
        m_base = file.parent_path();
        readProgram(table);
        readWork(table);
        readWords(table);
        if (const auto* node = table.find("exercise")) {
            readExercise(*node);
        }
        table.finish();
    }

    Definition take() { return std::move(m_definition); }

private:
    [[nodiscard]] fs::path confine(Text name) const {
        std::ranges::replace(name.text, '\\', '/');
        auto path = (m_base / name.text).lexically_normal();
        if (!liesUnder(m_folder / path, m_root)) {
            refuse(name.place, fmt::format("{} is outside the experiment's folder, and an experiment reads only files "
                                           "under its own folder. Copy it there.",
                                           quoteText(name.text)));
        }
        return path;
    }

    [[nodiscard]] fs::path locate(const Text& name) const {
        auto path = confine(name);
        if (std::error_code ignored; !fs::is_regular_file(m_folder / path, ignored)) {
            refuse(name.place, fmt::format("There is no file {}.", (m_folder / path).string()));
        }
        return path;
    }

    void readProgram(TomlTable& table) {
        for (const auto* node : table.nodes("source")) {
            TomlTable entry(*node, "a source", "file");
            m_definition.sources.push_back({locate(entry.required("file")), entry.text("when"), entry.text("type"),
                                            entry.text("op"), entry.flag("library"), entry.flag("program"),
                                            entry.texts("options")});
            entry.finish();
        }
        std::ranges::move(table.texts("options"), std::back_inserter(m_definition.options));
        amend(m_definition.subGroupWidth, table.text("sub_group_width"));
        for (const auto& [name, node] : table.named("parameters")) {
            putByName(m_definition.parameters, readVariable(name, *node, m_definition.parameters));
        }
    }

    void readWork(TomlTable& table) {
        if (const auto* node = table.find("input")) {
            m_definition.input = readInput(*node);
        }
        for (const auto* node : table.nodes("limit")) {
            m_definition.limits.push_back(readLimit(*node));
        }
        for (auto& storage : readBuffers(table)) {
            putByName(m_definition.buffers, std::move(storage));
        }
        if (const auto* node = table.find("pass")) {
            m_definition.steps = readSteps(*node);
        }
        for (const auto& [name, node] : table.named("routine")) {
            putByName(m_definition.routines, Routine{name, readSteps(*node)});
        }
        if (const auto* node = table.find("result")) {
            m_definition.result = readResult(*node);
        }
        if (const auto* node = table.find("reference")) {
            m_definition.reference = readReference(*node);
        }
    }

    void readWords(TomlTable& table) {
        m_definition.title = table.text("title").text;
        m_definition.explanation = table.text("explanation").text;
        m_definition.twin = table.text("twin").text;
        m_definition.isPitfall = table.flag("pitfall");
        // Of captions that match equally well the first is shown, so a file's own go before those it includes.
        auto position = m_definition.captions.begin();
        for (const auto* node : table.nodes("caption")) {
            position = m_definition.captions.insert(position, readCaption(*node)) + 1;
        }
    }

    void readExercise(const toml::node& node) {
        TomlTable table(node, "the exercise");
        Exercise exercise{table.required("task").text, table.text("hint").text, locate(table.required("starter"))};
        if (const auto solution = table.text("solution"); !solution.empty()) {
            exercise.solution = confine(solution);
        }
        std::ranges::transform(table.nodes("case"), std::back_inserter(exercise.cases),
                               [](const auto* entry) { return readCases(*entry); });
        std::ranges::transform(table.nodes("budget"), std::back_inserter(exercise.budgets),
                               [](const auto* entry) { return readBudget(*entry); });
        table.finish();
        if (exercise.cases.empty() || !m_definition.input || !m_definition.reference) {
            refuse(table.place(), "An exercise needs an input, a reference and at least one [[exercise.case]].");
        }
        if (std::ranges::count(m_definition.sources, exercise.starter, &Source::file) == 0) {
            m_definition.sources.push_back({exercise.starter});
        }
        m_definition.exercise = std::move(exercise);
    }

    Data readData(TomlTable& table) const {
        table.exclusive({"values", "file", "pattern"});
        Data data{.column = table.text("column"),
                  .pattern = table.text("pattern"),
                  .seed = table.text("seed"),
                  .size = table.text("size"),
                  .type = table.text("type"),
                  .range = table.texts("range", 2, 2)};
        if (const auto* node = table.find("values")) {
            data.values = Text("", placeOf(*node));
            for (const auto& value : table.texts("values")) {
                data.values->text += (data.values->empty() ? "" : " ") + value.text;
            }
        }
        if (const auto file = table.text("file"); !file.empty()) {
            data.file = locate(file);
        }
        return data;
    }

    [[nodiscard]] UserInput readInput(const toml::node& node) const {
        TomlTable table(node, "the input", "values");
        table.exclusive({"values", "file", "size"});
        UserInput input{.data = readData(table), .allowed = table.texts("allowed", 2, 2), .why = table.text("why")};
        if (const auto buffer = table.text("buffer"); !buffer.empty()) {
            input.buffer = buffer.text;
        }
        table.finish();
        return input;
    }

    std::vector<Storage> readBuffers(TomlTable& owner) const {
        std::vector<Storage> buffers;
        for (const auto& [name, node] : owner.named("buffers")) {
            TomlTable table(*node, "a buffer", node->is_array() ? "values" : "size");
            const auto& storage =
                buffers.emplace_back(Storage{name, readData(table), table.text("fill"), table.flag("repeat"),
                                             table.flag("read_only"), table.place()});
            table.finish();
            if (storage.data.size.empty() && !storage.data.values && storage.data.file.empty()) {
                refuse(table.place(), fmt::format("The buffer {} needs a size, values or a file.", name));
            }
        }
        return buffers;
    }

    void readLaunch(TomlTable& table, Step& step) const {
        table.exclusive({"items", "groups"});
        step.kernel = table.required("kernel");
        step.items = table.texts("items", 1, 3);
        step.groups = table.texts("groups", 1, 3);
        step.groupSize = table.texts("group_size", 1, 3);
        step.offset = table.texts("offset", 1, 3);
        step.arguments = readBindings(table, "args");
        step.buffers = readBuffers(table);
    }

    [[nodiscard]] Write readWrite(TomlTable& table) const {
        table.exclusive({"values", "file", "pattern", "fill", "from"});
        Write write{.contents = {.name = table.required("write").text,
                                 .data = readData(table),
                                 .fill = table.text("fill"),
                                 .repeat = table.flag("repeat"),
                                 .place = table.place()},
                    .first = table.text("first"),
                    .from = table.text("from")};
        if (!write.from.empty()) {
            write.fromFirst = table.text("from_first");
        }
        return write;
    }

    [[nodiscard]] Step readStep(const toml::node& node) const {
        TomlTable table(node, "a pass");
        table.exclusive({"kernel", "call", "pass", "write"});
        table.exclusive({"while", "until"});
        Step step{.when = table.text("when"),
                  .let = readBindings(table, "let"),
                  .repeatWhile = table.text("while"),
                  .repeatUntil = table.text("until"),
                  .next = readBindings(table, "next"),
                  .place = table.place()};
        if (const auto* inner = table.find("pass")) {
            step.buffers = readBuffers(table);
            step.steps = readSteps(*inner);
        } else if (table.find("write") != nullptr) {
            step.write = readWrite(table);
        } else if (table.find("call") != nullptr) {
            step.call = table.required("call");
            step.buffers = readBuffers(table);
            step.arguments = readBindings(table, "args");
        } else {
            readLaunch(table, step);
            step.label = table.text("label");
        }
        table.finish();
        return step;
    }

    [[nodiscard]] std::vector<Step> readSteps(const toml::node& node) const {
        std::vector<Step> steps;
        for (const auto* element : elementsOf(node)) {
            steps.push_back(readStep(*element));
        }
        return steps;
    }

    [[nodiscard]] Reference readReference(const toml::node& node) const {
        TomlTable table(node, "the reference", "kind");
        table.exclusive({"kind", "kernel"});
        Reference reference{table.find("kernel") != nullptr ? Text("kernel", table.place()) : table.required("kind")};
        const auto kind = referenceKinds().find(reference.kind.text);
        if (kind == referenceKinds().end()) {
            std::vector<std::string> names;
            for (const auto& [name, options] : referenceKinds()) {
                names.push_back(name);
            }
            refuse(reference.kind.place, fmt::format("There is no reference {}. The kinds are: {}.",
                                                     quoteText(reference.kind.text), fmt::join(names, ", ")));
        }
        for (const auto& key : kind->second) {
            if (auto value = table.text(key); !value.empty()) {
                reference.options[key] = std::move(value);
            }
        }
        if (reference.kind.text == "kernel") {
            reference.launch.place = table.place();
            readLaunch(table, reference.launch);
        }
        table.finish();
        return reference;
    }

    fs::path m_folder;
    fs::path m_root;
    /// The folder of the file being read, relative to the experiment's.
    fs::path m_base;
    std::set<fs::path> m_seen;
    Definition m_definition;
};

} // namespace

bool liesUnder(const fs::path& path, const fs::path& folder) {
    std::error_code ignored;
    const auto relative = fs::relative(fs::absolute(path, ignored), folder, ignored);
    return !relative.empty() && *relative.begin() != "..";
}

Definition readDefinition(const fs::path& path, const fs::path& root) {
    DefinitionReader reader(path.parent_path(), root);
    reader.read(path.filename());
    auto definition = reader.take();
    if (definition.sources.empty() || definition.steps.empty()) {
        refuse({path.filename().string() + ":1"}, "An experiment needs a source and at least one [[pass]].");
    }
    return definition;
}

Definition readDetachedDefinition(const fs::path& path, const fs::path& folder) {
    DefinitionReader reader(folder, folder.root_path());
    reader.readAs(path.filename(), path);
    return reader.take();
}

} // namespace lanescope::spec
