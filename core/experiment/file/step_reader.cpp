#include "core/experiment/file/step_reader.h"

#include "core/data/number_text.h"

#include <fmt/format.h>

namespace lanescope::spec {
namespace {

constexpr std::size_t deepestPass = 64;

Data readData(TomlTable& table, const FileLocator& files) {
    table.exclusive({"values", "file", "pattern"});
    Data data{.column = table.text("column"),
              .pattern = table.text("pattern"),
              .seed = table.text("seed"),
              .size = table.text("size"),
              .type = table.text("type"),
              .range = table.texts("range", 2, 2),
              .shape = table.texts("shape", 1, ArrayShape::mostExtents),
              .channels = table.text("channels")};
    if (const auto* node = table.find("values")) {
        data.values = Text(fmt::format("{}", fmt::join(table.values("values"), " ")), placeOf(*node));
    }
    if (const auto file = table.text("file"); !file.empty()) {
        data.file = files.locate(file);
    }
    return data;
}

void readLaunch(TomlTable& table, Step& step, const FileLocator& files) {
    table.exclusive({"items", "groups"});
    step.kernel = table.required("kernel");
    step.items = table.texts("items", 1, 3);
    step.groups = table.texts("groups", 1, 3);
    step.groupSize = table.texts("group_size", 1, 3);
    step.offset = table.texts("offset", 1, 3);
    step.arguments = table.bindings("args");
    step.buffers = readBuffers(table, files);
}

Write readWrite(TomlTable& table, const FileLocator& files) {
    table.exclusive({"values", "file", "pattern", "fill", "from"});
    Write write{.contents = {.name = table.required("write").text,
                             .data = readData(table, files),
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

Step readStep(const toml::node& node, const FileLocator& files, std::size_t depth) {
    TomlTable table(node, "a pass");
    table.exclusive({"kernel", "call", "pass", "write"});
    table.exclusive({"while", "until"});
    Step step{.when = table.text("when"),
              .let = table.bindings("let"),
              .repeatWhile = table.text("while"),
              .repeatUntil = table.text("until"),
              .next = table.bindings("next"),
              .place = table.place()};
    if (const auto* inner = table.find("pass")) {
        step.buffers = readBuffers(table, files);
        step.steps = readSteps(*inner, files, depth + 1);
    } else if (table.find("write") != nullptr) {
        step.write = readWrite(table, files);
    } else if (table.find("call") != nullptr) {
        step.call = table.required("call");
        step.buffers = readBuffers(table, files);
        step.arguments = table.bindings("args");
    } else {
        readLaunch(table, step, files);
        step.label = table.text("label");
        step.markedBit = table.text("marked_bit");
        step.isSetup = table.flag("setup");
        step.read = table.bindings("read");
    }
    table.finish();
    return step;
}

} // namespace

UserInput readInput(const toml::node& node, const FileLocator& files) {
    TomlTable table(node, "the input", "values");
    table.exclusive({"values", "file", "size"});
    UserInput input{.data = readData(table, files),
                    .allowed = table.texts("allowed", 2, 2),
                    .why = table.text("why"),
                    .place = table.place()};
    if (const auto buffer = table.text("buffer"); !buffer.empty()) {
        input.buffer = buffer.text;
    }
    table.finish();
    return input;
}

std::vector<Storage> readBuffers(TomlTable& owner, const FileLocator& files) {
    std::vector<Storage> buffers;
    for (const auto& [name, node] : owner.named("buffers")) {
        TomlTable table(*node, "a buffer", node->is_array() ? "values" : "size");
        table.exclusive({"values", "file", "pattern", "step"});
        const auto& storage = buffers.emplace_back(
            Storage{name, readData(table, files), table.text("fill"), table.text("step"), table.flag("repeat"),
                    table.flag("read_only"), table.flag("write_only"), table.place()});
        table.finish();
        if (storage.readOnly && storage.writeOnly) {
            refuse(table.place(), fmt::format("The buffer {} cannot be both read_only and write_only.", name));
        }
        if (storage.data.size.empty() && storage.data.shape.empty() && !storage.data.values &&
            storage.data.file.empty()) {
            refuse(table.place(), fmt::format("The buffer {} needs a size, a shape, values or a file.", name));
        }
    }
    return buffers;
}

std::vector<Step> readSteps(const toml::node& node, const FileLocator& files, std::size_t depth) {
    if (depth > deepestPass) {
        refuse(placeOf(node), fmt::format("Passes are nested at most {} deep.", deepestPass));
    }
    std::vector<Step> steps;
    for (const auto* element : elementsOf(node)) {
        steps.push_back(readStep(*element, files, depth));
    }
    return steps;
}

Reference readReference(const toml::node& node, const FileLocator& files) {
    TomlTable table(node, "the reference", "kind");
    table.exclusive({"kind", "kernel"});
    const bool isFile = table.find("kind") == nullptr && table.find("file") != nullptr;
    Reference reference{table.find("kernel") != nullptr ? Text("kernel", table.place())
                        : isFile                        ? Text("file", table.place())
                                                        : table.required("kind")};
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
    if (reference.kind.text == "file") {
        reference.options["file"].text = files.locate(table.required("file")).generic_string();
    }
    if (reference.kind.text == "kernel") {
        reference.launch.place = table.place();
        readLaunch(table, reference.launch, files);
    }
    table.finish();
    return reference;
}

ReadBack readReadBack(const toml::node& node, const FileLocator& files) {
    TomlTable table(node, "read_back");
    ReadBack readBack{.device = table.text("device").text, .fingerprint = table.text("fingerprint").text};
    for (const auto* each : table.nodes("read")) {
        TomlTable entry(*each, "a read");
        entry.exclusive({"after", "before"});
        const Text before = entry.text("before");
        readBack.reads.push_back({.buffer = entry.required("buffer"),
                                  .after = before.empty() ? entry.required("after") : Text(),
                                  .before = before,
                                  .first = entry.text("first"),
                                  .data = readData(entry, files)});
        entry.finish();
    }
    table.finish();
    return readBack;
}

} // namespace lanescope::spec
