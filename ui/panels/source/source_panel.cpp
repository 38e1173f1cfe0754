#include "ui/panels/source/source_panel.h"

#include "core/recording/narration.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/elided_label.h"
#include "ui/panels/source/current_source.h"
#include "ui/panels/source/listing.h"

namespace lanescope {
namespace {

/// Some work-items of one group, from the first to the last.
struct ItemSpan {
    GroupIndex group;
    ItemIndex first;
    ItemIndex last;
};

/// The chosen finding's own work-item, if one of its accesses is in this step.
std::optional<ItemSpan> itemOfFinding(const Cursor& cursor, const Trace& trace) {
    const Finding* finding = cursor.finding() ? &cursor.recording()->findings[*cursor.finding()] : nullptr;
    if (finding == nullptr || finding->pass != cursor.position().pass) {
        return {};
    }
    for (const Witness& witness : finding->witnesses) {
        if (const auto event = locate(trace, witness); event && trace.events[*event].step == cursor.position().step) {
            return ItemSpan{witness.group, witness.item, witness.item};
        }
    }
    return {};
}

ItemSpan itemsOfFirstGroup(std::span<const Event> events) {
    ItemSpan items{events.front().group, events.front().item, events.front().item};
    for (const Event& event : events) {
        if (event.group == items.group) {
            items.last = std::max(items.last, event.item);
        }
    }
    return items;
}

/// "s = 2", or "i = 0 … 7" where the work-items differ. Only those that take part in the step count.
QString describeLoopVariables(const Cursor& cursor) {
    const Step* step = cursor.step();
    if (step == nullptr || step->iterations.empty() || step->firstEvent == step->endEvent) {
        return {};
    }
    const Recording& recording = *cursor.recording();
    const Trace& trace = *recording.passes[cursor.position().pass].trace;
    const ItemSpan items = itemOfFinding(cursor, trace).value_or(itemsOfFirstGroup(trace.eventsOf(*step)));

    QStringList parts;
    for (const VariableValues& variable : variablesAt(recording, cursor.position(), items.group)) {
        const std::string& first = variable.values[items.first.value];
        const std::string& last = variable.values[items.last.value];
        if (variable.countsLoop && !first.empty()) {
            parts << toQt(recording.program->objects[variable.variable].name + " = " + first +
                          (last == first || last.empty() ? "" : " … " + last));
        }
    }
    return parts.join(", ");
}

} // namespace

SourcePanel::SourcePanel(Cursor* cursor)
    : Card("Source"), m_cursor(cursor), m_listing(new Listing), m_loopVariables(new ElidedLabel("current")) {
    m_loopVariables->setObjectName("loopVariables");
    QPushButton* edit = makeButton("Edit", "edit", "quiet");
    edit->setToolTip("Edit this kernel (Ctrl+E)");
    edit->hide();
    m_edit = edit;
    addToHeader(m_loopVariables);
    addToHeader(edit);
    addToBody(makeFrame("rule"), 0);
    addToBody(m_listing);
    connect(edit, &QPushButton::clicked, this,
            [this] { emit editRequested(toQt(m_shown.name), m_listing->current().first); });
    m_listing->setClickHandler([this](int line, bool backwards) {
        emit lineClicked(toQt(m_shown.name), line, backwards ? Direction::Backward : Direction::Forward);
    });
    connect(cursor, &Cursor::positionChanged, this, &SourcePanel::refresh);
    connect(cursor, &Cursor::findingChanged, this, &SourcePanel::refresh);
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
    m_loopVariables->setText(describeLoopVariables(*m_cursor));
    if (m_cursor->hasPasses()) {
        showPosition();
    } else {
        showUnrecorded();
    }
}

void SourcePanel::showPosition() {
    if (const SourceFile* file = showPositionIn(*m_listing, *m_cursor)) {
        showFile(*file);
    } else {
        showUnrecorded();
    }
}

void SourcePanel::showUnrecorded() {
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
    setTitle(toQt(file.name));
    m_listing->setText(toQt(file.text));
}

} // namespace lanescope
