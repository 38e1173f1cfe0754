#include "core/analysis/debug/line_values.h"

#include "core/base/ascii.h"
#include "core/recording/access.h"
#include "core/recording/narration.h"
#include "core/recording/shape/shapes.h"
#include "core/recording/step_words.h"

#include <fmt/core.h>

namespace lanescope::debug {
namespace {

using LineValues = std::vector<LineValue>;

bool mentionsName(std::string_view text, std::string_view name) {
    const auto continuesName = [&](std::size_t place) {
        return place < text.size() && (isAsciiLetter(text[place]) || isDigit(text[place]) || text[place] == '_');
    };
    for (std::size_t place = text.find(name); place != std::string_view::npos; place = text.find(name, place + 1)) {
        if (!continuesName(place - 1) && !continuesName(place + name.size())) {
            return true;
        }
    }
    return false;
}

void addOnce(LineValues& values, LineValue value) {
    if (std::ranges::find(values, value.text, &LineValue::text) == values.end()) {
        values.push_back(std::move(value));
    }
}

void addEventValues(const Recording& recording, PassIndex pass, const Event& event, LineValues& values) {
    const ProgramMap& program = *recording.program;
    const Trace& trace = *recording.passes[pass].trace;
    const Site& site = program.sites[event.site];
    if (site.kind == SiteKind::Condition) {
        addOnce(values, {event.flags != 0 ? "true" : "false", LineValue::Role::Written});
    }
    if (site.kind != SiteKind::Assign && !isAccess(site.kind)) {
        return;
    }
    const Object* object = event.fault == Fault::Wild ? nullptr : &program.objects[event.object];
    const std::string name = object == nullptr                      ? site.text
                             : object->kind == Object::Kind::Result ? "result"
                             : site.kind == SiteKind::Assign
                                 ? object->name
                                 : nameCell(recording, pass, event.object, event.offset, site.type.bytes);
    const bool writes = site.kind == SiteKind::Assign || writesMemory(site);
    const LineValue::Role role = writes ? LineValue::Role::Written : LineValue::Role::Read;
    if (event.fault != Fault::None) {
        addOnce(values, {name + " is invalid", role});
    } else if (site.update && !writes) {
        addOnce(values, {"was " + formatValue(program, site.type, trace.valueOf(event, site)), role});
    } else {
        addOnce(values,
                {fmt::format("{} = {}", name, formatValue(program, site.type, trace.writtenBy(event, site))), role});
    }
}

} // namespace

std::map<std::uint32_t, LineValues> valuesByLine(const Names& names, Halt halt) {
    const Recording& recording = names.recording();
    const ProgramMap& program = *recording.program;
    const Trace& trace = *recording.passes[halt.position.pass].trace;
    if (!halt.position.step || !trace.slotOf(halt.place.group)) {
        return {};
    }
    const Step& step = trace.steps[*halt.position.step];
    const Statement& statement = program.statements[step.statement];
    std::map<std::uint32_t, LineValues> lines;
    LineValues& own = lines[std::max(statement.location.line, statement.lastLine)];
    bool takesPart = false;
    for (const Event& event : trace.eventsOf(step)) {
        if (ItemPlace{event.group, event.item} == halt.place) {
            takesPart = true;
            if (statement.kind != Statement::Kind::Entry) {
                addEventValues(recording, halt.position.pass, event, own);
            }
        }
    }
    std::ranges::stable_sort(own, std::greater(), &LineValue::role);
    if (!takesPart) {
        own.push_back({"idle"});
    }

    const VariableReader reader(recording, halt.position.pass, *halt.position.step, halt.place.group);
    for (ObjectId id; id < program.objects.endKey(); ++id) {
        const Object& object = program.objects[id];
        if (!VariableReader::isPlainVariable(object) || object.function != statement.function ||
            object.location.file != statement.location.file || names.objectAt(step.statement, object.name) != id) {
            continue;
        }
        const std::string value = reader.read(id, halt.place.item.value).text;
        // A pointer argument that has not moved says nothing.
        if (value.empty() || value == "&" + object.name + "[0]" || object.element.shape == ValueType::Shape::Opaque) {
            continue;
        }
        const LineValue held{fmt::format("{} = {}", object.name, value)};
        addOnce(lines[object.location.line], held);
        if (takesPart && mentionsName(statement.text, object.name)) {
            addOnce(own, held);
        }
    }
    return lines;
}

} // namespace lanescope::debug
