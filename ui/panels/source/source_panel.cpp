#include "ui/panels/source/source_panel.h"

#include "core/analysis/debug/line_values.h"
#include "core/base/files.h"
#include "core/recording/narration.h"
#include "core/recording/unreached.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/elided_label.h"
#include "ui/panels/source/current_source.h"
#include "ui/panels/source/listing.h"

#include <QRegularExpression>

namespace lanescope {
namespace {

/// Some work-items of one group, from the first to the last.
struct ItemSpan {
    GroupIndex group;
    ItemIndex first;
    ItemIndex last;
};

/// Those of the group on show or, if that takes no part, of the first that does.
ItemSpan itemsTakingPart(std::span<const Event> events, std::optional<debug::ItemPlace> shown) {
    const auto own = shown ? std::ranges::find(events, shown->group, &Event::group) : events.end();
    const Event& first = own == events.end() ? events.front() : *own;
    ItemSpan items{first.group, first.item, first.item};
    for (const Event& event : events) {
        if (event.group == items.group) {
            items.last = std::max(items.last, event.item);
        }
    }
    return items;
}

/// "s = 2", or "i = 0 … 7" where the work-items differ. Only those that take part in the step count.
QString describeLoopVariables(const Debugger& debugger) {
    const Cursor& cursor = debugger.cursor();
    const Step* step = cursor.step();
    if (step == nullptr || step->iterations.empty() || step->firstEvent == step->endEvent) {
        return {};
    }
    const Recording& recording = *cursor.recording();
    const Trace& trace = *recording.passes[cursor.position().pass].trace;
    const std::optional<debug::ItemPlace> witness = debugger.witness();
    const ItemSpan items = witness ? ItemSpan{witness->group, witness->item, witness->item}
                                   : itemsTakingPart(trace.eventsOf(*step), debugger.item());

    QStringList parts;
    const std::array ends{items.first, items.last};
    for (const VariableValues& variable : variablesAt(recording, cursor.position(), items.group, ends)) {
        const std::string& first = variable.values[items.first.value];
        const std::string& last = variable.values[items.last.value];
        if (variable.countsLoop && !first.empty()) {
            parts << toQt(recording.program->objects[variable.variable].name + " = " + first +
                          (last == first || last.empty() ? "" : " … " + last));
        }
    }
    return parts.join(", ");
}

Listing::Note noteFor(const debug::LineValue& value) {
    using Role = debug::LineValue::Role;
    return {toQt(value.text), value.role == Role::Written ? &Theme::written
                              : value.role == Role::Read  ? &Theme::read
                                                          : &Theme::mutedText};
}

bool holdsCudaProgram(const SourceFile& file) {
    static const QRegularExpression definesMain(R"(\bint\s+main\s*\()");
    return extensionOf(file.path) == ".cu" && toQt(file.text).contains(definesMain);
}

} // namespace

SourcePanel::SourcePanel(Debugger* debugger)
    : Card("Source"), m_debugger(debugger), m_cursor(&debugger->cursor()), m_listing(new Listing),
      m_loopVariables(new ElidedLabel("current")), m_owner(new ElidedLabel("muted")) {
    m_owner->setObjectName("valuesOwner");
    m_owner->setContentsMargins(10, 0, 10, 2);
    m_loopVariables->setObjectName("loopVariables");
    QPushButton* edit = makeButton("Edit", "edit", "quiet");
    edit->setToolTip("Edit this kernel (Ctrl+E)");
    edit->hide();
    m_edit = edit;
    addToHeader(m_loopVariables);
    m_runProgram = makeButton("Run main…", "runProgram", "quiet");
    m_runProgram->setToolTip("Build this program, run it, and open what it launches");
    m_runProgram->hide();
    connect(m_runProgram, &QPushButton::clicked, this, [this] { emit programRequested(m_shown.path); });
    addToHeader(m_runProgram);
    addToHeader(edit);
    addToBody(makeFrame("rule"), 0);
    addToBody(m_listing);
    addToBody(m_owner, 0);
    connect(edit, &QPushButton::clicked, this,
            [this] { emit editRequested(toQt(m_shown.name), m_listing->current().first); });
    m_listing->setClickHandler([this](int line, bool backwards) {
        emit lineClicked(toQt(m_shown.name), line, backwards ? Direction::Backward : Direction::Forward);
    });
    m_listing->setMarginHandler([this](int line, bool edits) {
        if (m_cursor->hasPasses()) {
            emit marginClicked(toQt(m_shown.name), line, edits);
        }
    });
    connect(debugger, &Debugger::viewChanged, this, &SourcePanel::refresh);
    connect(debugger, &Debugger::breakpointsChanged, this, &SourcePanel::showBreakpoints);
}

void SourcePanel::clickCurrentMargin(bool edits) {
    const ProgramMap& program = *m_cursor->recording()->program;
    const auto kernel = std::ranges::find(
        program.kernels, m_cursor->recording()->plan.passes[m_cursor->position().pass].kernel, &KernelSignature::name);
    const int head = kernel == program.kernels.end() ? 1 : static_cast<int>(kernel->location.line);
    emit marginClicked(toQt(m_shown.name), m_cursor->step() != nullptr ? m_listing->current().first : head, edits);
}

void SourcePanel::setUnrecordedSource(const std::vector<SourceFile>& files,
                                      const std::vector<Diagnostic>& diagnostics) {
    m_unrecordedFiles = files;
    std::erase_if(m_unrecordedFiles, [](const SourceFile& file) { return file.supplied; });
    m_diagnostics = diagnostics;
    std::erase_if(m_diagnostics, [](const Diagnostic& diagnostic) { return !diagnostic.isError; });
    refresh();
}

void SourcePanel::setHasEdits(bool hasEdits) {
    m_edit->setText(hasEdits ? "Unsaved edits" : "Edit");
    setRole(m_edit, hasEdits ? "link" : "quiet");
}

void SourcePanel::refresh() {
    m_loopVariables->setText(describeLoopVariables(*m_debugger));
    if (m_cursor->hasPasses()) {
        showPosition();
    } else {
        showUnrecorded();
    }
    showValues();
    showBreakpoints();
}

void SourcePanel::showValues() {
    const std::optional<debug::ItemPlace> item = m_debugger->showsValues() ? m_debugger->item() : std::nullopt;
    std::map<int, QList<Listing::Note>> notes;
    if (item) {
        const debug::Halt halt{m_cursor->position(), *item};
        for (const auto& [line, values] : debug::valuesByLine(*m_debugger->names(), halt)) {
            std::ranges::transform(values, std::back_inserter(notes[static_cast<int>(line)]), noteFor);
        }
        m_owner->setText("Values of " + toQt(debug::nameOfItem(*m_cursor->recording(), halt)));
    }
    m_owner->setVisible(item.has_value());
    m_listing->setNotes(std::move(notes));
}

void SourcePanel::showBreakpoints() {
    std::map<int, Listing::Marker> markers;
    for (const debug::Breakpoint& breakpoint : m_debugger->breakpoints()) {
        if (m_cursor->hasPasses() && breakpoint.fileName == m_shown.name) {
            markers[static_cast<int>(breakpoint.line)] = {breakpoint.isEnabled, !breakpoint.condition.empty()};
        }
    }
    m_listing->setMarkers(std::move(markers));
}

void SourcePanel::showPosition() {
    if (const SourceFile* file = showPositionIn(*m_listing, *m_cursor)) {
        showFile(*file);
        dimUnreached(*file);
    } else {
        showUnrecorded();
    }
}

void SourcePanel::dimUnreached(const SourceFile& file) {
    const auto& recording = m_cursor->recording();
    const auto position = static_cast<std::uint32_t>(&file - recording->program->files.data());
    if (m_dimmedFor.lock() != recording || m_dimmedFile != position) {
        m_dimmedFor = recording;
        m_dimmedFile = position;
        m_listing->dim(unreachedLines(*recording, position));
    }
}

void SourcePanel::showUnrecorded() {
    m_dimmedFor.reset();
    m_listing->dim({});
    const auto errorLinesOf = [this](const SourceFile& file) {
        QList<int> lines;
        for (const Diagnostic& diagnostic : m_diagnostics) {
            if (diagnostic.fileName == file.name) {
                lines << static_cast<int>(diagnostic.line);
            }
        }
        return lines;
    };
    for (const SourceFile& file : m_unrecordedFiles) {
        if (const QList<int> lines = errorLinesOf(file); !lines.isEmpty()) {
            showFile(file);
            m_listing->mark({lines.front(), lines.front()}, lines);
            return;
        }
    }
    showFile(m_unrecordedFiles.empty() ? SourceFile{.name = "Source"} : m_unrecordedFiles.back());
    m_listing->mark({}, {});
}

void SourcePanel::showFile(const SourceFile& file) {
    m_edit->setVisible(!m_unrecordedFiles.empty());
    if (file == m_shown) {
        return;
    }
    m_shown = file;
    m_runProgram->setVisible(holdsCudaProgram(file));
    setTitle(toQt(file.name));
    m_listing->setText(toQt(file.text));
}

} // namespace lanescope
