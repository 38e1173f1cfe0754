#include "core/recording/narration.h"

#include "core/recording/caption_template.h"
#include "core/recording/default_caption.h"
#include "core/recording/memory.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>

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
    const std::uint64_t pointer = Scalar::fromBytes(ScalarType::ULong, bytes.data()).bits & ~logformat::pointerLifeMask;
    // Rounding to the nearest object allows for negative offsets.
    const std::uint64_t tag =
        (pointer + (std::uint64_t{1} << (logformat::pointerOffsetBits - 1))) >> logformat::pointerOffsetBits;
    if (tag == 0 || tag > program.memoryObjects) {
        return pointer == 0 ? "NULL" : "invalid";
    }
    const Object& object = program.objects[ObjectId(tag - 1)];
    const auto offset = static_cast<std::int64_t>(pointer - (tag << logformat::pointerOffsetBits));
    return "&" + nameCell(object, offset, object.element.bytes);
}

/// Reads the private variables of one group just after a step.
class VariableReader {
public:
    VariableReader(const Recording& recording, PassIndex pass, StepIndex step, GroupIndex group)
        : m_program(*recording.program), m_memory(recording, pass), m_step(step), m_group(group) {}

    struct Reading {
        std::string text;
        std::optional<EventIndex> writer;
    };

    [[nodiscard]] Reading read(ObjectId variable, std::uint64_t item) const {
        const ValueType& type = m_program.objects[variable].element;
        std::vector<std::byte> bytes(type.bytes);
        const auto writer = m_memory.overlay({variable, 0, m_group, ItemIndex(item)}, bytes, m_step);
        return {writer ? formatValue(m_program, type, bytes) : "", writer};
    }

    /// Of the variables with a name, the one that an item wrote last: loops often reuse a name.
    [[nodiscard]] std::optional<ObjectId> find(const std::string& name, std::span<const std::string> functions,
                                               std::uint64_t item) const {
        std::optional<ObjectId> found;
        std::optional<EventIndex> latest;
        for (ObjectId id; id < m_program.objects.endKey(); ++id) {
            const Object& object = m_program.objects[id];
            if (object.name != name || !isPlainVariable(object) ||
                std::find(functions.begin(), functions.end(), object.function) == functions.end()) {
                continue;
            }
            if (const auto writer = read(id, item).writer; writer > latest) {
                latest = writer;
                found = id;
            }
        }
        return found;
    }

    /// "2", or "0–3" from the first work-item to the last where they differ.
    [[nodiscard]] std::string summarise(ObjectId variable, std::span<const std::uint64_t> items) const {
        const std::string first = read(variable, items.front()).text;
        const std::string last = read(variable, items.back()).text;
        return first == last || last.empty() ? first : fmt::format("{}–{}", first, last);
    }

    static bool isPlainVariable(const Object& object) {
        return object.space == Space::Private && object.extents.empty() &&
               (object.kind == Object::Kind::Variable || object.kind == Object::Kind::Declared);
    }

private:
    const ProgramMap& m_program;
    Memory m_memory;
    StepIndex m_step;
    GroupIndex m_group;
};

/// The step's own statement, then those that called it, innermost first.
std::vector<const Statement*> statementsOf(const ProgramMap& program, const Step& step) {
    std::vector<const Statement*> statements{&program.statements[step.statement]};
    for (auto call = step.calls.rbegin(); call != step.calls.rend(); ++call) {
        statements.push_back(&program.statements[program.sites[*call].statement]);
    }
    return statements;
}

/// The caption that quotes most of the statement. A helper's work may take the caption of its call.
const Caption* captionFor(const Recording& recording, const Step& step) {
    for (const Statement* statement : statementsOf(*recording.program, step)) {
        const Caption* best = nullptr;
        for (const Caption& caption : recording.plan.captions) {
            if ((caption.function.empty() || caption.function == statement->function) &&
                statement->kind != Statement::Kind::Entry &&
                statement->text.find(caption.statement) != std::string::npos &&
                (best == nullptr || caption.statement.size() > best->statement.size())) {
                best = &caption;
            }
        }
        if (best != nullptr || step.kind != Step::Kind::Data) {
            return best;
        }
    }
    return nullptr;
}

