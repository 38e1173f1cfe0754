#include "core/recording/step_words.h"

#include "core/recording/default_caption.h"
#include "core/recording/narration.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

/// The step's own statement, then those that called it, innermost first.
std::vector<const Statement*> statementsOf(const ProgramMap& program, const Step& step) {
    std::vector<const Statement*> statements{&program.statements[step.statement]};
    for (auto call = step.calls.rbegin(); call != step.calls.rend(); ++call) {
        statements.push_back(&program.statements[program.sites[*call].statement]);
    }
    return statements;
}

GroupIndex groupToTell(std::span<const Event> events, std::optional<GroupIndex> wanted) {
    if (wanted && std::ranges::find(events, *wanted, &Event::group) != events.end()) {
        return *wanted;
    }
    const auto faulty = std::ranges::find_if(events, [](const Event& event) { return event.fault != Fault::None; });
    return (faulty != events.end() ? faulty : std::ranges::min_element(events, {}, &Event::group))->group;
}

/// A statement that calls a helper is a step before the call and another after. Words from inside the call are about
/// the first, and others about the second.
bool suitsSideOfCall(const ProgramMap& program, const Trace& trace, const Step& step, const Caption& caption) {
    const Site& first = program.sites[trace.eventsOf(step).front().site];
    const Site& last = program.sites[trace.eventsOf(step).back().site];
    const auto quotes = [&](const Site& call) { return call.text.find(caption.statement) != std::string::npos; };
    return first.kind == SiteKind::Leave ? !quotes(first) : last.kind == SiteKind::Enter && quotes(last);
}

/// Groups in more dimensions are shown, and so named, one at a time.
std::string whoseItems(const NdRange& range, const Trace& trace, const Step& step, GroupIndex group) {
    const bool isRow = range.groupCounts()[0] == range.groupCount();
    return isRow && groupsDiffer(trace, step) ? fmt::format(" of group {}", group.value) : "";
}

} // namespace

VariableReader::Reading VariableReader::read(ObjectId variable, std::uint64_t item) const {
    const ValueType& type = m_program.objects[variable].element;
    std::vector<std::byte> bytes(type.bytes);
    const auto writer = m_memory.overlay({variable, 0, m_group, ItemIndex(item)}, bytes, m_step);
    return {writer ? formatValue(m_program, type, bytes) : "", writer};
}

std::optional<ObjectId> VariableReader::find(const std::string& name, std::span<const std::string> functions,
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

std::string VariableReader::summarise(ObjectId variable, std::span<const std::uint64_t> items) const {
    const std::string first = read(variable, items.front()).text;
    const std::string last = read(variable, items.back()).text;
    return first == last || last.empty() ? first : fmt::format("{}–{}", first, last);
}

bool VariableReader::isPlainVariable(const Object& object) {
    return object.space == Space::Private && object.extents.empty() &&
           (object.kind == Object::Kind::Variable || object.kind == Object::Kind::Declared);
}

StepWords::StepWords(const Recording& recording, Position position, std::optional<GroupIndex> wanted)
    : m_recording(recording), m_trace(*recording.passes[position.pass].trace), m_step(m_trace.steps[*position.step]),
      m_group(groupToTell(m_trace.eventsOf(m_step), wanted)), m_items(activeItems(m_trace, m_step, m_group)),
      m_whose(wanted ? "" : whoseItems(recording.plan.passes[position.pass].range, m_trace, m_step, m_group)),
      m_variables(recording, position.pass, *position.step, m_group),
      m_markedBit(recording.plan.passes[position.pass].markedBit) {}

/// The caption that quotes most of the statement. A helper's work may take the caption of its call.
const Caption* StepWords::caption() const {
    for (const Statement* statement : statementsOf(*m_recording.program, m_step)) {
        const Caption* best = nullptr;
        const auto rankOf = [&](const Caption& caption) {
            return std::pair(suitsSideOfCall(*m_recording.program, m_trace, m_step, caption), caption.statement.size());
        };
        for (const Caption& caption : m_recording.plan.captions) {
            if ((caption.function.empty() || caption.function == statement->function) &&
                statement->kind != Statement::Kind::Entry &&
                statement->text.find(caption.statement) != std::string::npos &&
                (best == nullptr || rankOf(caption) > rankOf(*best))) {
                best = &caption;
            }
        }
        if (best != nullptr || m_step.kind != Step::Kind::Data) {
            return best;
        }
    }
    return nullptr;
}

std::optional<std::string> StepWords::quote(const std::string& name) const {
    if (name == "items") {
        return listItems(m_items) + m_whose;
    }
    if (name == "count") {
        return std::to_string(m_items.size());
    }
    if (name == "marked_bit" && m_markedBit) {
        return std::to_string(*m_markedBit);
    }
    std::vector<std::string> functions;
    for (const Statement* statement : statementsOf(*m_recording.program, m_step)) {
        functions.push_back(statement->function);
    }
    if (const auto variable = m_variables.find(name, functions, m_items.front())) {
        return m_variables.summarise(*variable, m_items);
    }
    const auto word = m_recording.plan.words.find(name);
    return word == m_recording.plan.words.end() ? std::nullopt : std::optional(word->second);
}

std::string StepWords::deed() const {
    return describeStep(*m_recording.program, m_trace, m_step, m_group, m_whose);
}

std::optional<StepWords::Counter> StepWords::counterOf(LoopId loop) const {
    const ProgramMap& program = *m_recording.program;
    std::optional<Counter> found;
    for (const ObjectId variable : program.loops[loop].variables) {
        const std::string first = m_variables.read(variable, m_items.front()).text;
        const bool isShared = first == m_variables.read(variable, m_items.back()).text;
        if (!first.empty() && (!found || (isShared && !found->isShared))) {
            found = {program.objects[variable].name, m_variables.summarise(variable, m_items), isShared};
        }
    }
    return found;
}

} // namespace lanescope
