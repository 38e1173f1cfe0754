#include "app/commands/diagnosis.h"

#include "app/commands/terminal.h"
#include "core/data/number_text.h"
#include "core/data/text/rows.h"
#include "core/recording/completeness.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace lanescope {
namespace {

std::string_view sourceLineAt(const ProgramMap& program, SourceLocation location) {
    LineReader lines(program.files.at(location.file).text);
    while (const auto line = lines.next()) {
        if (lines.place().line == location.line) {
            return trimBlanks(*line);
        }
    }
    return {};
}

/// Starts as a compiler's message does, so that editors can go to the line.
void printWithLines(const std::string& text, const std::vector<SourceLocation>& locations, const ProgramMap& program) {
    if (!locations.empty()) {
        print(fmt::format("{}:{}: ", program.files.at(locations.front().file).name, locations.front().line));
    }
    print(text + "\n");
    std::set<SourceLocation> lines;
    for (const auto& location : locations) {
        lines.insert({location.file, location.line});
    }
    for (const auto& location : lines) {
        print(fmt::format("{:>6} | {}\n", location.line, sourceLineAt(program, location)));
    }
}

void printFinding(const Finding& finding, const ProgramMap& program) {
    const auto times = finding.count > 1 ? fmt::format(" ({} times)", finding.count) : "";
    printWithLines(fmt::format("{}{}: {}", nameOf(finding.kind), times, finding.message), finding.locations, program);
    print(finding.remedy.empty() ? "\n" : fmt::format("  {}\n\n", finding.remedy));
}

} // namespace

std::string verdictText(const Verdict& verdict) {
    std::string text = fmt::format("{}{}\n", verdict.isWrong() ? "Wrong result: " : "", verdict.headline);
    for (const auto& remark : verdict.remarks) {
        text += fmt::format("  {}\n", remark);
    }
    return text;
}

void printFindings(const Recording& recording) {
    for (const auto& finding : recording.findings) {
        printFinding(finding, *recording.program);
    }
    for (const auto& clue : recording.clues) {
        printWithLines("Clue: " + clue.text, clue.locations, *recording.program);
    }
    for (const auto& note : recording.notes) {
        print(fmt::format("Note: {}\n", note.text));
    }
    const auto count = recording.findings.size();
    print(fmt::format("{} finding{}{}.\n", count == 0 ? "No" : std::to_string(count), count == 1 ? "" : "s",
                      isComplete(recording) ? "" : ", but not everything was checked"));
}

} // namespace lanescope
