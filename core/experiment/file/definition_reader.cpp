#include "core/base/files.h"
#include "core/experiment/file/definition_file.h"
#include "core/experiment/file/exercise_reader.h"
#include "core/experiment/file/step_reader.h"
#include "core/experiment/file/toml_table.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostIncludes = 64;
constexpr std::uint64_t mostIncludedBytes = std::uint64_t{8} << 20;

/// A later entry takes the place of an earlier one of the same name.
template <class Entry>
void putByName(std::vector<Entry>& entries, Entry entry) {
    if (const auto earlier = std::ranges::find(entries, entry.name, &Entry::name); earlier != entries.end()) {
        *earlier = std::move(entry);
    } else {
        entries.push_back(std::move(entry));
    }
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
    variable.place = table.place();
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
    Limit limit{table.required("require"), table.required("message"), table.text("see")};
    table.finish();
    return limit;
}

PlacedCaption readCaption(const toml::node& node) {
    TomlTable table(node, "a caption");
    PlacedCaption caption{{table.text("function").text, table.required("statement").text, table.text("text").text,
                           table.text("row").text},
                          table.place()};
    table.finish();
    return caption;
}

PlacedFold readFold(const toml::node& node) {
    TomlTable table(node, "a fold");
    table.exclusive({"loop", "from", "call", "routine"});
    PlacedFold fold{{table.text("function").text, table.text("loop").text, table.text("from").text,
                     table.text("to").text, table.text("call").text, table.text("routine").text,
                     table.text("text").text, table.flag("open"), table.text("shows").text, table.text("row").text},
                    table.place()};
    table.finish();
    if ((fold.loop + fold.from + fold.call + fold.routine).empty() || fold.from.empty() != fold.to.empty()) {
        refuse(fold.place, "A fold needs a `loop`, a `call`, a `routine`, or both `from` and `to`.");
    }
    if (!(fold.shows + fold.row).empty() && (fold.routine.empty() || fold.shows.empty())) {
        refuse(fold.place, "Only a fold of a `routine` has `shows`, and only one with `shows` has a `row`.");
    }
    return fold;
}

/// Keys that are left out stay as an included file has them.
void readView(const toml::node& node, View& view) {
    TomlTable table(node, "the view");
    amend(view.warpWidth, table.text("warp_width"));
    amend(view.banks, table.text("banks"));
    amend(view.overlay, table.text("overlay"));
    amend(view.digits, table.text("digits"));
    if (table.find("binary") != nullptr) {
        view.binary = table.texts("binary");
    }
    table.finish();
}

Claim readClaim(const toml::node& node) {
    TomlTable table(node, "a claim");
    Claim claim{table.required("text"), table.required("require"), table.text("statement"), table.text("against")};
    table.finish();
    return claim;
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
        const auto document = parseTomlFile(path, file.generic_string());
        TomlTable table(document, "an experiment");
        checkFormat(table);
        const FileLocator files{m_folder, m_root, file.parent_path()};
        for (const auto& name : table.texts("include")) {
            include(name, files);
        }
        readProgram(table, files);
        readWork(table, files);
        readWords(table);
        if (const auto* node = table.find("exercise")) {
            addExercise(*node, files);
        }
        table.finish();
    }

    Definition take() { return std::move(m_definition); }

