#include "core/experiment/file/definition_file.h"
#include "core/experiment/file/toml_keys.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

Keys dataKeys(const Data& data, Keys keys = {}) {
    keys.add("type", data.type).add("size", data.size).add("shape", data.shape).add("channels", data.channels);
    if (data.values) {
        keys.raw("values", tomlString(data.values->text));
    }
    keys.add("file", data.file.generic_string()).add("column", data.column);
    return keys.add("pattern", data.pattern).add("seed", data.seed).add("range", data.range);
}

void addBuffers(Keys& keys, const std::string& prefix, const std::vector<Storage>& buffers) {
    for (const auto& storage : buffers) {
        auto own = dataKeys(storage.data);
        own.add("fill", storage.fill).add("step", storage.step).flag("repeat", storage.repeat);
        own.flag("read_only", storage.readOnly).flag("write_only", storage.writeOnly);
        keys.raw(prefix + storage.name, own.inlined("size"));
    }
}

std::string sourceValue(const Source& source) {
    Keys keys;
    keys.add("file", source.file.generic_string()).add("when", source.when).add("type", source.type);
    keys.add("op", source.op).flag("library", source.library).flag("program", source.startsProgram);
    return keys.flag("unit", source.startsUnit).add("options", source.options).inlined("file");
}

/// The TOML type of the default tells the parameter's kind.
std::string defaultValue(const Variable& variable) {
    const auto& text = variable.value.text;
    if (variable.kind == Parameter::Kind::Integer) {
        return Scalar::parse(ScalarType::Long, text).toString();
    }
    if (variable.kind == Parameter::Kind::Number) {
        const auto number = Scalar::parse(ScalarType::Double, text).toString();
        return number.find_first_of(".en") == std::string::npos ? number + ".0" : number;
    }
    return tomlString(text);
}

std::string parameterValue(const Variable& variable) {
    Keys keys;
    keys.raw("default", defaultValue(variable)).add("label", variable.label);
    keys.add(variable.kind == Parameter::Kind::Choice ? "choices" : "suggest",
             std::vector<Text>(variable.choices.begin(), variable.choices.end()));
    return keys.add("min", variable.min).add("max", variable.max).add("fit", variable.fit).inlined("default");
}

Keys stepKeys(const Step& step) {
    Keys keys;
    keys.add("when", step.when).add("let", step.let).add("while", step.repeatWhile);
    if (const auto& write = step.write) {
        keys = dataKeys(write->contents.data, keys.add("write", write->contents.name).add("first", write->first));
        keys.add("fill", write->contents.fill).flag("repeat", write->contents.repeat);
        keys.add("from", write->from).add("from_first", write->fromFirst);
    }
    keys.flag("setup", step.isSetup).add("kernel", step.kernel).add("call", step.call).add("label", step.label);
    keys.add("items", step.items).add("groups", step.groups).add("group_size", step.groupSize);
    keys.add("offset", step.offset).add("marked_bit", step.markedBit);
    addBuffers(keys, "buffers.", step.buffers);
    return keys.add("args", step.arguments)
        .add("read", step.read)
        .add("next", step.next)
        .add("until", step.repeatUntil);
}

std::string stepSections(const std::string& path, const std::vector<Step>& steps) {
    std::string text;
    for (const auto& step : steps) {
        text += stepKeys(step).section("[[" + path + "]]") + stepSections(path + ".pass", step.steps);
    }
    return text;
}

std::string referenceSection(const Reference& reference) {
    auto keys = reference.kind.text == "kernel" ? stepKeys(reference.launch) : Keys().add("kind", reference.kind);
    for (const auto& [key, value] : reference.options) {
        keys.add(key, value);
    }
    return keys.section("[reference]");
}

std::string readBackSections(const ReadBack& readBack) {
    auto text = Keys().add("device", readBack.device).add("fingerprint", readBack.fingerprint).section("[read_back]");
    for (const Read& read : readBack.reads) {
        Keys keys;
        keys.add("after", read.after).add("before", read.before).add("buffer", read.buffer).add("first", read.first);
        text += dataKeys(read.data, keys).section("[[read_back.read]]");
    }
    return text;
}

