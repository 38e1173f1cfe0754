#include "ui/panels/findings/finding_words.h"

#include "core/recording/faulty.h"
#include "ui/kit/controls/controls.h"

namespace lanescope {
namespace {

constexpr std::size_t mostOutputBytesShown = 16384;

bool isFullyChecked(const Recording& recording) {
    return checkedEveryGroupThatRan(recording) && recording.passes.size() == recording.plan.passes.size() &&
           std::ranges::none_of(recording.notes, &Note::incomplete);
}

void addOutput(const Recording& recording, std::vector<CheckLine>& lines) {
    std::size_t room = mostOutputBytesShown;
    for (PassIndex pass; pass < recording.passes.endKey() && room > 0; ++pass) {
        const std::string_view output = recording.passes[pass].output;
        if (output.empty()) {
            continue;
        }
        lines.push_back({"Printed in pass " + QString::number(pass.value + 1), "title"});
        lines.push_back({toQt(output.substr(0, room)).trimmed(), "code", "output"});
        room -= std::min(room, output.size());
    }
    if (room == 0) {
        lines.push_back({"Only the first " + counted(mostOutputBytesShown, "byte") + " are shown.", "muted"});
    }
}

} // namespace

bool checkedEveryGroupThatRan(const Recording& recording) {
    for (PassIndex pass; pass < recording.passes.endKey(); ++pass) {
        if (recording.passes[pass].checkedGroups < recording.plan.passes[pass].range.groupCount()) {
            return false;
        }
    }
    return true;
}

QString headingOf(const Finding& finding, const Recording& recording) {
    QString kind = toQt(nameOf(finding.kind)).replace('-', ' ');
    kind[0] = kind[0].toUpper();
    QStringList parts{kind};
    QStringList lines;
    for (const SourceLocation& location : finding.locations) {
        lines << QString::number(location.line);
    }
    lines.removeDuplicates();
    if (!lines.isEmpty()) {
        parts << (lines.size() == 1 ? "line " : "lines ") + lines.join(", ");
    }
    if (recording.plan.passes.size() > 1) {
        parts << "pass " + QString::number(finding.pass.value + 1);
    }
    if (finding.count > 1) {
        parts << counted(finding.count, "time");
    }
    return parts.join(" · ");
}

QString findingsTitleOf(const Recording* recording) {
    if (recording != nullptr && !recording->findings.empty()) {
        return "Findings (" + QString::number(recording->findings.size()) + ")";
    }
    if (recording != nullptr && !recording->clues.empty()) {
        return "Findings (" + counted(recording->clues.size(), "clue") + ")";
    }
    if (recording != nullptr &&
        std::ranges::any_of(recording->passes, [](const PassRecord& pass) { return !pass.output.empty(); })) {
        return "Findings and output";
    }
    return recording == nullptr || isFullyChecked(*recording) ? "Findings" : "Findings (incomplete)";
}

std::vector<CheckLine> checkLinesOf(const Recording& recording) {
    std::vector<CheckLine> lines;
    if (!isFullyChecked(recording)) {
        lines.push_back(
            {"The check is incomplete: there may be faults in the part it did not see.", "title", "checkSummary"});
    } else if (recording.findings.empty()) {
        lines.push_back({"No findings. Every work-group of every pass was checked.",
                         isFaulty(recording) ? "muted" : "success", "checkSummary"});
    }
    for (const Note& note : recording.notes) {
        if (note.incomplete || note.qualifies) {
            lines.push_back({toQt(note.text), note.incomplete ? "" : "muted", "checkNote"});
        }
    }
    if (recording.verdict && recording.verdict->isWrong()) {
        lines.push_back({"The result is wrong: " + toQt(recording.verdict->headline), "problem"});
    }
    addOutput(recording, lines);
    return lines;
}

} // namespace lanescope