private:
    void include(const Text& name, const FileLocator& files) {
        const auto included = files.locate(name);
        if (m_seen.contains(included)) {
            return;
        }
        std::error_code ignored;
        m_includedBytes += fs::file_size(m_folder / included, ignored);
        if (m_seen.size() > mostIncludes || m_includedBytes > mostIncludedBytes) {
            refuse(name.place, fmt::format("An experiment includes at most {} files, of {} together.", mostIncludes,
                                           formatBytes(mostIncludedBytes)));
        }
        read(included);
    }

    void readProgram(TomlTable& table, const FileLocator& files) {
        for (const auto* node : table.nodes("source")) {
            TomlTable entry(*node, "a source", "file");
            entry.exclusive({"program", "unit"});
            m_definition.sources.push_back({files.locate(entry.required("file")), entry.text("when"),
                                            entry.text("type"), entry.text("op"), entry.flag("library"),
                                            entry.flag("program"), entry.texts("options"), entry.flag("unit")});
            entry.finish();
        }
        std::ranges::move(table.texts("options"), std::back_inserter(m_definition.options));
        amend(m_definition.subGroupWidth, table.text("sub_group_width"));
        amend(m_definition.schedule, table.text("schedule"));
        for (const auto& [name, node] : table.named("parameters")) {
            putByName(m_definition.parameters, readVariable(name, *node, m_definition.parameters));
            limitEntries(m_definition.parameters.size(), *node);
        }
    }

    void readWork(TomlTable& table, const FileLocator& files) {
        for (Binding& binding : table.bindings("let")) {
            if (binding.values.size() > 1) {
                refuse(binding.values[0].place, fmt::format("{} takes one value, not a list.", binding.name));
            }
            putByName(m_definition.let, std::move(binding));
            limitEntries(m_definition.let.size(), *table.find("let"));
        }
        if (const auto* node = table.find("input")) {
            m_definition.input = readInput(*node, files);
        }
        for (const auto* node : table.nodes("limit")) {
            m_definition.limits.push_back(readLimit(*node));
        }
        for (auto& storage : readBuffers(table, files)) {
            putByName(m_definition.buffers, std::move(storage));
            limitEntries(m_definition.buffers.size(), *table.find("buffers"));
        }
        if (const auto* node = table.find("pass")) {
            m_definition.steps = readSteps(*node, files);
        }
        for (const auto& [name, node] : table.named("routine")) {
            putByName(m_definition.routines, Routine{name, readSteps(*node, files), placeOf(*node)});
            limitEntries(m_definition.routines.size(), *node);
        }
        if (const auto* node = table.find("result")) {
            m_definition.result = readResult(*node);
        }
        if (const auto* node = table.find("reference")) {
            m_definition.reference = readReference(*node, files);
        }
        if (const auto* node = table.find("read_back")) {
            m_definition.readBack = readReadBack(*node, files);
        }
    }

    void readWords(TomlTable& table) {
        m_definition.title = table.text("title").text;
        m_definition.explanation = table.text("explanation").text;
        m_definition.twin = table.text("twin");
        m_definition.isPitfall = table.flag("pitfall");
        m_definition.claims.clear();
        std::ranges::transform(table.nodes("claim"), std::back_inserter(m_definition.claims),
                               [](const toml::node* node) { return readClaim(*node); });
        if (const auto* node = table.find("view")) {
            readView(*node, m_definition.view);
        }
        // Of captions that match equally well the first is shown, so a file's own go before those it includes.
        auto position = m_definition.captions.begin();
        for (const auto* node : table.nodes("caption")) {
            position = m_definition.captions.insert(position, readCaption(*node)) + 1;
        }
        auto foldPosition = m_definition.folds.begin();
        for (const auto* node : table.nodes("fold")) {
            foldPosition = m_definition.folds.insert(foldPosition, readFold(*node)) + 1;
        }
    }

    void addExercise(const toml::node& node, const FileLocator& files) {
        auto exercise = readExercise(node, files);
        if (exercise.cases.empty() || !m_definition.input || !m_definition.reference) {
            refuse(placeOf(node), "An exercise needs an input, a reference and at least one [[exercise.case]].");
        }
        if (std::ranges::count(m_definition.sources, exercise.starter, &Source::file) == 0) {
            m_definition.sources.push_back({exercise.starter});
        }
        m_definition.exercise = std::move(exercise);
    }

    fs::path m_folder;
    fs::path m_root;
    std::uint64_t m_includedBytes = 0;
    std::set<fs::path> m_seen;
    Definition m_definition;
};

} // namespace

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