std::string exerciseSections(const Exercise& exercise) {
    Keys head;
    head.add("task", exercise.task).add("hint", exercise.hint).add("starter", exercise.starter.generic_string());
    head.add("points", exercise.points);
    auto text = head.add("solution", exercise.solution.generic_string()).section("[exercise]");
    for (const auto& cases : exercise.cases) {
        Keys keys;
        keys.add("size", cases.sizes).add("seed", cases.seeds).add("pattern", cases.pattern).add("range", cases.range);
        text += keys.add("values", cases.values)
                    .add("weight", cases.weight)
                    .add("set", cases.parameters)
                    .section("[[exercise.case]]");
    }
    for (const auto& budget : exercise.budgets) {
        Keys keys;
        keys.add("measure", budget.measure).add("at_most", budget.atMost).add("when", budget.when);
        text += keys.add("text", budget.text).add("penalty", budget.penalty).section("[[exercise.budget]]");
    }
    return text;
}

Keys headKeys(const Definition& definition) {
    Keys keys;
    keys.raw("format", std::to_string(formatVersion)).add("title", definition.title);
    keys.add("explanation", definition.explanation).add("twin", definition.twin).flag("pitfall", definition.isPitfall);
    keys.raw("source", tomlList(definition.sources, sourceValue)).add("options", definition.options);
    keys.add("sub_group_width", definition.subGroupWidth)
        .add("schedule", definition.schedule)
        .add("let", definition.let);
    const View& view = definition.view;
    keys.add("view.warp_width", view.warpWidth).add("view.banks", view.banks).add("view.overlay", view.overlay);
    keys.add("view.binary", view.binary).add("view.digits", view.digits);
    if (const auto& result = definition.result; result != Result()) {
        Keys own;
        own.add("buffer", result.buffer).add("first", result.first).add("length", result.length);
        keys.raw("result", own.add("count", result.count).inlined("buffer"));
    }
    return keys;
}

} // namespace

std::string definitionText(const Definition& definition) {
    auto text = headKeys(definition).lines();
    if (!definition.parameters.empty()) {
        Keys keys;
        for (const auto& variable : definition.parameters) {
            keys.raw(variable.name, parameterValue(variable));
        }
        text += keys.section("[parameters]");
    }
    if (const auto& input = definition.input) {
        auto keys = dataKeys(input->data);
        text +=
            keys.add("buffer", input->buffer).add("allowed", input->allowed).add("why", input->why).section("[input]");
    }
    for (const auto& limit : definition.limits) {
        Keys keys;
        text +=
            keys.add("require", limit.require).add("message", limit.message).add("see", limit.see).section("[[limit]]");
    }
    if (!definition.buffers.empty()) {
        Keys keys;
        addBuffers(keys, "", definition.buffers);
        text += keys.section("[buffers]");
    }
    text += stepSections("pass", definition.steps);
    for (const auto& routine : definition.routines) {
        text += stepSections("routine." + routine.name, routine.steps);
    }
    if (definition.reference) {
        text += referenceSection(*definition.reference);
    }
    if (definition.readBack) {
        text += readBackSections(*definition.readBack);
    }
    for (const auto& caption : definition.captions) {
        Keys keys;
        keys.add("function", caption.function).add("statement", caption.statement);
        text += keys.add("text", caption.text).add("row", caption.row).section("[[caption]]");
    }
    for (const auto& fold : definition.folds) {
        Keys keys;
        keys.add("function", fold.function).add("loop", fold.loop).add("from", fold.from).add("to", fold.to);
        keys.add("call", fold.call).add("routine", fold.routine).add("text", fold.text);
        text += keys.flag("open", fold.open).add("shows", fold.shows).add("row", fold.row).section("[[fold]]");
    }
    for (const auto& claim : definition.claims) {
        Keys keys;
        keys.add("text", claim.text).add("require", claim.require).add("statement", claim.statement);
        text += keys.add("against", claim.against).section("[[claim]]");
    }
    return definition.exercise ? text + exerciseSections(*definition.exercise) : text;
}

} // namespace lanescope::spec
