#include "ui/model/debugger.h"

#include "core/data/number_text.h"

namespace lanescope {
namespace {

auto placeOfBreakpoint(const debug::Breakpoint& breakpoint) {
    return std::pair(breakpoint.fileName, breakpoint.line);
}

} // namespace

Debugger::Debugger(Cursor* cursor) : m_cursor(cursor) {
    connect(cursor, &Cursor::recordingChanged, this, &Debugger::followRecording);
    connect(cursor, &Cursor::positionChanged, this, &Debugger::viewChanged);
    connect(cursor, &Cursor::findingChanged, this, &Debugger::viewChanged);
}

std::shared_ptr<const debug::Names> Debugger::names() const {
    if (!m_names || &m_names->recording() != m_cursor->recording().get()) {
        const auto owner = std::make_shared<std::pair<std::shared_ptr<const Recording>, debug::Names>>(
            m_cursor->recording(), *m_cursor->recording());
        m_names = {owner, &owner->second};
    }
    return m_names;
}

void Debugger::followRecording() {
    m_names.reset();
    if (m_cursor->hasPasses()) {
        const Recording& recording = *m_cursor->recording();
        const std::string key = debugKeyOf(recording);
        if (!m_experiments.contains(key)) {
            m_experiments[key] = {rememberedDebugNotes(key), key};
        }
        m_kept = &m_experiments[key];
        moveBreakpointsTo(*recording.program);
        m_kept->program = recording.program;
    }
    emit breakpointsChanged();
    emit watchesChanged();
}

void Debugger::moveBreakpointsTo(const ProgramMap& program) {
    std::vector<debug::Breakpoint>& breakpoints = m_kept->breakpoints;
    for (debug::Breakpoint& breakpoint : breakpoints) {
        const auto before = m_kept->texts.find(breakpoint.fileName);
        const auto after = std::ranges::find(program.files, breakpoint.fileName, &SourceFile::name);
        if (before != m_kept->texts.end() && after != program.files.end() && before->second != after->text) {
            const std::uint32_t line = debug::lineAfterEdit(before->second, breakpoint.line, after->text);
            breakpoint.line = debug::breakableLine(program, breakpoint.fileName, line).value_or(line);
        }
    }
    std::ranges::stable_sort(breakpoints, {}, placeOfBreakpoint);
    const auto shareLine = [](const debug::Breakpoint& left, const debug::Breakpoint& right) {
        return placeOfBreakpoint(left) == placeOfBreakpoint(right);
    };
    breakpoints.erase(std::unique(breakpoints.begin(), breakpoints.end(), shareLine), breakpoints.end());
    for (const SourceFile& file : program.files) {
        m_kept->texts[file.name] = file.text;
    }
}

void Debugger::remember() const {
    if (m_kept->program) {
        rememberDebugNotes(m_kept->key, *m_kept);
    }
}

std::optional<std::size_t> Debugger::breakpointAt(const std::string& fileName, std::uint32_t line) const {
    const auto statement = m_kept->program ? debug::breakableLine(*m_kept->program, fileName, line) : std::nullopt;
    for (const std::uint32_t each : {line, statement.value_or(line)}) {
        const auto found = std::ranges::find(breakpoints(), std::pair(fileName, each), placeOfBreakpoint);
        if (found != breakpoints().end()) {
            return found - breakpoints().begin();
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> Debugger::addBreakpoint(const std::string& fileName, std::uint32_t line) {
    const auto statement =
        m_cursor->hasPasses() ? debug::breakableLine(*m_kept->program, fileName, line) : std::nullopt;
    if (statement && !breakpointAt(fileName, line)) {
        m_kept->breakpoints.push_back({fileName, *statement});
        std::ranges::sort(m_kept->breakpoints, {}, placeOfBreakpoint);
        remember();
        emit breakpointsChanged();
    }
    return breakpointAt(fileName, line);
}

void Debugger::changeBreakpoint(std::size_t index, const std::string& condition, bool isEnabled) {
    m_kept->breakpoints.at(index).condition = condition;
    m_kept->breakpoints.at(index).isEnabled = isEnabled;
    remember();
    emit breakpointsChanged();
}

void Debugger::removeBreakpoint(std::size_t index) {
    m_kept->breakpoints.erase(m_kept->breakpoints.begin() + static_cast<std::ptrdiff_t>(index));
    remember();
    emit breakpointsChanged();
}

void Debugger::setWatch(std::size_t index, const std::string& text) {
    std::vector<std::string>& watches = m_kept->watches;
    watches.resize(std::max(watches.size(), index + 1));
    watches[index] = trimBlanks(text);
    std::erase(watches, "");
    remember();
    emit watchesChanged();
}

std::optional<debug::ItemPlace> Debugger::witness() const {
    const Position position = m_cursor->position();
    const Finding* finding = m_cursor->finding() ? &m_cursor->recording()->findings[*m_cursor->finding()] : nullptr;
    if (finding == nullptr || finding->pass != position.pass) {
        return std::nullopt;
    }
    const Trace& trace = *m_cursor->recording()->passes[position.pass].trace;
    for (const Witness& each : finding->witnesses) {
        if (const auto event = locate(trace, each); event && trace.events[*event].step == position.step) {
            return debug::ItemPlace{each.group, each.item};
        }
    }
    return std::nullopt;
}

std::optional<debug::ItemPlace> Debugger::item() const {
    if (!m_cursor->hasPasses()) {
        return std::nullopt;
    }
    const Trace& trace = *m_cursor->recording()->passes[m_cursor->position().pass].trace;
    for (const std::optional<debug::ItemPlace> place : {m_pictured, witness(), m_kept->chosen}) {
        if (place && trace.slotOf(place->group) && place->item.value < trace.groupSize) {
            return place;
        }
    }
    if (const Step* step = m_cursor->step(); step != nullptr && step->firstEvent < step->endEvent) {
        return debug::ItemPlace{trace.events[step->firstEvent].group, trace.events[step->firstEvent].item};
    }
    return trace.groups.empty() ? std::nullopt : std::optional(debug::ItemPlace{trace.groups.front()});
}

void Debugger::choose(debug::ItemPlace place) {
    m_kept->chosen = place;
    emit itemChosen(place);
    emit viewChanged();
}

void Debugger::setPictured(std::optional<debug::ItemPlace> place) {
    if (std::exchange(m_pictured, place) != place) {
        emit viewChanged();
    }
}

void Debugger::setShowsValues(bool showsValues) {
    m_showsValues = showsValues;
    emit viewChanged();
}

} // namespace lanescope