/// "s = 2" for the innermost loop, if its work-items agree on a counter, or else "iteration 3".
std::string describeIteration(const ProgramMap& program, const Step& step, const VariableReader& variables,
                              std::span<const std::uint64_t> items) {
    if (step.iterations.empty()) {
        return {};
    }
    const auto [loop, iteration] = step.iterations.back();
    for (const ObjectId variable : program.loops[loop].variables) {
        const std::string first = variables.read(variable, items.front()).text;
        if (!first.empty() && first == variables.read(variable, items.back()).text) {
            return fmt::format("{} = {}", program.objects[variable].name, first);
        }
    }
    return fmt::format("iteration {}", iteration + 1);
}

/// The first group in which something goes wrong, or else the first that takes part.
GroupIndex groupToTell(std::span<const Event> events) {
    const auto faulty = std::ranges::find_if(events, [](const Event& event) { return event.fault != Fault::None; });
    return (faulty != events.end() ? faulty : std::ranges::min_element(events, {}, &Event::group))->group;
}

/// What "{name}" stands for in a step's caption.
std::optional<std::string> wordFor(const std::string& name, const Recording& recording, const Step& step,
                                   const VariableReader& variables, std::span<const std::uint64_t> items) {
    if (name == "items") {
        return listItems(items);
    }
    if (name == "count") {
        return std::to_string(items.size());
    }
    std::vector<std::string> functions;
    for (const Statement* statement : statementsOf(*recording.program, step)) {
        functions.push_back(statement->function);
    }
    if (const auto variable = variables.find(name, functions, items.front())) {
        return variables.summarise(*variable, items);
    }
    const auto word = recording.plan.words.find(name);
    return word == recording.plan.words.end() ? std::nullopt : std::optional(word->second);
}

std::string describeLaunch(const Pass& pass) {
    return fmt::format("Kernel {} starts on {} of {}", pass.kernel, countOf(pass.range.groupCount(), "work-group"),
                       countOf(pass.range.groupSize(), "work-item"));
}

} // namespace

Narration narrate(const Recording& recording, Position position) {
    if (position.pass >= recording.passes.endKey()) {
        return {.caption = "There is nothing to launch"};
    }
    const Pass& pass = recording.plan.passes[position.pass];
    if (!position.step) {
        return {describeLaunch(pass), "", pass.range.groupSize(), pass.range.groupSize()};
    }

    const ProgramMap& program = *recording.program;
    const Trace& trace = *recording.passes[position.pass].trace;
    const Step& step = trace.steps[*position.step];
    const GroupIndex group = groupToTell(trace.eventsOf(step));
    const std::vector<std::uint64_t> items = activeItems(trace, step, group);
    const VariableReader variables(recording, position.pass, *position.step, group);

    const CaptionWords words = [&](const std::string& name) {
        return wordFor(name, recording, step, variables, items);
    };

    const Caption* caption = captionFor(recording, step);
    Narration narration{.activeItems = items.size(), .groupSize = trace.groupSize};
    narration.rowFromCaption = caption != nullptr && !caption->row.empty();
    narration.row = narration.rowFromCaption ? fillCaption(caption->row, words)
                                             : describeIteration(program, step, variables, items);
    if (caption != nullptr && !caption->text.empty()) {
        const std::string text = fillCaption(caption->text, words);
        // In "k = 2: …", K would be another variable.
        const bool startsWithEquation = text.find(" = ") == text.find(' ') && text.find(' ') != std::string::npos;
        narration.caption = startsWithEquation ? text : capitalised(text);
        return narration;
    }
    narration.caption = describeStep(program, trace, step, group);
    if (step.kind == Step::Kind::Data && !narration.row.empty()) {
        const bool isEquation = narration.row.find('=') != std::string::npos;
        narration.caption = fmt::format("{}{}, {}", isEquation ? "with " : "in ", narration.row, narration.caption);
    }
    narration.caption = capitalised(narration.caption);
    return narration;
}

std::vector<VariableValues> variablesAt(const Recording& recording, Position position, GroupIndex group) {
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
            variable.values.push_back(reader.read(id, item).text);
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
