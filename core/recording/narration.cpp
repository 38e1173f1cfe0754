#include "core/recording/narration.h"

#include "core/program/words.h"
#include "core/recording/caption_template.h"
#include "core/recording/pointer.h"
#include "core/recording/step_words.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lanescope {
namespace {

std::string formatLanes(ScalarType type, std::size_t lanes, std::span<const std::byte> bytes) {
    std::vector<std::string> texts;
    for (std::size_t lane = 0; lane < std::min(lanes, bytes.size() / sizeOf(type)); ++lane) {
        texts.push_back(Scalar::fromBytes(type, bytes.data() + lane * sizeOf(type)).toString());
    }
    return texts.size() == 1 ? texts.front() : fmt::format("({})", fmt::join(texts, ", "));
}

std::string formatPointer(const ProgramMap& program, std::span<const std::byte> bytes) {
    if (bytes.size() < sizeof(std::uint64_t)) {
        return "?";
    }
    const std::uint64_t pointer = Scalar::fromBytes(ScalarType::ULong, bytes.data()).bits;
    const auto target = targetOfPointer(program, pointer);
    if (!target) {
        return (pointer & ~logformat::pointerLifeMask) == 0 ? "NULL" : "invalid";
    }
    const Object& object = program.objects[target->first];
    return "&" + nameCell(object, target->second, object.element.bytes);
}

/// "s = 2" for a loop whose work-items agree on a counter, or else "iteration 3". Nested loops name each counter.
std::vector<std::string> describeIterations(const Step& step, const StepWords& words) {
    std::vector<std::string> parts;
    for (const auto& [loop, iteration] : step.iterations) {
        const std::optional<StepWords::Counter> counter = words.counterOf(loop);
        if (counter && (counter->isShared || step.iterations.size() > 1)) {
            parts.push_back(fmt::format("{} = {}", counter->name, counter->value));
        }
    }
    if (parts.empty() && !step.iterations.empty()) {
        parts.push_back(fmt::format("iteration {}", step.iterations.back().second + 1));
    }
    return parts;
}

std::string describeLaunch(const Pass& pass) {
    return fmt::format("Kernel {} starts on {} of {}", pass.kernel, countOf(pass.range.groupCount(), "work-group"),
                       countOf(pass.range.groupSize(), "work-item"));
}

} // namespace

Narration narrate(const Recording& recording, Position position, std::optional<GroupIndex> group) {
    if (position.pass >= recording.passes.endKey()) {
        return {.caption = "There is nothing to launch"};
    }
    const Pass& pass = recording.plan.passes[position.pass];
    if (!position.step) {
        return {inWordsOf(recording.program->language, describeLaunch(pass)), "", pass.range.groupSize(),
                pass.range.groupSize()};
    }

    const Trace& trace = *recording.passes[position.pass].trace;
    const Step& step = trace.steps[*position.step];
    const StepWords words(recording, position, group);
    const CaptionWords quote = [&](const std::string& name) { return words.quote(name); };
    const std::vector<std::string> iterations = describeIterations(step, words);

    const Caption* caption = words.caption();
    Narration narration{.activeItems = words.items().size(), .groupSize = trace.groupSize};
    if (words.isOfOneGroup()) {
        std::set<std::pair<GroupIndex, ItemIndex>> active;
        for (const Event& event : trace.eventsOf(step)) {
            active.emplace(event.group, event.item);
        }
        narration.activeItems = active.size();
        narration.groupSize *= trace.groups.size();
    }
    narration.rowFromCaption = caption != nullptr && !caption->row.empty();
    // A row's label has room for two counters.
    const auto inner = std::span(iterations).last(std::min<std::size_t>(iterations.size(), 2));
    narration.row =
        narration.rowFromCaption ? fillCaption(caption->row, quote) : fmt::format("{}", fmt::join(inner, ", "));
    if (caption != nullptr && !caption->text.empty()) {
        narration.caption = inWordsOf(recording.program->language, asSentence(fillCaption(caption->text, quote)));
        return narration;
    }
    narration.caption = words.deed();
    const std::string when = narration.rowFromCaption ? narration.row : listWords(iterations);
    if (step.kind == Step::Kind::Data && !when.empty()) {
        const bool isEquation = when.find('=') != std::string::npos;
        narration.caption = fmt::format("{}{}, {}", isEquation ? "with " : "in ", when, narration.caption);
    }
    narration.caption = inWordsOf(recording.program->language, capitalised(narration.caption));
    return narration;
}

std::vector<VariableValues> variablesAt(const Recording& recording, Position position, GroupIndex group,
                                        std::span<const ItemIndex> only) {
    if (!position.step || !recording.passes[position.pass].trace->slotOf(group)) {
        return {};
    }
    const ProgramMap& program = *recording.program;
    const Trace& trace = *recording.passes[position.pass].trace;
    const Step& step = trace.steps[*position.step];
    const VariableReader reader(recording, position.pass, *position.step, group);

    std::vector<VariableValues> variables;
    for (ObjectId id; id < program.objects.endKey(); ++id) {
        const Object& object = program.objects[id];
        if (!VariableReader::isPlainVariable(object) ||
            object.function != program.statements[step.statement].function) {
            continue;
        }
        VariableValues variable{id};
        for (const auto& [loop, iteration] : step.iterations) {
            const auto& counters = program.loops[loop].variables;
            variable.countsLoop |= std::find(counters.begin(), counters.end(), id) != counters.end();
        }
        for (std::uint32_t item = 0; item < trace.groupSize; ++item) {
            const bool isWanted = only.empty() || std::ranges::find(only, ItemIndex(item)) != only.end();
            variable.values.push_back(isWanted ? reader.read(id, item).text : std::string());
        }
        variables.push_back(std::move(variable));
    }
    return variables;
}

std::string formatValue(const ProgramMap& program, const ValueType& type, std::span<const std::byte> bytes) {
    switch (type.shape) {
    case ValueType::Shape::Number:
        return formatLanes(type.scalar, type.lanes, bytes);
    case ValueType::Shape::Pointer:
        return formatPointer(program, bytes);
    case ValueType::Shape::Opaque:
        return type.spelling;
    case ValueType::Shape::Record:
        break;
    }
    std::vector<std::string> fields;
    for (const Field& field : type.fields) {
        const auto fieldBytes = bytes.subspan(std::min<std::size_t>(field.offset, bytes.size()));
        fields.push_back(fmt::format("{} = {}", field.name, formatLanes(field.scalar, field.count, fieldBytes)));
    }
    return fmt::format("{{{}}}", fmt::join(fields, ", "));
}

} // namespace lanescope
